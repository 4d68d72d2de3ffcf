/** Shows a picture as SVG, with corner handles that move by dragging or by the arrow keys. */

import { svg } from "/static/js/dom.js";
import { ARROWS } from "/static/js/gestures.js";
import { clamp } from "/static/js/viewport.js";

/** @typedef {[number, number]} Point */

const HANDLE_PIXELS = 18;

/** @param {string} href @param {{width: number, height: number}} size @param {string} [look] */
export function canvas(href, { width, height }, look = "") {
  const margin = look ? 0.06 * Math.max(width, height) : 0;
  const viewBox = [-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ");
  return /** @type {SVGSVGElement} */ (svg(`svg${look}`, { viewBox }, svg("image", { href, width, height })));
}

/** @param {SVGSVGElement} picture @param {MouseEvent} event @returns {Point} */
export function pointOf(picture, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  return [x, y];
}

/** Return the SVG path through four corners, or of the oval that touches their sides. @param {Point[]} corners */
export function pathOf(corners, isRound = false) {
  if (!isRound) return `M${corners.join("L")}Z`;
  const towards = (from, to, share) => [0, 1].map((axis) => from[axis] + share * (to[axis] - from[axis]));
  const middles = corners.map((corner, index) => towards(corners.at(index - 1), corner, 0.5));
  const arcs = corners.map((corner, index) => {
    const end = middles[(index + 1) % 4];
    return `C${towards(middles[index], corner, 0.552)} ${towards(end, corner, 0.552)} ${end}`;
  });
  return `M${middles[0]}${arcs.join("")}Z`;
}

/**
 * Draw handles for `corners`, which change in place. The picture must be on the page. Returns their group.
 * @param {SVGSVGElement} picture
 * @param {Point[]} corners
 * @param {{isRound?: boolean, isBox?: boolean}} shape a box keeps its sides upright
 */
export function dragCorners(picture, corners, { isRound = false, isBox = false } = {}) {
  const view = picture.viewBox.baseVal;
  const pixel = Math.max(view.width / picture.clientWidth, view.height / picture.clientHeight);
  const outline = svg("path.outline.edited");
  const draw = () => {
    outline.setAttribute("d", pathOf(corners) + (isRound ? pathOf(corners, true) : ""));
    for (const [index, [x, y]] of corners.entries()) handles[index].setAttribute("transform", `translate(${x} ${y})`);
  };
  const move = (index, [x, y]) => {
    corners[index] = [clamp(x, view.x, view.x + view.width), clamp(y, view.y, view.y + view.height)];
    if (isBox) [corners[3 - index][0], corners[index ^ 1][1]] = corners[index];
    draw();
  };
  const handles = corners.map((_, index) =>
    svg(`circle.handle${index ? "" : ".first"}`, {
      r: HANDLE_PIXELS * pixel,
      tabindex: 0,
      role: "button",
      "aria-label": `Corner ${index + 1}. Arrow keys move it.`,
      onpointerdown: (event) => event.target.setPointerCapture(event.pointerId),
      onpointermove: (event) => event.target.hasPointerCapture(event.pointerId) && move(index, pointOf(picture, event)),
      onkeydown: (event) => {
        const [dx, dy] = ARROWS[event.key] ?? [0, 0];
        if (!dx && !dy) return;
        event.preventDefault();
        const step = pixel * (event.shiftKey ? 20 : 2);
        move(index, [corners[index][0] + dx * step, corners[index][1] + dy * step]);
      },
    }),
  );
  draw();
  return picture.appendChild(svg("g", { onclick: (event) => event.stopPropagation() }, outline, handles));
}
