/** Sends this device's camera to a room's referee. */

import { ApiError, api, showError } from "/static/js/api.js";
import { closing, toast } from "/static/js/dom.js";
import { Camera, CameraError } from "./camera.js";

/**
 * The referee's state: see `CameraSession.state` in webapp/referee/camera_session.py.
 * @typedef {{on: boolean, problem?: string?, advice?: string?, corners?: number[][]?, call?: Json,
 *   grid?: number[][][], cards?: {id: string?, corners: number[][]}[],
 *   fingertips?: {at: number[], held: number}[]}} State
 */

export class Feed {
  camera = new Camera();
  /** Changes whenever the feed starts or stops, which ends the loop of the run before. */
  #run = 0;
  #lease = "";
  #sheets = 0;
  /** The last request to pause or resume for a dialog. They must arrive in order. @type {Promise<unknown>} */
  #told = Promise.resolve();
  /** The frame on its way. @type {Promise<State> | null} */
  #sending = null;
  running = false;

  /**
   * @param {string} code the room's
   * @param {(state: State) => void} onState
   * @param {string} [key] needed on any device but the host's
   */
  constructor(code, onState, key) {
    this.code = code;
    this.onState = onState;
    this.key = key;
  }

  url(path = "") {
    const query = new URLSearchParams({ ...(this.key && { key: this.key }), lease: this.#lease });
    return `/api/rooms/${this.code}/camera${path}?${query}`;
  }

  /** @param {string} [deviceId] */
  async start(deviceId) {
    const run = ++this.#run;
    this.running = true;
    this.onState({ on: true });
    try {
      await this.#attach();
      await this.camera.open(deviceId);
      const report = (state) => run === this.#run && this.onState(state);
      const send = async (picture) => {
        if (run !== this.#run) return;
        this.#sending = api(this.url("/frames"), picture);
        report(await this.#sending);
      };
      if (run === this.#run) await this.camera.streamFrames(send, (problem) => report({ on: true, problem }));
    } catch (error) {
      if (!(error instanceof CameraError || error instanceof ApiError)) throw error;
      if (run !== this.#run) return;
      this.release();
      if (error instanceof CameraError) api(this.url("/problem"), { problem: error.message }).catch(() => {});
      this.onState({ on: error instanceof CameraError, problem: error.message });
    }
  }

  /** Close this device's camera. */
  release() {
    this.#run += 1;
    this.running = false;
    this.camera.close();
  }

  /** Switch the room's camera off, wherever it is. If the request fails, say so, and leave it to be tried again. */
  async stop() {
    const wasHere = this.running;
    this.release();
    const run = this.#run;
    await this.#sending?.catch(() => {}); // A frame that came after the switch would be refused.
    if (run !== this.#run) return;
    try {
      await api(this.url(), undefined, "DELETE");
      this.onState({ on: false });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (wasHere) this.onState({ on: true, problem: "This camera is closed, but the game has not been told." });
      toast(`The game’s camera was not switched off. ${error.message}`, "error");
    }
  }

  /**
   * Open a dialog, and keep the game paused until it is closed.
   * @param {(held: Promise<unknown>) => HTMLDialogElement | Promise<HTMLDialogElement>} open makes the sheet
   */
  async holdGameFor(open) {
    const tell = (change) => {
      this.#sheets += change;
      const body = { open: this.#sheets > 0 };
      this.#told = this.#told.then(() => api(this.url("/sheet"), body).catch(showError));
      return this.#told;
    };
    try {
      await closing(await open(tell(+1)));
    } catch (error) {
      showError(error);
    } finally {
      tell(-1);
    }
  }

  async #attach() {
    this.#lease = (await api(this.url(), {})).lease;
  }
}
