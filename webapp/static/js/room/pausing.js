/** Pauses the game while the host answers a question, so that nobody loses time to it. */

import { confirmAction } from "../dom.js";

/**
 * Pause a running game, ask for confirmation, and then do `action`. The game resumes if the host declines, and with
 * `resume` after the action too.
 * @param {Room} room
 * @param {() => Parameters<typeof confirmAction>} question is worded only once the game has stopped
 * @param {() => Promise<unknown>} action
 */
export function askWhilePaused(room, question, action, { resume = false } = {}) {
  return whilePaused(room, async () => ((await confirmAction(...question())) ? action : null), { resume });
}

/**
 * Opens a dialog, and resolves with the action that was chosen in it, if any.
 * @typedef {() => Promise<(() => unknown) | null>} Ask
 */

/**
 * Keep the game paused while `ask` has a dialog open, and then do the chosen action. The game resumes if there is none,
 * and with `resume` after the action too.
 * @param {Room} room
 * @param {Ask} ask
 */
export async function whilePaused(room, ask, { resume = false } = {}) {
  let pausing = room.running;
  const paused = pausing && nextPause(room);
  if (pausing) {
    const reply = await room.act("pause");
    if (!reply.accepted && reply.code === "failed") return;
    pausing = reply.accepted; // It is refused if somebody else's pause came first.
  }
  if (pausing) await paused;
  // A pause of somebody else's, such as a held answer's, may end behind the dialog.
  const stopWatching = room.on("snapshot", () => {
    if (!room.running) return;
    pausing = true;
    room.act("pause");
  });
  const action = await ask();
  stopWatching();
  await action?.();
  if (pausing && (resume || !action)) await room.act("resume");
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
