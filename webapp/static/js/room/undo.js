/** Undo: it says what it will take back, tells every screen, and can be redone. */

import { askFirst, toast } from "../dom.js";

/** The game waits meanwhile, so that what is taken back is what was read. @param {Room} room */
export async function askToUndo(room) {
  const pausing = room.running;
  const paused = pausing && nextPause(room);
  if (pausing && !(await room.act("pause")).accepted) return;
  await paused;
  if (await askFirst("Undo?", `This takes back ${room.snapshot.undo}.`, "Take it back")) await room.act("undo");
  else if (pausing) await room.act("resume");
}

/** @param {Room} room @returns {Promise<void>} */
function nextPause(room) {
  return new Promise((resolve) => {
    const stop = room.on("snapshot", () => {
      if (room.running) return;
      stop();
      resolve();
    });
  });
}

/** An undo is on every screen's pause cover for as long as it can be redone. A redo is said once. @param {Room} room */
export function tellOfRedos(room) {
  room.on(
    "event",
    ({ type }) => type === "redone" && toast(`Brought back: ${room.snapshot.undo ?? "the last verdict"}.`),
  );
}
