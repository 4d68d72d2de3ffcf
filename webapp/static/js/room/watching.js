/** For a device with no seat: that it only watches, and its ways into the game. */

import { art, h, redraw, sheet } from "../dom.js";
import { joinForm } from "./lobby.js";
import { freeSeats } from "./menu.js";

/** @param {Room} room @param {HTMLElement} strip */
export function drawWatching(room, strip) {
  const { phase, host, mine, seats, waiting, spare_seats = 0 } = room.snapshot;
  const watching = phase !== "lobby" && !host && !mine.length;
  const booked = waiting.some(({ here }) => here);
  strip.hidden = !watching;
  redraw(strip, watching && [booked, spare_seats > 0, seats.filter(({ free }) => free)], () => [
    art("1F440"),
    h("span", {}, booked ? "You are watching, and play in the next game." : "You are watching."),
    freeSeats(room),
    !booked && spare_seats > 0 && h("button.small", { onclick: () => askName(room) }, "Join the next game"),
  ]);
}

/** @param {Room} room */
function askName(room) {
  const dialog = sheet(
    "Join the next game",
    joinForm("form.stack", async (name) => (await room.command("join_next", { name })).accepted && dialog.close()),
  );
}
