/** Formats practice's times, scores and percentages. */

import { minutes } from "/static/js/countdown.js";
import { count } from "/static/js/dom.js";

/** Format milliseconds as "0.84 s", "12.3 s" or "2:05", and a missing time as a dash. */
export function seconds(ms) {
  if (ms == null) return "–";
  return ms >= 100_000 ? minutes(ms) : `${(ms / 1000).toFixed(ms < 2000 ? 2 : 1)} s`;
}

/** @param {string} unit "ms", or a noun in the singular */
export function amount(value, unit) {
  return unit === "ms" || value == null ? seconds(value) : count(value, unit);
}

export function percent(share) {
  return share == null ? "–" : `${Math.round(100 * share)}%`;
}

/** @param {{cards: number, begun: number, due: number, next_in_days: number?}} learning */
export function learningStatus({ cards, begun, due, next_in_days }) {
  if (!begun) return "";
  const next = due ? `${due} due today` : `next due ${next_in_days === 1 ? "tomorrow" : `in ${next_in_days} days`}`;
  return `${begun} of ${count(cards, "card")} begun, ${next}`;
}
