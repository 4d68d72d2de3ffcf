/** Draws the cards: their pictures, and the Anchor with the new card beside it. */

import { h, redraw, retryingImage } from "/static/js/dom.js";

/** @typedef {{id: string, pet: string?, loot: string?, badge: string?}} Card */

const VET = "ZM-051";
export const YOUR_PET = "ZM-052";
const IDS = Array.from({ length: 52 }, (_, index) => `ZM-${String(index + 1).padStart(3, "0")}`);
/** The card's face shows half-way through its flight. */
export const FLIGHT_MS = 600;

/** @param {string} query names the room, or the edit, that YOUR PET belongs to */
export function cardUrl(id, query = "") {
  return `/zoomies/cards/${id}.svg${id === YOUR_PET && query ? `?${query}` : ""}`;
}

/** @param {Card} card */
export function describe(card) {
  return card.pet ? `${card.pet} with ${card.loot}` : card.id === VET ? "VET!" : "YOUR PET";
}

/** Return a word as it is shouted, such as "PACK!". */
export function shouted(word, pet) {
  return word === "name" ? `${pet}!` : word === "silence" ? "Silence" : `${word.toUpperCase()}!`;
}

export function seconds(ms) {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function cardBack() {
  return h("img.zm-card", { src: cardUrl("back"), alt: "", draggable: "false" });
}

/** Fetch the cards one at a time, so that a call never queues behind pictures. */
async function prefetch(query) {
  for (const id of ["back", ...IDS]) {
    await fetch(cardUrl(id, query))
      .then((reply) => reply.blob())
      .catch(() => {}); // The card is asked for again when it is turned.
  }
}

export class Pair {
  #anchor = h(".zm-spot");
  #card = h(".zm-spot");
  #stamps = [h(".zm-stamp"), h(".zm-stamp")];
  #query;
  /** Settles when every card is in the browser's cache, so that none waits for the network in a race. */
  ready;

  /** @param {string} query as for `cardUrl` */
  constructor(query = "") {
    this.#query = query;
    this.ready = prefetch(query);
    const place = (label, spot, stamp) => h("figure.zm-place", {}, spot, stamp, h("figcaption", {}, label));
    this.element = h(
      ".zm-pair",
      {},
      place("Anchor", this.#anchor, this.#stamps[0]),
      place("New card", this.#card, this.#stamps[1]),
    );
  }

  /** @param {Card} card */
  face(card) {
    return retryingImage(cardUrl(card.id, this.#query), { class: "zm-card", alt: describe(card) });
  }

  /**
   * @param {Card?} anchor
   * @param {Card?} card
   * @param {boolean} flying false for a card that has long been down
   */
  show(anchor, card, flying = true) {
    redraw(this.#anchor, anchor, () => anchor && h(flying && card ? ".zm-slide" : "", {}, this.face(anchor)));
    redraw(
      this.#card,
      [anchor, card],
      () => card && h(flying ? ".zm-flip" : "", {}, this.face(card), flying && cardBack()),
    );
  }

  /** Show words over the Anchor (0) or the new card (1). With no arguments, clear them. */
  stamp(place, kind, text, note = "") {
    this.#stamps.forEach((stamp, index) => {
      if (index === place)
        redraw(stamp, [kind, text, note], () => h(`b.${kind}`, {}, h("bdi", {}, text), note && h("small", {}, note)));
      else redraw(stamp, null, () => null);
    });
  }

  /** Show the Flipper's count at the VET. @param {number} left ms until it is over */
  count(left) {
    this.stamp(0, "count", left > 2000 ? "Shh!" : left > 1000 ? "One…" : "Two…");
  }
}
