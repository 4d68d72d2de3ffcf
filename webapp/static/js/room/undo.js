/** The Undo dialog, and the announcement of a redo. */

import { toast } from "../dom.js";
import { askWhilePaused } from "./pausing.js";

/** @param {Room} room */
export function askToUndo(room) {
  return askWhilePaused(
    room,
    () => ["Undo?", `This takes back ${room.snapshot.undo}.`, "Take it back"],
    () => room.act("undo"),
  );
}

/** Announce each redo. An undo needs no message, because the pause cover shows it. @param {Room} room */
export function announceRedos(room) {
  room.on(
    "event",
    ({ type }) => type === "redone" && toast(`Brought back: ${room.snapshot.undo ?? "the last verdict"}.`),
  );
}
