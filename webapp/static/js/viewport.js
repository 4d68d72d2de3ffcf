/** Pans and zooms a board within a window: screen = board × scale + (x, y). */

import { prefersReducedMotion } from "./dom.js";

/** @typedef {{scale: number, x: number, y: number}} Framing */

const MAX_SCALE = 4;
const FLIGHT_MS = 320;
const GLIDE_MS = 180;
/** A little slack past each edge lets a player drag a corner of the board clear of the frame. */
const SLACK = 64;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Viewport {
  view = { scale: 1, x: 0, y: 0 };
  width = 0;
  height = 0;
  #frame = 0;
  #gliding = false;
  /**
   * Recomputes the view when the window is resized, until the player moves the board.
   * @type {(() => Framing) | null}
   */
  #framing = () => this.#homeView(false);

  /**
   * @param {{width: number, height: number}} board
   * @param {() => void} onChange
   */
  constructor(board, onChange) {
    this.board = board;
    this.onChange = onChange;
  }

  /** @param {number} x @param {number} y */
  toScreen(x, y) {
    return [this.view.x + x * this.view.scale, this.view.y + y * this.view.scale];
  }

  /** @param {number} x @param {number} y */
  toBoard(x, y) {
    return [(x - this.view.x) / this.view.scale, (y - this.view.y) / this.view.scale];
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    const [dx, dy] = [(width - this.width) / 2, (height - this.height) / 2];
    this.width = width;
    this.height = height;
    this.halt();
    if (this.#framing) this.#show(this.#framing());
    else this.pan(dx, dy);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.#framing = null;
    this.#show({ ...this.view, x: this.view.x + dx, y: this.view.y + dy });
  }

  /** @param {number} factor @param {number} aboutX @param {number} aboutY */
  zoom(factor, aboutX, aboutY, { smoothly = false } = {}) {
    const scale = this.#limited(this.view.scale * factor);
    const [x, y] = this.toBoard(aboutX, aboutY);
    const target = { scale, x: aboutX - x * scale, y: aboutY - y * scale };
    this.#framing = null;
    if (smoothly) this.#fly(target);
    else this.#show(target);
  }

  /** @param {boolean} whole */
  home(whole) {
    this.#frameWith(() => this.#homeView(whole));
  }

  /** @param {number[]} box */
  flyTo([left, top, right, bottom], share = 0.88) {
    this.#frameWith(() => {
      const scale = share * Math.min(this.width / (right - left), this.height / (bottom - top));
      return this.#centredOn((left + right) / 2, (top + bottom) / 2, scale);
    });
  }

  /**
   * Keep moving after a flick and slow down. The speeds are in pixels a millisecond.
   * @param {number} vx @param {number} vy
   */
  glide(vx, vy) {
    if (prefersReducedMotion()) return;
    let last = performance.now();
    const step = () => {
      const elapsed = Math.min(40, performance.now() - last);
      last = performance.now();
      this.pan(vx * elapsed, vy * elapsed);
      [vx, vy] = [vx, vy].map((speed) => speed * Math.exp(-elapsed / GLIDE_MS));
      this.#gliding = Math.hypot(vx, vy) > 0.08;
      if (this.#gliding) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  /** Stop any movement, and return whether it was a glide. */
  halt() {
    cancelAnimationFrame(this.#frame);
    const wasGliding = this.#gliding;
    this.#gliding = false;
    return wasGliding;
  }

  #fits() {
    const scales = [this.width / this.board.width, this.height / this.board.height];
    return { whole: Math.min(...scales), filling: Math.max(...scales) };
  }

  /** @param {boolean} whole */
  #homeView(whole) {
    const fits = this.#fits();
    const scale = !whole && fits.filling > 1.5 * fits.whole ? fits.filling : fits.whole;
    return this.#centredOn(this.board.width / 2, this.board.height / 2, scale);
  }

  /** @param {number} scale */
  #limited(scale) {
    const { whole } = this.#fits();
    return clamp(scale, whole, Math.max(MAX_SCALE, 2 * whole));
  }

  /** @param {number} x @param {number} y @param {number} wanted */
  #centredOn(x, y, wanted) {
    const scale = this.#limited(wanted);
    return { scale, x: this.width / 2 - x * scale, y: this.height / 2 - y * scale };
  }

  /** @param {Framing} view */
  #inBounds({ scale, x, y }) {
    /** @param {number} offset @param {number} room @param {number} length */
    const keep = (offset, room, length) => {
      const slack = Math.min(SLACK, (length - room) / 2);
      return length <= room ? (room - length) / 2 : clamp(offset, room - length - slack, slack);
    };
    const { width, height } = this.board;
    return { scale, x: keep(x, this.width, width * scale), y: keep(y, this.height, height * scale) };
  }

  /** @param {Framing} view */
  #show(view) {
    this.view = this.#inBounds(view);
    this.onChange();
  }

  /** @param {() => Framing} framing */
  #frameWith(framing) {
    this.#framing = framing;
    if (this.width) this.#fly(framing());
  }

  /** @param {Framing} target */
  #fly(target) {
    this.halt();
    const [from, to, start] = [this.view, this.#inBounds(target), performance.now()];
    const step = () => {
      const done = prefersReducedMotion() ? 1 : Math.min(1, (performance.now() - start) / FLIGHT_MS);
      /** @param {keyof Framing} key */
      const mix = (key) => to[key] + (from[key] - to[key]) * (1 - done) ** 3;
      this.#show({ scale: mix("scale"), x: mix("x"), y: mix("y") });
      if (done < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }
}
