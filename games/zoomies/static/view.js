/** ZOOMIES! on a screen: the two cards, the players' buttons, and each card's result. */

import { announce, art, count, fill, h, redraw, shortcuts } from "/static/js/dom.js";
import { cheer, names } from "/static/js/room/players.js";
import { play } from "/static/js/sound.js";
import { cardResult } from "./card_result.js";
import { cardBack, describe, Pair, shouted } from "./cards.js";
import { microphoneSwitch } from "./microphone.js";
import { petEditor } from "./pet.js";
import { realCards } from "./real_cards.js";
import { badge, Corner, summary } from "./seats.js";

const TICK_MS = 100;
const HANDICAP_FROM = 3;

/** @param {Room} room */
export function lobby(room) {
  if (!room.isHost) return null;
  return h(".stack", {}, petEditor(), h("a", { href: "/zoomies" }, "Print the deck, or practise alone"));
}

/** Return the lobby's line on who has the Pet Parent Handicap. @param {Seat[]} seats */
export function seatNote(seats) {
  if (seats.length < HANDICAP_FROM) return "";
  const owner = seats.find(({ settings }) => settings.owner);
  return owner
    ? `${owner.name} owns the pet, and may not call its name.`
    : "Nobody is marked as the pet’s owner, so everybody may call its name.";
}

/** @param {Room} room @param {HTMLElement} stage */
export function mount(room, stage) {
  const pair = new Pair(`room=${room.code}&round=${room.snapshot.round}`);
  const [scores, banner, piles, result] = [h(".zm-scores"), h(".zm-banner"), h(".zm-piles"), h(".zm-glance")];
  const [near, far, tools, ending] = [h(".zm-side.near"), h(".zm-side.far"), h(".zm-tools"), h("div")];
  const camera = room.view.table.real_cards ? realCards(room) : null;
  const microphone = microphoneSwitch({
    url: (timeStamp) => `${room.url}/zoomies/sound?at=${room.roomTime(timeStamp)}`,
    installed: room.snapshot.extra.can_listen,
  });
  const table = h(
    ".zm",
    {},
    far,
    h(
      ".zm-middle",
      {},
      scores,
      h(".zm-info", {}, piles, tools),
      h(".zm-cloth", {}, pair.element, camera?.element, banner),
      result,
    ),
    near,
  );
  fill(stage, table, ending);

  let corners = [];
  let seated = "";
  let removeShortcuts = () => {};

  function seatPlayers() {
    // Seats go clockwise round the screen, as the Flipper's job does, each on the same side as its keys.
    const half = Math.ceil(room.mine.length / 2);
    corners = room.mine.map((seat, at) => new Corner(room, seat, at < half ? 2 * at : 2 * (at - half) + 1));
    const elements = corners.map(({ element }) => element);
    fill(near, elements.slice(0, half).reverse());
    fill(far, elements.slice(half));
    table.dataset.players = `${corners.length}`;
    table.classList.toggle("shared", corners.length > 1);
    removeShortcuts();
    removeShortcuts = shortcuts(Object.assign({}, ...corners.map((corner) => corner.shortcuts)));
  }

  function drawStamp() {
    const { turn } = room.view.table;
    const first = turn?.calls.find(({ verdict }) => verdict === "right");
    if (turn?.count_ends) pair.count(turn.count_ends - room.now());
    else if (!first) pair.stamp();
    else {
      const prize = turn.taken.length > 1 ? "takes two!" : turn.taken.length ? "takes it" : "wins!";
      pair.stamp(turn.card.pet ? 0 : 1, "won", room.seats[first.seat].name, prize);
    }
  }

  function drawInfo({ deck, doghouse, tied, flipper, flips_from }) {
    redraw(piles, [deck, doghouse], () => [
      h("span", {}, cardBack(), `${deck} left`),
      h("span", {}, doghouse.top ? pair.face(doghouse.top) : art("1F3E0"), `Doghouse ${doghouse.count}`),
    ]);
    const stuck = room.isHost && flips_from !== null && !room.seats[flipper].online;
    redraw(banner, [tied, stuck, flipper], () => [
      tied.length > 0 && h("b", {}, `Sudden Zoom: ${names(room, tied)}`),
      stuck &&
        h("button.small", { onclick: () => room.act("flip") }, "Flip for ", h("bdi", {}, room.seats[flipper].name)),
    ]);
  }

  const onSpace = (event) => {
    if (event.key !== " " || event.repeat || event.target.closest("button, a, input, select, dialog")) return;
    event.preventDefault();
    if (room.running) for (const corner of corners) corner.flip();
  };
  document.addEventListener("keydown", onSpace);
  const timer = setInterval(() => {
    if (!room.running) return;
    for (const corner of corners) corner.tick();
    drawStamp();
  }, TICK_MS);

  return {
    update({ phase, view, seats, mine, host }) {
      const over = phase === "over";
      table.hidden = over;
      redraw(ending, [over, view.outcome, host], () => over && summary(room));
      camera?.update();
      microphone.allow(!over && mine.length === 1);
      if (over) return;
      if (seated !== JSON.stringify(mine)) seatPlayers();
      seated = JSON.stringify(mine);
      const { turn, anchor, previous, flipper } = view.table;
      pair.show(turn?.anchor ?? anchor, turn?.card, !!turn && !camera && view.now < turn.lands);
      const listed = [...seats.keys()].filter((seat) => mine.length === 1 || !mine.includes(seat));
      redraw(scores, [view.table.seats, seats, flipper, listed], () => listed.map((seat) => badge(room, seat)));
      redraw(result, turn?.calls.length || turn?.right ? turn : [previous], () => cardResult(room));
      redraw(tools, mine.length, () => mine.length === 1 && microphone.element);
      drawInfo(view.table);
      drawStamp();
      for (const corner of corners) corner.update();
    },
    event: (event) => tell(room, event),
    destroy() {
      clearInterval(timer);
      removeShortcuts();
      document.removeEventListener("keydown", onSpace);
      microphone.allow(false);
      camera?.destroy();
    },
  };
}

/** Play an event's sound, and announce it to screen readers. @param {Room} room */
function tell(room, event) {
  const { turn, seats } = room.view.table;
  const name = room.seats[event.seat]?.name;
  if (event.type === "flipped" && turn) {
    play("flip");
    announce(`${describe(turn.card)}, beside ${describe(turn.anchor)}`);
  } else if (event.type === "called" && event.verdict !== "late") {
    if (!room.mine.length || room.mine.includes(event.seat)) play(event.verdict === "right" ? "right" : "wrong");
    const word = shouted(event.word, room.snapshot.extra.pet);
    announce(`${name}: ${word} ${event.verdict}. ${count(seats[event.seat].score, "point")}.`);
  } else if (event.type === "sudden_zoom") {
    play("special");
    announce(`A tie. Sudden Zoom for ${names(room, event.seats)}.`);
  } else if (event.type === "game_over") cheer(room, event);
}
