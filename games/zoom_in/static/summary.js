/** After the game: the standings, and where the missed cards were. */

import { cardFace, cardPicture } from "/static/js/card.js";
import { count, h } from "/static/js/dom.js";
import { results } from "/static/js/room/players.js";
import { dataTable } from "/static/js/widgets.js";
import { sideBadge } from "./scores.js";
import { isSolo, sideName } from "./words.js";

/**
 * @param {Room} room
 * @param {Pack} pack
 * @param {Viewer} viewer
 * @returns {{element: HTMLElement, destroy: () => void}}
 */
export function summary(room, pack, viewer) {
  const missed = missedCards(room.snapshot.extra.missed, pack, viewer);
  const element = h(
    ".stack",
    {},
    results(room, { title: title(room), body: standings(room) }),
    room.slots.results,
    missed.element,
  );
  requestAnimationFrame(() => element.querySelector("h2")?.focus());
  return { element, destroy: missed.destroy };
}

/**
 * Ring each card's places on the board, and list the cards: choosing one flies to it.
 * @param {Pack} pack
 * @param {Viewer} viewer
 * @param {(import("/static/js/card.js").Card & {places: object[]})[]} cards
 */
export function missedCards(cards, pack, viewer) {
  const marks = cards.flatMap((card) =>
    card.places.map((place) => viewer.mark(place, { label: cardPicture(pack, card.id) })),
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
  return {
    element,
    destroy: () => {
      for (const remove of marks) remove();
    },
  };
}

/** @param {Room} room */
function title(room) {
  const { outcome, table } = room.view;
  if (isSolo(room))
    return `${count(table.sides[0].score, "point")} in ${count(table.turn, "turn")}${outcome ? "!" : ""}`;
  const sides = new Set(outcome?.winners.map((seat) => table.seats[seat].side));
  return table.teams && sides.size === 1 ? `${sideName(room, [...sides][0])} wins!` : undefined;
}

/** @param {Room} room */
function standings(room) {
  const { sides, seats } = room.view.table;
  const order = [...sides.keys()].sort((a, b) => sides[b].score - sides[a].score);
  const total = (side, key) => sides[side].seats.reduce((sum, seat) => sum + seats[seat][key], 0);
  const rows = order.map((side) => [
    sideBadge(room, side),
    ...["found", "misses", "hints"].map((key) => total(side, key)),
    h("b", {}, sides[side].score),
  ]);
  return dataTable(["Player", "Found", "Wrong", "Hints", "Points"], rows);
}
