/** Everyone finds on a room's page. A player's screen has the board to search, and the big screen counts the finds. */

import { cardBack, cardFace, cardPicture, describeCard, loadRoomsPack, pictureOf } from "/static/js/card.js";
import { burst } from "/static/js/celebrate.js";
import { Countdown } from "/static/js/countdown.js";
import { announce, art, fill, h, redraw } from "/static/js/dom.js";
import { shieldOver } from "/static/js/presses.js";
import { cheer } from "/static/js/room/players.js";
import { play } from "/static/js/sound.js";
import { BoardViewer } from "/static/js/viewer.js";
import { coverContent, sideContent } from "./panels.js";

export const offersUndo = false;

/** How long the whole board shows with its ring, before the view closes in on it. */
const OVERVIEW_MS = 1500;

/** @param {Room} room @param {HTMLElement} stage */
export async function mount(room, stage) {
  const round = new Round(room, await loadRoomsPack(room));
  fill(stage, round.element);
  await round.viewer.ready;
  return round;
}

class Round {
  #parts = Object.fromEntries(["line", "current", "side", "screen"].map((name) => [name, h(`.${name}`)]));
  #countdown = new Countdown();
  #scene = "";
  /** @type {(() => void)[]} */
  #unmarks = [];
  #timers = { redraw: 0, visit: 0 };

  /** @param {Room} room @param {Pack} pack */
  constructor(room, pack) {
    this.room = room;
    this.pack = pack;
    this.viewer = room.viewer = new BoardViewer(pack, { onTap: (tap) => this.#answer(tap) });
    const { line, current, side, screen } = this.#parts;
    const board = h(".board", {}, this.viewer.element, screen);
    this.element = h(".everyone", {}, line, current, this.#countdown.element, board, this.viewer.buttons, side);
  }

  get table() {
    return this.room.viewOf(this.room.mine[0]).table;
  }

  /** Whether this screen's player has yet to find the card, and still has time. */
  get #isSearching() {
    const { phase, own } = this.table;
    return this.room.snapshot.phase === "playing" && phase === "search" && own?.search?.ms === null;
  }

  update() {
    const { room, table, pack } = this;
    if (!room.view) return;
    const over = room.snapshot.phase === "over";
    const scene = over || table.phase === "reveal" ? "reveal" : this.#isSearching ? "search" : "waiting";
    const { current, side, screen } = this.#parts;
    this.element.dataset.scene = scene;
    this.element.classList.toggle("big-screen", !table.own);
    if (`${scene} ${table.turned}` !== this.#scene) this.#changeScene(scene);
    this.#scene = `${scene} ${table.turned}`;

    const shown = ["search", "reveal"].includes(table.phase) ? table.card : null;
    redraw(current, shown, () => (shown ? cardFace(pack, shown) : cardBack()));
    const isCounting = table.phase === "count-in" && !over;
    const countIn = isCounting ? Math.max(1, Math.ceil((table.opens - room.now()) / 1000)) : 0;
    const drawnFrom = [scene, table, room.mine, room.isHost, over];
    redraw(screen, [drawnFrom, countIn], () => scene === "waiting" && coverContent(room, table, countIn));
    redraw(side, drawnFrom, () => sideContent(room, table));
    const lockedMs = scene === "search" ? table.own.locked_until - room.now() : 0;
    this.#drawLine(Math.ceil(lockedMs / 1000));
    this.#drawClock(scene);

    clearTimeout(this.#timers.redraw);
    const untilChange = isCounting ? table.opens - room.now() : lockedMs;
    if (room.running && untilChange > 0)
      this.#timers.redraw = setTimeout(() => this.update(), (untilChange % 1000) + 5);
  }

  event(event) {
    const { room, table } = this;
    const isMine = room.mine.includes(event.seat);
    if (event.type === "counting_in") new Image().src = pictureOf(this.pack, table.card.id);
    else if (event.type === "card_turned") {
      play("flip");
      announce(describeCard(this.pack, table.card));
    } else if (event.type === "found" && isMine) {
      play("right");
      burst(innerWidth / 2, innerHeight / 3);
      announce("You found it!");
    } else if (event.type === "found" && !table.own) play("click");
    else if (event.type === "missed" && isMine) {
      play("wrong");
      announce("Not there.");
    } else if (event.type === "revealed") announce(`${table.found} of ${table.searchers} found it.`);
    else if (event.type === "game_over" && table.leaders.length) cheer(room, event);
  }

  destroy() {
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.#countdown.hold();
    if (this.room.viewer === this.viewer) this.room.viewer = null;
  }

  #changeScene(scene) {
    const { viewer, room } = this;
    clearTimeout(this.#timers.visit);
    // A tap that was meant for the board must not press the button that has taken its place.
    if (this.#scene.startsWith("search")) shieldOver(this.element);
    for (const unmark of this.#unmarks.splice(0)) unmark();
    const { places } = room.snapshot.extra;
    // From the back of a classroom a ring is lost on a busy board, so all the rest is dimmed.
    viewer.spotlight(places.length ? { ...places[0], radius: 2 * places[0].radius } : null);
    viewer.home({ whole: scene === "reveal" });
    if (scene === "search" && !document.querySelector("dialog[open]")) viewer.focus();
    if (!places.length) return;
    this.#unmarks = places.map((place) => viewer.mark(place, { label: cardPicture(this.pack, this.table.card.id) }));
    this.#timers.visit = setTimeout(() => viewer.visit(places[0]), OVERVIEW_MS);
  }

  async #answer({ x, y, reach, timeStamp }) {
    const { room, viewer } = this;
    if (!room.running || !this.#isSearching) return;
    if (this.table.own.locked_until > room.now()) return void this.#parts.line.animate({ scale: [1.15, 1] }, 200);
    const unmark = viewer.mark({ x, y }, { kind: "pending", label: h("i") });
    const reply = await room.act("point", { seat: room.mine[0], data: { x, y, reach }, timeStamp });
    unmark();
    if (reply.accepted && reply.events?.some(({ type }) => type === "missed"))
      viewer.mark({ x, y }, { kind: "wrong", ms: 1000 });
  }

  #drawLine(lockedSeconds) {
    const { turned, cards, own } = this.table;
    const name = own && this.room.seats[this.room.mine[0]].name;
    redraw(this.#parts.line, [turned, name, Math.max(0, lockedSeconds)], () =>
      lockedSeconds > 0
        ? h("p.locked", {}, art("1F512"), `Not there. Wait ${lockedSeconds} s`)
        : [h("h2", {}, `Card ${turned || 1} of ${cards}`), name && h("bdi.quiet", {}, name)],
    );
  }

  #drawClock(scene) {
    const { clock, own } = this.table;
    const counts = !!clock && (own ? scene === "search" : scene === "waiting");
    const left = () => clock.ends - this.room.now();
    this.#countdown.element.classList.toggle("idle", !counts);
    if (counts && this.room.running) this.#countdown.run(left, clock.total);
    else this.#countdown.hold(counts ? left() : Infinity, clock?.total);
  }
}
