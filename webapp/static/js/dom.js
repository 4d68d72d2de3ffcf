/** DOM helpers. Strings always become text nodes, so a player's name can never be markup. */

import { oneAtATime } from "./presses.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * Create an element, as in `h("button.primary", { onclick }, "Go")`. `on…` keys add listeners, and false and null are
 * left out.
 * @template {string} Selector
 * @param {Selector} selector a tag with classes
 * @param {Record<string, unknown>} attributes
 * @param {...Child} children
 * @returns {Tagged<Selector, HTMLElementTagNameMap, HTMLElement>}
 */
export function h(selector, attributes = {}, ...children) {
  return build((tag) => document.createElement(tag), selector, attributes, children);
}

/**
 * Like `h`, for SVG.
 * @param {string} selector
 * @param {Record<string, unknown>} attributes
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function svg(selector, attributes = {}, ...children) {
  return build((tag) => document.createElementNS(SVG, tag), selector, attributes, children);
}

/**
 * Return the element that matches `selector`, or throw if there is none.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @param {ParentNode} within
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new TypeError(`The page has no ${selector} of that kind`);
  return /** @type {Kind} */ (element);
}

/** @param {string} selector @param {ParentNode} within */
export function findAll(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/**
 * @param {(tag: string) => Element} create
 * @param {string} selector
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 * @returns {Json} since only `h` and `svg` know which kind of element it is
 */
function build(create, selector, attributes, children) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    const listener = /** @type {EventListener} */ (value);
    if (name === "onclick" || name === "onsubmit") element.addEventListener(name.slice(2), oneAtATime(listener));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), listener);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, children);
}

/**
 * Replace an element's children. Focus returns to the new control with the same `data-key`.
 * @template {Element} Kind
 * @param {Kind} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus();
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child == null) return [];
  return [typeof child === "number" ? String(child) : child];
}

const drawnFrom = new WeakMap();

/**
 * Fill `element` from `draw()` only if `data` has changed, so that animations and typing survive.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child} draw
 */
export function redraw(element, data, draw) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  fill(element, draw());
}

/** Return an image that loads again if the network drops it. @param {string} src */
export function retryingImage(src, attributes = {}) {
  let tries = 0;
  const onerror = () => ++tries <= 10 && setTimeout(() => (picture.src = src), 1000);
  const picture = h("img", { src, alt: "", draggable: "false", onerror, ...attributes });
  return picture;
}

/**
 * Return an OpenMoji picture by its code, such as "1F50E". It is decorative unless it has a label.
 * @param {string} code
 */
export function art(code, label = "") {
  return h("img.art", { src: `/art/${code}.svg`, alt: label, draggable: "false" });
}

/** Announce text to screen readers. @param {string} text */
export function announce(text) {
  const region = find("#announcer");
  region.append(h("p", {}, text));
  if (region.children.length > 3) region.children[0].remove();
}

/** Show a message for a few seconds, in the page's message line. @param {string} text @param {"info" | "error"} kind */
export function toast(text, kind = "info") {
  const note = h(`p.message.toast.${kind}`, {}, text);
  placeMessages();
  fill(find("#toasts"), note);
  setTimeout(() => note.remove(), 5000);
}

/** Move the message line into the topmost sheet, since all outside it is dimmed and inert, or back to the page. */
function placeMessages() {
  const [messages, dialog] = [find("#messages"), findAll("dialog[open]").at(-1)];
  if (dialog) dialog.append(messages);
  else if (!messages.closest(".top")) find(".top .logo").after(messages);
}

/**
 * Open a modal sheet, which removes itself when closed.
 * @param {string} title
 * @param {...Child} children
 * @returns {HTMLDialogElement}
 */
export function sheet(title, ...children) {
  const dialog = h(
    "dialog.sheet",
    { "aria-label": title },
    h("header.row", {}, h("h2.grow", {}, title), h("button.small", { onclick: () => dialog.close() }, "Close")),
    children,
  );
  dialog.addEventListener("close", () => {
    placeMessages();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Resolve once the dialog has closed. @param {HTMLDialogElement} dialog */
export function closing(dialog) {
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/**
 * Ask for confirmation in a dialog. Resolves with true only if the button labelled `yes` is pressed.
 * @param {string} question
 * @param {Child} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmAction(question, consequence, yes) {
  const agree = h("button.danger", { onclick: () => dialog.close("yes") }, yes);
  const keep = h("button", { onclick: () => dialog.close(), autofocus: true }, "No, leave it");
  const dialog = sheet(question, h("p.consequence", {}, consequence), h(".row", {}, agree, keep));
  return closing(dialog).then(() => dialog.returnValue === "yes");
}

/**
 * Add single-key shortcuts, which are off while typing or in a dialog. Returns a function that removes them.
 * @param {Record<string, () => unknown>} actions
 */
export function shortcuts(actions) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target instanceof Element && event.target.closest("input, select, textarea, dialog")) return;
    actions[event.key.toLowerCase()]?.();
  };
  document.addEventListener("keydown", listener);
  return () => document.removeEventListener("keydown", listener);
}

/** Keep the screen awake. Only a secure page may ask, and a refused request is retried on the next click. */
export function keepAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  const ask = async () => {
    if (!document.hidden && lock?.released !== false)
      lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask);
  ask();
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Preferences that this browser keeps between visits. Blocked storage is not an error. */
export const preferences = {
  /** @param {string} key @param {unknown} fallback @returns {Json} */
  get(key, fallback = null) {
    try {
      return JSON.parse(localStorage.getItem(`zoomin.${key}`) ?? "null") ?? fallback;
    } catch {
      return fallback;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(`zoomin.${key}`, JSON.stringify(value));
    } catch {
      toast("This browser does not let zoomin remember your choices.");
    }
  },
};

/** Return a number with its noun, such as "1 point" or "2 points". @param {number} number @param {string} noun */
export function count(number, noun) {
  return `${number} ${noun}${Math.abs(number) === 1 ? "" : "s"}`;
}
