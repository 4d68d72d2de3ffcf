/** Confetti, which is skipped for people who ask for reduced motion. */

import { h, prefersReducedMotion } from "./dom.js";
import { play } from "./sound.js";

const COLOURS = ["--coral", "--sun", "--teal", "--green", "--blue", "--purple"];

/** Throw a small burst of confetti from a point of the window. @param {number} x @param {number} y */
export function burst(x, y, pieces = 16, spread = 110) {
  if (prefersReducedMotion()) return;
  for (let n = 0; n < pieces; n++) {
    const colour = COLOURS[n % COLOURS.length];
    const piece = h("i.confetti", { style: `left:${x}px;top:${y}px;background:var(${colour})` });
    const angle = Math.random() * 2 * Math.PI;
    const reach = spread * (0.4 + 0.6 * Math.random());
    const [dx, dy] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    document.body.append(piece);
    piece.animate(
      [
        { transform: "scale(0.4)", easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" },
        { transform: `translate(${dx}px, ${dy}px) rotate(${dx * 3}deg)`, opacity: 1, easing: "ease-in" },
        { transform: `translate(${dx * 1.1}px, ${dy + spread * 0.6}px) rotate(${dx * 5}deg)`, opacity: 0 },
      ],
      600 + spread * 4,
    ).onfinish = () => piece.remove();
  }
}

/** Celebrate a win with a fanfare and confetti across the window. */
export function celebrate() {
  play("win");
  for (const [n, across] of [0.5, 0.2, 0.8].entries())
    setTimeout(() => burst(innerWidth * across, innerHeight * 0.3, 40, Math.min(innerWidth, 760) / 2), n * 250);
}
