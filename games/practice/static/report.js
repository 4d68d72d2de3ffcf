/** The report after a round: whether it was a personal best, and whether the player is getting faster. */

import { api, showError } from "/static/js/api.js";
import { art, count, fill, h } from "/static/js/dom.js";
import { amount, learningStatus } from "./words.js";

/**
 * Return an element that loads and shows the report. It stays empty on a screen that only watched.
 * @param {Room} room
 * @param {(result: Json) => Node | false} [more] what the round's result adds
 */
export function report(room, more) {
  const element = h(".stack.report");
  const draw = ({ player, cards, known, progress, result, unfinished, learning }) =>
    fill(
      element,
      player && cards > 0 && h("p.quiet", {}, "Saved for ", h("bdi", {}, player)),
      !player && h("p.quiet", {}, "Not saved: this round has no player, or they have been deleted."),
      unfinished && h("p", {}, "Only a finished round can set a best."),
      result && bestLine(result),
      known > 0 &&
        !learning &&
        h("p", {}, `You had seen ${count(known, "card")} before. Only new cards count for progress.`),
      progress && h("p", {}, art("1F4C8"), ` ${progress}`),
      learning?.begun > 0 && h("p.notice", {}, art("1F4C5"), ` ${learningStatus(learning)}.`),
      result && more?.(result),
    );
  if (room.mine.length) api(`/api/practice/${room.code}/report`).then(draw, showError);
  return element;
}

export function onwardLinks() {
  return [h("a.button", { href: "/train" }, "Other modes"), h("a.button", { href: "/progress" }, "Progress")];
}

function bestLine({ kind, unit, best_before, is_best }) {
  const cards = kind.toLowerCase();
  if (is_best)
    return h("p.notice", {}, art("1F3C5"), ` A new best with ${cards}! It was ${amount(best_before, unit)}.`);
  return h(
    "p",
    {},
    best_before === null
      ? `Your first result with ${cards}. Can you beat it?`
      : `Your best with ${cards}: ${amount(best_before, unit)}.`,
  );
}
