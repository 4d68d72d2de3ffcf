/** The Train page, which offers the modes of practice. */

import { api, sendOnce, showError } from "/static/js/api.js";
import { count, fill, find, findAll, h, preferences } from "/static/js/dom.js";
import { openRoomsWith } from "/static/js/opening.js";
import { showJob } from "/static/js/progress.js";
import { ProfileBar } from "./profiles.js";
import { learningStatus, seconds } from "./words.js";

const [camera, waiting] = [find("#camera", HTMLInputElement), find("#waiting")];
/** There is no menu until there is a board. Its first option leaves the choice to zoomin. */
const board = document.querySelector("select");
const profiles = new ProfileBar(find("#profiles"), showStatus);
const badge = (mode) => find(`[data-mode=${mode}] .badge`);
let latest = 0;

/** Show the chosen board, and how far the player has got with it and with today's. */
async function showStatus() {
  const [profile, asked] = [profiles.current, ++latest];
  const ask = (path) => profile && api(`/api/profiles/${profile.id}/${path}`).catch(showError);
  if (board)
    find("#thumbnail", HTMLImageElement).src = board.value ? `/packs/${board.value}/thumbnail` : "/art/2728.svg";
  // With no board chosen, lessons use the newest.
  const [daily, status] = await Promise.all([
    ask("daily"),
    board && ask(`boards/${board.value || board.options[1].value}`),
  ]);
  if (asked !== latest) return;
  const played = daily?.ms == null ? "Begun today" : `✓ Played today: ${seconds(daily.ms)}`;
  fill(badge("daily"), daily?.begun ? played : null);
  fill(badge("learn"), (status && learningStatus(status.learning)) || null);
  const name = h("b", {}, h("bdi", {}, board?.selectedOptions[0].text));
  const left = status ? `, which has ${count(status.unseen, "card")} that you have not seen` : "";
  fill(find("#choice"), board?.value ? ["You train on ", name, camera.checked && " with a webcam", `${left}.`] : null);
}

/** Remember the settings. A webcam needs a board that can be printed, so it cannot go with fresh ones. */
function changeSettings(changed) {
  if (board && camera.checked && !board.value) {
    if (changed === board) camera.checked = false;
    else board.selectedIndex = 1;
  }
  preferences.set("practice-camera", camera.checked);
  if (board && changed === board) preferences.set("practice-board", board.value);
  else if (!camera.checked) restoreBoard();
}

function restoreBoard() {
  if (!board) return;
  const last = preferences.get("practice-board");
  board.value = [...board.options].some(({ value }) => value === last) ? last : "";
}

openRoomsWith(findAll("[data-mode]"), async ({ dataset }) => {
  // Another tab may have chosen another player since this one was drawn.
  const player = await profiles.chosen();
  const wish = { mode: dataset.mode, pack: board?.value || undefined, profile: player?.id };
  const { job, url } = await sendOnce("/api/practice", wish);
  if (url) return url + (camera.checked ? "?camera" : "");
  await showJob(waiting, job).finally(() => fill(waiting));
});
camera.checked = preferences.get("practice-camera", false);
restoreBoard();
changeSettings(camera);
for (const control of [camera, board]) {
  control?.addEventListener("change", () => {
    changeSettings(control);
    showStatus();
  });
}
// Going back restores the page as it was left, which may be before today's board was played.
addEventListener("pageshow", (event) => event.persisted && showStatus());

// A link from the progress page carries a profile's key. It must not stay in the address bar.
const key = location.hash.match(/^#key=(.+)/)?.[1];
if (key) history.replaceState(null, "", location.pathname);
await (key ? profiles.adopt(key) : profiles.send());
