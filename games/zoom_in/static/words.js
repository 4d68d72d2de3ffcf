/** Names and sentences for a game of Zoom-in!. */

import { names } from "/static/js/room/players.js";

export const TEAMS = [
  { name: "Suns", art: "1F31E" },
  { name: "Moons", art: "1F31B" },
];

export const YELLOW = {
  "+2": "15 extra seconds! Find it for 2 points.",
  "+3": "Everybody races, for 15 seconds. The finder gets 3 points.",
  "-1/30": "Find it in 30 seconds, or lose a point. Your own clock waits.",
  "-1/45": "Find it in 45 seconds, or lose a point. Your own clock waits.",
};

/** @param {Room} room */
export function isSolo(room) {
  return room.seats.length === 1;
}

/** Return the name of a side, which is a team or one player. @param {Room} room */
export function sideName(room, side) {
  const { teams, sides } = room.view.table;
  return teams ? `Team ${TEAMS[side].name}` : names(room, sides[side].seats);
}

/** Return whom to name for a point's event. A camera cannot tell team-mates' fingers apart. @param {Room} room */
export function pointerName(room, { seat, by_camera }) {
  return (by_camera && room.teamOf(seat)) || room.seats[seat].name;
}

/** @param {Room} room */
export function sideArt(room, side) {
  const { teams, sides } = room.view.table;
  return teams ? TEAMS[side].art : room.seats[sides[side].seats[0]].art;
}

/** Return whether all of this device's seats are on that side, so that it may be called "you". @param {Room} room */
export function isYou(room, side) {
  const { seats } = room.view.table;
  return room.mine.length > 0 && room.mine.every((seat) => seats[seat].side === side);
}

/** Return a sentence that names this device's team and team-mates, or null. @param {Room} room */
export function ownTeam(room) {
  const { teams, sides } = room.view.table;
  const side = teams ? sides.findIndex((_, each) => isYou(room, each)) : -1;
  if (side < 0) return null;
  const mates = sides[side].seats.filter((seat) => !room.mine.includes(seat));
  return `You are in ${sideName(room, side)}${mates.length ? `, with ${names(room, mates)}` : ""}.`;
}

/** @param {Room} room */
export function turnOf(room, side) {
  const { teams } = room.view.table;
  if (isYou(room, side)) return teams ? "Your team’s turn" : "Your turn";
  return `${sideName(room, side)}${teams ? " to play" : "’s turn"}`;
}

/** @param {Room} room */
export function headline(room) {
  const { phase, opening, everyone, active, mode } = room.view.table;
  if (opening) return "Who finds it first, starts";
  if (active === null) return "Game over";
  if (isSolo(room)) return phase === "search" ? "Find it!" : "Ready?";
  if (phase !== "search" && mode === "speed-race") return "Ready to race?";
  return phase === "search" && everyone ? "Everybody races!" : turnOf(room, active);
}
