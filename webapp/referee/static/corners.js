/** The dialog for placing the board's four corners by hand, when it is not found. */

import { api, showError } from "/static/js/api.js";
import { h, sheet } from "/static/js/dom.js";
import { ARROWS } from "/static/js/gestures.js";

const CORNERS = [
  ["Top left", 0.2, 0.2],
  ["Top right", 0.8, 0.2],
  ["Bottom right", 0.8, 0.8],
  ["Bottom left", 0.2, 0.8],
];

const clamp = (share) => Math.min(Math.max(share, 0), 1);

/**
 * @param {import("./feed.js").Feed} feed
 * @param {number[][]?} found where the corners are thought to be
 */
export function placeCorners(feed, found) {
  const points = CORNERS.map(([, x, y], index) => ({
    x: clamp(found?.[index][0] ?? x),
    y: clamp(found?.[index][1] ?? y),
  }));
  const shade = h(".shade");
  const picture = h(
    ".still",
    {},
    h("img", { src: `${feed.url("/newest.jpg")}&t=${Date.now()}`, alt: "What the camera sees" }),
    shade,
  );
  const handles = CORNERS.map(([label], index) => {
    const move = (x, y) => {
      points[index] = { x: clamp(x), y: clamp(y) };
      draw();
    };
    const onpointermove = ({ target, pointerId, clientX, clientY }) => {
      const box = picture.getBoundingClientRect();
      if (target.hasPointerCapture(pointerId)) move((clientX - box.left) / box.width, (clientY - box.top) / box.height);
    };
    const onkeydown = (event) => {
      const [across, down] = (ARROWS[event.key] ?? []).map((step) => step * (event.shiftKey ? 0.03 : 0.004));
      if (across === undefined) return;
      event.preventDefault();
      move(points[index].x + across, points[index].y + down);
    };
    const onpointerdown = ({ target, pointerId }) => target.setPointerCapture(pointerId);
    return h("button.handle", { "aria-label": `${label} corner`, onpointerdown, onpointermove, onkeydown }, index + 1);
  });
  function draw() {
    const percents = points.map(({ x, y }) => [`${100 * x}%`, `${100 * y}%`]);
    for (const [index, [left, top]] of percents.entries()) Object.assign(handles[index].style, { left, top });
    shade.style.clipPath = `polygon(${percents.map((pair) => pair.join(" "))})`;
  }
  picture.append(...handles);
  draw();
  const send = (corners) => api(feed.url("/corners"), { corners }).then(() => dialog.close(), showError);
  const dialog = sheet(
    "Place the corners",
    h(
      "p",
      {},
      "Clear the board of hands. Drag 1 to the top left corner of its picture, then 2 to the top right, and so on round.",
    ),
    picture,
    h(
      ".row",
      {},
      h("button.primary", { onclick: () => send(points) }, "Use these corners"),
      h("button", { onclick: () => send(null) }, "Find them by itself"),
    ),
  );
  dialog.classList.add("wide");
  return dialog;
}
