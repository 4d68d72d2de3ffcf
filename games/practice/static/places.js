/** Names and draws the sides and zones of a board in which a player is clearly slow. */

import { art, h } from "/static/js/dom.js";

const SIDES = {
  left: { words: "on the left as on the right", inset: "0 50% 0 0" },
  right: { words: "on the right as on the left", inset: "0 0 0 50%" },
  top: { words: "at the top as at the bottom", inset: "0 0 50% 0" },
  bottom: { words: "at the bottom as at the top", inset: "50% 0 0 0" },
};

/** @param {Json} trend */
export function slowPlaces({ verdict, slow_sides, slow_zones, grid }) {
  const sides = Object.entries(slow_sides);
  if (verdict === "early") return h("p", {}, "It is too early to tell.");
  if (!sides.length && !slow_zones.length) return h("p", {}, "No side or zone of the board stands out as slow.");
  const zones = new Intl.ListFormat("en").format(slow_zones.map(String));
  const cell = (zone) => (slow_zones.includes(zone) ? h("span.slow", {}, art("1F40C"), zone) : h("span", {}, zone));
  return [
    sides.map(([side, times]) =>
      h("p", {}, `A search takes about ${times.toFixed(1)} times as long ${SIDES[side].words}.`),
    ),
    zones && h("p", {}, slow_zones.length > 1 ? `Zones ${zones} are slow.` : `Zone ${zones} is slow.`),
    h(
      ".places",
      { "aria-hidden": true, style: `grid-template: repeat(${grid.rows}, 1fr) / repeat(${grid.columns}, 1fr)` },
      sides.map(([side]) => h("i", { style: `inset: ${SIDES[side].inset}` })),
      grid.numbers.map(cell),
    ),
    h("small", {}, "Practice deals more cards from slow places."),
  ];
}
