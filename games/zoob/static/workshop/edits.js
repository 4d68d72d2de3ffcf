/** The edits that a builder can make. Each changes the build in place. */

import { endsOf, KINDS, placeOf, portOf } from "../kit.js";
import * as linkage from "./linkage.js";

/** @import { Build, End } from "../kit.js" */

const { distance, fits, freeEnds, groupOf, hingeOf, shift, shortest, turn } = linkage;
const TOUCHING = 0.25;
const WIDEST_BEND = 110;
const ENOUGH_GAP = 0.9;
const CURLS = [0, 35, -35, 70, -70];
const SWINGS = [0, 20, -20, 40, -40, 60, -60, 80, -80];

/** @param {Build} build */
export function add(build, kind, { x, y }) {
  return build.pieces.push({ kind, x, y, angle: 0, flipped: false }) - 1;
}

/** Shift a group to the clear place that is nearest to `wanted`. @param {Build} build */
export function setAside(build, group, wanted) {
  const others = portPlaces(build, group, false);
  for (let step = 0; ; step++) {
    const [reach, angle] = [0.45 * Math.sqrt(step), 2.4 * step]; // a sunflower's spiral
    shift(
      build,
      group,
      { ...build.pieces[group[0]] },
      { x: wanted.x + reach * Math.cos(angle), y: wanted.y + reach * Math.sin(angle) },
    );
    if (portPlaces(build, group, true).every((own) => others.every((other) => distance(own, other) > 1.6))) return;
  }
}

/**
 * Return the nearest two free ports that fit, one in `group` and one outside it, or null if none is within `reach`.
 * @param {Build} build
 */
export function nearestFit(build, group, reach) {
  const free = freeEnds(build);
  /** @type {[End, End] | null} */
  let best = null;
  for (const own of free.filter(([piece]) => group.includes(piece))) {
    for (const other of free.filter((end) => !group.includes(end[0]) && fits(build, own, end))) {
      const gap = distance(placeOf(build, own), placeOf(build, other));
      if (gap < reach) [best, reach] = [[own, other], gap];
    }
  }
  return best;
}

/**
 * Move the group of port `own` onto port `other`. Notches cross at right angles, and a piece that would fold back
 * points straight out.
 * @param {Build} build
 */
export function bringTo(build, own, other, straight = false) {
  const group = groupOf(build, own[0]);
  let bend = shortest(linkage.facingOf(build, other) + 180 - linkage.facingOf(build, own));
  if (portOf(build, own).sort === "notch") bend = shortest(2 * (bend + 90)) / 2;
  else if (!straight && Math.abs(bend) < WIDEST_BEND) bend = 0;
  turn(build, group, placeOf(build, own), bend);
  shift(build, group, placeOf(build, own), placeOf(build, other));
}

/**
 * Join two free ports that fit. Returns false, with nothing changed, if they are in one group and cannot reach each
 * other.
 * @param {Build} build
 */
export function join(build, a, b, tapped = false) {
  const [first, second] = [a, b].map(([piece]) => groupOf(build, piece));
  if (first.includes(b[0])) return (tapped ? closeLoopOpenly : closeLoop)(build, a, b);
  const [own, other, moved] = first.length <= second.length ? [a, b, first] : [b, a, second];
  if (tapped || distance(placeOf(build, own), placeOf(build, other)) > 1e-6) bringTo(build, own, other, tapped);
  build.joints.push([other, own]);
  if (tapped) {
    swingClear(build, moved, placeOf(build, own));
    return true;
  }
  // A ball that has been dragged into a socket looks joined, and so it must be.
  const also = nearestFit(build, moved, TOUCHING);
  if (also && groupOf(build, also[0][0]).includes(also[1][0])) closeLoop(build, ...also);
  return true;
}

/**
 * Turn a group just enough to keep its ports clear of the others, so that each can still be tapped.
 * @param {Build} build
 */
function swingClear(build, group, pivot) {
  const away = (inside) => portPlaces(build, group, inside).filter((place) => distance(place, pivot) > TOUCHING);
  const others = away(false);
  let [best, most] = [0, -1];
  for (const degrees of SWINGS) {
    turn(build, group, pivot, degrees);
    const room = Math.min(ENOUGH_GAP, ...away(true).flatMap((own) => others.map((other) => distance(own, other))));
    turn(build, group, pivot, -degrees);
    if (room > most) [best, most] = [degrees, room];
  }
  turn(build, group, pivot, best);
}

/** Return the positions of the ports inside a group, or outside it. @param {Build} build */
function portPlaces(build, group, inside) {
  return endsOf(build)
    .filter(([piece]) => group.includes(piece) === inside)
    .map((end) => placeOf(build, end));
}

/** @param {Build} build */
function closeLoop(build, a, b) {
  const { root } = hingeOf(build, a[0]);
  build.joints.push([a, b]);
  const closed = linkage.flex(build, root);
  if (!closed) build.joints.pop();
  return closed;
}

/**
 * Close a loop as openly as possible. The chain is curled first, since a straight one would fold flat.
 * @param {Build} build
 */
function closeLoopOpenly(build, a, b) {
  const tries = CURLS.flatMap((degrees) => {
    const trial = structuredClone(build);
    linkage.curl(trial, a[0], b[0], degrees);
    return closeLoop(trial, a, b) ? [{ trial, room: smallestGap(trial) }] : [];
  });
  const [best] = tries.sort((one, other) => other.room - one.room);
  if (best) Object.assign(build, best.trial);
  return !!best;
}

/** Return the smallest gap between two unjoined ports, capped at `ENOUGH_GAP`. @param {Build} build */
function smallestGap(build) {
  const places = [...freeEnds(build), ...build.joints.map(([end]) => end)].map((end) => placeOf(build, end));
  return Math.min(
    ENOUGH_GAP,
    ...places.flatMap((place, index) => places.slice(0, index).map((other) => distance(place, other))),
  );
}

/**
 * Snap a new piece onto a free port. Returns its number, or null if that kind has no port that fits.
 * @param {Build} build
 */
export function addOnto(build, kind, end) {
  const piece = add(build, kind, placeOf(build, end));
  const port = KINDS[kind].ports.findIndex((_, each) => fits(build, [piece, each], end));
  if (port < 0) {
    build.pieces.pop();
    return null;
  }
  join(build, [piece, port], end, true);
  return piece;
}

/** @param {Build} build */
export function jointsOf(build, piece) {
  return build.joints.filter((joint) => joint.some(([each]) => each === piece));
}

/** @param {Build} build */
export function unjoin(build, joints) {
  build.joints = build.joints.filter((joint) => !joints.includes(joint));
}

/** Open the joints, and move whatever comes loose far enough to show that it has. @param {Build} build */
export function pullApart(build, joints) {
  unjoin(build, joints);
  for (const joint of joints) {
    const [own, other] = [...joint].sort(
      (a, b) => groupOf(build, a[0]).length - groupOf(build, b[0]).length || b[0] - a[0],
    );
    const group = groupOf(build, own[0]);
    if (!group.includes(other[0])) setAside(build, group, { ...build.pieces[group[0]] });
    else swing(build, hingeOf(build, own[0]).joint ? own[0] : other[0], 25);
  }
}

/** @param {Build} build */
export function remove(build, piece) {
  unjoin(build, jointsOf(build, piece));
  build.pieces.splice(piece, 1);
  for (const end of build.joints.flat()) if (end[0] > piece) end[0]--;
}

/**
 * Rotate a piece about its joint, with everything attached. The middle piece, or one in a loop, turns its whole group.
 * @param {Build} build
 */
export function swing(build, piece, degrees) {
  const { group, pivot } = swivel(build, piece);
  turn(build, group, pivot, degrees);
}

/** @param {Build} build */
export function flip(build, piece) {
  const { group, pivot, along } = swivel(build, piece);
  linkage.mirror(build, group, pivot, along);
}

/** @param {Build} build */
function swivel(build, piece) {
  const { joint, limb } = hingeOf(build, piece);
  const { x, y, angle } = build.pieces[piece];
  if (!joint || !limb) return { group: groupOf(build, piece), pivot: { x, y }, along: 90 };
  const pivot = placeOf(build, joint[0]);
  const along = distance(pivot, { x, y }) > 0.1 ? linkage.bearing(pivot, { x, y }) : angle + 90;
  return { group: limb, pivot, along };
}

/** Return the build in the server's format, centred and rounded. */
export function forServer({ pieces, joints }, name) {
  const round = (value) => Math.round(value * 100) / 100;
  const centre = pieces[0] ?? { x: 0, y: 0 };
  const tidy = (piece) => ({
    ...piece,
    x: round(piece.x - centre.x),
    y: round(piece.y - centre.y),
    angle: round(shortest(piece.angle)),
  });
  return { name, pieces: pieces.map(tidy), joints };
}
