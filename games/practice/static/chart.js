/** A chart of median find time by day. Each colour of card has a line and its own marker shape. */

import { count, fill, h, svg } from "/static/js/dom.js";
import { clamp } from "/static/js/viewport.js";
import { dataTable } from "/static/js/widgets.js";
import { seconds } from "./words.js";

/** @typedef {Record<string, [day: string, ms: number, finds: number][]>} Lines by colour, oldest first */

const DAY_MS = 86_400_000;
const HEIGHT = 280;
const MARGIN = { left: 44, right: 26, top: 12, bottom: 28 };
const MARKER_ROOM = 14;
const TICKS = [0.5, 1, 2, 3, 5, 10, 15, 30, 60, 120, 300];
const SHAPES = {
  green: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
  blue: "M-5-5H5V5H-5Z",
  purple: "M0-7L6.5 5H-6.5Z",
  yellow: "M0-8L2-2.6L8-2L3.4 1.8L5 7.5L0 4.3L-5 7.5L-3.4 1.8L-8-2L-2-2.6Z",
};
export const COLOURS = Object.keys(SHAPES);

const dayNumber = (day) => Date.parse(day) / DAY_MS;
const dayName = (number, year) =>
  new Date(number * DAY_MS).toLocaleDateString("en-GB", { day: "numeric", month: "short", year, timeZone: "UTC" });

/** Return a legend entry: a colour's marker and name. */
export function swatch(colour) {
  const shape = svg(
    "svg",
    { viewBox: "-9 -9 18 18", "aria-hidden": true },
    svg(`path.marker.${colour}`, { d: SHAPES[colour] }),
  );
  return h("span.swatch", {}, shape, colour[0].toUpperCase() + colour.slice(1));
}

/** @param {Lines} lines @param {number} days how far back from `today` to go, at most */
export function chart(lines, today, days) {
  const last = Math.max(dayNumber(today), ...Object.values(lines).map((line) => dayNumber(line[line.length - 1][0])));
  const series = COLOURS.map((colour) => ({
    colour,
    points: (lines[colour] ?? [])
      .map(([day, ms, finds]) => ({ day: dayNumber(day), ms, finds }))
      .filter(({ day }) => day > last - days),
  })).filter(({ points }) => points.length);
  if (!series.length) return h("p.quiet", {}, "No finds without a hint in these days.");
  const plot = h(".chart");
  new ResizeObserver(() => plot.clientWidth && fill(plot, draw(series, last, plot.clientWidth))).observe(plot);
  const figures = h(
    "details",
    { ontoggle: () => figures.children.length < 2 && figures.append(table(series)) },
    h("summary", {}, "As a table"),
  );
  return [
    h(
      ".row",
      {},
      series.map(({ colour }) => swatch(colour)),
    ),
    plot,
    figures,
  ];
}

function draw(series, last, width) {
  const first = Math.min(last - 6, ...series.map(({ points }) => points[0].day));
  const times = series.flatMap(({ points }) => points.map(({ ms }) => ms / 1000));
  const low = TICKS.findLast((tick) => tick <= Math.min(...times)) ?? TICKS[0];
  const high = TICKS.find((tick) => tick >= Math.max(...times) && tick > low) ?? 2 * low;
  const dayWidth = (width - MARGIN.left - MARGIN.right - MARKER_ROOM) / (last - first);
  const x = (day) => MARGIN.left + MARKER_ROOM + (day - first) * dayWidth;
  // A log scale keeps one slow day from flattening the rest.
  const share = (ms) => clamp(Math.log(ms / 1000 / low) / Math.log(high / low), 0, 1);
  const y = (ms) => MARGIN.top + (HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - share(ms));
  const rules = TICKS.filter((tick) => tick >= low && tick <= high).map((value) => [
    svg("path.rule", { d: `M${MARGIN.left} ${y(value * 1000)}H${width}` }),
    svg("text", { x: MARGIN.left - 6, y: y(value * 1000) + 4, "text-anchor": "end" }, `${value} s`),
  ]);
  const dates = [];
  for (let day = last; day >= first; day -= Math.ceil(76 / dayWidth)) {
    dates.push(svg("text", { x: x(day), y: HEIGHT - 6, "text-anchor": "middle" }, dayName(day)));
  }
  const drawLine = ({ colour, points }) => {
    const every = dayWidth >= MARKER_ROOM / 2 ? 1 : Math.ceil((points.length * 4 * MARKER_ROOM) / width);
    const markers = points
      .filter((_, index) => (points.length - 1 - index) % every === 0)
      .map(({ day, ms, finds }) =>
        svg(
          `path.marker.${colour}`,
          { d: SHAPES[colour], transform: `translate(${x(day)} ${y(ms)})` },
          svg("title", {}, `${dayName(day)}, ${colour}: ${seconds(ms)} (${count(finds, "find")})`),
        ),
      );
    return [
      svg(`polyline.${colour}`, { points: points.map(({ day, ms }) => `${x(day)},${y(ms)}`).join(" ") }),
      markers,
    ];
  };
  const label = `Median find time by day. Latest: ${series.map(({ colour, points }) => `${colour} ${seconds(points.at(-1).ms)}`).join(", ")}.`;
  return svg("svg", { width, height: HEIGHT, role: "img", "aria-label": label }, rules, dates, series.map(drawLine));
}

function table(series) {
  const byDay = series.map(({ points }) => new Map(points.map(({ day, ms }) => [day, ms])));
  const days = [...new Set(byDay.flatMap((times) => [...times.keys()]))].sort((a, b) => b - a);
  return figureTable(
    "Median find time by day",
    ["Day", ...series.map(({ colour }) => swatch(colour))],
    days.map((day) => [dayName(day, "numeric"), ...byDay.map((times) => seconds(times.get(day)))]),
  );
}

/**
 * Return a table of figures that scrolls if it is too wide.
 * @param {string} label @param {Child[]} headings @param {Child[][]} rows
 */
export function figureTable(label, headings, rows) {
  return h(".figures", { tabindex: 0, role: "group", "aria-label": label }, dataTable(headings, rows));
}
