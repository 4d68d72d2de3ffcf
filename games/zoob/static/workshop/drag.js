/** One drag of a piece. A loose or middle piece carries its group; another swings, and pops off if pulled hard. */

import { onTable, placeOf, turned } from "../kit.js";
import { bringTo, join, jointsOf, nearestFit, unjoin } from "./edits.js";
import { bearing, distance, flex, groupOf, hingeOf, loopJoints, shift, shortest, turn } from "./linkage.js";

const MAGNET = 0.95;
const SWINGING_MAGNET = 0.6;
const POP = 2.2;

export class Drag {
  /** The build as it should be shown: with the piece already snapped, if it would be on letting go. */
  shown;
  /** The two ports that would snap. @type {ReturnType<typeof nearestFit>} */
  pair = null;
  /** The pieces that move. */
  group;
  /** How near it is to popping off, from 0 to 1. */
  strain = 0;
  #hinge;
  #grip;

  /** @param {object} build changed in place @param {boolean} fresh whether the piece is straight from the tray */
  constructor(build, piece, point, fresh = false) {
    this.build = build;
    this.piece = piece;
    this.fresh = fresh;
    this.shown = build;
    const { x, y, angle, flipped } = build.pieces[piece];
    const own = turned({ x: point.x - x, y: point.y - y }, -angle);
    this.#grip = { x: own.x, y: flipped ? -own.y : own.y };
    this.#hold(hingeOf(build, piece));
  }

  get carried() {
    return !this.#hinge.joint;
  }

  /** @returns {boolean} whether the piece popped off */
  moveTo(point) {
    const popped = !this.carried && this.#swingTo(point);
    if (this.carried) shift(this.build, this.group, this.#gripped(), point);
    this.pair = nearestFit(this.build, this.group, this.carried ? MAGNET : SWINGING_MAGNET);
    this.shown = this.build;
    if (this.pair && this.carried) {
      this.shown = structuredClone(this.build);
      bringTo(this.shown, ...this.pair, this.fresh);
    }
    return popped;
  }

  /** Let go. `shown` is then the build to keep. @returns {boolean} whether it snapped */
  drop() {
    return !!this.pair && join(this.shown, ...this.pair);
  }

  #hold(hinge) {
    this.#hinge = hinge;
    this.group = hinge.limb ?? groupOf(this.build, this.piece, loopJoints(this.build, this.piece));
  }

  #gripped() {
    return onTable(this.build.pieces[this.piece], this.#grip);
  }

  #swingTo(point) {
    const { build, piece } = this;
    const { root, joint, limb } = this.#hinge;
    if (limb) {
      const pivot = placeOf(build, joint[0]);
      const leverage = Math.min(distance(pivot, point), distance(pivot, this.#gripped()));
      if (leverage > 0.25) turn(build, limb, pivot, shortest(bearing(pivot, point) - bearing(pivot, this.#gripped())));
    } else flex(build, root, { piece, own: this.#grip, to: point });
    this.strain = distance(this.#gripped(), point) / POP;
    if (this.strain < 1) return false;
    const loops = loopJoints(build, piece);
    unjoin(build, limb ? [joint] : jointsOf(build, piece).filter((each) => loops.includes(each)));
    this.strain = 0;
    this.#hold({ joint: null, limb: groupOf(build, piece) });
    return true;
  }
}
