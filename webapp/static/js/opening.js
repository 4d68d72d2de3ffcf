/** Buttons that open a room, perhaps after waiting for a board. The one pressed last wins. */

import { showError } from "./api.js";

/**
 * @param {HTMLElement[]} buttons
 * @param {(button: HTMLElement) => Promise<string | undefined>} open gives the room's address; or nothing, to be asked again
 */
export function openRoomsWith(buttons, open) {
  /** @type {HTMLElement | null} */
  let opening = null;
  /** @param {HTMLElement} button */
  async function press(button) {
    if (opening === button) return;
    opening?.classList.remove("busy");
    opening = button;
    button.classList.add("busy");
    try {
      while (opening === button) {
        const url = await open(button);
        if (url) return location.assign(url);
      }
    } catch (error) {
      showError(error);
    } finally {
      button.classList.remove("busy");
      if (opening === button) opening = null;
    }
  }
  for (const button of buttons) button.addEventListener("click", () => press(button));
}
