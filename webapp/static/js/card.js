/** Loads packs and draws Zoom-in! cards. */

import { api } from "./api.js";
import { count, h, retryingImage } from "./dom.js";

/**
 * @typedef {{id: number, colour: string, zone: number | null, yellow?: string | null, points?: number}} Card
 * @typedef {import("./viewer.js").Board & {name: string, cards: Record<string, {url: string, name: string?, image?: HTMLImageElement}>}} Pack
 */

/** @type {Record<string, number | undefined>} */
const POINTS = { green: 1, blue: 2, purple: 3 };

/** Load a pack's board, zones and card pictures. @param {string} id @returns {Promise<Pack>} */
export function loadPack(id) {
  return api(`/api/packs/${id}`);
}

/** Load the pack as it was when the room's game began. @param {Room} room @returns {Promise<Pack>} */
export function loadRoomsPack({ code, snapshot }) {
  return loadPack(`${snapshot.settings.pack}?room=${code}`);
}

/** Fetch every card's picture in the background, so that nobody's card turns up late in a race. @param {Pack} pack */
export async function preloadCards(pack) {
  for (const card of Object.values(pack.cards)) {
    const image = Object.assign(new Image(), { fetchPriority: "low", src: card.url });
    card.image = image;
    await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  }
}

/** @param {Pack} pack @param {Card} card */
export function describeCard(pack, card) {
  const points = POINTS[card.colour];
  const worth = card.yellow
    ? `yellow ${card.yellow}`
    : points
      ? `${card.colour}, ${count(points, "point")}`
      : card.colour;
  return `${pack.cards[card.id]?.name ?? "Card"} (${worth}${card.zone == null ? "" : `, zone ${card.zone}`})`;
}

/**
 * Return a card's face, as wide as its parent. A null `zone` is shown as a question mark.
 * @param {Pack} pack
 * @param {Card} card
 */
export function cardFace(pack, card) {
  return h(
    `.card.${card.colour}`,
    { role: "img", "aria-label": describeCard(pack, card), "data-card": card.id },
    h("b.zone", {}, card.zone ?? "?"),
    retryingImage(pictureOf(pack, card.id)),
    h("span.worth", {}, (card.yellow ?? `${POINTS[card.colour] ?? ""}`).replace("-", "−")),
  );
}

/**
 * Return the URL of a card's picture, or of a waste basket if the card has been dropped from its board.
 * @param {Pack} pack @param {number} id
 */
export function pictureOf(pack, id) {
  return pack.cards[id]?.url ?? "/art/1F5D1.svg";
}

/** Return a card's illustration alone, for marking a place. @param {Pack} pack @param {number} id */
export function cardPicture(pack, id) {
  return h("img", { src: pictureOf(pack, id), alt: "" });
}

export function cardBack() {
  return h(".card.back", { role: "img", "aria-label": "The deck, face down" });
}
