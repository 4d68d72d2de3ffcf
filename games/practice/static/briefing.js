/** The panel before a round, which explains the mode in three pictures and has the Start button. */

import { art, h } from "/static/js/dom.js";
import { say } from "/static/js/speech.js";

const TAP = ["1F446", "Tap the card’s picture on the board"];
const LESSONS = {
  daily: [TAP, ["23F1", "Your times add up. A lost card counts 45 s"], ["1F4A1", "A hint adds 10 s"]],
  sprint: [TAP, ["23F1", "Each card has its own clock, set for you"], ["1F4A1", "A hint costs a point"]],
  survival: [TAP, ["1F494", "Out of time, or three wrong taps: a life goes"], ["1F4A1", "A hint costs a point"]],
  learn: [TAP, ["1F440", "Don’t know? Ask to be shown, and look well"], ["1F4C5", "Come back tomorrow"]],
  zones: [
    ["1F0CF", "Look at the card"],
    ["1F9ED", "Tap anywhere in its zone"],
    ["1F3AF", "One try for each card"],
  ],
  untimed: [
    ["1F0CF", "Look at the picture"],
    ["1F446", "Find it and tap it"],
    ["2B50", "Win a star"],
  ],
};
/** The modes that show the whole board: a small child does not know to drag, and a zone must be seen to be chosen. */
export const SEES_ALL = ["untimed", "zones"];

const SPOKEN = "Look at the little picture. Find it in the big picture, and tap it to win a star. Tap Start.";

/** Tell a little finder, who cannot read the panel, what to do. @param {Room} room */
export function speakBriefing(room) {
  const speak = () => {
    const table = room.view?.table;
    if (table?.mode === "untimed" && table.phase === "ready" && room.mine.length > 0) say(SPOKEN);
  };
  // Chrome has no voices for a moment after a page loads.
  if (window.speechSynthesis?.getVoices().length) speak();
  else window.speechSynthesis?.addEventListener("voiceschanged", speak, { once: true });
}

/** @param {Room} room */
export function briefing(room) {
  const { title, art: code, blurb } = room.snapshot.extra;
  const { mode } = room.view.table;
  const advice = SEES_ALL.includes(mode) ? "for bigger pictures" : "to see the whole board, or drag it about";
  const steps = LESSONS[mode].map(([picture, words]) => h("li", {}, art(picture), words));
  return h(
    ".panel.centred.stack",
    {},
    art(code),
    h("h2", {}, title),
    h("p", {}, blurb),
    h("ol.lesson", {}, steps),
    h("small.upright-only", {}, `Turn the screen on its side ${advice}.`),
    room.mine.length > 0 && h("button.primary.big", { onclick: () => room.act("turn", { seat: 0 }) }, "Start"),
  );
}
