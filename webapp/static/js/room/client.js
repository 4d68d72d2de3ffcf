/** A page's connection to its room: it receives snapshots, and sends actions and commands. */

import { request, sendOnce, showError, sleep } from "../api.js";
import { h, toast } from "../dom.js";

/**
 * @typedef {{seat?: number?, data?: object, timeStamp?: number, race?: number?}} Details
 * @typedef {{accepted: true, events?: GameEvent[]} | {accepted: false, code: string, error: string}} Reply
 * @typedef {{snapshot: Snapshot, event: GameEvent, notice: Json, explained: null, connection: {state: string, message: string}}} News
 */

const RETRY_MS = [200, 500, 1000, 2000, 4000];
const HELD_RETRY_MS = 250;
/** The server probes a game's only screen every second while its clocks run, and any other every 8. */
const SILENT_SECONDS = { onlyScreen: 4, other: 20 };

export class RoomClient {
  /** The latest snapshot. A page waits for the first before it draws. @type {Snapshot} */
  snapshot = /** @type {Json} */ (null);
  /** Where additions to a game, such as the camera, put their controls. */
  slots = { toolbar: h("span"), panel: h(".dock"), lobby: h(".stack"), results: h(".stack") };
  /** The board on show, if the game has one. @type {Viewer | null} */
  viewer = null;
  hasCamera = false;
  /** Set by the referee on the host's screen. */
  stopCamera = async () => {};
  /** What the pause cover says in place of "Paused": a picture, a heading and a line. @type {string[] | null} */
  pauseWords = null;
  /** Set by practice for a player who is alone. @type {((card: {id: number}) => void) | null} */
  closerHint = null;
  /** Set by a game that has teams. @type {(seat: number) => string | null} */
  teamOf = () => null;
  #listeners = new EventTarget();
  /** @type {EventSource | null} */
  #source = null;
  #timer = 0;
  #watchdog = 0;
  #failures = 0;
  #ended = false;
  #arrived = 0;
  /** When this device first showed the current race: reactions are timed from there. */
  #shown = { key: "", time: 0, at: 0 };

  /** The latest request, so that an identical one on the same snapshot is not sent again. */
  #last = { key: "", reply: /** @type {Promise<Reply> | null} */ (null) };

  /** @param {{code: string, lanUrl: string?, rules: string?, secret: string, ownScreens: boolean, rosterUrl: string?, isOwner: boolean}} config */
  constructor(config) {
    this.config = config;
    this.code = config.code;
    this.url = `/api/rooms/${config.code}`;
  }

  /** What this device may see of the game. It is null in the lobby, where no game's page is mounted. */
  get view() {
    return /** @type {View} */ (this.snapshot.view);
  }

  /** The numbers of the seats that sit at this device. @returns {number[]} */
  get mine() {
    return this.snapshot.mine;
  }

  get seats() {
    return this.snapshot.seats;
  }

  get isHost() {
    return this.snapshot.host;
  }

  get running() {
    return this.snapshot.phase === "playing" && !this.view.paused;
  }

  /** Whether this device is the host, and holds every person's seat. Such a game waits for it. */
  get isOnlyScreen() {
    return !!this.snapshot?.host && this.seats.every((seat, index) => seat.bot || this.mine.includes(index));
  }

  /** Return the view of one of this device's own seats. @param {number} seat */
  viewOf(seat) {
    return this.snapshot.views[seat] ?? this.view;
  }

  /** Return the game time, to compare with the times in views and events. */
  now() {
    return this.view.now + (this.running ? performance.now() - this.#arrived : 0);
  }

  /** Return this device's estimate of the room time at a `performance.now()` or `event.timeStamp`. */
  roomTime(timeStamp = performance.now()) {
    return Math.round(this.#shown.time + timeStamp - this.#shown.at);
  }

  /**
   * @template {keyof News} Type
   * @param {Type} type
   * @param {(news: News[Type]) => unknown} listener
   * @returns {() => void} stops listening
   */
  on(type, listener) {
    /** @param {Event} event */
    const handler = (event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#listeners.addEventListener(type, handler);
    return () => this.#listeners.removeEventListener(type, handler);
  }

  /**
   * Act for one of this device's seats, or with no seat as the host. Errors are shown, never thrown.
   * @param {string} kind
   * @param {Details} details
   */
  act(kind, { seat = null, data = {}, timeStamp, race = this.view.race } = {}) {
    return this.#send("actions", { kind, seat, data, race, at: this.roomTime(timeStamp) });
  }

  /**
   * Like `act`, for an answer in a race. If another is being held, it waits in case that one is wrong.
   * @param {string} kind
   * @param {Details} details
   */
  async answer(kind, details) {
    const cards = () => `${this.snapshot.phase} ${this.snapshot.round} ${this.view?.race}`;
    const [seen, race] = [cards(), this.view.race];
    for (;;) {
      const reply = await this.act(kind, { ...details, race });
      if (reply.accepted || reply.code !== "held") return reply;
      await sleep(HELD_RETRY_MS);
      if (cards() !== seen) return reply;
    }
  }

  /** Like `act`, and if the rules refuse, say why. @param {string} kind @param {Details} details */
  async actOrExplain(kind, details) {
    const reply = await this.act(kind, details);
    if (!reply.accepted && reply.code !== "failed") toast(reply.error, "error");
    return reply.accepted;
  }

  /**
   * Manage the room: `join`, `settings`, `start` and the rest. Errors are shown, never thrown.
   * @param {string} command
   */
  command(command, details = {}) {
    return this.#send("commands", { command, ...details });
  }

  /** Give the reason for a pause that no player asked for, or null to withdraw it. @param {string[] | null} words */
  explainPause(words) {
    if (String(words) === String(this.pauseWords)) return;
    this.pauseWords = words;
    this.#emit("explained", null);
  }

  /** Whether this is the computer that runs zoomin, and another device is host. */
  get mayTakeOver() {
    return this.config.isOwner && !this.isHost;
  }

  /** Connect, and stay connected through sleep, lost networks and restarts of the server. */
  connect() {
    // A browser allows six connections to a host, so a tab in the background gives its own back.
    document.addEventListener("visibilitychange", () => this.#open());
    addEventListener("online", () => this.#open());
    this.#open();
  }

  /** @param {string} path @param {object} body @returns {Promise<Reply>} */
  async #send(path, body) {
    const key = JSON.stringify({ ...body, at: null });
    if (this.#last.reply && this.#last.key === key) return this.#last.reply;
    const sent = { key, reply: this.#post(path, body) };
    this.#last = sent;
    const reply = await sent.reply;
    if (!reply.accepted) sent.key = "";
    return reply;
  }

  /** @param {string} path @param {object} body @returns {Promise<Reply>} */
  async #post(path, body) {
    try {
      return await sendOnce(`${this.url}/${path}`, body);
    } catch (error) {
      showError(error);
      return { accepted: false, code: "failed", error: /** @type {Error} */ (error).message };
    }
  }

  /** @template {keyof News} Type @param {Type} type @param {News[Type]} detail */
  #emit(type, detail) {
    this.#listeners.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #drop() {
    clearTimeout(this.#timer);
    clearInterval(this.#watchdog);
    this.#source?.close();
  }

  #open() {
    this.#drop();
    if (this.#ended || document.hidden) return;
    this.#shown.key = "";
    const source = new EventSource(`${this.url}/events${this.snapshot?.cutOff ? "?cut_off" : ""}`);
    this.#source = source;
    // Seconds are counted one by one, so that a page that was busy does not blame the network.
    let silent = 0;
    this.#watchdog = setInterval(() => {
      if (++silent <= SILENT_SECONDS[this.isOnlyScreen && this.running ? "onlyScreen" : "other"]) return;
      this.#showCutOff();
      this.#retry();
    }, 1000);
    /** @param {string} name @param {(data: Json) => unknown} handle */
    const hear = (name, handle) =>
      source.addEventListener(name, (message) => {
        silent = 0;
        handle(JSON.parse(message.data));
      });
    hear("snapshot", (snapshot) => this.#receive(snapshot));
    hear("notice", (notice) => this.#emit("notice", notice));
    hear("probe", (probe) => request(`${this.url}/echo`, probe).catch(() => {}));
    hear("end", ({ reason }) => (reason ? this.#end(reason) : this.#retry()));
    source.onerror = () => this.#retry();
  }

  /** Show the game as paused after losing the connection. The server has paused it too, but cannot say so. */
  #showCutOff() {
    if (!this.isOnlyScreen || !this.running) return;
    const now = this.now();
    /** @param {View} view */
    const paused = (view) => ({ ...view, now, paused: true });
    const views = Object.fromEntries(Object.entries(this.snapshot.views).map(([seat, view]) => [seat, paused(view)]));
    this.snapshot = { ...this.snapshot, view: paused(this.view), views, events: [], cutOff: true };
    this.#emit("snapshot", this.snapshot);
  }

  async #retry() {
    this.#drop();
    const failures = this.#failures++;
    this.#timer = setTimeout(() => this.#open(), RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
    if (!failures) return;
    // An EventSource never says why it failed; an ordinary request does.
    const error = await request(this.url, undefined, "GET").then(
      () => null,
      (refusal) => refusal,
    );
    if ([404, 410].includes(error?.status)) this.#end("This room has closed.");
    else if (this.#failures) {
      this.#showCutOff();
      const full = !error && failures > 1 ? "zoomin is full just now. Waiting for a place…" : "Reconnecting…";
      this.#emit("connection", { state: "lost", message: error?.status ? error.message : full });
    }
  }

  /** @param {string} message */
  #end(message) {
    this.#ended = true;
    this.#drop();
    this.#emit("connection", { state: "ended", message });
  }

  /** @param {Snapshot} snapshot */
  #receive(snapshot) {
    this.snapshot = snapshot;
    this.#arrived = performance.now();
    this.#failures = 0;
    this.#last.key = "";
    const key = `${snapshot.round} ${snapshot.view?.race} ${snapshot.view?.paused}`;
    if (key !== this.#shown.key) this.#shown = { key, time: snapshot.time, at: this.#arrived };
    this.#emit("connection", { state: "open", message: "" });
    this.#emit("snapshot", snapshot);
    for (const event of snapshot.events) this.#emit("event", event);
  }
}
