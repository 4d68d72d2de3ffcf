/** After the game: the standings, and where the missed cards were. */

import { cardFace } from "../js/card.js";
import { count, h } from "../js/dom.js";
import { results } from "../js/room/players.js";
import { sideBadge } from "./scores.js";
import { isSolo, sideName } from "./words.js";

/** @returns {{element: HTMLElement, destroy: () => void}} */
export function summary(room, pack, viewer) {
  const missed = missedCards(room.snapshot.extra.missed, pack, viewer);
  const element = h(".stack", {}, results(room, { title: title(room), body: standings(room) }), missed.element);
  requestAnimationFrame(() => element.querySelector("h2").focus());
  return { element, destroy: missed.destroy };
}

/**
 * Ring each card's places on the board, and list the cards: choosing one flies to it.
 * @param {(import("../js/card.js").Card & {places: object[]})[]} cards
 */
export function missedCards(cards, pack, viewer) {
  const marks = cards.flatMap((card) =>
    card.places.map((place) => viewer.mark(place, { label: h("img", { src: pack.cards[card.id].url, alt: "" }) })),
  );
  const buttons = cards
    .filter(({ places }) => places.length)
    .map((card) => h("button.slot", { onclick: () => viewer.visit(card.places[0]) }, cardFace(pack, card)));
  const element = buttons.length
    ? h(
        "section.stack",
        {},
        h("h3", {}, "Where they were hiding", h("small", {}, "Choose one to zoom in")),
        h(".slots", {}, buttons),
      )
    : h("p", {}, "No card got away.");
  return { element, destroy: () => marks.forEach((remove) => remove()) };
}

function title(room) {
  const { outcome, table } = room.view;
  if (isSolo(room))
    return `${count(table.sides[0].score, "point")} in ${count(table.turn, "turn")}${outcome ? "!" : ""}`;
  const sides = new Set(outcome?.winners.map((seat) => table.seats[seat].side));
  return table.teams && sides.size === 1 ? `${sideName(room, [...sides][0])} wins!` : undefined;
}

function standings(room) {
  const { sides, seats } = room.view.table;
  const order = [...sides.keys()].sort((a, b) => sides[b].score - sides[a].score);
  const total = (side, key) => sides[side].seats.reduce((sum, seat) => sum + seats[seat][key], 0);
  const rows = order.map((side) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, sideBadge(room, side)),
      ["found", "misses", "hints"].map((key) => h("td", {}, total(side, key))),
      h("td", {}, h("b", {}, sides[side].score)),
    ),
  );
  const headings = ["Player", "Found", "Wrong", "Hints", "Points"].map((word) => h("th", { scope: "col" }, word));
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}
