/**
 * Ignores accidental second taps on every page, even if the first tap put a new control under the finger.
 * Each press leaves a small invisible shield where it fell. A control that is meant to be pressed repeatedly opts out
 * with `data-repeats`, on itself or an ancestor.
 */

const DOUBLE_TAP_MS = 500;
const CONTROLS = "button, a, summary, label, input[type=checkbox], input[type=radio]";
const EXEMPT = "[data-repeats], textarea, select, input:not([type=checkbox], [type=radio], [type=submit])";
const CARRIED = "zoomin.pressed";

/** @type {Map<HTMLElement, {x: number, y: number, until: number}>} */
const shields = new Map();
let lastKeyPress = -Infinity;
/**
 * Keeps the latest press's shield up until a request has settled.
 * @type {((request: Promise<unknown>) => void) | null}
 */
let holdLatest = null;
/** Changes that the server has yet to answer. @type {Set<Promise<unknown>>} */
const underWay = new Set();

/** Block presses round this point of the window, until the taps stop. @param {number} x @param {number} y */
export function shield(x, y, ms = DOUBLE_TAP_MS) {
  const element = document.createElement("i");
  element.className = "shield";
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  let [timer, holds] = [0, 0];
  const lift = () => {
    shields.delete(element);
    element.remove();
  };
  /** @param {number} wait */
  const keep = (wait) => {
    clearTimeout(timer);
    timer = setTimeout(() => holds || lift(), wait);
    shields.set(element, { x, y, until: Date.now() + wait });
  };
  holdLatest = (request) => {
    if (!shields.has(element)) return;
    const release = () => --holds || (shields.has(element) && keep(DOUBLE_TAP_MS));
    holds++;
    request.then(release, release);
  };
  element.addEventListener("pointerdown", () => keep(DOUBLE_TAP_MS));
  element.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays where it is.
  element.addEventListener("click", (event) => event.stopPropagation());
  element.addEventListener("wheel", lift, { passive: true });
  element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && lift());
  keep(ms);
  raiseShields();
  return element;
}

/**
 * Briefly block presses on a part of the page that has just changed, since a late tap was meant for its old contents.
 * @param {Element} part
 */
export function shieldOver(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  Object.assign(shield(x, y).style, { width: `${width}px`, height: `${height}px`, margin: 0, borderRadius: 0 });
  lastKeyPress = performance.now();
  holdLatest = null;
}

/**
 * Keep the latest shield up until `request` settles, since a slow network invites more taps.
 * @template Reply
 * @param {Promise<Reply>} request
 */
export function shieldDuring(request) {
  queueMicrotask(() => holdLatest?.(request)); // A listener may raise its shield last.
  const forget = () => underWay.delete(request);
  underWay.add(request);
  request.then(forget, forget);
  return request;
}

/**
 * Wrap a listener so that it ignores events until the promise that it last returned has settled. `h` does this to every
 * `onclick` and `onsubmit`.
 * @param {(event: Event) => unknown} listener
 * @returns {(event: Event) => void}
 */
export function oneAtATime(listener) {
  let busy = false;
  return (event) => {
    if (busy) return event.preventDefault();
    const work = listener(event);
    if (!(work instanceof Promise)) return;
    busy = true;
    work.finally(() => {
      busy = false;
    });
  };
}

export function guardPresses() {
  addEventListener("click", shieldClick, true);
  addEventListener("click", holdLink);
  addEventListener("keydown", dropRepeatedKey, true);
  for (const type of ["pointerdown", "input"]) addEventListener(type, () => (lastKeyPress = -Infinity), true);
  new MutationObserver(raiseShields).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  // The first press may have opened this page.
  try {
    for (const { x, y, until } of JSON.parse(sessionStorage.getItem(CARRIED) ?? "[]")) {
      if (until > Date.now()) shield(x, y, Math.min(DOUBLE_TAP_MS, until - Date.now()));
    }
    addEventListener("pagehide", () => sessionStorage.setItem(CARRIED, JSON.stringify([...shields.values()])));
  } catch {
    // Storage is blocked.
  }
}

/** Move the shields into the topmost dialog, since nothing outside a modal dialog can be hit. */
function raiseShields() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  for (const element of shields.keys()) if (element.parentNode !== top) top.append(element);
}

/** @param {MouseEvent} event */
function shieldClick({ target, detail, clientX, clientY }) {
  if (detail && target instanceof Element && target.closest(CONTROLS) && !target.closest(EXEMPT)) {
    shield(clientX, clientY);
  }
}

/**
 * Follow a link only once the changes made before it have arrived: leaving the page would cancel them.
 * If one fails, the page stays, and shows why.
 * @param {MouseEvent} event
 */
function holdLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]:not([target], [download])");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!underWay.size || !(link instanceof HTMLAnchorElement) || elsewhere || event.defaultPrevented) return;
  event.preventDefault();
  Promise.all(underWay).then(
    () => location.assign(link.href),
    () => {},
  );
}

/** Ignore Enter and Space when they are pressed twice or held down. @param {KeyboardEvent} event */
function dropRepeatedKey(event) {
  const { key, target, repeat } = event;
  const within = target instanceof Element ? target : document.body;
  const presses =
    key === "Enter" ? !within.closest("[data-repeats], textarea") : key === " " && !within.closest(EXEMPT);
  const echo = presses && (repeat || performance.now() - lastKeyPress < DOUBLE_TAP_MS);
  lastKeyPress = presses ? performance.now() : -Infinity;
  if (!echo || within === document.body) return;
  event.preventDefault();
  event.stopPropagation();
}
