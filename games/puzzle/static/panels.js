/** The panels before and after a puzzle, and the players' scores. */

import { cardPicture } from "/static/js/card.js";
import { minutes } from "/static/js/countdown.js";
import { art, count, h } from "/static/js/dom.js";
import { player, results } from "/static/js/room/players.js";
import { dataTable } from "/static/js/widgets.js";
import { timeTaken } from "./words.js";

/**
 * Return the panel with the Start button.
 * @param {Room} room
 * @param {(() => unknown) | null} review opens the review page, if this device may
 */
export function briefing(room, review) {
  const { targets, costs_ms } = room.view.table;
  const { unsettled } = room.snapshot.extra;
  const together = room.seats.length > 1;
  const steps = [
    ["1F446", "Point at each one in the big picture, in any order"],
    together ? ["1F3C6", "Whoever finds the most wins"] : ["23F1", "The clock runs until you have them all"],
    ["1F4A1", `A hint adds ${costs_ms.hint / 1000} s`],
  ];
  const seat = room.mine[0] ?? null;
  const all = targets.length + unsettled.length;
  const start = unsettled.length ? `Start with ${targets.length}` : "Start";
  const doubt = targets.length
    ? `zoomin could not place ${unsettled.length} of them. You can help it now, or later.`
    : "zoomin could not place them. Show it where one is, and the puzzle can begin.";
  const invite = async () => (await room.command("stop")).accepted && room.command("lobby");
  return h(
    ".panel.centred.stack",
    {},
    art("1F9E9"),
    h("h2", {}, all > 1 ? `Find these ${all}` : "Find this one"),
    unsettled.length && review
      ? h("p.news", {}, doubt)
      : h(
          "ol.lesson",
          {},
          steps.map(([picture, words]) => h("li", {}, art(picture), words)),
        ),
    h(
      ".row",
      {},
      targets.length > 0 &&
        (room.isHost || seat !== null) &&
        h("button.primary.big", { onclick: () => room.act("turn", { seat }) }, start),
      placeButton(room, review),
      room.isHost && !together && h("button", { onclick: invite }, art("1F46B"), "Play together"),
    ),
  );
}

/** @param {Room} room @param {(() => unknown) | null} review */
function placeButton(room, review) {
  const { length } = room.snapshot.extra.unsettled;
  const label = length ? `Place ${room.view.table.targets.length ? `${length} more` : "them"}` : "Correct the key";
  return review && h("button", { onclick: () => review() }, art("1F4CD"), label);
}

/** Return each player's finds. @param {Room} room */
export function scoreboard(room) {
  const { seats, targets } = room.view.table;
  const rows = seats.map(({ found }, seat) =>
    h("li", { style: `--share: ${found / targets.length}` }, player(room.seats[seat]), h("b.score", {}, found)),
  );
  return h("ol.sides", { "aria-label": "Scores" }, rows);
}

/**
 * Return the finish: the time, the standings, and the targets that nobody found.
 * @param {Room} room
 * @param {Pack} pack
 * @param {Viewer} viewer
 * @param {(() => unknown) | null} review
 */
export function summary(room, pack, viewer, review) {
  const { table, outcome } = room.view;
  const { targets, seats } = table;
  const unfound = targets.filter(({ finder }) => finder === null);
  const found = targets.length - unfound.length;
  const tally = unfound.length ? `${found} of ${targets.length}` : found > 1 ? `All ${found}` : "Found";
  const line = outcome ? `${tally} in ${timeTaken(room)}${unfound.length ? "" : "!"}` : `${tally} found`;
  const hints = targets.reduce((sum, target) => sum + target.hints, 0);
  const added = table.penalty_ms > 0 && outcome && ` Help added ${minutes(table.penalty_ms)}.`;
  const order = [...seats.keys()].sort((a, b) => seats[b].found - seats[a].found);
  const [{ misses }] = seats;
  const alone = seats.length === 1;
  const body = alone
    ? h(
        "p",
        {},
        `${hints ? count(hints, "hint") : "No hints"} and ${misses ? count(misses, "wrong point") : "no wrong points"}.`,
        added,
      )
    : [
        h("p", {}, line, added),
        dataTable(
          ["Player", "Wrong", "Found"],
          order.map((seat) => [player(room.seats[seat]), seats[seat].misses, h("b", {}, seats[seat].found)]),
        ),
      ];
  const actions = [
    h("a.button.primary", { href: "/page" }, art("1F4D6"), "Another page"),
    h("button", { onclick: () => room.command("start") }, "Play again"),
    h("button", { onclick: () => room.command("lobby") }, alone ? "Play together" : "Change players"),
    placeButton(room, review),
  ];
  const { places } = room.snapshot.extra;
  const visits = unfound
    .filter(({ id }) => places[id]?.length)
    .map(({ id }) => {
      const onclick = () => {
        viewer.mark(places[id][0]);
        viewer.visit(places[id][0]);
      };
      return h("button.slot", { onclick, "aria-label": pack.cards[id]?.name ?? "Zoom in" }, cardPicture(pack, id));
    });
  const element = h(
    ".stack",
    {},
    results(room, { title: alone ? line : undefined, body, actions }),
    room.slots.results,
    visits.length > 0 && [
      h("h3", {}, "Where they were hiding", h("small", {}, "Choose one to see it")),
      h(".targets", {}, visits),
    ],
  );
  requestAnimationFrame(() => element.querySelector("h2")?.focus());
  return element;
}
