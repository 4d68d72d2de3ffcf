/** Adds closer hints and a final report to Zoom-in! when one person plays alone. */

import { api, showError } from "/static/js/api.js";
import { announce, h } from "/static/js/dom.js";
import { play } from "/static/js/sound.js";
import { onwardLinks, report } from "./report.js";

/** @param {Room} room @param {Room["slots"]} slots */
export function attach(room, slots) {
  if (room.snapshot.game !== "zoom-in") return;
  let ending = null;

  async function closerHint(card) {
    const { race } = room.view;
    const circle = await api(`/api/practice/${room.code}/closer`, { card: card.id }).catch(showError);
    if (!circle || room.view?.race !== race) return;
    room.viewer?.spotlight(circle);
    play("hint");
    announce("Look inside the circle.");
  }

  function update({ phase, seats, mine }) {
    const solo = seats.length === 1 && mine.length === 1;
    room.closerHint = solo ? closerHint : null;
    if (solo && phase === "over") {
      ending ??= slots.results.appendChild(h(".stack", {}, report(room), h(".row", {}, onwardLinks())));
    } else {
      ending?.remove();
      ending = null;
    }
  }

  room.on("snapshot", update);
  update(room.snapshot);
}
