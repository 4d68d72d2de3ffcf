/** Treats a build as a mechanical linkage: finds its groups, hinges and loops, and moves them in place. */

import { endsOf, MATES, onTable, placeOf, portOf, turned } from "../kit.js";

/** @import { Build } from "../kit.js" */

const TIGHT = 0.01; // the gap at which a joint counts as shut
const INERTIA = 1.5;
const ROUNDS = 3000;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const bearing = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
export const sameEnd = (a, b) => a[0] === b[0] && a[1] === b[1];
/** Normalise an angle to between -180 and 180 degrees. */
export const shortest = (degrees) => degrees - 360 * Math.round(degrees / 360);

/** @param {Build} build */
export function jointAt(build, end) {
  return build.joints.find((joint) => joint.some((each) => sameEnd(each, end)));
}

/** @param {Build} build */
export function freeEnds(build) {
  return endsOf(build).filter((end) => !jointAt(build, end));
}

/** @param {Build} build */
export function fits(build, a, b) {
  return a[0] !== b[0] && MATES[portOf(build, a).sort] === portOf(build, b).sort;
}

/**
 * Search breadth-first from `start`. Returns each connected piece, with its distance in joints and the joint that leads
 * back.
 */
function explore(joints, start) {
  /** @type {Map<number, {steps: number, back: Build["joints"][number] | null}>} */
  const found = new Map([[start, { steps: 0, back: null }]]);
  for (const [piece, { steps }] of found) {
    for (const joint of joints) {
      const other = joint[0][0] === piece ? joint[1][0] : joint[1][0] === piece ? joint[0][0] : piece;
      if (!found.has(other)) found.set(other, { steps: steps + 1, back: joint });
    }
  }
  return found;
}

/**
 * Return the pieces connected to `piece`, ignoring the joints in `but`.
 * @param {Build} build
 * @returns {number[]}
 */
export function groupOf(build, piece, but = []) {
  return [
    ...explore(
      build.joints.filter((joint) => !but.includes(joint)),
      piece,
    ).keys(),
  ];
}

/**
 * Return how a piece is attached. The middle piece of its group is the `root`, which stays put and has no `joint`. Any
 * other has a `joint` towards the root. `limb` is everything that swings with it, or null within a loop.
 * @param {Build} build
 */
export function hingeOf(build, piece) {
  const remoteness = (each) => [...explore(build.joints, each).values()].reduce((sum, { steps }) => sum + steps, 0);
  const [root] = groupOf(build, piece).sort((a, b) => remoteness(a) - remoteness(b) || a - b);
  const joint = explore(build.joints, root).get(piece)?.back ?? null;
  const limb = groupOf(build, piece, [joint]);
  return { root, joint, limb: joint && limb.includes(root) ? null : limb };
}

/** @param {Build} build */
export function shift(build, group, from, to) {
  for (const piece of group.map((each) => build.pieces[each])) {
    piece.x += to.x - from.x;
    piece.y += to.y - from.y;
  }
}

/** @param {Build} build */
export function turn(build, group, pivot, degrees) {
  for (const piece of group.map((each) => build.pieces[each])) {
    const { x, y } = turned({ x: piece.x - pivot.x, y: piece.y - pivot.y }, degrees);
    Object.assign(piece, { x: pivot.x + x, y: pivot.y + y, angle: piece.angle + degrees });
  }
}

/** Bend every joint on the way from one piece to another by the same angle. @param {Build} build */
export function curl(build, from, to, degrees) {
  const ways = explore(build.joints, from);
  let piece = to;
  for (let joint = ways.get(piece)?.back; joint; joint = ways.get(piece)?.back) {
    const limb = groupOf(build, piece, [joint]);
    if (!limb.includes(from)) turn(build, limb, placeOf(build, joint[0]), degrees);
    piece = joint[0][0] === piece ? joint[1][0] : joint[0][0];
  }
}

/** Mirror the group in the line through `pivot` at `degrees`. @param {Build} build */
export function mirror(build, group, pivot, degrees) {
  turn(build, group, pivot, -degrees);
  for (const piece of group.map((each) => build.pieces[each])) {
    Object.assign(piece, { y: 2 * pivot.y - piece.y, angle: -piece.angle, flipped: !piece.flipped });
  }
  turn(build, group, pivot, degrees);
}

/** @param {Build} build */
export function facingOf(build, end) {
  const piece = build.pieces[end[0]];
  return piece.angle + portOf(build, end).facing * (piece.flipped ? -1 : 1);
}

/** Return the joints of a group's loops, which are those left after pruning every limb. @param {Build} build */
export function loopJoints(build, piece) {
  const group = groupOf(build, piece);
  let joints = build.joints.filter(([[first]]) => group.includes(first));
  for (;;) {
    const ends = joints.flat();
    const kept = joints.filter((joint) => joint.every(([each]) => ends.filter(([other]) => other === each).length > 1));
    if (kept.length === joints.length) return joints;
    joints = kept;
  }
}

/**
 * Bend the loops of the group of `held` until their joints close, keeping `held` still. It uses position-based
 * dynamics: each joint in turn pulls its two pieces together. Limbs move with their piece of the loop.
 * @param {Build} build
 * @param {{piece: number, own: object, to: object}} [pull] draws a point of a piece of a loop towards a place first
 * @returns {boolean} whether they could be shut
 */
export function flex(build, held, pull) {
  const joints = loopJoints(build, held);
  const riders = new Map(joints.flat().map(([piece]) => [piece, groupOf(build, piece, joints)]));
  const trial = structuredClone(build);
  const grip = (piece, place) => ({ body: trial.pieces[piece], place, fixed: riders.get(piece)?.includes(held) });
  const tighten = () =>
    Math.max(0, ...joints.map((joint) => draw(...joint.map((end) => grip(end[0], placeOf(trial, end))))));
  for (let round = 0; pull && round < 20; round++) {
    draw(grip(pull.piece, onTable(trial.pieces[pull.piece], pull.own)), { place: pull.to, fixed: true }, 0.2);
    tighten();
  }
  let round = 0;
  while (tighten() > TIGHT) {
    if (++round === ROUNDS) return false;
    // A chain that lies dead straight has no side to fold to.
    if (round % 300 === 0)
      for (const [piece, group] of riders) trial.pieces[piece].angle += group.includes(held) ? 0 : 9;
  }
  for (const [piece, group] of riders) {
    const [before, after] = [{ ...build.pieces[piece] }, trial.pieces[piece]];
    turn(build, group, before, after.angle - before.angle);
    shift(build, group, before, after);
  }
  return true;
}

/** Move two gripped bodies to close `share` of the gap between their places. Returns the gap as it was. */
function draw(a, b, share = 1) {
  const gap = distance(a.place, b.place);
  if (gap < 1e-9) return 0;
  const along = { x: (b.place.x - a.place.x) / gap, y: (b.place.y - a.place.y) / gap };
  const lever = ({ body, place }) => (place.x - body.x) * along.y - (place.y - body.y) * along.x;
  const ease = (grip) => (grip.fixed ? 0 : 1 + lever(grip) ** 2 / INERTIA);
  const impulse = (share * Math.min(gap, 1)) / (ease(a) + ease(b));
  for (const [grip, push] of [
    [a, impulse],
    [b, -impulse],
  ]) {
    if (grip.fixed) continue;
    grip.body.angle += (((lever(grip) * push) / INERTIA) * 180) / Math.PI;
    grip.body.x += along.x * push;
    grip.body.y += along.y * push;
  }
  return gap;
}
