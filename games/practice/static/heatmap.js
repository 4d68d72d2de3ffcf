/** A heat map of a board's slow zones. Each zone also shows its time, so colour is never the only sign. */

import { count, h } from "/static/js/dom.js";
import { seconds } from "./words.js";

const SLOWEST_NAMED = 3;

/**
 * @param {import("/static/js/card.js").Pack} pack
 * @param {{zone: number, tries: number, finds: number, ms: number}[]} tallies
 */
export function heatMap(pack, thumbnail, tallies) {
  const total = (key) => tallies.reduce((sum, tally) => sum + tally[key], 0);
  const usual = total("ms") / Math.max(1, total("finds")) || 1;
  // Half a find at the usual speed keeps a zone with no find at all on the scale.
  const slowness = ({ ms, finds }) => (ms / usual + 0.5) / (finds + 0.5);
  const cells = pack.zones.map(({ number, box: [left, top, right, bottom] }) => {
    const tally = tallies.find(({ zone }) => zone === number);
    const heat = tally ? Math.max(0, Math.min(1, 0.35 + 0.8 * Math.log2(slowness(tally)))) : 0;
    const edges = [top / pack.height, 1 - right / pack.width, 1 - bottom / pack.height, left / pack.width];
    const time = tally?.finds ? seconds(tally.ms / tally.finds) : "✕";
    const words = `Zone ${number}: ${tally ? `${tally.finds} of ${count(tally.tries, "card")} found without a hint${tally.finds ? `, ${time} a find` : ""}` : "not tried"}`;
    return h(
      tally ? ".cell" : ".cell.untried",
      {
        role: "img",
        "aria-label": words,
        title: words,
        style: `inset: ${edges.map((share) => `${100 * share}%`).join(" ")}; --heat: ${heat}`,
      },
      h("small", {}, number),
      tally && h("b", {}, time),
    );
  });
  const slowest = tallies.filter((tally) => slowness(tally) > 1.1).sort((a, b) => slowness(b) - slowness(a));
  const named = new Intl.ListFormat("en").format(slowest.slice(0, SLOWEST_NAMED).map(({ zone }) => `${zone}`));
  return [
    h(
      ".heat-map",
      { style: `aspect-ratio: ${pack.width} / ${pack.height}` },
      h("img", { src: thumbnail, alt: "" }),
      cells,
    ),
    h(
      ".row.heat-key",
      {},
      "Quick",
      h("i"),
      "Slow",
      h("small.grow", {}, "Seconds searched for each find without a hint. ✕: none yet."),
    ),
    named &&
      h(
        "p",
        {},
        "Slowest: ",
        h("b", {}, `${slowest.length > 1 ? "zones" : "zone"} ${named}`),
        ". Slow zones come up more often in practice.",
      ),
  ];
}
