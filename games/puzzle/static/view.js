/** A puzzle on a room's page: the scene, the strip of targets, and what a tap does. It shares Zoom-in!'s styles. */

import { api } from "/static/js/api.js";
import { cardPicture, loadRoomsPack } from "/static/js/card.js";
import { burst, celebrate } from "/static/js/celebrate.js";
import { announce, art, fill, h, redraw, shortcuts, toast } from "/static/js/dom.js";
import { askAboutHeldAnswers } from "/static/js/room/players.js";
import { play } from "/static/js/sound.js";
import { say } from "/static/js/speech.js";
import { BoardViewer } from "/static/js/viewer.js";
import { briefing, scoreboard, summary } from "./panels.js";
import { strip } from "./strip.js";
import { called, timeTaken, whereabouts } from "./words.js";

const NEWS_MS = 1600;
/** The next target is named after the cheer, and after the camera's "Right!". */
const NEXT_WORDS_MS = 1000;

/** @param {Room} room @param {HTMLElement} stage */
export async function mount(room, stage) {
  const [pack, page] = await Promise.all([loadRoomsPack(room), room.isHost && api(`${room.url}/page`)]);
  const puzzle = new Puzzle(room, pack, room.isHost && (room.config.isOwner || page.unkept));
  fill(stage, puzzle.element);
  await puzzle.viewer.ready;
  return puzzle;
}

/** Return the lobby's picture of the puzzle. It is too small to search. @param {Room} room */
export function lobby({ snapshot }) {
  const picture = h("img.puzzle-page", { src: `/packs/${snapshot.settings.pack}/thumbnail`, alt: "The puzzle" });
  return h(".stack", {}, picture, h("p", {}, "Everybody searches at once. Whoever finds the most wins."));
}

class Puzzle {
  #parts = Object.fromEntries(
    ["status", "current", "targets", "tools", "scores", "ending", "curtain", "verdicts"].map((name) => [
      name,
      h(`.${name}`),
    ]),
  );
  #clock = h("b", { role: "timer", "aria-label": "Time so far" });
  #tally = h("span");
  #ticker = setInterval(() => this.room.view && this.#drawClock(), 250);
  /** The target that this screen shows large, and to which its hints apply. @type {number | null} */
  #chosen = null;
  #timers = { news: 0, speech: 0 };
  /** What the board was last drawn from, so that it moves only when it must. */
  #drawn = { marks: "", light: "", phase: "" };
  #unmark = [];

  /** @param {Room} room @param {Pack} pack @param {boolean} mayReview */
  constructor(room, pack, mayReview) {
    this.room = room;
    this.pack = pack;
    this.review = mayReview ? (/** @type {number | null} */ id = null) => this.#leaveForReview(id) : null;
    this.viewer = room.viewer = new BoardViewer(pack, { onTap: (tap) => this.#answer(tap) });
    this.question = askAboutHeldAnswers(room);
    const { status, verdicts, current, targets, tools, scores, ending, curtain } = this.#parts;
    const board = h(".board", {}, this.viewer.element, curtain);
    const standing = h(".progress", {}, this.#tally, this.#clock);
    scores.tabIndex = 0;
    const rail = [status, verdicts, current, standing, board, this.viewer.buttons, tools, targets, scores];
    this.element = h(".play.puzzle", {}, rail, ending, room.slots.panel);
    this.stopKeys = shortcuts({ h: () => this.#help("hint"), n: () => this.#choose(this.#nextLeft()) });
    const address = new URL(location.href);
    if (address.searchParams.has("placed")) {
      history.replaceState(null, "", address.pathname);
      if (room.isOnlyScreen && room.view.paused) room.act("resume");
    }
  }

  get table() {
    return this.room.view.table;
  }

  get #target() {
    return this.table.targets.find(({ id }) => id === this.#chosen);
  }

  update({ phase, extra, seats }) {
    const { room, table, pack } = this;
    const { scores, ending, curtain } = this.#parts;
    const over = phase === "over";
    pack.cards = extra.cards; // A correction may add to them during the round.
    if (!this.#target || this.#target.done) this.#chosen = this.#nextLeft();
    this.question.update();
    this.element.classList.toggle("over", over);
    curtain.hidden = over || table.phase !== "ready";
    redraw(curtain, [room.mine, table.targets.length, extra.unsettled], () => briefing(room, this.review));
    scores.hidden = seats.length === 1;
    redraw(scores, [seats, table.seats.map(({ found }) => found)], () => !scores.hidden && scoreboard(room));
    redraw(ending, [over], () => over && summary(room, pack, this.viewer, this.review));
    fill(this.#tally, `${table.targets.filter(({ done }) => done).length} of ${table.targets.length}`);
    this.#drawTargets();
    this.#drawMarks();
    this.#drawClock();
    this.#moveFocus();
  }

  /** @param {GameEvent} event */
  event(event) {
    const { room, viewer } = this;
    const isOwn = !room.mine.length || room.mine.includes(event.seat);
    const { places, hints, scene } = room.snapshot.extra;
    if (event.type === "began") this.#sayChosen();
    if (event.type === "found") {
      const finder = room.seats.length > 1 ? room.seats[event.seat].name : "You";
      if (event.place) burst(...viewer.toClient(event.place.x, event.place.y));
      play(isOwn ? "right" : "flip");
      this.#tell(`${finder} found ${called(room, event.card, "one")}!`, ".right");
      if (isOwn) this.#sayChosen(NEXT_WORDS_MS);
    }
    if (event.type === "missed" && isOwn) this.#showMiss(event.point, event.locked_ms);
    if (event.type === "hinted" && isOwn && hints[event.card]) {
      const words = event.step === 1 ? `Look ${whereabouts(hints[event.card], scene)}.` : "Look in the bright box.";
      play("hint");
      announce(words);
      say(words);
    }
    if (event.type === "revealed") {
      play("hint");
      this.#tell(`Here is ${called(room, event.card, "that one")}.`);
      if (room.isHost && places[event.card]?.length) viewer.visit(places[event.card][0]);
    }
    if (event.type === "game_over" && event.scores.some(Boolean)) celebrate();
  }

  destroy() {
    this.stopKeys();
    this.question.drop();
    clearInterval(this.#ticker);
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    if (this.room.viewer === this.viewer) this.room.viewer = null;
  }

  /** Return the first target after the chosen one that is left to find, or null. */
  #nextLeft() {
    const { targets } = this.table;
    const after = targets.findIndex(({ id }) => id === this.#chosen) + 1;
    return [...targets.slice(after), ...targets].find(({ done }) => !done)?.id ?? null;
  }

  /** Choose a target on the strip or the key. One that is done is shown on the board. @param {number | null} id */
  #choose(id) {
    const { room } = this;
    const target = this.table.targets.find((each) => each.id === id);
    if (target?.done) return room.snapshot.extra.places[target.id].slice(0, 1).map((at) => this.viewer.visit(at));
    if (!target) {
      if (id === null) return;
      return this.review ? this.review(id) : toast("zoomin is not sure where that one is, so it is not in this round.");
    }
    this.#chosen = id;
    this.#drawTargets();
    this.#sayChosen();
  }

  #sayChosen(delay = 0) {
    clearTimeout(this.#timers.speech);
    this.#timers.speech = setTimeout(() => {
      if (this.#chosen === null || this.room.snapshot.phase !== "playing") return;
      const words = `Find ${called(this.room, this.#chosen)}`;
      announce(words);
      say(words);
    }, delay);
  }

  /** Show a piece of news in place of the heading, for a moment. */
  #tell(words, look = "", ms = NEWS_MS) {
    const { verdicts } = this.#parts;
    fill(verdicts, h(`p.pill${look}`, {}, words));
    announce(words);
    clearTimeout(this.#timers.news);
    this.#timers.news = setTimeout(() => fill(verdicts), ms);
  }

  #showMiss(point, ms) {
    if (point) this.viewer.mark(point, { kind: "wrong", ms: 1000 });
    play("wrong");
    this.#tell(ms > 1000 ? "Not there. Wait a moment." : "Not there.", ".wrong", ms);
  }

  /** @param {import("/static/js/viewer.js").Tap} tap */
  async #answer({ x, y, reach, timeStamp }) {
    const { room, table } = this;
    if (!room.running || table.phase !== "search") return;
    const isOn = (box) => box && x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3];
    const inKey = table.targets.find(({ id, done }) => !done && isOn(room.snapshot.extra.cards[id]?.key));
    if (inKey) return this.#choose(inKey.id);
    const seat = room.mine.find((each) => table.seats[each].locked_until <= room.now());
    if (seat === undefined) return void this.#parts.verdicts.animate({ scale: [1.1, 1] }, 200);
    const [data, shared] = [{ x, y, reach }, room.mine.length > 1];
    const unmark = this.viewer.mark({ x, y }, { kind: "pending", label: h("i") });
    // On a shared screen a right point is held while the page asks whose it was. It stays right if another is found.
    const details = { seat, data: shared ? { kind: "point", data } : data, timeStamp, race: null };
    const reply = await room.answer(shared ? "hold" : "point", details);
    unmark();
    if (reply.accepted) return;
    if (reply.code === "nobodys") this.#showMiss({ x, y }, 1000);
    if (reply.code === "no-answer") this.#tell(reply.error);
  }

  /** @param {"hint" | "reveal"} kind */
  #can(kind) {
    const { room, table } = this;
    if (!room.running || table.phase !== "search" || !this.#target) return false;
    return kind === "hint" ? room.mine.length > 0 && this.#target.hints < table.hints : room.isHost;
  }

  /** @param {"hint" | "reveal"} kind */
  #help(kind) {
    if (!this.#can(kind)) return;
    this.room.act(kind, { seat: kind === "hint" ? this.room.mine[0] : null, data: { card: this.#chosen } });
    this.viewer.focus();
  }

  /** @param {number | null} target the one to begin with */
  async #leaveForReview(target) {
    const { room } = this;
    if (room.running && room.isOnlyScreen) await room.act("pause");
    const query = `room=${room.code}${target === null ? "" : `&target=${target}`}`;
    location.assign(`/library/${encodeURIComponent(room.snapshot.settings.pack)}?${query}`);
  }

  #drawTargets() {
    const { room, table, pack } = this;
    const { status, current, targets, tools } = this.#parts;
    const [chosen, { extra, phase }] = [this.#chosen, room.snapshot];
    const heading = chosen === null ? "" : `Find ${called(room, chosen)}`;
    redraw(status, [heading], () => h("h2", {}, heading));
    redraw(
      current,
      [chosen],
      () => chosen !== null && h(".wanted", { "data-card": chosen }, cardPicture(pack, chosen)),
    );
    const states = table.targets.map(({ id, done, finder }) => [id, done, finder]);
    redraw(targets, [states, chosen, extra.cards, extra.unsettled], () => {
      requestAnimationFrame(() => targets.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }));
      return strip(room, pack, chosen, (id) => this.#choose(id));
    });
    /** @param {string} code @param {string} label @param {"hint" | "reveal"} kind */
    const button = (code, label, kind) => {
      const title = `${label}: adds ${table.costs_ms[kind] / 1000} s`;
      const attributes = { onclick: () => this.#help(kind), disabled: !this.#can(kind), title, "data-key": kind };
      return h("button.small", attributes, art(code), label);
    };
    redraw(tools, [this.#can("hint"), this.#can("reveal")], () => [
      button("1F4A1", "Hint", "hint"),
      room.isHost && button("1F440", "Show", "reveal"),
    ]);

    const box = phase === "playing" && chosen !== null ? extra.hints[chosen] : undefined;
    const light = JSON.stringify([box, phase, extra.scene]);
    if (light === this.#drawn.light) return;
    this.#drawn.light = light;
    this.viewer.spotlight(box ?? null);
    if (!box) this.viewer.flyTo(extra.scene, 1);
  }

  /** Ring the places of the targets that are done. They come from the snapshot, so they survive a reload. */
  #drawMarks() {
    const { places } = this.room.snapshot.extra;
    const marks = JSON.stringify(places);
    if (marks === this.#drawn.marks) return;
    this.#drawn.marks = marks;
    for (const remove of this.#unmark) remove();
    this.#unmark = this.table.targets
      .filter(({ done }) => done)
      .flatMap(({ id, finder }) =>
        (places[id] ?? []).map((place) =>
          this.viewer.mark(
            place,
            finder === null ? { label: cardPicture(this.pack, id) } : { kind: "right", label: "" },
          ),
        ),
      );
  }

  #drawClock() {
    const time = timeTaken(this.room);
    if (this.#clock.textContent !== time) this.#clock.textContent = time;
  }

  #moveFocus() {
    const phase = this.room.running ? this.table.phase : "";
    if (phase !== this.#drawn.phase && !document.querySelector("dialog[open]")) {
      if (phase === "ready") this.#parts.curtain.querySelector("button")?.focus();
      if (phase === "search") this.viewer.focus();
    }
    this.#drawn.phase = phase;
  }
}
