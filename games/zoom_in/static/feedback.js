/** Immediate feedback on answers: marks on the board, sounds, the lock-out, and words for a screen reader. */

import { cardPicture, describeCard } from "/static/js/card.js";
import { burst } from "/static/js/celebrate.js";
import { announce, art, count, h, redraw } from "/static/js/dom.js";
import { cheer } from "/static/js/room/players.js";
import { play } from "/static/js/sound.js";
import { headline, isSolo, pointerName, YELLOW } from "./words.js";

export const REVEAL_MS = 3000;

export class Feedback {
  element = h(".verdicts");
  #lock = h(".lock-out");
  #timer = 0;

  /** @param {Room} room @param {Pack} pack @param {Viewer} viewer @param {() => number[]} searchersHere */
  constructor(room, pack, viewer, searchersHere) {
    this.room = room;
    this.pack = pack;
    this.viewer = viewer;
    this.searchersHere = searchersHere;
    this.element.append(this.#lock);
  }

  update() {
    clearTimeout(this.#timer);
    const { room } = this;
    if (!room.view) return;
    const locks = this.searchersHere()
      .map((seat) => [seat, room.view.table.seats[seat].locked_until - room.now()])
      .filter(([, left]) => left > 0);
    const lines = locks.map(
      ([seat, left]) =>
        `${room.mine.length > 1 ? `${room.seats[seat].name}: wait` : "Wait"} ${Math.ceil(left / 1000)} s`,
    );
    redraw(this.#lock, lines, () => lines.length > 0 && h("p.pill", {}, art("1F512"), lines.join(" · ")));
    if (locks.length)
      this.#timer = setTimeout(() => this.update(), Math.min(...locks.map(([, left]) => left % 1000)) + 5);
  }

  /** Explain why a tap cannot count: the player is locked out, or it is not their turn. */
  refuse(locked) {
    if (locked) this.#lock.animate({ scale: [1.25, 1] }, 200);
    else
      this.#flash(
        "quiet",
        this.room.mine.length ? "Look, but don’t tap: it is not your turn" : "This screen only watches",
      );
  }

  event(event) {
    const { room, viewer } = this;
    const pointed = ["found", "missed"].includes(event.type);
    const name = pointed ? pointerName(room, event) : room.seats[event.seat]?.name;
    switch (event.type) {
      case "turn_began":
        viewer.home();
        announce(headline(room));
        if (this.searchersHere().length && !isSolo(room)) play("turn");
        break;
      case "card_turned":
        play(event.card.yellow ? "special" : "flip");
        announce(`${describeCard(this.pack, event.card)}. ${YELLOW[event.card.yellow] ?? ""}`);
        break;
      case "found":
        this.#found(event, name);
        break;
      case "missed":
        if (event.point) viewer.mark(event.point, { kind: "wrong", ms: 1000 });
        if (event.point || room.mine.includes(event.seat)) play("wrong");
        else this.#flash("quiet", `${name} pointed at the wrong thing`);
        announce(`Wrong, ${name}.`);
        break;
      case "not_found":
        if (event.places?.length) this.#reveal(event);
        break;
      case "hinted":
        if (room.mine.length && !room.mine.includes(event.seat)) {
          this.#flash("quiet", `${name} took a hint`);
          announce(`${name} took a hint.`);
          break;
        }
        play("hint");
        announce(`Look in zone ${event.zone}.`);
        break;
      case "turn_ended":
        if (event.why !== "time") break;
        play("timeout");
        announce("Time’s up.");
        break;
      case "game_over":
        cheer(room, event);
        break;
    }
  }

  destroy() {
    clearTimeout(this.#timer);
  }

  #found({ seat, points, place, took_ms }, name) {
    const { room, viewer } = this;
    const { phase } = room.view.table;
    if (place) {
      if (room.mine.includes(seat)) burst(...viewer.toClient(place.x, place.y));
      viewer.mark(place, { kind: "right", label: points ? `✓ +${points}` : "✓", ms: 1600 });
      if (phase === "ready") viewer.visit(place);
    }
    if (phase === "search") viewer.home();
    play("right");
    const words = `${isSolo(room) ? "Found" : `${name} found it`} in ${(took_ms / 1000).toFixed(1)} s`;
    this.#flash("right", words);
    announce(points ? `${words}: ${count(points, "point")}.` : words);
  }

  /** Show a solo player where a card was, once it has left play. */
  #reveal({ card, places }) {
    const { pack, viewer } = this;
    for (const place of places) viewer.mark(place, { label: cardPicture(pack, card), ms: REVEAL_MS });
    if (this.room.view.table.phase === "ready") viewer.visit(places[0]);
    else viewer.home({ whole: true });
    this.#flash("quiet", "Here it was", REVEAL_MS);
  }

  #flash(kind, words, ms = 1500) {
    this.element.querySelector(".flash")?.remove();
    const pill = h(`p.pill.flash.${kind}`, {}, words);
    this.element.append(pill);
    setTimeout(() => pill.remove(), ms);
  }
}
