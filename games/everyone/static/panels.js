/** The words of Everyone finds: what covers the board while a screen waits, and what stands beside it. */

import { art, count, h } from "/static/js/dom.js";
import { player, results } from "/static/js/room/players.js";

const MEDALS = ["1F947", "1F948", "1F949"];

/**
 * Return what hides the board. A finder's board is hidden too, so that a neighbour cannot copy the place.
 * @param {Room} room
 * @param {Json} table
 * @param {number} countIn the seconds until the card shows, or 0
 */
export function coverContent(room, table, countIn) {
  const { phase, own } = table;
  if (countIn) return [h("b.figure", {}, countIn), h("h2", {}, "Get ready!")];
  if (phase === "ready") {
    return [
      art("1F50E"),
      h("h2", {}, "Everybody ready?"),
      h("p", {}, "Find the card’s picture on the board, and tap it. Every find scores, and a quick one scores more."),
      room.isHost ? turnButton(room, "First card") : h("p.quiet", {}, "Waiting for the first card."),
    ];
  }
  if (!own) return [...tally(table), revealButton(room)];
  const [picture, heading] = verdict(own);
  const advice = own.search?.points
    ? "Keep the place a secret while the others look."
    : "The others are still looking.";
  return [art(picture), h("h2", {}, heading), gain(own), h("p", {}, advice), revealButton(room)];
}

/** Return the panel that goes with the card's place: how it went, the leaders, and the host's buttons. */
export function sideContent(room, table) {
  const { phase, own, found, searchers, leaders } = table;
  const over = room.snapshot.phase === "over";
  if (phase !== "reveal" && !over) return null;
  const [picture, heading] = own ? verdict(own) : ["2B50", `${found} of ${searchers} found it`];
  const body = [
    phase === "reveal" &&
      !(over && own && !own.search?.points) &&
      h(".row.nowrap.verdict", {}, art(picture), h("h3.grow", {}, heading), own && gain(own)),
    own && h("p", {}, `You have ${count(own.score, "point")}, from ${count(own.finds, "find")}.`),
    leaders.length > 0 && leaderList(room, leaders),
  ];
  if (!over) return [body, room.isHost && turnButton(room, "Next card")];
  const isWon = room.view.outcome && leaders.length > 0;
  const { rosterUrl } = room.config;
  return [
    results(room, { title: isWon ? undefined : "That is the round!", body }),
    room.isHost && rosterUrl && h("a", { href: rosterUrl }, "Back to the class"),
  ];
}

/** Return a picture and a heading for how a player's search has ended. */
function verdict({ search }) {
  if (!search) return ["1F44B", "You play from the next card"];
  return search.points ? ["1F389", "You found it!"] : ["1F440", "That one hid well"];
}

function gain({ search }) {
  return search?.points > 0 && h("b.gain", {}, `+${search.points}`);
}

/** The stars fill from the left, so that none stands for a particular player. */
function tally({ found, searchers }) {
  const stars = Array.from({ length: searchers }, (_, index) => h(index < found ? "i.lit" : "i"));
  return [
    h("b.figure", {}, found),
    h("h2", {}, `of ${searchers} ${found === 1 ? "has" : "have"} found it`),
    h(".stars", { "aria-hidden": true }, stars),
  ];
}

/** @param {Room} room */
function leaderList(room, leaders) {
  const rows = leaders.map(({ seat, score }) => {
    const place = leaders.findIndex((each) => each.score === score);
    const badge = MEDALS[place] ? art(MEDALS[place]) : h("b.place", {}, place + 1);
    return h("li.row.nowrap", {}, badge, player({ ...room.seats[seat], online: true }), h("b", {}, score));
  });
  return h("ol.seats.leaders", { "aria-label": "Leaders" }, rows);
}

/** @param {Room} room */
function turnButton(room, label) {
  return h("button.primary.big", { onclick: () => room.actOrExplain("turn", {}), "data-key": "turn" }, label);
}

/** @param {Room} room */
function revealButton(room) {
  return room.isHost && h("button", { onclick: () => room.act("reveal"), "data-key": "reveal" }, "Show the place now");
}
