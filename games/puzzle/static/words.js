/** What a puzzle's page says about its targets and its time. */

import { minutes } from "/static/js/countdown.js";

/** Return "the rabbit", or "this one" for a target with no name. @param {Room} room @param {number} id */
export function called(room, id, nameless = "this one") {
  const name = room.snapshot.extra.cards[id]?.name;
  return name ? `the ${name.replace(/^(the|an?) /i, "")}` : nameless;
}

/** Return the time so far with its penalties, as "2:05". @param {Room} room */
export function timeTaken(room) {
  const { began, ended, penalty_ms } = room.view.table;
  const searched = began === null ? 0 : (ended ?? room.now()) - began;
  return minutes(1000 * Math.floor((searched + penalty_ms) / 1000));
}

/** Return words such as "at the top left" for where a box lies in the scene. @param {number[]} box @param {number[]} scene */
export function whereabouts(box, scene) {
  /** @param {number} axis */
  const third = (axis) => {
    const share = ((box[axis] + box[axis + 2]) / 2 - scene[axis]) / (scene[axis + 2] - scene[axis]);
    return share < 0.4 ? 0 : share > 0.6 ? 2 : 1;
  };
  const words = [["top", "", "bottom"][third(1)], ["left", "", "right"][third(0)]].filter(Boolean).join(" ");
  return words ? `near the ${words}` : "near the middle";
}
