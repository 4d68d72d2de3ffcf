/** A chart of the typical time for a new card, with a band for its uncertainty. */

import { fill, h, svg } from "/static/js/dom.js";
import { dataTable } from "/static/js/widgets.js";
import { seconds } from "./words.js";

/** @typedef {{number: number, day: string, ms: {value: number, low: number, high: number}}} Point */

const HEIGHT = 260;
const MARGIN = { left: 48, right: 20, top: 12, bottom: 46 };
const ROWS_APART = 4;

const dayName = (day) =>
  new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
const span = ({ low, high }) => `${seconds(low)} to ${seconds(high)}`;

/** @param {Point[]} curve oldest first */
export function chart(curve) {
  const plot = h(".chart");
  new ResizeObserver(() => plot.clientWidth && fill(plot, draw(curve, plot.clientWidth))).observe(plot);
  const rows = curve
    .filter((_, index) => index % ROWS_APART === 0)
    .map(({ number, day, ms }) => [number.toLocaleString("en"), dayName(day), seconds(ms.value), span(ms)]);
  return [
    plot,
    h("small", {}, "The line is the typical time for a new card. The true time very likely lies in the band."),
    h(
      "details",
      {},
      h("summary", {}, "As a table"),
      figureTable("Typical time", ["Card", "Day", "Typical", "Very likely"], rows),
    ),
  ];
}

/** Return a round step that cuts `length` into at most `parts`. */
function roundStep(length, parts) {
  const power = 10 ** Math.floor(Math.log10(length / parts));
  return power * ([1, 2, 5].find((factor) => factor * power * parts >= length) ?? 10);
}

/** @param {Point[]} curve */
function draw(curve, width) {
  const [first, last] = [curve[0], curve[curve.length - 1]];
  // The axis starts at zero, so that a small change looks small.
  const longest = Math.max(...curve.map(({ ms }) => ms.high));
  const step = roundStep(longest, 6);
  const steps = Math.ceil(longest / step);
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (number) => MARGIN.left + ((right - MARGIN.left) * (number - first.number)) / (last.number - first.number);
  const y = (ms) => bottom - ((bottom - MARGIN.top) * ms) / (steps * step);
  const line = (key) => curve.map(({ number, ms }) => `${x(number)},${y(ms[key])}`);
  const text = (across, down, anchor, words) => svg("text", { x: across, y: down, "text-anchor": anchor }, words);
  const rules = Array.from({ length: steps + 1 }, (_, index) => [
    svg("path.rule", { d: `M${MARGIN.left} ${y(index * step)}H${right}` }),
    text(MARGIN.left - 6, y(index * step) + 4, "end", `${(index * step) / 1000} s`),
  ]);
  const counts = [];
  const every = roundStep(last.number, Math.floor(width / 70));
  for (let number = every; number <= last.number; number += every)
    counts.push(text(x(number), bottom + 18, "middle", number.toLocaleString("en")));
  const days = [...new Set([first.day, last.day])].map(dayName).join(" to ");
  const label = `Typical time for a new card: ${span(first.ms)} at first, and ${span(last.ms)} now.`;
  return svg(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": label },
    rules,
    counts,
    text(width / 2, HEIGHT - 6, "middle", `New cards, ${days}`),
    svg("polygon", { points: [...line("high"), ...line("low").reverse()].join(" ") }),
    svg("polyline", { points: line("value").join(" ") }),
  );
}

/**
 * Return a table of figures that scrolls if it is too wide.
 * @param {string} label @param {Child[]} headings @param {Child[][]} rows
 */
export function figureTable(label, headings, rows) {
  return h(".figures", { tabindex: 0, role: "group", "aria-label": label }, dataTable(headings, rows));
}
