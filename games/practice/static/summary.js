/** The summary at the end of a round of practice. */

import { art, count, h, toast } from "/static/js/dom.js";
import { missedCards } from "/static/zoom_in/summary.js";
import { onwardLinks, report } from "./report.js";
import { seconds } from "./words.js";

/**
 * @param {Room} room
 * @param {Pack} pack
 * @param {Viewer} viewer
 * @returns {{element: HTMLElement, destroy: () => void}}
 */
export function summary(room, pack, viewer) {
  const { table, outcome } = room.view;
  const missed = missedCards(room.snapshot.extra.missed, pack, viewer);
  const total = (key) => table.done.reduce((sum, attempt) => sum + attempt[key], 0);
  const tried = table.done.filter(({ end }) => end !== "round-over");
  const finds = table.done.filter(({ end }) => end === "found");
  const quickest = finds.length ? `, the quickest in ${seconds(Math.min(...finds.map(({ took_ms }) => took_ms)))}` : "";
  const slips = [
    [total("misses"), "wrong answer"],
    [total("hints"), "hint"],
  ]
    .filter(([number]) => number)
    .map(([number, noun]) => count(number, noun))
    .join(" and ");
  const forGrownUps = table.mode !== "untimed";
  const heading = h("h2.grow", { tabindex: -1 }, outcome ? headline(table, finds.length) : stopped(table));
  requestAnimationFrame(() => heading.focus());
  const element = h(
    "section.results.stack",
    { "aria-label": "Results" },
    h(".row", {}, art(outcome && finds.length ? "1F3C6" : "1F3C1"), heading),
    forGrownUps
      ? h("p", {}, `${finds.length} of ${tried.length} found${quickest}${slips && `, with ${slips}`}.`)
      : h(
          ".stars",
          {},
          finds.map(() => art("2B50")),
        ),
    forGrownUps && report(room, (result) => table.mode === "daily" && shareButton(pack, table, result)),
    h(
      ".row",
      {},
      room.isHost &&
        h(
          "button.primary",
          { onclick: () => room.command("start") },
          table.mode === "learn" ? "Another lesson" : "Play again",
        ),
      onwardLinks(),
    ),
    table.done.length + room.snapshot.extra.missed.length > 0 && missed.element,
  );
  return { element, destroy: missed.destroy };
}

function stopped({ mode, score }) {
  return ["sprint", "survival"].includes(mode) ? `Stopped at ${count(score, "point")}` : "Stopped early";
}

function headline({ mode, score, total_ms, done }, finds) {
  if (mode === "daily") return `Your time: ${seconds(total_ms)}`;
  if (mode === "untimed") return finds ? `You found ${finds}!` : "Well searched!";
  if (mode === "learn") return "Lesson done!";
  return mode === "zones" ? `${finds} of ${done.length} right!` : `${count(score, "point")}!`;
}

/** Return a button that copies a shareable result, which gives no place away. @param {Pack} pack */
function shareButton(pack, { done, total_ms }, { kind }) {
  const marks = done.map(({ end, hints }) => (end !== "found" ? "❌" : hints ? "💡" : "✅")).join("");
  const line = `zoomin, ${pack.name}${kind === "New cards" ? "" : " (not a first try)"}: ${seconds(total_ms)} ${marks}`;
  // There is no clipboard on plain HTTP, which is how guests come.
  const copy = async () => {
    await navigator.clipboard.writeText(line);
    toast("Copied");
  };
  return h("button", { onclick: () => copy().catch(() => prompt("Copy your result:", line)) }, "Copy result");
}
