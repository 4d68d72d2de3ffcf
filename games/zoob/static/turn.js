/** The panel that says whose turn it is, and offers what they may do. */

import { h, prefersReducedMotion, redraw } from "/static/js/dom.js";
import { player } from "/static/js/room/players.js";
import { KINDS, kit, spoken } from "./kit.js";
import { pieceIcon } from "./pictures.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Room} room @param {(kind: string, data?: object) => void} act for the player whose turn it is */
export function createTurn(room, act) {
  const [die, prompt, choices, news] = [h(".die", { role: "img" }), h(".prompt"), h(".choosing"), h("p.news")];
  const element = h(
    "section.turn.panel",
    { "aria-label": "The turn" },
    h(".row.nowrap", {}, die, prompt),
    choices,
    news,
  );
  /** The piece that has been picked to give in a swap. */
  let give = null;

  function pieceButton(kind, label, onclick, pressed) {
    const attributes = { onclick, "aria-label": label, "aria-pressed": pressed, title: label, "data-key": label };
    return h(`button.piece-button.is-${KINDS[kind].colour}`, attributes, pieceIcon(kind));
  }

  function offered(table) {
    const { kinds, friends, swap } = table.offer;
    const held = (seat) => Object.keys(KINDS).filter((kind) => table.seats[seat].hand[kind]);
    const line = (title, buttons) => h(".offer", {}, title, h(".row", {}, buttons));
    const pick = (kind) =>
      pieceButton(
        kind,
        `Give a ${spoken(kind)}`,
        () => {
          give = kind;
          update(table, true);
          choices.scrollIntoView({ block: "nearest" });
        },
        give === kind,
      );
    const from = (friend) => (kind) =>
      pieceButton(kind, `Take a ${spoken(kind)} from ${room.seats[friend].name}`, () =>
        swap ? act("swap", { kind, friend, give }) : act("take", { kind, friend }),
      );
    const fromBox = (kind) => pieceButton(kind, `Take a ${spoken(kind)}`, () => act("take", { kind }));
    return [
      kinds.length === 1 &&
        h(
          "button.primary.grow",
          { onclick: () => act("take", { kind: kinds[0] }) },
          pieceIcon(kinds[0]),
          `Take a ${spoken(kinds[0])}`,
        ),
      kinds.length > 1 &&
        line(
          null,
          Object.keys(KINDS)
            .filter((kind) => kinds.includes(kind))
            .map(fromBox),
        ),
      swap && line(h("b", {}, "Give"), held(table.active).map(pick)),
      (give || !swap) && friends.map((friend) => line(player(room.seats[friend]), held(friend).map(from(friend)))),
      h("button.small", { onclick: () => act("end_turn") }, "No, thanks"),
    ];
  }

  function instruction({ step, roll, offer }, mine) {
    if (!mine) return { roll: "is about to roll…", move: `rolled ${roll}…`, choose: "is choosing…" }[step];
    if (step === "roll") return "Your turn!";
    if (step === "move") return `Move ${roll}: tap a bright space.`;
    if (offer.swap) return give ? "Now pick a piece to take." : "Swap! Pick a piece to give.";
    return offer.friends.length
      ? "Take a friend's piece!"
      : offer.kinds.length > 1
        ? "Take any piece from the box!"
        : "Do you want it?";
  }

  function update(table, mine) {
    const { active, step, roll, offer } = table;
    if (step !== "choose") give = null;
    element.style.setProperty("--pawn", active === null ? "var(--faint)" : kit.pawns[table.seats[active].pawn]);
    element.dataset.step = mine ? step : "waiting";
    element.dataset.turn = table.turn;
    die.ariaLabel = roll ? `The die shows ${roll}` : "The die";
    redraw(die, roll, () => Array.from({ length: 9 }, (_, cell) => h(PIPS[roll || 5].includes(cell) ? "i.pip" : "i")));
    redraw(prompt, [room.seats[active], step, roll, mine, give], () =>
      active === null
        ? h("b", {}, "Everybody is building!")
        : [player(room.seats[active]), h("span", {}, instruction(table, mine))],
    );
    redraw(choices, [table.turn, step, offer, mine, give], () => {
      if (mine && step === "roll") return h("button.primary.big.grow", { onclick: () => act("roll") }, "Roll");
      return mine && offer && offered(table);
    });
  }

  return {
    element,
    update,
    focus: () => choices.querySelector("button")?.focus({ preventScroll: true }),
    tell: (text) => (news.textContent = text),
    tumble: () =>
      prefersReducedMotion() ||
      die.animate({ rotate: ["-540deg", "0deg"], scale: [0.3, 1.25, 1] }, { duration: 450, easing: "ease-out" }),
  };
}
