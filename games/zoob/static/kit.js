/** The kit of pieces: loads their data and art from the server, and works out where their ports lie. */

import { api } from "/static/js/api.js";
import { svg } from "/static/js/dom.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{kind: string, x: number, y: number, angle: number, flipped: boolean}} Piece
 * @typedef {[number, number]} End the number of a piece in its build, and of a port on that piece
 * @typedef {{pieces: Piece[], joints: [End, End][], name?: string}} Build
 */

/** Empty until `loadKit` has run. @type {Json} */
export const kit = {};
/** The kinds of piece, by name. @type {Record<string, Json>} */
export const KINDS = {};
export const MATES = { ball: "socket", socket: "ball", notch: "notch" };
export const LAYERS = /** @type {const} */ (["body", "balls"]);

/** Load the kit, once. It is not a top-level await, which breaks Safari when several modules import this one. */
export async function loadKit() {
  if (kit.kinds) return;
  Object.assign(kit, await api("/api/zoob/kit"));
  for (const kind of kit.kinds) KINDS[kind.name] = kind;
  const layers = kit.kinds.flatMap((kind) =>
    LAYERS.map((layer) => `<g id="zoob-${kind.name}-${layer}">${kind[layer]}</g>`),
  );
  const sprites = `<svg xmlns="http://www.w3.org/2000/svg" class="unseen" aria-hidden="true"><defs>${layers.join("")}</defs></svg>`;
  document.body.append(new DOMParser().parseFromString(sprites, "image/svg+xml").documentElement);
}

/** Return how many of each kind the box holds. @returns {Record<string, number>} */
export function fullBox() {
  return Object.fromEntries(kit.kinds.map((kind) => [kind.name, kind.in_box]));
}

/** Return a piece's name, such as "green peg". */
export function spoken(kind) {
  return `${KINDS[kind].colour} ${kind}`;
}

/** @param {Point} point */
export function turned({ x, y }, degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** Convert a point from a piece's own coordinates to the table's. @param {Piece} piece @param {Point} own */
export function onTable(piece, own) {
  const { x, y } = turned({ x: own.x, y: piece.flipped ? -own.y : own.y }, piece.angle);
  return { x: piece.x + x, y: piece.y + y };
}

/** @param {Build} build @param {End} end */
export function portOf(build, [piece, port]) {
  return KINDS[build.pieces[piece].kind].ports[port];
}

/** @param {Build} build @param {End} end */
export function placeOf(build, end) {
  return onTable(build.pieces[end[0]], portOf(build, end));
}

/** @param {Build} build @returns {End[]} */
export function endsOf(build) {
  return build.pieces.flatMap(({ kind }, piece) => KINDS[kind].ports.map((_, port) => [piece, port]));
}

/** @param {Build} build */
export function boundsOf(build, margin) {
  const places = endsOf(build).map((end) => placeOf(build, end));
  const [xs, ys] = ["x", "y"].map((axis) => (places.length ? places.map((place) => place[axis]) : [0]));
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { left, top, width: Math.max(...xs) + margin - left, height: Math.max(...ys) + margin - top };
}

/** @param {Piece} piece */
export function poseOf({ x, y, angle, flipped }) {
  return `translate(${x}px, ${y}px) rotate(${angle}deg) scale(1, ${flipped ? -1 : 1})`;
}

/** @param {Piece} piece @param {"body" | "balls"} layer */
export function sprite(piece, layer) {
  return svg("use", { href: `#zoob-${piece.kind}-${layer}`, style: `transform: ${poseOf(piece)}` });
}

/** Describe a port, such as "the ball of a green peg". @param {Build} build @param {End} end */
export function describeEnd(build, end) {
  return `the ${portOf(build, end).sort} of a ${spoken(build.pieces[end[0]].kind)}`;
}

/**
 * Describe a joint, such as "the ball of a green peg in the socket of a red triangle".
 * @param {Build} build @param {[End, End]} joint
 */
export function describeJoint(build, joint) {
  const [first, second] = portOf(build, joint[0]).sort === "socket" ? [joint[1], joint[0]] : joint;
  return `${describeEnd(build, first)} ${portOf(build, first).sort === "ball" ? "in" : "across"} ${describeEnd(build, second)}`;
}
