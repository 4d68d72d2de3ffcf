/** The strip above a game that tells a spectator how to join, and lists who joins the next game. */

import { art, h, redraw, sheet } from "../dom.js";
import { joinForm } from "./lobby.js";
import { askForName } from "./roster.js";
import { bookings, cancelButton, freeSeats, whereItPlays } from "./seating.js";

/** @param {Room} room @param {HTMLElement} strip */
export function drawWatching(room, strip) {
  const { phase, host, mine, seats, waiting, roster, spare_seats = 0 } = room.snapshot;
  const watching = phase !== "lobby" && !host && !mine.length;
  strip.hidden = !watching && !(phase === "over" && waiting.length);
  const booked = waiting.find(({ here }) => here);
  const moved = seats.filter(({ was_here }) => was_here).map((seat) => whereItPlays(room, seat));
  redraw(strip, [watching, host, waiting, moved, spare_seats > 0, seats.filter(({ free }) => free)], () =>
    watching
      ? [
          art("1F440"),
          h(
            "span",
            {},
            booked ? `You play in the next game, as ${booked.name}.` : ["You are watching.", ...moved].join(" "),
          ),
          roster
            ? h("button.small.primary", { onclick: () => askForName(room) }, "Tap your name to join in")
            : [
                freeSeats(room),
                booked
                  ? cancelButton(room, booked.name)
                  : spare_seats > 0 && h("button.small", { onclick: () => askName(room) }, "Join the next game"),
              ],
        ]
      : [h("span", {}, "Joining the next game:"), bookings(room)],
  );
}

/** @param {Room} room */
function askName(room) {
  const dialog = sheet(
    "Join the next game",
    joinForm("form.stack", async (name) => (await room.command("join_next", { name })).accepted && dialog.close()),
  );
}
