/** The camera's picture, with the board's outline, its grid, any cards and each fingertip drawn over it. */

import { fill, h, svg } from "/static/js/dom.js";
import { clamp } from "/static/js/viewport.js";

const REDRAW_MS = 50;
const RING = 0.028;
const EDGES = { top: [0, 1], right: [1, 2], bottom: [2, 3], left: [3, 0] };

export class Preview {
  #canvas = h("canvas", { width: 640, height: 360 });
  #overlay = svg("svg", { "aria-hidden": true });
  #drawn = 0;
  element = h(".preview", { role: "group", "aria-label": "What the camera sees" }, this.#canvas, this.#overlay);

  /**
   * @param {HTMLVideoElement | ImageBitmap | null} picture
   * @param {import("./feed.js").State} state
   * @param {{edges?: boolean}} options `edges` names the board's four edges
   */
  draw(picture, state, { edges = false } = {}) {
    if (!this.element.isConnected) return;
    if (picture && performance.now() - this.#drawn > REDRAW_MS) this.#paint(picture);
    const { width, height } = this.#canvas;
    const place = (/** @type {number[]} */ [x, y]) => [x * width, y * height];
    const line = (points) => `M${points.map(place).join("L")}`;
    /** @type {Partial<typeof state>} */
    const { corners, grid = [], cards = [], fingertips = [] } = state.problem ? {} : state;
    const columns = (grid[0] ?? []).map((_, column) => grid.map((row) => row[column]));
    const name = ([edge, ends]) => {
      if (!corners) return null;
      const [x, y] = place([0, 1].map((axis) => (corners[ends[0]][axis] + corners[ends[1]][axis]) / 2));
      return svg("text", { x: clamp(x, 40, width - 40), y: clamp(y, 14, height - 14) }, edge);
    };
    this.#overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(
      this.#overlay,
      corners && svg("path.grid", { d: [...grid, ...columns].map(line).join("") }),
      corners && svg("path.outline", { d: `${line(corners)}Z` }),
      cards.map((card) => svg(card.id ? "path.outline" : "path.outline.unsure", { d: `${line(card.corners)}Z` })),
      edges && Object.entries(EDGES).map(name),
      fingertips.map(({ at, held }) => ring(...place(at), RING * Math.max(width, height), held)),
    );
  }

  #paint(picture) {
    const [width, height] = [picture.videoWidth ?? picture.width, picture.videoHeight ?? picture.height];
    if (!width) return;
    const scale = 640 / Math.max(width, height);
    Object.assign(this.#canvas, { width: width * scale, height: height * scale });
    this.#canvas.getContext("2d")?.drawImage(picture, 0, 0, this.#canvas.width, this.#canvas.height);
    this.element.style.setProperty("--shape", `${width / height}`);
    this.#drawn = performance.now();
  }
}

/** Return a ring that fills as `held` goes from 0 to 1. */
function ring(x, y, r, held) {
  const arc = { r, pathLength: 1, "stroke-dasharray": `${held} 1` };
  return svg(
    "g.fingertip",
    { transform: `translate(${x} ${y}) rotate(-90)` },
    svg("circle.under", { r }),
    svg("circle", { r }),
    svg("circle.held", arc),
  );
}

/** Return a line on the camera's state, and whether it needs attention. @returns {[string, boolean]} */
export function status({ on, problem, advice, corners, waiting, wants_card, turns_in }) {
  const paused = waiting ? " The game waits." : "";
  if (problem) return [problem + paused, true];
  if (!on) return ["The camera is off.", false];
  if (wants_card) return ["Show the next card to the camera.", false];
  if (!corners) return [advice ? advice + paused : "Looking for the board…", !!advice];
  if (turns_in) return [`Starting in ${Math.ceil(turns_in)}…`, false];
  return [advice ?? "Point, and hold still.", !!advice];
}
