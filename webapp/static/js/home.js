/** The home page: its buttons open rooms, once the first board has been made. */

import { api, sendOnce } from "./api.js";
import { fill, find, findAll, h, preferences } from "./dom.js";
import { openRoomsWith } from "./opening.js";
import { showJob } from "./progress.js";

const PATIENCE_MS = 5000;
const PHONE = "(pointer: coarse) and (max-width: 560px), (pointer: coarse) and (max-height: 480px)";
const progress = find("#first-board");

async function firstBoard() {
  const reply = await api("/api/first-board", {});
  const { pack } = reply.job ? await showJob(progress, reply.job) : reply;
  fill(progress);
  const showcase = find(".showcase");
  showcase.style.setProperty("--small", `url(/packs/${pack}/thumbnail)`);
  showcase.style.setProperty("--large", `url(/packs/${pack}/board)`);
}

/** @type {Promise<void> | null} */
let making = firstBoard()
  .catch((error) => {
    const again = h("button.small", { onclick: () => location.reload() }, "Try again");
    fill(progress, h("p.notice", {}, `No board could be made: ${error.message} `, again));
  })
  .then(() => {
    making = null;
  });

openRoomsWith(findAll("[data-start]"), async ({ dataset }) => {
  if (making && "needsBoard" in dataset) {
    const pressed = performance.now();
    await making;
    if (performance.now() - pressed > PATIENCE_MS) preferences.set("may have looked away", true);
    return;
  }
  const room = JSON.parse(dataset.start ?? "");
  // A computer with no seat shows the game to the table, but a phone is always some player's own.
  if (!room.seats.length && matchMedia(PHONE).matches) room.seats = [null];
  return (await sendOnce("/api/rooms", room)).url;
});
