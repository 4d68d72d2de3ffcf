/** The workshop's state: the build, its undo history and the selection, with sounds and words for each change. */

import { burst } from "/static/js/celebrate.js";
import { announce, preferences, toast } from "/static/js/dom.js";
import { play } from "/static/js/sound.js";
import { describeEnd, describeJoint, KINDS, MATES, placeOf, portOf, spoken } from "../kit.js";
import * as edits from "./edits.js";
import { fits, freeEnds, groupOf, jointAt, sameEnd, shift } from "./linkage.js";

/** @import { Build, End } from "../kit.js" */

const UNDO_DEPTH = 200;

export class Bench {
  /**
   * The build. `wrong` holds the joints that the server marked, each as its ends in a string.
   * @type {Build & {wrong: string[]}}
   */
  build = { pieces: [], joints: [], wrong: [] };
  /** The chosen piece. @type {number | null} */
  piece = null;
  /** The port or joint that has been tapped. @type {End | null} */
  armed = null;
  /** The port that the keyboard is on. @type {End | null} */
  cursor = null;
  /** @type {import("./drag.js").Drag | null} */
  drag = null;
  #history = [];

  /**
   * @param {import("./mat.js").Mat} mat
   * @param {Record<string, number>} stock the pieces that may be used
   * @param {{slot: string, id: string}} draft where the build is kept through a reload, and which build it is
   * @param {() => void} changed
   */
  constructor(mat, stock, draft, changed) {
    this.mat = mat;
    this.stock = stock;
    this.draft = draft;
    this.changed = changed;
    const kept = preferences.get(`zoob.${draft.slot}`);
    if (kept?.id === draft.id) this.build = kept.build;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** The joints that "Pull apart" would open. */
  get chosenJoints() {
    const joint = this.armed && jointAt(this.build, this.armed);
    return joint ? [joint] : edits.jointsOf(this.build, this.piece);
  }

  left(kind) {
    return this.stock[kind] - this.build.pieces.filter((piece) => piece.kind === kind).length;
  }

  show() {
    const { drag } = this;
    const build = drag?.shown ?? this.build;
    const free = freeEnds(build);
    const inHand = free.filter((end) => (drag ? drag.group.includes(end[0]) : this.armed && sameEnd(end, this.armed)));
    this.mat.draw(build, {
      chosen: drag ? drag.group : this.piece === null ? [] : [this.piece],
      inviting: free.filter((end) => !drag?.group.includes(end[0]) && inHand.some((own) => fits(build, own, end))),
      armed: drag ? (drag.pair ?? []) : this.armed ? [this.armed] : [],
      cursor: this.cursor,
      wrong: build.joints.filter((joint) => build.wrong.includes(String(joint))),
    });
    this.mat.element.classList.toggle("dragging", !!drag);
    this.mat.element.classList.toggle("straining", !!drag && drag.strain > 0.55);
    this.changed();
  }

  /** Keep a changed copy of the build, as one step to undo. */
  commit(build, piece = this.piece) {
    const before = this.build;
    this.#history = [...this.#history.slice(-UNDO_DEPTH), before];
    build.wrong = build.wrong.filter((marked) => build.joints.some((joint) => String(joint) === marked));
    const made = build.joints.filter((joint) => !before.joints.some((old) => String(old) === String(joint)));
    this.#become(build, piece);
    if (made.length && build.pieces.length >= before.pieces.length) this.#click(made.at(-1));
  }

  undo() {
    if (!this.canUndo) return;
    this.#become(this.#history.pop(), null);
    announce("Undone");
  }

  markWrong(joints) {
    this.#become({ ...this.build, wrong: joints.map((joint) => String(this.build.joints[joint])) }, null);
  }

  choose(piece) {
    [this.piece, this.armed] = [piece, null];
    this.show();
  }

  /** Select a port, or join it to the selected one if they fit. */
  tapPort(end) {
    const { build, armed } = this;
    if (armed && sameEnd(armed, end)) return this.choose(end[0]);
    if (armed && !jointAt(build, armed) && !jointAt(build, end) && fits(build, armed, end)) {
      const next = structuredClone(build);
      if (edits.join(next, armed, end, true)) return this.commit(next, end[0]);
      return this.#refuse("Those two cannot reach each other.");
    }
    [this.piece, this.armed] = [end[0], end];
    play("tick");
    announce(`Chosen: ${this.describe(end)}`);
    this.show();
  }

  /** Take a piece from the tray, and put it on the selected port or a clear part of the mat. */
  takeOut(kind) {
    if (!this.left(kind)) return this.#refuse(`You have no ${spoken(kind)} left.`);
    const next = structuredClone(this.build);
    if (this.armed && !jointAt(next, this.armed)) {
      const piece = edits.addOnto(next, kind, this.armed);
      if (piece !== null) return this.commit(next, piece);
      return this.#refuse(`A ${spoken(kind)} has no ${MATES[portOf(next, this.armed).sort]}.`);
    }
    const piece = edits.add(next, kind, this.mat.centre);
    edits.setAside(next, [piece], this.mat.centre);
    this.commit(next, piece);
    play("flip");
    announce(`A ${spoken(kind)} lies on the mat.`);
  }

  swing(degrees) {
    this.#edit((build) => edits.swing(build, this.piece, degrees));
  }

  flip() {
    this.#edit((build) => edits.flip(build, this.piece));
  }

  nudge(x, y) {
    this.#edit((build) => shift(build, groupOf(build, this.piece), { x: 0, y: 0 }, { x, y }));
  }

  pullApart() {
    const numbers = this.chosenJoints.map((joint) => this.build.joints.indexOf(joint));
    if (!numbers.length) return;
    this.#edit((build) =>
      edits.pullApart(
        build,
        numbers.map((number) => build.joints[number]),
      ),
    );
    this.pop();
  }

  putBack(build = structuredClone(this.build), piece = this.piece) {
    if (piece === null) return;
    announce(`The ${spoken(build.pieces[piece].kind)} is back in the tray.`);
    const kept = build.joints.filter((joint) => build.wrong.includes(String(joint)));
    edits.remove(build, piece);
    this.commit({ ...build, wrong: kept.map(String) }, null);
    play("flip", 0.7);
  }

  clear() {
    this.commit({ pieces: [], joints: [], wrong: [] }, null);
  }

  pop() {
    play("flip", 1.6);
    announce("Pulled apart");
  }

  describe(end) {
    const joint = jointAt(this.build, end);
    return joint ? describeJoint(this.build, joint) : `${describeEnd(this.build, end)}, free`;
  }

  /** Return whether a piece of this kind fits the selected port. */
  wouldFit(kind) {
    const { armed, build } = this;
    return (
      !!armed &&
      !jointAt(build, armed) &&
      KINDS[kind].ports.some(({ sort }) => MATES[sort] === portOf(build, armed).sort)
    );
  }

  #edit(change) {
    if (this.piece === null) return;
    const next = structuredClone(this.build);
    change(next);
    this.commit(next);
  }

  #become(build, piece) {
    this.build = build;
    this.piece = piece;
    this.armed = null;
    this.drag = null;
    if (this.cursor?.[0] !== piece)
      this.cursor = piece === null ? null : (freeEnds(build).find(([each]) => each === piece) ?? [piece, 0]);
    preferences.set(`zoob.${this.draft.slot}`, { id: this.draft.id, build });
    this.show();
    this.mat.keepInSight();
  }

  #click(joint) {
    play("click", 0.7 + 0.05 * Math.min(12, this.build.joints.length));
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(12);
    burst(...this.mat.toClient(placeOf(this.build, joint[0])), 7, 42);
    announce(`Click: ${describeJoint(this.build, joint)}.`);
  }

  #refuse(message) {
    play("wrong");
    toast(message, "error");
  }
}
