/** The rows of the review page: a card beside its place, with its corrections. */

import { cardFace } from "/static/js/card.js";
import { h } from "/static/js/dom.js";
import { dropDown } from "/static/js/widgets.js";

/**
 * @typedef {{x: number, y: number, radius: number}} Place
 * @typedef {import("/static/js/card.js").Card & {places: Place[], doubts: string[], photographed: boolean, name: string?}} Card
 * @typedef {{id: number, source: string, reason: string, photographed: boolean}} Unplaced
 * @typedef {object} ReviewPage
 * @property {string} url the review page's address
 * @property {import("/static/js/card.js").Pack} pack
 * @property {(change: object, done?: string) => void} edit
 * @property {(card: Card) => void} show
 * @property {(card: Card | Unplaced) => void} move
 * @property {(card: Card | Unplaced) => void} crop
 */

const COLOURS = { green: "Green", blue: "Blue", purple: "Purple", yellow: "Yellow" };
const YELLOW_KINDS = { "+2": "+2", "+3": "+3", "-1/30": "−1, 30 s", "-1/45": "−1, 45 s" };

/** @param {ReviewPage} page @param {Card} card */
export function cardRow(page, card) {
  const { id, colour, yellow, doubts } = card;
  const [{ x, y }] = card.places;
  const recolour = (change) =>
    page.edit({ action: "colour", card: id, colour, ...(yellow && { yellow }), ...change }, `Changed card ${id}.`);
  const closeUp = h("img", { src: `${page.url}/close-up/${id}?at=${x},${y}`, alt: "", loading: "lazy" });
  return row(
    card,
    [
      card.photographed && photograph(page, card, page.pack.cards[id]?.url),
      cardFace(page.pack, card),
      h("button.close-up", { "aria-label": `Show card ${id} on the board`, onclick: () => page.show(card) }, closeUp),
    ],
    [
      h(".row.nowrap.title", {}, h("b", {}, `Card ${id}`), nameField(page, card)),
      doubts.map((doubt) => h("p.doubt", {}, doubt)),
    ],
    [
      menu(card, "Colour", COLOURS, colour, (colour) => recolour({ colour })),
      yellow && menu(card, "Yellow kind", YELLOW_KINDS, yellow, (yellow) => recolour({ yellow })),
      button(card, "Move", () => page.move(card)),
      card.photographed && turnButton(page, card),
      cropButton(page, card),
      dropButton(page, card),
      doubts.length > 0 &&
        button(card, "It’s right", () => page.edit({ action: "confirm", card: id }, `Checked card ${id}.`), ".primary"),
    ],
  );
}

/** @param {ReviewPage} page @param {Unplaced} card */
export function unplacedRow(page, card) {
  return row(
    card,
    card.photographed && photograph(page, card),
    [h("b", {}, `In ${card.source}`), h("p.doubt", {}, card.reason)],
    [button(card, "Place it", () => page.move(card), ".primary"), cropButton(page, card), dropButton(page, card)],
  );
}

function row({ id }, pictures, words, controls) {
  return h(
    "li.panel.card-row",
    { "data-row": id },
    h(".pictures", {}, pictures),
    h(".about", {}, words, h(".actions", {}, controls)),
  );
}

/** `version` changes when the card is turned, so that the browser does not show the picture that it has. */
function photograph(page, { id }, version = "") {
  return h("img.photograph", {
    src: `${page.url}/photographed/${id}?for=${encodeURIComponent(version)}`,
    alt: "The card as photographed",
    loading: "lazy",
  });
}

function button({ id }, label, onclick, look = "") {
  return h(`button.small${look}`, { onclick, "data-key": `${id} ${label}` }, label);
}

export function nameField(page, { id, name }) {
  return h("input", {
    value: name ?? "",
    maxlength: 60,
    placeholder: "Name",
    "aria-label": `Name of card ${id}`,
    "data-key": `${id} name`,
    onchange: ({ target }) => page.edit({ action: "name", card: id, name: target.value }, `Named card ${id}.`),
  });
}

function cropButton(page, card) {
  return card.photographed && button(card, "Crop", () => page.crop(card));
}

function turnButton(page, card) {
  const turn = button(card, "Turn", () => page.edit({ action: "turn", card: card.id }, `Turned card ${card.id}.`));
  turn.toggleAttribute("data-repeats"); // An upside-down card needs two presses.
  return turn;
}

function dropButton(page, card) {
  return button(card, "Drop", () => page.edit({ action: "drop", card: card.id }, `Dropped card ${card.id}.`));
}

function menu({ id }, label, options, chosen, choose) {
  return dropDown(label, Object.entries(options), chosen, choose, `${id} ${label}`);
}
