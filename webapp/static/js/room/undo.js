/** Undo: it says what it will take back, tells every screen, and can be redone. */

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

/** An undo is on every screen's pause cover for as long as it can be redone. A redo is said once. @param {Room} room */
export function tellOfRedos(room) {
  room.on(
    "event",
    ({ type }) => type === "redone" && toast(`Brought back: ${room.snapshot.undo ?? "the last verdict"}.`),
  );
}
