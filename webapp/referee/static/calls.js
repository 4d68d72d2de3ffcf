/** Announces the camera's verdicts on the host's screen, asks who pointed, and lets the players overrule. */

import { api, showError } from "/static/js/api.js";
import { loadRoomsPack } from "/static/js/card.js";
import { announce, h, sheet } from "/static/js/dom.js";
import { askWho, names, player } from "/static/js/room/players.js";
import { say } from "/static/js/speech.js";

const WORDS = {
  right: "Right!",
  wrong: "Wrong.",
  unsure: "I can’t tell. Point again.",
  locked: "Wait a moment, then point again.",
  nobody: "Nobody pointed.",
};

export class Calls {
  /** The latest verdict: the `call` of the camera's state. */
  call = /** @type {Json} */ (null);
  /** @type {ReturnType<typeof askWho> | null} */
  #question = null;
  #ready = "";

  /** @param {Room} room @param {import("./feed.js").Feed} feed */
  constructor(room, feed) {
    this.room = room;
    this.feed = feed;
  }

  get words() {
    return this.#wordsFor(this.call);
  }

  #wordsFor({ verdict, seat, candidates, advice }) {
    if (verdict === "unsure" && advice) return advice;
    const named = verdict === "right" && seat !== null && candidates.length > 1;
    return named ? `Right, ${this.room.teamOf(seat) ?? this.room.seats[seat].name}!` : WORDS[verdict];
  }

  /** @returns {boolean} whether there is a new verdict */
  update({ call = this.call, turns_in, wants_card }) {
    const fresh = !!call && call.number !== this.call?.number;
    this.call = call;
    if (!call?.asking) this.#question?.cancel();
    if (fresh) {
      say(call.asking ? "Right! Who pointed?" : this.words);
      if (!call.asking && call.verdict !== "right" && call.verdict !== "wrong") announce(this.words);
      if (call.asking) this.#ask(call);
    }
    if (turns_in || wants_card) this.#callNextPlayer();
    return fresh;
  }

  /**
   * Show the frame of the latest verdict, and let the players rule on it.
   * @param {Promise<unknown>} held settles once the game waits, and no newer verdict can come
   */
  async review(held) {
    const { room } = this;
    const [pack] = await Promise.all([loadRoomsPack(room), held]);
    const call = (await api(this.feed.url())).call ?? this.call;
    const seats = call.candidates.map((seat) =>
      h("option", { value: seat, selected: seat === call.seat }, room.seats[seat].name),
    );
    // Where the camera does not know whose finger it was, no name is offered as if it did.
    const unknown = call.seat === null && seats.length > 1;
    const who = h(
      "select",
      { "aria-label": "Who pointed", required: true },
      unknown && h("option", { value: "" }, "Who?"),
      seats,
    );
    let deciding = false;
    /** @type {(card: number | null, pointed?: boolean) => () => Promise<void>} */
    const decide =
      (card, pointed = true) =>
      async () => {
        if (deciding || (pointed && !who.reportValidity())) return;
        deciding = true;
        await this.#decide(call, pointed ? Number(who.value) : null, card);
        dialog.close();
      };
    const right = (id) => {
      const { url, name } = pack.cards[id];
      return h(
        "button.primary",
        { onclick: decide(id) },
        h("img.art", { src: url, alt: name ?? `Card ${id}` }),
        "Right",
      );
    };
    const [left, top] = call.at.map((share) => `${100 * share}%`);
    const dialog = sheet(
      "Check the verdict",
      h(
        "p",
        {},
        "The camera said: ",
        h("b", {}, call.advice ?? WORDS[call.overruled ?? call.verdict]),
        " The ring is where it saw the fingertip.",
      ),
      call.overruled && h("p", {}, "The table said: ", h("b", {}, this.#wordsFor(call))),
      h(
        ".still",
        {},
        h("img", { src: `${this.feed.url("/call.jpg")}&call=${call.number}`, alt: "The frame that was judged" }),
        h("i.spot", { style: `left: ${left}; top: ${top}` }),
      ),
      h(
        ".row",
        {},
        seats.length > 1 ? who : player(room.seats[call.candidates[0]]),
        "was",
        call.answerable.map(right),
        h("button.danger", { onclick: decide(null) }, "Wrong"),
        h("button", { onclick: decide(null, false) }, "Not pointing"),
      ),
    );
    dialog.classList.add("wide");
    return dialog;
  }

  async #ask(call) {
    const question = askWho(this.room, call.candidates);
    this.#question = question;
    const seat = await question;
    if (this.#question === question) this.#question = null;
    if (this.call?.number !== call.number || !this.call.asking) return;
    // Closing the question is no ruling: the call stays open.
    if (seat === null) this.room.act("resume");
    else this.#decide(call, seat, call.card);
  }

  #decide({ number }, seat, card) {
    return api(this.feed.url("/overrule"), { call: number, seat, card }).catch(showError);
  }

  /** Speak each new turn once, since the players are looking at the board. */
  #callNextPlayer() {
    const { room } = this;
    const { table, race } = room.view ?? {};
    const moment = `${room.snapshot.round} ${race}`;
    if (table?.phase !== "ready" || this.#ready === moment) return;
    this.#ready = moment;
    const everybody = table.opening || table.mode === "speed-race";
    say(room.seats.length > 1 ? `${everybody ? "Everybody" : names(room, table.turners)}, get ready.` : "Get ready.", {
      interrupt: false,
    });
  }
}
