/** Zoom-in! on a room's page: the card, the clock, the board, and what a tap on it does. */

import { cardBack, cardFace, loadRoomsPack, preloadCards } from "/static/js/card.js";
import { Countdown } from "/static/js/countdown.js";
import { art, fill, h, preferences, redraw, shortcuts } from "/static/js/dom.js";
import { askAboutHeldAnswers } from "/static/js/room/players.js";
import { BoardViewer } from "/static/js/viewer.js";
import { Coach } from "./coach.js";
import { Curtain } from "./curtain.js";
import { Feedback } from "./feedback.js";
import { scoreboard } from "./scores.js";
import { summary } from "./summary.js";
import { headline, sideName, YELLOW } from "./words.js";

/** @param {Room} room @param {HTMLElement} stage */
export async function mount(room, stage) {
  const pack = await loadRoomsPack(room);
  const table = new Table(room, pack);
  fill(stage, table.element);
  await table.viewer.ready;
  preloadCards(pack);
  return table;
}

class Table {
  #parts = Object.fromEntries(
    ["status", "current", "series", "tools", "scores", "ending"].map((name) => [name, h(`.${name}`)]),
  );
  #countdown = new Countdown();
  #grid = preferences.get("grid", false);
  /** The series card that the player has enlarged, and the card whose zone is lit. */
  #picked = null;
  #lit = /** @type {Json} */ (null);
  /** The cards whose hint this screen has taken. Another player's hint does not move its board. */
  #hinted = new Set();
  #unmark = () => {};
  #race = -1;
  #active = null;
  #wasSearching = false;

  /** @param {Room} room @param {Pack} pack */
  constructor(room, pack) {
    this.room = room;
    this.pack = pack;
    this.question = askAboutHeldAnswers(room, () => this.#unmark());
    this.viewer = room.viewer = new BoardViewer(pack, { onTap: (tap) => this.#answer(tap) });
    room.teamOf = (seat) => (room.view?.table.teams ? sideName(room, this.table.seats[seat].side) : null);
    for (const card of [this.table.card, ...this.table.series]) if (card?.hinted) this.#hinted.add(card.id);
    this.coach = new Coach(room, () => this.#drawStatus());
    this.curtain = new Curtain(room);
    this.feedback = new Feedback(room, pack, this.viewer, () => this.#searchersHere());
    const { status, current, series, tools, scores, ending } = this.#parts;
    const board = h(".board", {}, this.viewer.element, this.curtain.element);
    scores.tabIndex = 0;
    this.element = h(
      ".play",
      {},
      status,
      this.feedback.element,
      current,
      this.#countdown.element,
      board,
      this.viewer.buttons,
      tools,
      series,
      scores,
      ending,
      room.slots.panel,
    );
    this.stopKeys = shortcuts({ g: () => this.#toggleGrid(), h: () => this.#hint() });
  }

  get table() {
    return this.room.view.table;
  }

  update({ phase, extra, seats }) {
    const { table, room } = this;
    const over = phase === "over";
    this.question.update();
    if (room.view.race !== this.#race) this.#picked = null;
    this.#race = room.view.race;
    if (this.element.classList.contains("over") !== over) this.viewer.home({ whole: over });
    this.element.classList.toggle("over", over);
    this.viewer.showGrid(this.#grid && table.hints && !over);
    this.curtain.update();
    this.feedback.update();
    this.#drawClock();
    this.#drawStatus();
    this.#drawCards();
    this.#drawTools();
    redraw(this.#parts.scores, [table.sides, table.active, table.deck, seats, room.mine], () =>
      scoreboard(room, this.pack),
    );
    if (table.active !== this.#active) {
      this.#parts.scores
        .querySelector('[aria-current="true"]')
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    this.#active = table.active;
    redraw(this.#parts.ending, [over, extra], () => {
      this.ending?.destroy();
      this.ending = over ? summary(room, this.pack, this.viewer) : null;
      return this.ending?.element;
    });
    const searching = room.running && table.phase === "search";
    if (searching && !this.#wasSearching && !document.querySelector("dialog[open]")) this.viewer.focus();
    this.#wasSearching = searching;
  }

  event(event) {
    const { mine } = this.room;
    if (event.type === "hinted" && (!mine.length || mine.includes(event.seat))) this.#light(event.card);
    else if (event.type === "hinted") this.#hinted.delete(event.card);
    this.curtain.event(event);
    this.feedback.event(event);
    this.coach.event(event);
  }

  destroy() {
    this.stopKeys();
    this.question.drop();
    this.#countdown.hold();
    for (const part of [this.curtain, this.feedback, this.coach]) part.destroy();
    if (this.room.viewer === this.viewer) this.room.viewer = null;
  }

  #searchersHere() {
    return this.room.running ? this.room.mine.filter((seat) => this.table.searchers.includes(seat)) : [];
  }

  /** Send a point or a hint. If several players here are searching, it is held until the page has asked whose it is. */
  #send(kind, seat, data, timeStamp) {
    const shared = this.#searchersHere().length > 1;
    return this.room.answer(shared ? "hold" : kind, { seat, data: shared ? { kind, data } : data, timeStamp });
  }

  async #answer({ x, y, reach, timeStamp }) {
    const { room } = this;
    if (!room.running || this.table.phase !== "search") return;
    const searchers = this.#searchersHere();
    const seat = searchers.find((each) => this.table.seats[each].locked_until <= room.now());
    if (seat === undefined) return this.feedback.refuse(searchers.length > 0);
    const unmark = this.viewer.mark({ x, y }, { kind: "pending", label: h("i") });
    const reply = await this.#send("point", seat, { x, y, reach }, timeStamp);
    if (searchers.length === 1 || !reply.accepted) return unmark();
    this.#unmark();
    this.#unmark = unmark;
  }

  #light(id) {
    this.#hinted.add(id);
    this.#picked = id;
    this.#drawCards();
  }

  #shownCard() {
    const { card, series, answerable, phase } = this.table;
    if (phase !== "search") return null;
    return series.find(({ id }) => id === this.#picked && answerable.includes(id)) ?? card ?? series[0];
  }

  #hint() {
    const [card, [seat]] = [this.#shownCard(), this.#searchersHere()];
    if (!card || seat === undefined || !this.table.hints) return;
    if (!card.hinted) this.#send("hint", seat, { card: card.id });
    else if (!this.#hinted.has(card.id)) this.#light(card.id);
    else if (this.room.closerHint) this.room.closerHint(card);
    else this.viewer.spotlight(card.zone);
    this.viewer.focus();
  }

  #toggleGrid() {
    if (!this.table.hints) return;
    this.#grid = !this.#grid;
    preferences.set("grid", this.#grid);
    this.update(this.room.snapshot);
  }

  #drawClock() {
    const { clock, phase, seats, turners } = this.table;
    const left = () => clock.ends - this.room.now();
    if (clock && this.room.running) this.#countdown.run(left, clock.total);
    else if (clock) this.#countdown.hold(left(), clock.total);
    else {
      const { mode, timed } = this.room.snapshot.settings;
      const untimed = phase !== "ready" || this.table.opening || (mode === "speed-race" && !timed);
      this.#countdown.hold(untimed ? Infinity : 1000 * Math.max(...turners.map((seat) => seats[seat].base_seconds)));
    }
  }

  #drawStatus() {
    if (!this.room.view) return;
    const { card, opening } = this.table;
    const yellow = card?.yellow && !opening ? YELLOW[card.yellow] : null;
    const searching = this.#searchersHere().length > 0;
    // On a phone a tip takes the place of the turn line, so it must not outlast the search.
    const [title, note] = [headline(this.room), yellow ?? (searching ? this.coach.tip : null)];
    this.#parts.status.classList.toggle("mine", searching);
    redraw(this.#parts.status, [title, note], () => [
      h("h2", {}, title),
      note && h(yellow ? "p.yellow-note" : "p.tip", {}, note),
    ]);
  }

  #drawCards() {
    const { table, pack } = this;
    const shown = this.#shownCard();
    const { current, series } = this.#parts;
    redraw(current, [shown?.id], () => (shown ? cardFace(pack, shown) : cardBack()));

    // An enlarged series card trades places with the new one, so that every card in play stays in sight.
    const small = table.series.map((card) => (card === shown && table.card ? table.card : card));
    const blocked = !!table.card?.yellow;
    const pick = (card) => () => {
      this.#picked = card.id;
      this.#drawCards();
    };
    redraw(series, [small.map(({ id }) => id), blocked, table.phase], () => {
      const slots = Array.from({ length: table.series_limit }, (_, index) => {
        const attributes = { onclick: pick(small[index]), disabled: blocked || !shown, "data-key": `series-${index}` };
        return small[index] ? h("button.slot", attributes, cardFace(pack, small[index])) : h(".slot.empty");
      });
      return slots.length > 0 && [h("h3", {}, "Not found yet"), h(".slots", { "data-limit": slots.length }, slots)];
    });

    const lit = shown?.hinted && this.#hinted.has(shown.id) && this.room.running ? shown : null;
    if (lit?.id !== this.#lit?.id) this.viewer.spotlight(lit?.zone ?? null);
    this.#lit = lit;
  }

  #drawTools() {
    const { table, room } = this;
    const [seat] = this.#searchersHere();
    const canPass = seat !== undefined && room.viewOf(seat).table.can.includes("give_up");
    const canSkip = room.isHost && table.host_can.includes("skip");
    const button = (code, label, attributes) =>
      h("button.small", { "data-key": label, ...attributes }, art(code), label);
    redraw(this.#parts.tools, [seat, canPass, canSkip, this.#grid], () => [
      table.hints &&
        button("1F4A1", "Hint", {
          onclick: () => this.#hint(),
          disabled: seat === undefined,
          title: "Light the card's zone (H)",
        }),
      table.hints &&
        button("1F9ED", "Grid", {
          onclick: () => this.#toggleGrid(),
          "aria-pressed": this.#grid,
          title: "The cheat grid (G)",
        }),
      canSkip
        ? button("23ED", "Skip", { onclick: () => room.act("skip"), title: "Put this card under the deck" })
        : button("1F3F3", "Pass", {
            onclick: () => room.act("give_up", { seat }),
            disabled: !canPass,
            title: "End your turn now",
          }),
    ]);
  }
}
