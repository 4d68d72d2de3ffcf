/** One player's call buttons. */

import { h } from "/static/js/dom.js";
import { shield } from "/static/js/presses.js";
import { shouted } from "./cards.js";

const WORDS = { pack: "same pet", mine: "same loot", zoomies: "both", name: "YOUR PET" };
const LONG_NAME = 8;
/** Each player's keys, for the left of the screen and the right in turn. M and P are the page's own shortcuts. */
export const KEYS = ["asdf", "hjkl", "1234", "7890", "zxcv", "yuio"];

/** Return a button that acts when the finger goes down. `press` returns whether the press was accepted. */
export function quickButton(selector, press, ...children) {
  return h(
    selector,
    {
      type: "button",
      "data-repeats": true, // A press that comes too early must not cost the one that counts.
      onpointerdown: (event) => event.button === 0 && press(event.timeStamp) && shield(event.clientX, event.clientY),
      onmousedown: (event) => event.preventDefault(), // Taking the focus would turn Space into a call.
      onclick: (event) => event.detail === 0 && press(event.timeStamp),
    },
    children,
  );
}

export class Pad {
  #buttons = new Map();
  #call;

  /**
   * @param {string} keys one for each word
   * @param {string} pet
   * @param {(word: string, timeStamp: number) => void} call
   */
  constructor(keys, pet, call) {
    this.#call = call;
    this.shortcuts = {};
    Object.entries(WORDS).forEach(([word, meaning], index) => {
      const press = (timeStamp = performance.now()) => this.#press(word, timeStamp);
      const label = [
        h(word === "name" && pet.length > LONG_NAME ? "bdi.long" : "bdi", {}, shouted(word, pet)),
        h("small", {}, meaning, h("kbd", {}, keys[index].toUpperCase())),
      ];
      this.#buttons.set(word, quickButton(`button.zm-call.${word}`, press, label));
      this.shortcuts[keys[index]] = press;
    });
    this.element = h(".zm-calls", {}, [...this.#buttons.values()]);
  }

  /** @param {string?} called the word that this player has used on this card */
  show(open, called = null) {
    for (const [word, button] of this.#buttons) {
      button.setAttribute("aria-disabled", !open);
      button.classList.toggle("called", word === called);
    }
  }

  #press(word, timeStamp) {
    const button = this.#buttons.get(word);
    if (button.getAttribute("aria-disabled") === "true") return false;
    button.classList.add("called");
    this.#call(word, timeStamp);
    return true;
  }
}
