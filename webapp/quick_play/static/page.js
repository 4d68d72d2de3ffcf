/** Play this page: takes a picture from the camera or a file, and starts its puzzle or a round of practice on it. */

import { ApiError, api, request, sendOnce, showError, sleep } from "/static/js/api.js";
import { art, fill, find, findAll, h } from "/static/js/dom.js";
import { play as playSound } from "/static/js/sound.js";
import { sentence } from "/static/library/forms.js";
import { offerPhone } from "/static/library/phone.js";
import { Camera, CameraError } from "/static/referee/camera.js";
import { askToDelete, deletePage } from "./erase.js";
import { offerToKeep } from "./keep.js";

/** A smaller deck would repeat too often in three minutes. */
const ENOUGH_FOR_A_SPRINT = 15;
const RETAKE_MS = 3000;
const PROGRESS_MS = 300;

const [view, status, again, choose] = ["#view", "#status", "#again", "#choose"].map((id) => find(id));
const [stop, sure, problem] = ["#stop", "#sure", "#problem"].map((id) => find(id));
const bar = find("#progress", HTMLProgressElement);
const count = h("b.count", { "aria-hidden": true });
const asked = new URLSearchParams(location.search);
/** With `again`, the picture is not recognised as a known board, and replaces the page of that id. */
const retake = asked.has("again") ? `again=${encodeURIComponent(asked.get("again") ?? "")}` : "";
const form = find("#picture", HTMLFormElement);
const file = find("input[type=file]", HTMLInputElement, form);
const camera = new Camera();
/** Counts the attempts, so that one that has been replaced can tell and stop. */
let attempt = 0;

/** @param {string} words */
function say(words) {
  if (status.textContent !== words) status.textContent = words;
}

/** Show the seconds until the picture is taken, or else no count. @param {number | null} seconds */
function showCount(seconds) {
  if (seconds && count.textContent !== String(seconds)) playSound("tick");
  if (seconds && !count.textContent) stop.scrollIntoView({ block: "nearest" });
  fill(count, seconds || null);
  stop.classList.toggle("danger", !!seconds);
}

/** @param {unknown} error */
function giveUp(error) {
  if (!(error instanceof CameraError || error instanceof ApiError)) throw error;
  camera.close();
  stop.hidden = sure.hidden = bar.hidden = true;
  view.classList.remove("working");
  fill(view, h("img.art.huge", { src: "/art/1F4D6.svg", alt: "" }));
  const elsewhere = "Choose a photograph of a page, or drop a picture here, and play it on the screen.";
  const hasNone = error instanceof CameraError && (!isSecureContext || error.message.startsWith("No camera"));
  say(hasNone ? elsewhere : sentence(error.message));
  again.hidden = !isSecureContext;
  choose.classList.add("primary", "big");
}

/** Show the server's progress until it has read the page, and resolve with its reply. @param {Promise<Json>} reading */
async function withProgress(reading) {
  const mine = attempt;
  let isRead = false;
  const showWorking = (/** @type {boolean} */ on) => {
    bar.hidden = !view.classList.toggle("working", on);
    bar.value = 0;
  };
  async function follow() {
    for (; !isRead && mine === attempt; await sleep(PROGRESS_MS)) {
      const { fraction, message } = await askProgress();
      if (isRead || mine !== attempt || !message) continue;
      bar.value = fraction;
      say(`${message}…`);
    }
  }
  stop.hidden = sure.hidden = problem.hidden = true;
  showWorking(true);
  say("Looking for things to find…");
  follow();
  try {
    return await reading;
  } finally {
    isRead = true;
    if (mine === attempt) showWorking(false);
  }
}

function askProgress() {
  return request("/api/page/progress", undefined, "GET").catch(() => ({}));
}

/** @param {string} url @param {object} body @param {boolean} byCamera */
async function play(url, body, byCamera) {
  const mine = attempt;
  const { pack, name, cards, known, puzzle } = await withProgress(api(url, body));
  if (mine !== attempt) return;
  say(known ? `That is “${name}”!` : `${cards} things to find!`);
  const mode = asked.get("mode") ?? (cards < ENOUGH_FOR_A_SPRINT ? "untimed" : "sprint");
  const room = await (puzzle
    ? sendOnce("/api/puzzles", { pack, start: true })
    : sendOnce("/api/practice", { mode, pack }));
  // A room that has a camera opens it by itself, with no set-up.
  if (byCamera) await api(`/api/rooms/${room.code}/camera`, {});
  camera.close();
  // Going back must not lead here, where the camera would start another round.
  location.replace(`${room.url}?page=${byCamera ? "camera" : "screen"}`);
}

/** @param {string} [deviceId] */
async function useCamera(deviceId) {
  const mine = ++attempt;
  const look = `?look=${crypto.getRandomValues(new Uint32Array(1))}&${retake}`;
  let isSure = false;
  sure.onclick = () => (isSure = sure.hidden = true);
  again.hidden = problem.hidden = bar.hidden = true;
  view.classList.remove("working");
  choose.classList.remove("primary", "big");
  try {
    await camera.open(deviceId);
    if (mine !== attempt) return;
    const { srcObject } = camera.video;
    const video = h("video", { autoplay: true, playsinline: true, "aria-label": "What the camera sees" });
    fill(view, Object.assign(video, { muted: true, srcObject }), count);
    showCount(null);
    stop.hidden = false;
    say("Lay a page under the camera.");
    camera.chooser(useCamera).then((chooser) => fill(find("#cameras"), chooser));
    /** @param {Blob} picture */
    async function send(picture) {
      // Take no picture while the countdown is scrolled out of view.
      const { top, bottom } = view.getBoundingClientRect();
      if (top + bottom < 0) return;
      const reply = await api(`/api/page/frames${look}${isSure ? "&sure" : ""}`, picture);
      if (mine !== attempt) return;
      showCount(reply.count);
      // It stays once offered, so that it cannot slip from under a finger.
      if (reply.doubted && !isSure) sure.hidden = false;
      if (reply.count !== 0) return say(reply.wait ?? `Taking the picture in ${reply.count}…`);
      await play(`/api/page/view${look}`, {}, true);
    }
    const sendThenRest = (/** @type {Blob} */ picture) =>
      send(picture).catch(async (error) => {
        if (!(error instanceof ApiError) || error.status !== 400) throw error;
        if (mine !== attempt) return;
        // The reason stays while the camera tries again, since the advice soon replaces the status.
        fill(problem, sentence(error.message));
        say("Lay a page under the camera.");
        showCount(null);
        stop.hidden = problem.hidden = false;
        await sleep(RETAKE_MS);
      });
    await camera.streamFrames(sendThenRest, (problem) => {
      showCount(null);
      say(problem);
    });
  } catch (error) {
    if (mine === attempt) giveUp(error);
  }
}

/** Play the chosen file, or else the picture that a phone has sent. @param {File} [picture] */
async function usePicture(picture) {
  const mine = ++attempt;
  const body = new FormData();
  body.set(picture ? "picture" : "phone", picture ?? "on");
  camera.close();
  const onerror = () => fill(view, art("1F4D6"));
  if (picture) fill(view, h("img.picture", { src: URL.createObjectURL(picture), alt: "", onerror }));
  await play(`/api/page/picture?${retake}`, body, false).catch((error) => mine === attempt && giveUp(error));
}

function stopCamera() {
  if (!again.hidden) return;
  attempt += 1;
  giveUp(new CameraError("No camera is wanted."));
}

stop.addEventListener("click", () => {
  stopCamera();
  say("The camera is off. No picture was taken.");
  again.focus();
});
again.addEventListener("click", () => useCamera());
choose.addEventListener("click", () => {
  stopCamera();
  file.value = "";
  file.click();
});
file.addEventListener("change", () => file.files?.[0] && usePicture(file.files[0]));
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    find(".viewfinder").classList.toggle("dropping", type === "dragover");
  });
}
addEventListener("drop", ({ dataTransfer }) => dataTransfer?.files[0] && usePicture(dataTransfer.files[0]));
addEventListener("paste", ({ clipboardData }) => clipboardData?.files[0] && usePicture(clipboardData.files[0]));

const phone = form.querySelector(".phone");
if (phone instanceof HTMLElement) {
  phone.addEventListener("click", stopCamera);
  let hadPicture = false;
  offerPhone(form, phone, "from-picture", ({ picture }) => {
    if (picture && !hadPicture && !again.hidden) usePicture();
    hadPicture = !!picture && !again.hidden;
  });
}
for (const tile of findAll("[data-page]")) {
  const pack = tile.dataset.page ?? "";
  const remove = () => (findAll("[data-page]").length > 1 ? tile : find("#lately")).remove();
  tile.querySelector(".keep")?.addEventListener("click", () => {
    stopCamera();
    offerToKeep(pack, remove);
  });
  find(".delete", HTMLElement, tile).addEventListener("click", async () => {
    stopCamera();
    if (await askToDelete()) await deletePage(pack).then(remove, showError);
  });
}
askProgress(); // The server loads the matcher while the player gets the page ready.
// After a deletion, the camera must not take the same picture again.
if (asked.has("deleted")) {
  stopCamera();
  say("The page has been deleted.");
} else useCamera();
