/** Controls and messages for moving a seat, claiming a free one, and booking one in the next game. */

import { h, redraw, toast } from "../dom.js";
import { dropDown } from "../widgets.js";
import { askWhilePaused } from "./pausing.js";
import { player, STRENGTHS } from "./players.js";

/**
 * Return the menu's list of seats and bookings, which stays up to date while it is on the page.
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

/** Return each latecomer's name, with a button that cancels the booking if this device may. @param {Room} room */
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

/** Return the buttons with which a device that has no seat claims a free one. @param {Room} room */
export function freeSeats(room) {
  const free = room.mine.length ? [] : room.seats.filter((seat) => seat.free);
  return free.map((seat) =>
    h("button.small.claim", { onclick: () => room.command("claim", { seat: seat.id }) }, `I am ${seat.name}`),
  );
}

/** Return the name of the game's secret, such as "secret card", or "" if no game is on. @param {Room} room */
export function secretInPlay(room) {
  return room.snapshot.phase === "playing" ? room.config.secret : "";
}

/** Announce each seat that changes hands during a game, and to the host each new booking. @param {Room} room */
export function announceSeatChanges(room) {
  /** @type {Snapshot | undefined} */
  let last;
  room.on("snapshot", (snapshot) => {
    const before = last ?? snapshot;
    last = snapshot;
    // A player who searches on their own is not disturbed by others who come and go.
    if (snapshot.phase === "lobby" || (room.config.ownScreens && !snapshot.host)) return;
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

/** Return a sentence that says where a seat now plays. @param {Room} room @param {Seat} seat */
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
    menu.value = now; // A refused move must not look done. A successful one draws a new menu.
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
