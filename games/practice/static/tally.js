/** Shows the score and the cards so far in a round of practice. */

import { art, count, h } from "/static/js/dom.js";
import { player } from "/static/js/room/players.js";
import { seconds } from "./words.js";

/** @param {Json} table @param {Json} seat @param {Pack} pack @param {HTMLElement} roundClock where the round has one */
export function tally(table, seat, pack, roundClock) {
  const { mode, done, search, length, score, total_ms, lives, all_lives, round_ms } = table;
  const finds = done.filter(({ end }) => end === "found").length;
  const hearts = Array.from({ length: all_lives ?? 0 }, (_, life) => art(life < lives ? "2764" : "1F494"));
  const figure = { daily: seconds(total_ms || null), learn: `${finds} found`, zones: `${finds} right` }[mode];
  const thumbnails = done.map(({ card, end }) =>
    h(
      `span.${end === "found" ? "won" : "lost"}`,
      {},
      h("img", { src: pack.cards[card.id]?.url, alt: "", style: `border-color: var(--${card.colour})` }),
    ),
  );
  return h(
    ".standing",
    {},
    player(seat),
    round_ms && h("span", {}, art("23F1"), roundClock),
    all_lives && h("span", { role: "img", "aria-label": `Lives: ${lives}` }, hearts),
    length && h("span", {}, `Card ${Math.max(1, done.length + !!search)} of ${length}`),
    h("b.score", {}, mode === "untimed" ? [art("2B50", "Stars:"), finds] : (figure ?? count(score, "point"))),
    h(".pile", { "aria-hidden": true }, thumbnails),
  );
}

/** Return dots for the current card's remaining tries and hints. */
export function allowance({ search, tries, hints }) {
  const dots = (label, all, used) =>
    h(
      "p",
      { role: "img", "aria-label": `${label} left: ${all - used}` },
      h("span", {}, label),
      Array.from({ length: all }, (_, index) => h(index < all - used ? "i.left" : "i")),
    );
  return (
    search &&
    h(
      ".allowance",
      {},
      tries && dots("Tries", tries, search.misses),
      hints > 0 && dots("Hints", hints, search.hint_step),
    )
  );
}
