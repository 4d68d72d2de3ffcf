/** The scores beside the board. */

import { pictureOf } from "/static/js/card.js";
import { art, count, h } from "/static/js/dom.js";
import { names, player } from "/static/js/room/players.js";
import { isYou, sideArt, TEAMS } from "./words.js";

const MOST_PILES = 2;

/** @param {Room} room */
export function sideBadge(room, side) {
  const { teams, sides } = room.view.table;
  if (!teams) return player(room.seats[sides[side].seats[0]]);
  const members = h("small.members", {}, names(room, sides[side].seats));
  const you = isYou(room, side) && h("b.badge", {}, "you");
  return h("span.player", {}, art(sideArt(room, side)), h("bdi", {}, TEAMS[side].name, members), you);
}

/** @param {Room} room @param {Pack} pack */
export function scoreboard(room, pack) {
  const { sides, active, target, deck } = room.view.table;
  const rows = sides.map(({ score, cards }, side) =>
    h(
      "li",
      { "aria-current": side === active, style: `--share: ${Math.max(0, Math.min(1, score / target))}` },
      sideBadge(room, side),
      h("b.score", {}, score),
      sides.length <= MOST_PILES &&
        h(
          ".pile",
          {},
          cards.map(({ id, colour }) =>
            h("img", { src: pictureOf(pack, id), alt: "", style: `border-color: var(--${colour})` }),
          ),
        ),
    ),
  );
  return [
    h("h3", {}, `First to ${count(target, "point")}`, h("small", {}, `${count(deck, "card")} left`)),
    h("ol.sides", { "aria-label": "Scores" }, rows),
  ];
}
