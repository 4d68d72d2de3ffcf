/** Sounds, marks and words for what happens in a round of practice. */

import { describeCard } from "/static/js/card.js";
import { burst, celebrate } from "/static/js/celebrate.js";
import { announce } from "/static/js/dom.js";
import { play } from "/static/js/sound.js";
import { say } from "/static/js/speech.js";
import { seconds } from "./words.js";

const ENDS = { time: "Time’s up.", wrong: "No tries left.", "gave-up": "Here it is.", "round-over": "Time’s up." };

const all = ({ copies }) => (copies === 2 ? "both" : `all ${copies}`);
const findAll = (search) => `Find ${all(search)}`;

/** Return what a little finder is told to do with a card. @param {Json} table @param {string?} name */
function request({ search, done }, name) {
  const first = done.length === 0;
  if (search.copies > 1)
    return `${name ? `Find the ${name}. ` : ""}There are ${search.copies} like this. ${findAll(search)}${first ? ", and tap each one" : ""}`;
  return `Find ${name ? `the ${name}` : "this one"}${first ? ", and tap it" : ""}`;
}

/** Return the headline that is shown over the card. */
export function headline({ mode, phase, search, done }) {
  const last = done.at(-1);
  if (search?.copies > 1)
    return search.counted ? `Find ${search.copies - search.counted} more!` : `${findAll(search)}!`;
  if (phase !== "review")
    return phase === "ready" ? "Ready?" : mode === "zones" ? "Which zone is this in?" : "Find it!";
  if (last.copies > 1)
    return last.end === "found" ? `You found ${all(last)}!` : `You found ${last.counted} of ${last.copies}`;
  if (mode === "untimed") return last.end === "found" ? "You found it!" : "Here it is!";
  return last.end === "found" ? `Right, in ${seconds(last.took_ms)}` : `It was in zone ${last.card.zone}`;
}

/** @param {GameEvent} event @param {{room: Room, pack: Pack, viewer: Viewer}} page */
export function cue(event, { room, pack, viewer }) {
  const { table } = room.view;
  const little = table.mode === "untimed";
  switch (event.type) {
    case "card_turned": {
      const name = pack.cards[event.card.id]?.name;
      play("flip");
      announce(`${describeCard(pack, event.card)}${table.search?.copies > 1 ? `. ${headline(table)}` : ""}`);
      // The first card cuts the opening instruction short.
      if (little && table.search) say(request(table, name), { interrupt: table.done.length === 0 });
      break;
    }
    case "counted":
      play(event.again ? "flip" : "right");
      announce(`${event.again ? "You have that one. " : ""}${headline(table)}`);
      if (little) say(event.again ? "You have that one" : `${event.count}`);
      break;
    case "found":
      if (event.place) burst(...viewer.toClient(event.place.x, event.place.y));
      play("right");
      announce(headline(table));
      if (little && event.copies > 1) say(`${event.copies}!`);
      break;
    case "missed":
      if (event.point) viewer.mark(event.point, { kind: "wrong", ms: 1000 });
      play(little ? "flip" : "wrong");
      announce("Not there.");
      break;
    case "hinted":
      play("hint");
      announce(event.step === 1 ? `Look in zone ${event.zone}.` : "Look inside the circle.");
      break;
    case "not_found":
      if (event.end !== "wrong") play(event.end === "gave-up" ? "hint" : "timeout");
      announce(`${ENDS[event.end]} It was in zone ${table.done.at(-1).card.zone}.`);
      break;
    case "game_over":
      if (table.done.some(({ end }) => end === "found")) celebrate();
      break;
  }
}
