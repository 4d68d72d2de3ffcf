/** Draws the players: their scores, their buttons, and the final summary. */

import { art, h, redraw, toast } from "/static/js/dom.js";
import { player, results } from "/static/js/room/players.js";
import { dataTable } from "/static/js/widgets.js";
import { seconds } from "./cards.js";
import { KEYS, Pad, quickButton } from "./pad.js";

/** Return a player's name and score, with anything that keeps them from calling. @param {Room} room */
export function badge(room, seat) {
  const { seats, flipper, paced, target } = room.view.table;
  const { score, barred, sits_out_next } = seats[seat];
  const flips = seat === flipper && !paced;
  return h(
    barred ? ".zm-badge.barred" : ".zm-badge",
    { title: barred, "data-flips": flips },
    player(room.seats[seat]),
    flips && h("span.badge", {}, "Flipper"),
    (barred || sits_out_next) && art("1F910", barred ?? "Sits out the next Scene"),
    h("b.zm-score", {}, score, target && h("small", {}, `/${target}`)),
  );
}

/** The controls of a seat on this device. */
export class Corner {
  #head = h(".zm-head");
  #note = h("p.zm-note");
  #flip;
  #pad;
  #room;
  #seat;

  /** @param {Room} room */
  constructor(room, seat, place) {
    this.#room = room;
    this.#seat = seat;
    this.#pad = new Pad(KEYS[place], room.snapshot.extra.pet, (word, timeStamp) => this.#call(word, timeStamp));
    this.#flip = quickButton("button.primary.zm-flip-button", () => this.flip());
    this.shortcuts = this.#pad.shortcuts;
    const label = { role: "group", "aria-label": `${room.seats[seat].name}'s calls` };
    this.#pad.element.append(this.#note);
    this.element = h(".zm-corner", label, this.#head, this.#pad.element, this.#flip);
  }

  update() {
    const room = this.#room;
    const { seats, turn, flipper, paced, real_cards, last_card, tied } = room.view.table;
    const { may_call, barred, sits_out_next } = seats[this.#seat];
    this.#pad.show(may_call || real_cards, turn?.calls.find(({ seat }) => seat === this.#seat)?.word);
    redraw(this.#head, [seats[this.#seat], flipper, room.seats], () => room.mine.length > 1 && badge(room, this.#seat));
    this.#note.textContent = barred ?? (sits_out_next ? "Sit out the next Scene." : "");
    this.#flip.hidden = paced || (real_cards && !last_card);
    this.#flip.classList.toggle("waiting", flipper !== this.#seat);
    const label = flipper !== this.#seat ? `${room.seats[flipper].name} flips` : last_card ? "Finish" : "Flip!";
    redraw(this.#flip, [label, tied], () => [h("bdi", {}, label), flipper === this.#seat && h("kbd", {}, "Space")]);
    this.tick();
  }

  tick() {
    this.#flip.disabled = !this.#mayFlip();
  }

  flip() {
    const due = this.#mayFlip();
    if (due) this.#room.act("flip", { seat: this.#seat });
    return due;
  }

  #mayFlip() {
    const { flipper, flips_from } = this.#room.view.table;
    return flipper === this.#seat && flips_from !== null && this.#room.now() >= flips_from;
  }

  async #call(word, timeStamp) {
    const room = this.#room;
    // With real cards a player sees the new one before this page does, so the call names no race.
    const race = room.view.table.real_cards ? null : room.view.race;
    if (race !== null) this.#pad.show(false, word);
    const reply = await room.act("call", { seat: this.#seat, data: { word }, timeStamp, race });
    if (reply.accepted || !room.view) return;
    this.update();
    if (reply.code !== "failed") toast(reply.error);
  }
}

/** @param {Room} room */
export function summary(room) {
  const { seats, tied } = room.view.table;
  const winners = room.view.outcome?.winners ?? [];
  const order = [...seats.keys()].sort(
    (a, b) => seats[b].score - seats[a].score || +winners.includes(b) - +winners.includes(a),
  );
  const row = (seat) => {
    const { score, tally } = seats[seat];
    const quickest = tally?.best_ms == null ? null : seconds(tally.best_ms);
    return [player(room.seats[seat]), h("b", {}, score), tally?.right, tally?.false, quickest];
  };
  const ending = winners.length > 1 ? "Sudden Zoom ran out of cards, so the win is shared." : "Won in Sudden Zoom.";
  const body = [
    tied.length > 0 && winners.length > 0 && h("p", {}, ending),
    dataTable(["Player", "Points", "Right", "False", "Quickest"], order.map(row)),
  ];
  return h(".panel.narrow.zm-panel", {}, results(room, { body }));
}
