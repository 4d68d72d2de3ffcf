/** A round of practice on a room's page. It shares Zoom-in!'s layout. */

import { cardBack, cardFace, cardPicture, loadRoomsPack, preloadCards } from "/static/js/card.js";
import { Countdown, minutes } from "/static/js/countdown.js";
import { art, fill, find, h, redraw, shortcuts } from "/static/js/dom.js";
import { BoardViewer } from "/static/js/viewer.js";
import { briefing, SEES_ALL, speakBriefing } from "./briefing.js";
import { cue, headline } from "./cues.js";
import { summary } from "./summary.js";
import { allowance, tally } from "./tally.js";

/** No Undo: a verdict shows the place, so undoing it would give the answer away. */
export const offersUndo = false;

/** @param {Room} room @param {HTMLElement} stage */
export async function mount(room, stage) {
  const pack = await loadRoomsPack(room);
  const practice = new Practice(room, pack);
  fill(stage, practice.element);
  await practice.viewer.ready;
  preloadCards(pack);
  return practice;
}

class Practice {
  #parts = Object.fromEntries(
    ["status", "current", "series", "tools", "scores", "ending", "curtain"].map((name) => [name, h(`.${name}`)]),
  );
  #countdown = new Countdown();
  #roundClock = h("b", { role: "timer", "aria-label": "Time left in the round" });
  #lock = h("p.pill", { hidden: true }, art("1F512"), "Wait");
  #ticker = setInterval(() => this.#drawTimes(), 100);
  /** Keys for what the board shows and what has the focus, so that each changes only when it must. */
  #scene = "";
  #moment = "";
  #unmark = [];
  #hinted = false;

  /** @param {Room} room @param {Pack} pack */
  constructor(room, pack) {
    this.room = room;
    this.pack = pack;
    this.viewer = room.viewer = new BoardViewer(pack, { onTap: (tap) => this.#answer(tap) });
    const { status, current, series, tools, scores, ending, curtain } = this.#parts;
    const board = h(".board", {}, this.viewer.element, curtain);
    const verdicts = h(".verdicts", {}, h(".lock-out", {}, this.#lock));
    const rail = [
      status,
      verdicts,
      current,
      this.#countdown.element,
      board,
      this.viewer.buttons,
      tools,
      series,
      scores,
    ];
    scores.tabIndex = 0;
    this.element = h(`.play.practice.${this.table.mode}`, {}, rail, ending, room.slots.panel);

    this.stopKeys = shortcuts({ h: () => this.#do("hint"), s: () => this.#do("give_up"), n: () => this.#do("next") });
  }

  get table() {
    return this.room.view.table;
  }

  update({ phase, extra }) {
    const { table, room, pack } = this;
    const { status, current, series, scores, ending, curtain } = this.#parts;
    const over = phase === "over";
    const card = (table.search ?? table.done.at(-1))?.card;
    this.element.classList.toggle("over", over);
    curtain.hidden = over || table.phase !== "ready";
    redraw(curtain, [room.mine], () => briefing(room));
    redraw(status, [headline(table)], () => h("h2", {}, headline(table)));
    redraw(current, [card?.id, room.view.race], () => (card ? cardFace(pack, card) : cardBack()));
    if (card) find(".zone", HTMLElement, current).textContent = card.zone ?? "?";
    redraw(series, [table.search], () => allowance(table));
    const [seat] = room.seats;
    redraw(scores, [table.done.length, table.phase, seat], () => tally(table, seat, pack, this.#roundClock));
    redraw(ending, [over, over && extra], () => {
      this.ending?.destroy();
      this.ending = over ? summary(room, pack, this.viewer) : null;
      return this.ending?.element;
    });
    this.#drawBoard(over, extra);
    this.#drawTools();
    this.#drawClock();
    this.#drawTimes();
    this.#moveFocus();
  }

  event(event) {
    cue(event, this);
  }

  destroy() {
    this.stopKeys();

    clearInterval(this.#ticker);
    this.#countdown.hold();
    if (this.room.viewer === this.viewer) this.room.viewer = null;
  }

  #can(kind) {
    return this.room.running && this.table.can.includes(kind);
  }

  #do(kind) {
    if (!this.#can(kind)) return;
    this.room.act(kind, { seat: 0 });
    this.viewer.focus();
  }

  async #answer({ x, y, reach, timeStamp }) {
    if (!this.#can("give_up")) return;
    if (this.table.locked_until > this.room.now()) return void this.#lock.animate({ scale: [1.25, 1] }, 200);
    const unmark = this.viewer.mark({ x, y }, { kind: "pending", label: h("i") });
    await this.room.act("point", { seat: 0, data: { x, y, reach }, timeStamp });
    unmark();
  }

  /** Draw hints and answers from the state, so that they survive a reload. */
  #drawBoard(over, { circle, places = [], counted = [] }) {
    const { viewer, table } = this;
    const scene = JSON.stringify([over, this.room.view.race, table.phase, table.search?.hints, counted.length]);
    if (scene === this.#scene) return;
    this.#scene = scene;
    const last = table.done.at(-1);
    const found = last?.end === "found";

    for (const remove of this.#unmark) remove();
    this.#unmark = [
      ...counted.map((place, index) => viewer.mark(place, { kind: "right", label: `${index + 1}` })),
      ...places.map((place) =>
        viewer.mark(place, found ? { kind: "right" } : { label: cardPicture(this.pack, last.card.id) }),
      ),
    ];
    viewer.showGrid(table.mode === "zones" && !over);
    const shown = !over && !found && places.length === 1;
    const hint = !over && (circle ?? table.search?.card.zone);
    const wasHinted = this.#hinted;
    this.#hinted = Boolean(hint);
    viewer.spotlight(hint || (shown ? last.card.zone : null));
    // A player who has zoomed in to find one copy keeps that view for the next.
    const searchesOn = counted.length > 0 && !wasHinted;
    if (!over && places.length > 1) viewer.home({ whole: true });
    else if (!hint && !places.length && !searchesOn) viewer.home({ whole: over || SEES_ALL.includes(table.mode) });
  }

  #drawTools() {
    const { table } = this;
    const button = (code, label, kind, key) =>
      h(
        "button.small",
        { onclick: () => this.#do(kind), disabled: !this.#can(kind), title: `${label} (${key})`, "data-key": key },
        art(code),
        label,
      );
    redraw(this.#parts.tools, [table.can, this.room.running], () => [
      table.hints > 0 && button("1F4A1", "Hint", "hint", "H"),
      // Each keeps its own place, so that a late tap on Next never gives up the next card.
      button("1F440", "Show", "give_up", "S"),
      button("23ED", "Next", "next", "N"),
    ]);
  }

  #drawClock() {
    const { card_clock: clock, done, mode } = this.table;
    const left = () => clock.ends - this.room.now();
    const last = mode !== "untimed" && done.at(-1);
    if (clock && this.room.running) this.#countdown.run(left, clock.total);
    else if (clock) this.#countdown.hold(left(), clock.total);
    else if (last) this.#countdown.hold(last.limit_ms - last.took_ms, last.limit_ms);
    this.#countdown.element.style.visibility = clock || last ? "" : "hidden";
  }

  #drawTimes() {
    if (!this.room.view) return;
    const { clock, round_ms, locked_until } = this.table;
    const left = minutes(clock ? clock.ends - this.room.now() : round_ms);
    if (this.#roundClock.textContent !== left) this.#roundClock.textContent = left;
    this.#lock.hidden = !(locked_until > this.room.now());
  }

  #moveFocus() {
    const moment = this.room.running ? this.table.phase : "";
    if (moment !== this.#moment && !document.querySelector("dialog[open]")) {
      if (moment === "ready") this.#parts.curtain.querySelector("button")?.focus();
      if (moment === "search") this.viewer.focus();
      if (moment === "ready") speakBriefing(this.room);
    }
    this.#moment = moment;
  }
}
