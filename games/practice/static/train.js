/** The Train page, which offers the modes of practice. */

import { api, sendOnce, showError } from "/static/js/api.js";
import { fill, find, findAll, preferences } from "/static/js/dom.js";
import { openRoomsWith } from "/static/js/opening.js";
import { showJob } from "/static/js/progress.js";
import { ProfileBar } from "./profiles.js";
import { learningStatus } from "./words.js";

const [camera, waiting] = [find("#camera", HTMLInputElement), find("#waiting")];
/** There is no menu until there is a board. */
const board = document.querySelector("select");
const profiles = new ProfileBar(find("#profiles"), showBoard);

async function showBoard() {
  if (!board) return;
  const [id, profile] = [board.value, profiles.current];
  find("#thumbnail", HTMLImageElement).src = `/packs/${id}/thumbnail`;
  const badge = fill(find("[data-mode=learn] .badge"));
  const status = profile && (await api(`/api/profiles/${profile.id}/boards/${id}`).catch(showError));
  if (id !== board.value || profile !== profiles.current) return;
  fill(badge, (status && learningStatus(status.learning)) || null);
}

openRoomsWith(findAll("[data-mode]"), async ({ dataset }) => {
  // Another tab may have chosen another player since this one was drawn.
  const player = await profiles.chosen();
  const wish = { mode: dataset.mode, pack: board?.value, profile: player?.id };
  const { job, url } = await sendOnce("/api/practice", wish);
  if (url) return url + (camera.checked ? "?camera" : "");
  await showJob(waiting, job).finally(() => fill(waiting));
});
camera.checked = preferences.get("practice-camera", false);
camera.addEventListener("change", () => preferences.set("practice-camera", camera.checked));
if (board) {
  const last = preferences.get("practice-board");
  if ([...board.options].some(({ value }) => value === last)) board.value = last;
  board.addEventListener("change", () => {
    preferences.set("practice-board", board.value);
    showBoard();
  });
}

// A link from the progress page carries a profile's key. It must not stay in the address bar.
const key = location.hash.match(/^#key=(.+)/)?.[1];
if (key) history.replaceState(null, "", location.pathname);
await (key ? profiles.adopt(key) : profiles.send());
