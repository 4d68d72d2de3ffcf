/** Draws players: their badges, the question of who answered, and the results of a game. */

import { celebrate } from "../celebrate.js";
import { art, h, sheet } from "../dom.js";

export const STRENGTHS = { easy: "gentle", medium: "keen", hard: "fierce" };

const LIST = new Intl.ListFormat("en");

/**
 * Return a player's face and name. `bdi` keeps a right-to-left name from reordering the line round it.
 * @param {Seat} seat
 */
export function player(seat) {
  return h("span.player", {}, art(seat.art), h("bdi", {}, seat.name), !seat.online && h("small", {}, "away"));
}

/** @param {Room} room @param {number[]} seats */
export function names(room, seats) {
  return LIST.format(seats.map((seat) => room.seats[seat].name));
}

/**
 * Ask which of these seats answered, by button or by the keys 1 to 9. Resolves with the seat, or null.
 * @param {Room} room
 * @param {number[]} seats
 * @returns {Promise<number | null> & {cancel: () => void}}
 */
export function askWho(room, seats, question = "Who pointed?") {
  /** @type {HTMLDialogElement} */
  let dialog;
  const answer = new Promise((resolve) => {
    /** @param {number} seat */
    const choose = (seat) => {
      resolve(seat);
      dialog.close();
    };
    const buttons = seats.map((seat, index) =>
      h(
        "button.big",
        { onclick: () => choose(seat), autofocus: !index },
        h("span.grow", {}, player(room.seats[seat]), h("small", {}, room.teamOf(seat))),
        index < 9 && h("kbd", {}, index + 1),
      ),
    );
    dialog = sheet(question, h(".who", {}, buttons));
    dialog.addEventListener("keydown", ({ key }) => buttons[Number(key) - 1]?.click());
    dialog.addEventListener("close", () => resolve(null));
  });
  return Object.assign(answer, { cancel: () => dialog.close() });
}

/**
 * Ask who made each answer that a shared screen holds. Call `update` with every snapshot, so that the question comes
 * back after a reload, and `drop` to withdraw it.
 * @param {Room} room
 * @param {() => void} onClosed
 */
export function askAboutHeldAnswers(room, onClosed = () => {}) {
  /** @type {ReturnType<typeof askWho> | null} */
  let open = null;

  async function update() {
    const { asking = [], asking_about, phase } = room.snapshot;
    const seats = phase === "playing" ? asking.filter((seat) => room.mine.includes(seat)) : [];
    if (!seats.length) return drop();
    if (open) return;
    const question = askWho(room, seats, asking_about === "hint" ? "Who takes the hint?" : "Who pointed?");
    open = question;
    const seat = await question;
    if (open !== question) return;
    const reply = await room.act(seat === null ? "release" : "name", { seat: seat ?? seats[0] });
    if (reply.accepted || open !== question) return;
    open = null;
    update();
  }

  function drop() {
    if (open) onClosed();
    open?.cancel();
    open = null;
  }

  return { update, drop };
}

/**
 * Return the results panel: a headline, the standings, and the host's buttons.
 * @param {Room} room
 * @param {object} details
 * @param {string} [details.title] by default, who won
 * @param {Child} [details.body] by default, every seat's score
 * @param {Child} [details.actions] the host's buttons; by default, a rematch and the lobby
 */
export function results(room, { title, body, actions } = {}) {
  const { outcome } = room.view;
  const winners = outcome?.winners ?? [];
  const headline = winners.length ? `${names(room, winners)} ${winners.length > 1 ? "win" : "wins"}!` : "Game over";
  /** @param {string} kind @param {string} command @param {string} label */
  const button = (kind, command, label) =>
    h(kind, { onclick: () => room.command(command), "data-key": command }, label);
  return h(
    "section.results.stack",
    { "aria-label": "Results" },
    h(".row", {}, art(winners.length ? "1F3C6" : "1F3C1"), h("h2.grow", { tabindex: -1 }, title ?? headline)),
    body ?? (outcome && standings(room, outcome.scores)),
    room.isHost
      ? h(
          ".row",
          {},
          actions ?? [button("button.primary", "start", "Play again"), button("button", "lobby", "Change game")],
        )
      : h("p.quiet", {}, "The host can start another game."),
  );
}

/** @param {Room} room @param {number[]} scores */
function standings(room, scores) {
  const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
  return h(
    "ol.seats",
    {},
    order.map((seat) => h("li.row", {}, player(room.seats[seat]), h("b", {}, scores[seat]))),
  );
}

/**
 * Celebrate a `game_over` event on the winners' devices, and on a screen with no seats.
 * @param {Room} room
 * @param {{winners: number[]}} event
 */
export function cheer(room, { winners }) {
  if (!room.mine.length || winners.some((seat) => room.mine.includes(seat))) celebrate();
}
