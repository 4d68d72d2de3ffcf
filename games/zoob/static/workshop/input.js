/** Mouse, touch and keyboard input for the workshop. */

import { announce } from "/static/js/dom.js";
import { ARROWS, watchGestures } from "/static/js/gestures.js";
import { endsOf, KINDS, placeOf } from "../kit.js";
import { Drag } from "./drag.js";
import { add } from "./edits.js";
import { sameEnd } from "./linkage.js";

/** @import { Bench } from "./bench.js" */

export const TURN = 15; // degrees a press
const SLOP = 7; // pixels that a tap may wander

/**
 * Follow one pointer from its `pointerdown`. `begin` makes the drag once it has moved; without moving it is a `tap`.
 * A piece that is let go over the tray goes back into it.
 * @param {Bench} bench
 */
function follow(bench, tray, down, begin, tap) {
  const { mat } = bench;
  const element = down.currentTarget;
  const over = new AbortController();
  const on = (type, handle) =>
    element.addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), {
      signal: over.signal,
    });
  let drag = null;
  const finish = () => {
    over.abort();
    bench.drag = null;
  };
  element.setPointerCapture(down.pointerId);
  on("pointermove", (event) => {
    if (!drag && (bench.drag || Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLOP)) return;
    bench.drag = drag ??= begin();
    if (drag.moveTo(mat.locate(event))) bench.pop();
    bench.show();
  });
  on("pointerup", (event) => {
    if (!drag) {
      over.abort();
      if (!bench.drag) tap();
      return;
    }
    finish();
    const overTray = tray.contains(document.elementFromPoint(event.clientX, event.clientY));
    if (overTray && drag.fresh) return bench.show();
    if (overTray && drag.carried && drag.group.length === 1) return bench.putBack(drag.build, drag.piece);
    drag.drop();
    bench.commit(drag.shown, drag.piece);
  });
  on("pointercancel", () => {
    finish();
    bench.show();
  });
}

/** @param {import("./bench.js").Bench} bench */
export function watchMat(bench, tray) {
  const { mat } = bench;
  mat.element.addEventListener("pointerdown", (event) => {
    const point = mat.locate(event);
    const piece = event.button === 0 ? mat.pieceAt(point) : null;
    if (piece === null) return;
    event.stopImmediatePropagation();
    const tap = () => {
      const end = mat.portAt(point);
      return end ? bench.tapPort(end) : bench.choose(piece);
    };
    follow(bench, tray, event, () => new Drag(structuredClone(bench.build), piece, point), tap);
  });
  watchGestures(mat.element, {
    grab: () => false,
    tap: () => bench.choose(null),
    pan: (dx, dy) => mat.pan(dx, dy),
    zoom: (factor) => mat.zoom(factor),
    flick: () => {},
  });
}

/** @param {Bench} bench */
export function watchTrayButton(bench, tray, button, kind) {
  let pressed = false;
  button.addEventListener("pointerdown", (event) => {
    pressed = event.button === 0 && bench.left(kind) > 0;
    if (!pressed) return;
    const begin = () => {
      const [build, point] = [structuredClone(bench.build), bench.mat.locate(event)];
      return new Drag(build, add(build, kind, point), point, true);
    };
    follow(bench, tray, event, begin, () => bench.takeOut(kind));
  });
  // A click that no pointer began comes from a key or a screen reader.
  button.addEventListener("click", ({ detail }) => {
    if (!pressed || !detail) bench.takeOut(kind);
    pressed = false;
  });
}

/** @param {Bench} bench */
export function watchKeys(bench, element) {
  const anywhere = {
    q: () => bench.swing(-TURN),
    e: () => bench.swing(TURN),
    f: () => bench.flip(),
    x: () => bench.pullApart(),
    z: () => bench.undo(),
    delete: () => bench.putBack(),
    backspace: () => bench.putBack(),
    escape: () => bench.choose(null),
    ...Object.fromEntries(Object.keys(KINDS).map((kind, index) => [index + 1, () => bench.takeOut(kind)])),
  };
  const tap = () => bench.cursor && bench.tapPort(bench.cursor);
  const onMat = { enter: tap, " ": tap, n: () => point(bench, nextEnd(bench)) };
  element.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (
      bench.drag ||
      event.target.matches("input") ||
      event.altKey ||
      ((event.ctrlKey || event.metaKey) && key !== "z")
    )
      return;
    const way = ARROWS[event.key];
    const steer = way && (() => (event.shiftKey ? bench.nudge(...way) : point(bench, endTowards(bench, way))));
    const action = anywhere[key] ?? (event.target === bench.mat.element && (onMat[key] ?? steer));
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {Bench} bench */
function point(bench, end) {
  if (!end) return;
  [bench.cursor, bench.piece] = [end, end[0]];
  announce(bench.describe(end));
  bench.show();
}

function nextEnd({ build, cursor }) {
  const ends = endsOf(build);
  return ends[(ends.findIndex((end) => cursor && sameEnd(end, cursor)) + 1) % ends.length];
}

/** Return the nearest port in a direction. Sideways distance counts double. @param {Bench} bench */
function endTowards(bench, [dx, dy]) {
  const { build, cursor } = bench;
  if (!cursor) return nextEnd(bench);
  const from = placeOf(build, cursor);
  const cost = (end) => {
    const { x, y } = placeOf(build, end);
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    return ahead > 0.1 ? ahead + 2 * Math.abs((x - from.x) * dy - (y - from.y) * dx) : Infinity;
  };
  return endsOf(build)
    .filter((end) => cost(end) < Infinity)
    .sort((a, b) => cost(a) - cost(b))[0];
}
