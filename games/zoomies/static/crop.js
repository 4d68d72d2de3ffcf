/** A crop tool for the pet's photograph: drag and pinch, or use the arrow keys and the slider. */

import { h } from "/static/js/dom.js";
import { watchArrows, watchGestures } from "/static/js/gestures.js";
import { clamp } from "/static/js/viewport.js";

const MAX_ZOOM = 5;

/**
 * @param {HTMLImageElement} image decoded
 * @param {number} shape the window's width over its height
 * @returns {{element: HTMLElement, crop: {x: number, y: number, zoom: number}}} the centre is in shares of the image
 */
export function cropTool(image, shape) {
  const crop = { x: 0.5, y: 0.5, zoom: 1 };
  const wider = image.naturalWidth / image.naturalHeight / shape;
  /** Return the image's size, as multiples of the window's. */
  const size = () => [Math.max(wider, 1) * crop.zoom, Math.max(1 / wider, 1) * crop.zoom];

  function draw() {
    const [width, height] = size();
    const within = (centre, side) => clamp(centre, 0.5 / side, 1 - 0.5 / side);
    Object.assign(crop, { x: within(crop.x, width), y: within(crop.y, height) });
    const percent = (share) => `${share * 100}%`;
    const [left, top] = [0.5 - crop.x * width, 0.5 - crop.y * height].map(percent);
    Object.assign(image.style, { width: percent(width), height: percent(height), left, top });
  }

  function move(right, down) {
    crop.x -= right / frame.clientWidth / size()[0];
    crop.y -= down / frame.clientHeight / size()[1];
    draw();
  }

  function zoomTo(zoom) {
    crop.zoom = clamp(zoom, 1, MAX_ZOOM);
    slider.value = `${crop.zoom}`;
    draw();
  }

  const label = "The photograph. Drag it, or use the arrow keys.";
  const frame = h(
    ".zm-crop",
    { style: `aspect-ratio: ${shape}`, tabindex: 0, role: "group", "aria-label": label },
    Object.assign(image, { alt: "", draggable: false }),
  );
  const ignore = () => false;
  watchGestures(frame, { pan: move, zoom: (by) => zoomTo(crop.zoom * by), grab: ignore, tap: ignore, flick: ignore });
  watchArrows(frame, (right, down) => move(-right, -down));
  const oninput = ({ target }) => zoomTo(Number(target.value));
  const slider = h("input.grow", { type: "range", min: 1, max: MAX_ZOOM, step: "any", value: 1, oninput });
  const controls = h(
    ".stack",
    {},
    h("small", {}, "Drag the photograph until the face is in the middle."),
    h("label.field", {}, "Zoom", slider),
  );
  draw();
  return { element: h(".zm-cropping", {}, frame, controls), crop };
}
