/** The webcam referee on a room's page. Only the host's screen shows it, for any game with a board. */

import { api, showError, sleep } from "/static/js/api.js";
import { art, fill, h, redraw, toast } from "/static/js/dom.js";
import { toolButton } from "/static/js/room/menu.js";
import { say } from "/static/js/speech.js";
import { Calls } from "./calls.js";
import { Feed } from "./feed.js";
import { Preview, status } from "./preview.js";
import { openSetup } from "./setup.js";

const VERDICT_MS = 2000;
const REMOTE_PICTURE_MS = 300;
const LOOKING = ["1F4F7", "Looking for the board", "Lay it where the camera can see it. The clock waits until then."];

/** @param {Room} room @param {Room["slots"]} slots */
export function attach(room, slots) {
  if (!room.isHost || room.config.ownScreens || !("pack" in room.snapshot.settings)) return;
  document.head.append(h("link", { rel: "stylesheet", href: "/static/referee/camera.css" }));
  new Panel(room, slots);
}

class Panel {
  #preview = new Preview();
  #status = h("p.camera-status");
  #buttons = h(".row");
  #element = h("section.camera", { "aria-label": "Camera" }, this.#preview.element, this.#status, this.#buttons);
  #state = { on: false };
  /** @type {Awaited<ReturnType<typeof openSetup>> | null} */
  #setup = null;
  #hasSheet = false;
  #verdictUntil = 0;
  /** The newest frame of a camera on another device. @type {ImageBitmap | null} */
  #remotePicture = null;
  #fetching = false;

  /** @param {Room} room @param {Room["slots"]} slots */
  constructor(room, slots) {
    this.room = room;
    this.slots = slots;
    this.feed = new Feed(room.code, (state) => this.#show(state));
    this.calls = new Calls(room, this.feed);
    room.stopCamera = () => this.feed.stop();
    const open = () => this.#openSetup();
    slots.toolbar.append(toolButton("1F4F7", "Camera", open));
    slots.lobby.append(h("button", { onclick: open }, art("1F4F7"), "Play on a printed board, with a camera"));
    room.on("notice", (notice) => notice.type === "camera" && this.#hear(notice));
    room.on("event", ({ type, why }) => this.#state.on && type === "turn_ended" && why === "time" && say("Time’s up."));
    this.#rejoin();
  }

  /** After a reload, carry on with the camera that the room had. `?camera` in the address asks for one. */
  async #rejoin() {
    const state = await api(this.feed.url()).catch(showError);
    if (!state) return;
    this.calls.call = state.call?.asking ? null : (state.call ?? null);
    if (state.remote) this.#show(state);
    else if (state.on) this.feed.start();
    else if (new URLSearchParams(location.search).has("camera")) this.#openSetup();
  }

  #hear(state) {
    if (state.remote || (!state.on && this.#state.remote)) this.feed.release();
    if (!this.feed.running && (state.remote || !state.on)) this.#show(state);
  }

  #openSetup() {
    this.#openSheet(async () => {
      this.#setup = await openSetup(this.room, this.feed);
      if (!this.#state.on && isSecureContext) this.feed.start();
      else this.#show(this.#state);
      return this.#setup.dialog;
    });
  }

  /** Open a dialog, unless one is already open or on its way. @param {Parameters<Feed["holdGameFor"]>[0]} open */
  async #openSheet(open) {
    if (this.#hasSheet) return;
    this.#hasSheet = true;
    await this.feed.holdGameFor(open).finally(() => {
      this.#hasSheet = false;
    });
  }

  #show(state) {
    const { calls } = this;
    if (state.waiting && !this.#state.waiting && (state.problem || state.advice))
      say("I can’t see the board. The game waits.");
    if (state.problem && !state.on) toast(state.problem, "error");
    this.#state = state;
    this.room.hasCamera = state.on;
    this.room.explainPause(state.on && !state.problem && (state.waiting ?? true) ? LOOKING : null);
    if (calls.update(state)) this.#verdictUntil = performance.now() + VERDICT_MS;
    if (state.remote) this.#fetchPictures();
    const picture = state.remote ? this.#remotePicture : this.feed.camera.video;
    if (this.#setup?.dialog.open) this.#setup.controls.draw(picture, state);
    if (!state.on) return this.#element.remove();
    if (!this.#element.isConnected) this.slots.panel.append(this.#element);
    this.#preview.element.hidden = !!state.problem;
    this.#preview.draw(picture, state);
    const verdict = !state.problem && calls.call && performance.now() < this.#verdictUntil ? calls.call.verdict : "";
    const [words, urgent] = verdict ? [calls.words, false] : status(state);
    fill(this.#status, words).className = `camera-status ${urgent ? "urgent" : verdict}`;
    const [retry, open] = [!!state.problem && !state.remote && !this.feed.running, !!calls.call?.open];
    const review = () => this.#openSheet((held) => calls.review(held));
    redraw(this.#buttons, [retry, open], () => [
      retry && h("button.small.primary", { onclick: () => this.feed.start() }, "Try again"),
      h("button.small", { onclick: review, disabled: !open, "data-key": "overrule" }, "Overrule"),
      h("button.small", { onclick: () => this.#openSetup(), "data-key": "set-up" }, "Set up"),
    ]);
  }

  async #fetchPictures() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#state.remote && !this.#state.problem && (this.#state.corners || this.#state.advice)) {
      const picture = await fetch(this.feed.url("/newest.jpg"))
        .then((response) => response.blob())
        .then((blob) => createImageBitmap(blob))
        .catch(() => null);
      this.#remotePicture?.close();
      this.#remotePicture = picture;
      await sleep(REMOTE_PICTURE_MS);
    }
    this.#fetching = false;
  }
}
