/** A countdown ring. Its last seconds tick, rise in pitch and vibrate. */

import { h, prefersReducedMotion, svg } from "./dom.js";
import { play } from "./sound.js";

const URGENT_SECONDS = 5;
// A ring this slow looks smooth well below the screen's own rate, which spares a phone's battery.
const STEP_MS = 50;
const STILL_STEP_MS = 250;

export class Countdown {
  #arc = svg("circle.arc", { cx: 50, cy: 50, r: 41, pathLength: 1 });
  #digits = h("b");
  #timer = 0;
  #shown = NaN;
  element = h(
    ".countdown",
    { role: "timer", "aria-label": "Seconds left" },
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, svg("circle", { cx: 50, cy: 50, r: 41 }), this.#arc),
    this.#digits,
  );

  /**
   * Count down. `remaining()` is asked at every step, so the caller's clock stays the only one.
   * @param {() => number} remaining milliseconds
   * @param {number} total milliseconds of a full ring
   */
  run(remaining, total) {
    clearTimeout(this.#timer);
    const step = () => {
      const before = this.#shown;
      this.#draw(remaining(), total);
      const urgent = this.#shown > 0 && this.#shown <= URGENT_SECONDS;
      this.#alarm(urgent);
      if (urgent && this.#shown < before) play("tick", 1 + (URGENT_SECONDS - this.#shown) * 0.12);
      this.#timer = setTimeout(step, prefersReducedMotion() ? STILL_STEP_MS : STEP_MS);
    };
    step();
  }

  /** Stand still at `remaining` milliseconds, or show that there is no time limit. */
  hold(remaining = Infinity, total = remaining) {
    clearTimeout(this.#timer);
    this.#alarm(false);
    this.#draw(remaining, total);
  }

  /** @param {boolean} on */
  #alarm(on) {
    this.element.classList.toggle("urgent", on);
    document.body.classList.toggle("hurry", on);
  }

  /** @param {number} remaining @param {number} total */
  #draw(remaining, total) {
    const left = Math.max(0, remaining);
    const seconds = Math.ceil(left / 1000);
    if (seconds !== this.#shown) this.#digits.textContent = left === Infinity ? "∞" : `${seconds}`;
    this.#shown = seconds;
    this.#arc.style.strokeDashoffset = left === Infinity ? "0" : (1 - Math.min(1, left / (total || 1))).toFixed(3);
  }
}

/** Format milliseconds as "2:05". @param {number} ms */
export function minutes(ms) {
  const whole = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
