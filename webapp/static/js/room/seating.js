/** Who plays where: moving a seat, claiming a free one, latecomers' bookings, and telling the table of each. */

import { h, redraw, toast } from "../dom.js";
import { dropDown } from "../widgets.js";
import { askWhilePaused } from "./pausing.js";
import { player, STRENGTHS } from "./players.js";

/**
 * The menu's list of seats and bookings. It follows the room for as long as it is on the page.
 * @param {Room} room
 */
export function seatingPlan(room) {
  const [element, seats, booked] = [h(".stack"), h(".stack"), h(".stack")];
  element.append(seats, booked);
  function draw() {
    const { waiting, host } = room.snapshot;
    const moving = host && room.seats.length > 1;
    [seats.hidden, booked.hidden, element.hidden] = [!moving, !waiting.length, !moving && !waiting.length];
    redraw(
      seats,
      [moving, room.seats],
      () =>
        moving && [
          h("h3", {}, "Who plays where"),
          h(
            "ul.seats",
            {},
            room.seats.map((seat) => h("li.row", {}, player(seat), placeMenu(room, seat))),
          ),
        ],
    );
    redraw(booked, [waiting, host], () => [h("h3", {}, "Joining the next game"), h(".row", {}, bookings(room))]);
  }
  draw();
  const stop = room.on("snapshot", () => {
    if (element.isConnected) draw();
    else stop();
  });
  return element;
}

/** Each latecomer's name, with a button that cancels the booking if this device may. @param {Room} room */
export function bookings(room) {
  return room.snapshot.waiting.map(({ name, here }) =>
    h("span.booking", {}, h("bdi", {}, name), (here || room.isHost) && cancelButton(room, name)),
  );
}

/** @param {Room} room @param {string} name */
export function cancelButton(room, name) {
  const onclick = () => room.command("cancel_booking", { name });
  return h("button.small", { onclick, "aria-label": `Cancel ${name}’s seat`, "data-key": `cancel ${name}` }, "Cancel");
}

/** Buttons with which a device that has no seat takes one that the host has freed. @param {Room} room */
export function freeSeats(room) {
  const free = room.mine.length ? [] : room.seats.filter((seat) => seat.free);
  return free.map((seat) =>
    h("button.small.claim", { onclick: () => room.command("claim", { seat: seat.id }) }, `I am ${seat.name}`),
  );
}

/** What a seat's screen can show that others must not see, such as "secret card", while a game is on. @param {Room} room */
export function secretInPlay(room) {
  return room.snapshot.phase === "playing" ? room.config.secret : "";
}

/** Tell this screen of each seat that changes hands in a game, and the host of each booking. @param {Room} room */
export function tellOfSeatChanges(room) {
  /** @type {Snapshot | undefined} */
  let last;
  room.on("snapshot", (snapshot) => {
    const before = last ?? snapshot;
    last = snapshot;
    if (snapshot.phase === "lobby") return;
    const moved = snapshot.seats.filter(({ id, moves }) =>
      before.seats.some((old) => old.id === id && old.moves < moves),
    );
    const booked = snapshot.waiting.filter(
      ({ name }) => snapshot.host && !before.waiting.some((old) => old.name === name),
    );
    const lines = [
      ...moved.map((seat) => whereItPlays(room, seat)),
      ...booked.map(({ name }) => `${name} will join the next game.`),
    ];
    if (lines.length) toast(lines.join(" "));
  });
}

/** A sentence on where a seat has been moved to. @param {Room} room @param {Seat} seat */
export function whereItPlays(room, { name, bot, free, at_host }) {
  if (bot) return `A bot now plays for ${name}.`;
  if (free) return `${name}’s seat is free to claim.`;
  const secret = secretInPlay(room);
  if (!at_host) return `${name} now plays on their own device.`;
  return `${name} now plays on the host’s screen${secret && `, which can show their ${secret}`}.`;
}

/** @param {Room} room @param {Seat} seat */
function placeMenu(room, seat) {
  const now = seat.bot ?? (seat.free ? "free" : seat.at_host ? "host" : "own");
  const away = now === "own" && !seat.online;
  const places = [
    ...(now === "own" || seat.can_go_back ? [["own", away ? "Their own device (away)" : "Their own device"]] : []),
    ["host", "This screen"],
    ["free", "Whoever claims it"],
    ...Object.entries(STRENGTHS).map(([strength, label]) => [strength, `Bot: ${label}`]),
  ];
  const menu = dropDown(`Where ${seat.name} plays`, places, now, async (to) => {
    await handOver(room, seat, to);
    menu.value = now; // A move that has happened draws a new menu; a refused one must not look done.
  });
  return menu;
}

/** @param {Room} room @param {Seat} seat @param {string} to */
function handOver(room, { id, name }, to) {
  const [secret, move] = [secretInPlay(room), () => room.command("hand_over", { seat: id, to })];
  if (!secret || to !== "host") return move();
  const warning = `This screen will be able to show ${name}’s ${secret}, and everybody will be told.`;
  return askWhilePaused(room, () => [`Move ${name} to this screen?`, warning, "Move the seat"], move, { resume: true });
}
