/** Tells taps from drags, pinches and wheel turns. Anything that moved, or used two fingers, is no tap. */

/** @type {Record<string, number>} */
const SLOP = { mouse: 5, pen: 8, touch: 10 };
const FLICK_MS = 80;

/**
 * @param {HTMLElement} element
 * @param {object} on Points are relative to `element`.
 * @param {() => boolean} on.grab a touch begins; true if it stopped a glide, and so is no tap
 * @param {(x: number, y: number, event: PointerEvent) => void} on.tap
 * @param {(dx: number, dy: number) => void} on.pan
 * @param {(factor: number, x: number, y: number) => void} on.zoom
 * @param {(vx: number, vy: number) => void} on.flick in pixels a millisecond
 */
export function watchGestures(element, on) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let dragging = false;
  /** @type {{x: number, y: number, time: number}[]} */
  let trail = [];

  /** @param {MouseEvent} event */
  const locate = (event) => {
    const box = element.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top, time: event.timeStamp };
  };
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, locate(event));
    dragging = on.grab() || pointers.size > 1;
    trail = [];
  });

  element.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const point = locate(event);
    dragging ||= Math.hypot(point.x - last.x, point.y - last.y) > (SLOP[event.pointerType] ?? SLOP.touch);
    if (!dragging) return;
    const before = grip();
    pointers.set(event.pointerId, point);
    const after = grip();
    on.pan(after.x - before.x, after.y - before.y);
    if (before.span && after.span) on.zoom(after.span / before.span, after.x, after.y);
    trail = pointers.size > 1 ? [] : [...trail.slice(-8), point];
  });

  element.addEventListener("pointerup", (event) => {
    const start = pointers.get(event.pointerId);
    if (!start) return;
    pointers.delete(event.pointerId);
    if (!dragging) return on.tap(start.x, start.y, event);
    const end = locate(event);
    const from = trail.find((point) => end.time - point.time < FLICK_MS);
    const elapsed = from ? end.time - from.time : 0;
    if (from && event.pointerType === "touch" && !pointers.size && elapsed > 10) {
      on.flick((end.x - from.x) / elapsed, (end.y - from.y) / elapsed);
    }
  });

  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { x, y } = locate(event);
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
      const speed = event.ctrlKey ? 0.01 : 0.002;
      on.grab();
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) on.pan(-event.deltaX, 0);
      else on.zoom(Math.exp(Math.max(-0.4, Math.min(0.4, -pixels * speed))), x, y);
    },
    { passive: false },
  );
}

/** Which way each arrow key points. @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 10;
const HOLD_MS = 160;

/**
 * Call `move` for the arrow keys. A press is one small step, or five with Shift, and a held key speeds up.
 * @param {HTMLElement} element
 * @param {(dx: number, dy: number) => void} move
 */
export function watchArrows(element, move) {
  const held = new Map();
  let frame = 0;

  element.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (held.has(event.key)) return;
    const stride = STEP * (event.shiftKey ? 5 : 1);
    move(way[0] * stride, way[1] * stride);
    held.set(event.key, way);
    if (held.size > 1) return;
    const since = performance.now();
    let last = since;
    /** @param {number} now */
    const glide = (now) => {
      const distance = Math.min(0.9, Math.max(0, now - since - HOLD_MS) / 600) * Math.min(50, now - last);
      last = now;
      if (distance > 0) for (const [dx, dy] of held.values()) move(dx * distance, dy * distance);
      if (held.size) frame = requestAnimationFrame(glide);
    };
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(glide);
  });
  element.addEventListener("keyup", (event) => held.delete(event.key));
  element.addEventListener("blur", () => held.clear());
}
