/** The panel that covers the board between turns, with whose turn is next and the button that turns the card. */

import { art, h, preferences, redraw } from "/static/js/dom.js";
import { shieldOver } from "/static/js/presses.js";
import { endGame } from "/static/js/room/menu.js";
import { askWho, names } from "/static/js/room/players.js";
import { play } from "/static/js/sound.js";
import { REVEAL_MS } from "./feedback.js";
import { isSolo, ownTeam, pointerName, sideArt, sideName, turnOf } from "./words.js";

const LOOK_AT_FIND_MS = 1500;
const LESSON = [
  ["1F0CF", "Look at the card"],
  ["1F50E", "Drag and zoom the board"],
  ["1F446", "Tap the picture in time"],
];
const UNFOUND = {
  series: "The card joins the not-found series, where it can still be won.",
  bottom: "The card goes under the deck.",
  kept: "The yellow card stays, and costs a point.",
};

export class Curtain {
  element = h(".curtain", { hidden: true });
  #digit = h("b.count-in");
  #news = [];
  #notBefore = 0;
  #timer = 0;
  /** Seconds until solo practice begins by itself; null once it has, or has been told to wait. @type {number | null} */
  #countIn = null;

  /** @param {Room} room */
  constructor(room) {
    this.room = room;
    this.newcomer = !preferences.get("played", false);
    const { turn, phase } = room.view.table;
    if (isSolo(room) && room.mine.length && !turn && phase === "ready") this.#countIn = this.newcomer ? 6 : 3;
    if (preferences.get("may have looked away")) {
      preferences.set("may have looked away", null);
      this.#countIn = null;
    }
  }

  update() {
    const { room } = this;
    const { table } = room.view;
    clearTimeout(this.#timer);
    if (table.phase === "search") [this.#news, this.#countIn] = [[], null];
    if (room.hasCamera) this.#countIn = null; // The camera turns or reads the card itself.
    const due = room.running && table.phase === "ready";
    const wait = this.#notBefore - performance.now();
    const wasHidden = this.element.hidden;
    this.element.hidden = !due || wait > 0;
    if (!due) return;
    if (wait > 0) {
      this.#timer = setTimeout(() => this.update(), wait);
      return;
    }
    if (this.#countIn) this.#timer = setTimeout(() => this.#count(), 1000);
    this.#digit.textContent = `${this.#countIn ?? ""}`;
    redraw(this.element, [table.turn, table.active, table.turners, room.mine, this.#news, !this.#countIn], () =>
      this.#draw(),
    );
    if (wasHidden && !document.querySelector("dialog[open]")) this.element.querySelector("button")?.focus();
  }

  event(event) {
    const { room } = this;
    if (event.type === "turn_began") preferences.set("played", true);
    if (event.type === "found") this.#notBefore = performance.now() + LOOK_AT_FIND_MS;
    if (event.type === "not_found" && event.places) this.#notBefore = performance.now() + REVEAL_MS;
    if (event.type === "turn_ended" && event.why === "time") shieldOver(this.element);
    if (event.type === "undone") this.#news = [];
    const line = {
      not_found: () => UNFOUND[event.to],
      point_lost: () => (event.returned === null ? "" : "A green card goes back: one point lost."),
      turn_ended: () => (event.why === "time" ? "Time’s up!" : ""),
      starter_chosen: () => `${sideName(room, event.side)} starts.`,
      found: () => (room.view.table.phase === "ready" ? `${pointerName(room, event)} found it!` : ""),
    }[event.type]?.();
    if (!line) return;
    this.#news = event.type === "turn_ended" ? [line, ...this.#news] : [...this.#news, line];
    this.update();
  }

  destroy() {
    clearTimeout(this.#timer);
  }

  #count() {
    this.#countIn &&= this.#countIn - 1;
    if (this.#countIn) play("tick");
    else this.#turn();
    this.update();
  }

  #turn() {
    const { room } = this;
    room.act("turn", { seat: room.mine.find((seat) => room.view.table.turners.includes(seat)) });
  }

  #draw() {
    const { room } = this;
    const { opening, active, turners, turn, mode } = room.view.table;
    const here = turners.some((seat) => room.mine.includes(seat));
    const people = turners.filter((seat) => !room.seats[seat].bot);
    const race = opening || mode === "speed-race";
    const title = isSolo(room) ? "Ready?" : opening ? "Who starts?" : race ? "Everybody ready?" : turnOf(room, active);
    const explanation = opening && "Everybody searches for one card, with no clock. The finder starts.";
    const button = (kind, label, onclick) => h(kind, { onclick, "data-key": label }, label);
    const nameStarter = async () => {
      const seat = await askWho(room, [...room.seats.keys()], "Who starts?");
      if (seat !== null) room.act("name_starter", { data: { seat } });
    };
    const stopCounting = () => {
      this.#countIn = null;
      this.update();
    };
    return h(
      ".panel.centred.stack",
      {},
      this.#news.length > 0 && h("p.news", {}, this.#news.join(" ")),
      this.#countIn ? this.#digit : art(race ? "1F3C1" : sideArt(room, active)),
      h("h2", {}, title),
      explanation && h("p", {}, explanation),
      ownTeam(room) && h("p.own-team", {}, ownTeam(room)),
      !turn &&
        this.newcomer &&
        (room.mine.length > 0 || room.isHost) &&
        h(
          "ol.lesson",
          {},
          LESSON.map(([code, words]) => h("li", {}, art(code), words)),
        ),
      !here && h("p.quiet", {}, `Waiting for ${names(room, people.length ? people : turners)} to turn the card.`),
      h(
        ".row",
        {},
        (here || (room.isHost && people.length > 0)) &&
          button(here ? "button.primary.big" : "button", "Turn the card", () => this.#turn()),
        this.#countIn ? button("button", "Wait", stopCounting) : null,
        opening && room.isHost && button("button", "Choose who starts", nameStarter),
        isSolo(room) && room.isHost && turn > 0 && button("button", "Finish", () => endGame(room)),
      ),
    );
  }
}
