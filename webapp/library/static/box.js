/** Lets the user mark a box on the board, by a drag, or by a tap or Enter at two opposite corners. */

import { h } from "/static/js/dom.js";

const DRAG_PIXELS = 8;

/**
 * Lay a pane over the viewer that catches drags. Returns a function that takes it off again.
 * @param {import("/static/js/viewer.js").BoardViewer} viewer
 * @param {(box: {left: number, top: number, right: number, bottom: number}) => void} onBox in board pixels
 */
export function drawBox(viewer, onBox) {
  const outline = h(".box", { hidden: true });
  const pane = h(".box-pane", {}, outline);
  const onTap = viewer.onTap;
  let pressed = null;
  let corner = null;
  let unmark = () => {};

  const toBoard = (event) => {
    const [[left, top], [right]] = [viewer.toClient(0, 0), viewer.toClient(1, 0)];
    return { x: (event.clientX - left) / (right - left), y: (event.clientY - top) / (right - left) };
  };
  const finish = (from, to) => onBox({ left: from.x, top: from.y, right: to.x, bottom: to.y });
  viewer.onTap = (point) => {
    if (corner) return finish(corner, point);
    corner = point;
    unmark = viewer.mark(point, { label: "+" });
  };

  pane.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    pane.setPointerCapture(event.pointerId);
    pressed = event;
  });
  pane.addEventListener("pointermove", (event) => {
    if (pressed?.pointerId !== event.pointerId) return;
    const origin = pane.getBoundingClientRect();
    outline.hidden = false;
    Object.assign(outline.style, {
      left: `${Math.min(pressed.clientX, event.clientX) - origin.left}px`,
      top: `${Math.min(pressed.clientY, event.clientY) - origin.top}px`,
      width: `${Math.abs(pressed.clientX - event.clientX)}px`,
      height: `${Math.abs(pressed.clientY - event.clientY)}px`,
    });
  });
  pane.addEventListener("pointerup", (event) => {
    if (pressed?.pointerId !== event.pointerId) return;
    const start = pressed;
    pressed = null;
    if (Math.hypot(start.clientX - event.clientX, start.clientY - event.clientY) < DRAG_PIXELS) {
      viewer.onTap({ ...toBoard(event), reach: 0, timeStamp: event.timeStamp });
    } else finish(toBoard(start), toBoard(event));
  });
  pane.addEventListener("pointercancel", () => {
    pressed = null;
    outline.hidden = true;
  });
  pane.addEventListener("wheel", (event) => {
    event.preventDefault();
    viewer.surface.dispatchEvent(new WheelEvent("wheel", event));
  });

  viewer.surface.after(pane);
  return () => {
    pane.remove();
    unmark();
    viewer.onTap = onTap;
  };
}
