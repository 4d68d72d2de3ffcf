/** A board that pans and zooms by mouse, wheel, touch and keys, with the cheat grid and marks on it. */

import { fill, h, retryingImage, svg } from "./dom.js";
import { watchArrows, watchGestures } from "./gestures.js";
import { shield } from "./presses.js";
import { clamp, Viewport } from "./viewport.js";

/**
 * @typedef {{url: string, width: number, height: number, zones: Zone[]}} Board
 * @typedef {{number: number, box: Box}} Zone
 * @typedef {[number, number, number, number]} Box left, top, right, bottom in board pixels
 * @typedef {{x: number, y: number, radius?: number}} Place
 * @typedef {{x: number, y: number, reach: number, timeStamp: number}} Tap
 *   in board pixels; `reach` is how far the pointer itself may be off
 */

const ZOOM_STEP = 1.6;
/** @type {Record<string, number>} */
const REACH = { touch: 16, pen: 8, mouse: 6, keys: 12 };
const SIGNS = { right: "✓", wrong: "✕", reveal: "", pending: "" };
const CURSOR_MARGIN = 60;
const LABEL = "The board. Arrow keys move the crosshair, plus and minus zoom, Enter answers.";

export class BoardViewer {
  #port;
  #aim = { x: 0, y: 0 };
  /** @type {Map<HTMLElement, [number, number]>} */
  #pinned = new Map();
  #shapes = svg("g");
  #grid = svg("g.grid");
  #spot = svg("path.spotlight", { "fill-rule": "evenodd" });
  #pins = h(".pins", { "aria-hidden": true });
  #cursor = h(".crosshair");

  /**
   * @param {Board} board
   * @param {{onTap?: (tap: Tap) => void}} options
   */
  constructor(board, { onTap = () => {} } = {}) {
    this.board = board;
    this.onTap = onTap;
    this.#port = new Viewport(board, () => this.#draw());
    const { width, height } = board;
    this.picture = retryingImage(board.url, { width, height });
    /** Resolves when the picture can be shown. */
    this.ready = this.picture.decode().catch(() => {});
    fill(this.#shapes, this.#grid, this.#spot);
    this.surface = h(
      ".surface",
      { tabindex: 0, role: "application", "aria-label": LABEL },
      this.picture,
      svg("svg", { "aria-hidden": true }, this.#shapes),
      this.#pins,
      this.#cursor,
    );
    /** The zoom buttons. The page gives them a place beside the board. */
    this.buttons = this.#zoomButtons();
    this.element = h(".viewer", {}, this.surface);
    for (const { number, box } of board.zones) {
      this.#grid.append(svg("path.under", { d: outline(box) }), svg("path", { d: outline(box) }));
      this.pin(h("b.zone-number", {}, number), box[0], box[1]);
    }
    this.#listen();
  }

  focus() {
    this.surface.focus({ preventScroll: true });
  }

  /** @param {boolean} on */
  showGrid(on) {
    this.element.classList.toggle("with-grid", on);
  }

  /**
   * Dim all but a zone (its number), a box, a circle `{x, y, radius}`, or nothing (null).
   * @param {number | Box | Place | null} target
   */
  spotlight(target) {
    const { width, height, zones } = this.board;
    const box = Array.isArray(target) ? target : zones.find(({ number }) => number === target)?.box;
    const place = typeof target === "number" || Array.isArray(target) ? null : target;
    const hole = box ? outline(box) : place && circle(place);
    this.#spot.setAttribute("d", hole ? outline([-9e3, -9e3, width + 9e3, height + 9e3]) + hole : "");
    if (box) this.flyTo(box);
    else if (place) this.flyTo(around(place, place.radius ?? 0));
  }

  /**
   * Ring a place. Returns a function that removes the mark.
   * @param {Place} place
   * @param {{kind?: "right" | "wrong" | "reveal" | "pending", label?: Node | string, ms?: number}} look
   */
  mark({ x, y, radius = 0 }, { kind = "reveal", label = SIGNS[kind], ms } = {}) {
    const d = circle({ x, y, radius });
    const ring = svg(`g.ring.${kind}`, {}, svg("path.under", { d }), svg("path", { d }));
    this.#shapes.append(ring);
    const below = y - radius < this.board.height / 8;
    const flag = h(`.flag.${kind}${radius ? (below ? ".below" : ".above") : ""}`, {}, label);
    const unpin = label ? this.pin(flag, x, below ? y + radius : y - radius) : null;
    const remove = () => {
      ring.remove();
      unpin?.();
    };
    if (ms) setTimeout(remove, ms);
    return remove;
  }

  /** Outline a box. Returns a function that removes the outline. @param {Box} box */
  frame(box, kind = "reveal") {
    const d = outline(box);
    const ring = svg(`g.ring.${kind}`, {}, svg("path.under", { d }), svg("path", { d }));
    this.#shapes.append(ring);
    return () => ring.remove();
  }

  /**
   * Keep `element` at a board point, at its own size whatever the zoom. Returns a remover.
   * @param {Child} element
   * @param {number} x
   * @param {number} y
   */
  pin(element, x, y) {
    const holder = h(".pin", {}, element);
    this.#pinned.set(holder, [x, y]);
    this.#pins.append(holder);
    this.#place(holder, x, y);
    return () => {
      this.#pinned.delete(holder);
      holder.remove();
    };
  }

  /** Convert a board point to window coordinates. @param {number} x @param {number} y @returns {[number, number]} */
  toClient(x, y) {
    const box = this.surface.getBoundingClientRect();
    const [left, top] = this.#port.toScreen(x + 0.5, y + 0.5);
    return [box.left + left, box.top + top];
  }

  /** Go to the opening view: the whole board, or as much as fills a screen of a very different shape. */
  home({ whole = false } = {}) {
    this.#port.home(whole);
  }

  /** @param {Box} box @param {number} [share] how much of the view it should fill */
  flyTo(box, share) {
    this.#port.flyTo(box, share);
  }

  /** Bring a place close, with some of its surroundings. @param {Place} place */
  visit(place) {
    this.flyTo(around(place, Math.max(5 * (place.radius ?? 0), this.board.width / 12)));
  }

  #zoomButtons() {
    /** @param {Child} text @param {string} label @param {() => void} onclick */
    const button = (text, label, onclick) => h("button.round", { "aria-label": label, title: label, onclick }, text);
    /** @param {number} factor */
    const step = (factor) => () =>
      this.#port.zoom(factor, this.#port.width / 2, this.#port.height / 2, { smoothly: true });
    return h(
      ".zoom-buttons",
      { "data-repeats": true },
      button("+", "Zoom in", step(ZOOM_STEP)),
      button("−", "Zoom out", step(1 / ZOOM_STEP)),
      button(h("i.frame-icon"), "Show the whole board", () => this.home({ whole: true })),
    );
  }

  #listen() {
    new ResizeObserver(() => this.#resize()).observe(this.surface);
    watchGestures(this.surface, {
      grab: () => {
        this.element.classList.remove("by-keys");
        return this.#port.halt();
      },
      tap: (x, y, event) => {
        shield(event.clientX, event.clientY);
        this.#tap(x, y, REACH[event.pointerType] ?? REACH.touch, event);
      },
      pan: (dx, dy) => this.#port.pan(dx, dy),
      zoom: (factor, x, y) => this.#port.zoom(factor, x, y),
      flick: (vx, vy) => this.#port.glide(vx, vy),
    });
    watchArrows(this.surface, (dx, dy) => this.#moveAim(dx, dy));
    this.surface.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const { x, y } = this.#aim;
      const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
      if (factor) this.#port.zoom(factor, x, y, { smoothly: true });
      else if (event.key === "0") this.home({ whole: true });
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!this.element.classList.contains("by-keys")) this.#moveAim(0, 0);
      else if (!event.repeat) this.#tap(x, y, REACH.keys, event);
      event.preventDefault();
    });
  }

  /** @param {number} screenX @param {number} screenY @param {number} reach @param {Event} event */
  #tap(screenX, screenY, reach, { timeStamp }) {
    const [x, y] = this.#port.toBoard(screenX, screenY);
    if (x < 0 || y < 0 || x > this.board.width || y > this.board.height) return;
    this.onTap({ x: x - 0.5, y: y - 0.5, reach: reach / this.#port.view.scale, timeStamp });
  }

  /**
   * Move the crosshair, and pan the board once it nears an edge.
   * @param {number} dx
   * @param {number} dy
   */
  #moveAim(dx, dy) {
    this.element.classList.add("by-keys");
    const { width, height } = this.#port;
    const [x, y] = [this.#aim.x + dx, this.#aim.y + dy];
    /** @param {number} at @param {number} by @param {number} length */
    const push = (at, by, length) => (by > 0 ? at > length - CURSOR_MARGIN : at < CURSOR_MARGIN) && -by;
    const before = this.#port.view;
    this.#port.pan(+push(x, dx, width), +push(y, dy, height));
    this.#aimAt(x + this.#port.view.x - before.x, y + this.#port.view.y - before.y);
  }

  /** @param {number} x @param {number} y */
  #aimAt(x, y) {
    this.#aim = { x: clamp(x, 1, this.#port.width - 1), y: clamp(y, 1, this.#port.height - 1) };
    this.#cursor.style.translate = `${this.#aim.x}px ${this.#aim.y}px`;
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.surface;
    if (!width || !height) return;
    this.#port.resize(width, height);
    this.#aimAt(width / 2, height / 2);
  }

  #draw() {
    const { scale, x, y } = this.#port.view;
    this.picture.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.#shapes.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    for (const [holder, point] of this.#pinned) this.#place(holder, ...point);
  }

  /** @param {HTMLElement} holder @param {number} x @param {number} y */
  #place(holder, x, y) {
    holder.style.translate = this.#port
      .toScreen(x, y)
      .map((length) => `${length}px`)
      .join(" ");
  }
}

/** @param {Box} box */
function outline([left, top, right, bottom]) {
  return `M${left} ${top}H${right}V${bottom}H${left}Z`;
}

/** @param {Place} place */
export function circle({ x, y, radius: r = 0 }) {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
}

/** @returns {Box} @param {Place} place @param {number} distance */
function around({ x, y }, distance) {
  return [x - distance, y - distance, x + distance, y + distance];
}
