/** Describes each game event in a sentence. */

import { count } from "/static/js/dom.js";
import { KINDS, kit, spoken } from "./kit.js";

/** @param {Room} room @returns {string | undefined} */
export function sentenceFor(room, event) {
  const { side, seats, real_pieces: real } = room.view.table;
  const [name, friend] = [event.seat, event.friend].map((seat) => room.seats[seat]?.name);
  const sentences = {
    rolled: () => `${name} rolled ${event.roll}.`,
    took: () => `${name} takes a ${spoken(event.kind)} from ${friend ?? "the box"}.`,
    swapped: () => `${name} gives ${friend} a ${spoken(event.give)} and takes a ${spoken(event.kind)}.`,
    declined: () => `${name} takes nothing.`,
    rested: () => whyNothing(name, kit.sides[side][event.space], seats[event.seat]),
    building: () => {
      const spares = real ? event.spares.map(spoken).join(", ") : count(event.spares.length, "spare piece");
      return `${name} has every piece and starts to build!${event.spares.length ? ` Back in the box: ${spares}.` : ""}`;
    },
    done: () => `${name} is done. Is it right?`,
    misbuilt: () => `${name}'s build is not right yet.`,
    built: () => `${name} has built it!`,
  };
  return sentences[event.type]?.();
}

function whyNothing(name, { kind, pawn }, seat) {
  if (seat.safe) return `${name} is safe here.`;
  if (KINDS[kind]) return `The box has no ${spoken(kind)} left for ${name}.`;
  if (kind === "free") return `The box is empty: nothing for ${name}.`;
  if (pawn === seat.pawn) return `${name} is back at START.`;
  return `There is nobody for ${name} to ${kind === "swap" ? "swap with" : "take from"}.`;
}
