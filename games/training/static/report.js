/** After a round: how it moved the player's ratings, and whether it was a personal best. */

import { api, showError } from "/static/js/api.js";
import { art, fill, h } from "/static/js/dom.js";
import { amount, learningStatus, SKILLS } from "./words.js";

/** An element that fills itself. It stays empty on a screen that only watched. @param {Room} room */
export function report(room) {
  const element = h(".stack.report");
  const draw = ({ ratings, result }) => fill(element, result && bestLine(result), ratings.map(ratingLine));
  if (room.mine.length) api(`/api/practice/${room.code}/report`).then(draw, showError);
  return element;
}

/** When to come back. Like the report, it fills itself. @param {Room} room */
export function nextLesson(room) {
  const element = h(".stack");
  const draw = async ({ current }) => {
    const { learning } = await api(`/api/profiles/${current}/boards/${room.snapshot.settings.pack}`);
    fill(element, learning.begun > 0 && h("p.notice", {}, art("1F4C5"), ` ${learningStatus(learning)}.`));
  };
  if (room.mine.length)
    api("/api/profiles")
      .then((listing) => listing.current && draw(listing))
      .catch(showError);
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

function ratingLine({ skill, rating, gain }) {
  const change = h("small", {}, `(${gain < 0 ? "−" : "+"}${Math.abs(gain)})`);
  return h("p", {}, art(SKILLS[skill].art), ` ${SKILLS[skill].title} rating `, h("b", {}, rating), " ", change);
}
