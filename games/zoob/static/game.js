/** ZOOB The Game in a room: the board and the turns, and beside them the workshops of this device's builders. */

import { announce, fill, h, redraw, toast } from "/static/js/dom.js";
import { cheer, player, results } from "/static/js/room/players.js";
import { play } from "/static/js/sound.js";
import { createBoard } from "./board.js";
import { createBuilder } from "./builder.js";
import { loadKit } from "./kit.js";
import { cardFace, exhibit } from "./pictures.js";
import { builderPanel } from "./real_table.js";
import { createSeats } from "./seats.js";
import { ownCard } from "./secret.js";
import { createTurn } from "./turn.js";
import { sentenceFor } from "./words.js";

const SOUNDS = { rolled: "flip", took: "right", swapped: "special", building: "hint", done: "turn" };

export function lobby() {
  return h(
    "p.quiet",
    {},
    "No pieces? ",
    h("a", { href: "/zoob/zoob.pdf", target: "_blank" }, "Print the whole game"),
    ", paper pieces and all.",
  );
}

/** @param {Room} room @param {HTMLElement} stage */
export async function mount(room, stage) {
  await loadKit();
  const act = (kind, seat, data) => room.actOrExplain(kind, { seat, data });
  let acting = false;
  /** Send one step of the turn, ignoring a double tap. */
  async function takeStep(kind, data) {
    if (acting) return;
    acting = true;
    await act(kind, room.view.table.active, data);
    acting = false;
  }

  const board = createBoard(room, (to) => takeStep("move", { to }));
  const turn = createTurn(room, takeStep);
  const seats = createSeats(room);
  const realBuilds = room.seats.map(() => h(".stack"));
  const [tabs, workshops, own, ending] = [
    h(".tabs", { role: "group", "aria-label": "Show" }),
    h(".workshops"),
    h(".own"),
    h(".ending"),
  ];
  const side = h(".beside-board", {}, realBuilds, turn.element, own, seats.element, room.slots.panel);
  const element = h(".zoob", {}, tabs, workshops, h(".play", {}, h(".board-holder", {}, board.element), side));
  fill(stage, element, ending);

  const builders = new Map();
  /** The seat whose workshop is open, and on a narrow screen whether the board is on top of it. */
  let open = null;
  let boardOnTop = true;
  let card = null;
  let step = "";

  /** Close the workshop of a seat that has moved to another device. */
  function closeWorkshop(seat) {
    builders.get(seat).hide();
    builders.get(seat).element.remove();
    builders.delete(seat);
    if (open === seat) [open, boardOnTop] = [[...builders.keys()][0] ?? null, true];
  }

  function updateWorkshops(table) {
    for (const seat of builders.keys()) if (!room.mine.includes(seat)) closeWorkshop(seat);
    for (const seat of room.mine.filter(
      (each) => table.seats[each].building && !table.real_pieces && !builders.has(each),
    )) {
      builders.set(seat, createBuilder(room, seat, act));
      workshops.append(builders.get(seat).element);
      if (open === null || room.mine.length === 1) [open, boardOnTop] = [seat, false];
    }
    for (const [seat, builder] of builders) {
      builder.element.hidden = seat !== open;
      builder.update();
    }
    element.classList.toggle("building", builders.size > 0);
    element.classList.toggle("board-on-top", boardOnTop);
    element.classList.toggle("one-builder", builders.size === 1);
    const tab = (selector, pressed, choose, ...label) =>
      h(
        selector,
        {
          "aria-pressed": pressed,
          "data-key": selector + label.length,
          onclick: () => {
            choose();
            updateWorkshops(room.view.table);
          },
        },
        label,
      );
    const waiting = room.mine.includes(table.active);
    redraw(tabs, [[...builders.keys()], open, boardOnTop, waiting], () => [
      tab(
        "button.small.board-tab",
        boardOnTop,
        () => (boardOnTop = true),
        "The board",
        waiting && h("b.badge", {}, "your turn"),
      ),
      [...builders.keys()].map((seat) =>
        tab(
          `button.small.seat-${seat}`,
          seat === open && !boardOnTop,
          () => ([open, boardOnTop] = [seat, false]),
          player(room.seats[seat]),
          h("span.verb", {}, "builds"),
        ),
      ),
    ]);
  }

  function updateOwnCard() {
    const seat = room.mine.length === 1 && !builders.size ? room.mine[0] : null;
    if (seat !== (card?.seat ?? null)) {
      card?.hide();
      card = seat === null ? null : { seat, ...ownCard(room, seat) };
      fill(own, card?.element);
    }
    card?.update();
  }

  function hideCards() {
    for (const each of [seats, card, ...builders.values()]) each?.hide();
  }

  function update({ phase, events }) {
    const over = phase === "over";
    const mine = !over && room.mine.includes(room.view.table.active);
    const { table } = mine ? room.viewOf(room.view.table.active) : room.view;
    const keyboardHere =
      turn.element.contains(document.activeElement) || board.element.contains(document.activeElement);
    [element.hidden, ending.hidden] = [over, !over];
    redraw(
      ending,
      [over, room.view.outcome, room.isHost],
      () => over && h(".panel", {}, results(room, { body: winningBuild(room) })),
    );
    if (over) return hideCards();
    updateWorkshops(table);
    updateOwnCard();
    board.update(table, mine, events);
    turn.update(table, mine);
    seats.update(table);
    realBuilds.forEach((holder, seat) => {
      const { building, done } = table.seats[seat];
      redraw(holder, [building, done, room.mine], () => table.real_pieces && builderPanel(room, seat, act));
    });
    const before = step;
    step = `${table.turn} ${table.step}`;
    if (step === before || !mine) return;
    if (table.step === "roll" && room.mine.length === 1) play("turn");
    if (keyboardHere || document.activeElement === document.body) (table.step === "move" ? board : turn).focus();
  }

  function event(happened) {
    const sentence = sentenceFor(room, happened);
    if (sentence) announce(sentence);
    if (sentence && happened.type !== "rolled") turn.tell(sentence);
    if (SOUNDS[happened.type]) play(SOUNDS[happened.type]);
    if (happened.type === "rolled") turn.tumble();
    if (sentence && happened.type === "building" && !room.mine.includes(happened.seat)) toast(sentence);
    if (happened.type === "misbuilt") builders.get(happened.seat)?.misbuilt();
    if (happened.type === "game_over") cheer(room, happened);
  }

  return { update, event, destroy: hideCards };
}

/** @param {Room} room */
function winningBuild(room) {
  const { card, build } = room.view.table.seats[room.view.outcome?.winners[0] ?? -1]?.shown ?? {};
  if (!card) return h("p", {}, "Nobody finished a creation.");
  const named =
    !card.creation && !build.pieces.length && h("p.lead", {}, "It is called “", h("bdi", {}, build.name), "”.");
  return [
    named,
    h(
      ".side-by-side",
      {},
      build.pieces.length > 0 && exhibit(build, card.creation ? "The build" : build.name),
      cardFace(card),
    ),
  ];
}
