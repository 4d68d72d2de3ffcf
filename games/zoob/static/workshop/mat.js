/** The mat: it draws the build, pans and zooms, and finds what is under a pointer. */

import { fill, h, svg } from "/static/js/dom.js";
import { clamp } from "/static/js/viewport.js";
import { boundsOf, endsOf, KINDS, LAYERS, placeOf, poseOf, sprite } from "../kit.js";
import { jointMark } from "../pictures.js";
import { distance, jointAt, sameEnd } from "./linkage.js";

const [SMALLEST, LARGEST] = [10, 90]; // pixels to a unit
const FINGER = 17; // pixels

export class Mat {
  #camera = { x: 0, y: 0, scale: 0 };
  #layers = LAYERS.map(() => svg("g"));
  /** The highlight round chosen pieces. It is drawn as a shape, since Safari has no CSS filters inside an SVG. */
  #halo = svg("g.halo");
  #marks = svg("g");
  #world = svg("g.world", {}, this.#halo, this.#layers, this.#marks);
  /** @type {import("../kit.js").Build} */
  #build = { pieces: [], joints: [] };

  constructor(attributes) {
    const centred = svg("svg", { x: "50%", y: "50%", overflow: "visible" }, this.#world);
    this.element = h(".mat", attributes, svg("svg", { "aria-hidden": true }, centred));
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  get centre() {
    return { x: this.#camera.x, y: this.#camera.y };
  }

  /**
   * @param {object} look
   * @param {number[]} look.chosen pieces to highlight
   * @param {number[][]} look.inviting ports that would take what is in hand
   * @param {number[][]} look.armed ports that are about to be joined or parted
   * @param {number[] | null} look.cursor the port that the keyboard is on
   * @param {object[]} look.wrong joints
   */
  draw(build, { chosen, inviting, armed, cursor, wrong }) {
    const kinds = (of) => of.pieces.map(({ kind }) => kind).join();
    const samePieces = kinds(build) === kinds(this.#build);
    this.#build = structuredClone(build);
    this.#layers.forEach((layer, depth) => {
      if (!samePieces)
        fill(
          layer,
          build.pieces.map((piece) => sprite(piece, LAYERS[depth])),
        );
      build.pieces.forEach((piece, number) => {
        layer.children[number].setAttribute("style", `transform: ${poseOf(piece)}`);
      });
    });
    fill(
      this.#halo,
      chosen.map((number) => halo(build.pieces[number])),
    );
    const port = (end) => {
      const lists = { inviting, armed, cursor: cursor ? [cursor] : [] };
      const states = Object.keys(lists).filter((name) => lists[name].some((each) => sameEnd(each, end)));
      if (jointAt(build, end)) states.push("joined");
      const { x, y } = placeOf(build, end);
      return svg(["circle.port", ...states].join("."), { cx: x, cy: y, r: 0.52, "data-end": end.join() });
    };
    fill(
      this.#marks,
      endsOf(build).map(port),
      wrong.map(([end]) => jointMark(placeOf(build, end))),
    );
  }

  /** Convert a pointer's position to mat coordinates. */
  locate({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const { x, y, scale } = this.#camera;
    return { x: x + (clientX - left - width / 2) / scale, y: y + (clientY - top - height / 2) / scale };
  }

  /** @returns {[number, number]} */
  toClient(point) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const { x, y, scale } = this.#camera;
    return [left + width / 2 + (point.x - x) * scale, top + height / 2 + (point.y - y) * scale];
  }

  portAt(point) {
    return this.#nearest(endsOf(this.#build), (end) => distance(placeOf(this.#build, end), point), 0.45);
  }

  /** Return the piece nearest a point, measured to the lines between its ports, or null. */
  pieceAt(point) {
    const gap = (piece) => {
      const places = endsOf(this.#build)
        .filter(([each]) => each === piece)
        .map((end) => placeOf(this.#build, end));
      return Math.min(...places.flatMap((a, index) => places.slice(0, index).map((b) => toSegment(point, a, b))));
    };
    return this.#nearest([...this.#build.pieces.keys()], gap, 0.6);
  }

  pan(dx, dy) {
    const { x, y, scale } = this.#camera;
    this.#look({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  zoom(factor) {
    this.#look({ ...this.#camera, scale: this.#camera.scale * factor });
  }

  /** Show the whole build, with room to add to it. */
  fit() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth) return;
    const { left, top, width, height } = boundsOf(this.#build, 1.6);
    const roomy = Math.max(28, Math.min(clientWidth, clientHeight) / 12);
    this.#look({
      x: left + width / 2,
      y: top + height / 2,
      scale: Math.min(roomy, clientWidth / width, clientHeight / height),
    });
  }

  keepInSight() {
    const { left, top, width, height } = boundsOf(this.#build, 0.5);
    const box = this.element.getBoundingClientRect();
    const [[x1, y1], [x2, y2]] = [
      this.toClient({ x: left, y: top }),
      this.toClient({ x: left + width, y: top + height }),
    ];
    if (x1 < box.left || y1 < box.top || x2 > box.right || y2 > box.bottom) this.fit();
  }

  #nearest(things, gapTo, reach) {
    let [best, least] = [null, Math.max(reach, FINGER / this.#camera.scale)];
    for (const thing of things) if (gapTo(thing) <= least) [best, least] = [thing, gapTo(thing)];
    return best;
  }

  #look({ x, y, scale }) {
    this.#camera = { x, y, scale: clamp(scale, SMALLEST, LARGEST) };
    this.#world.style.transform = `scale(${this.#camera.scale}) translate(${-x}px, ${-y}px)`;
  }
}

/** Return a highlight shape that covers all of a piece's ports. @param {import("../kit.js").Piece} piece */
function halo(piece) {
  const ports = KINDS[piece.kind].ports.map(({ x, y }) => `${x} ${y}`);
  const [a, b, c] = ports;
  const d = piece.kind === "arch" ? `M${a}A2.05 2.05 0 0 1 ${c}A2.05 2.05 0 0 1 ${b}` : `M${ports.join("L")}Z`;
  return svg("path", { d, style: `transform: ${poseOf(piece)}` });
}

function toSegment(point, a, b) {
  const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2;
  const share = clamp(along, 0, 1);
  return distance(point, { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });
}
