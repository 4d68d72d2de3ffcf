/** Reaction practice: twenty cards, timed from the moment that each face shows. */

import { ApiError, api, showError, sleep } from "/static/js/api.js";
import { celebrate } from "/static/js/celebrate.js";
import { announce, art, fill, find, h, keepAwake, prefersReducedMotion, shortcuts } from "/static/js/dom.js";
import { play } from "/static/js/sound.js";
import { dataTable } from "/static/js/widgets.js";
import { cardUrl, describe, FLIGHT_MS, Pair, seconds, shouted } from "./cards.js";
import { microphoneSwitch } from "./microphone.js";
import { KEYS, Pad } from "./pad.js";

const PRACTICE = "/api/zoomies/practice";
const READING_MS = { right: 800, wrong: 2200 };
/** A shout is recognised only after it has ended. */
const HEARING_MS = 900;
const RETRY_MS = 3000;

const EXAMPLES = [
  ["PACK!", "same pet", "ZM-001", "ZM-006"],
  ["MINE!", "same loot", "ZM-013", "ZM-044"],
  ["ZOOMIES!", "both", "ZM-027", "ZM-028"],
  ["Silence", "neither", "ZM-039", "ZM-012"],
];

const stage = find("#stage");
const pair = new Pair();
const [progress, result] = [h("b"), h(".zm-glance.alone", { role: "status" })];
/** The card that is open to a call. @type {{right: string, answer: (word: string, at: number) => void} | null} */
let open = null;

let drill = await api(PRACTICE);
/** Whose drills these are, whoever is chosen in another tab meanwhile. */
let { player } = drill;
const pad = new Pad(KEYS[0], drill.pet, (word, at) => open?.answer(word, at));
const microphone = microphoneSwitch({
  url: (at) => `${PRACTICE}/sound?at=${Math.round(at)}${open && open.right !== "silence" ? `&due=${open.right}` : ""}`,
  installed: drill.can_listen,
  onReply: ({ calls }) => {
    for (const { word, at } of calls) open?.answer(word, at);
  },
});
shortcuts(pad.shortcuts);
microphone.allow(true);
keepAwake();
panel(
  h("hgroup", {}, h("h1", {}, "Reaction practice"), player && h("p.quiet", {}, "for ", h("bdi", {}, player.name))),
  h("p", {}, "Twenty cards. Compare the two icons with the card before, and call as fast as you can."),
  h(".zm-examples", {}, EXAMPLES.map(example)),
  h("p", {}, "On YOUR PET, call ", h("b", {}, h("bdi", {}, shouted("name", drill.pet))), " At the VET, keep quiet."),
);

/** @param {string[]} row */
function example([call, meaning, ...ids]) {
  const cards = ids.map((id) => h("img.zm-card", { src: cardUrl(id), alt: "" }));
  return h("figure.zm-example", {}, cards, h("figcaption", {}, h("b", {}, call), ` ${meaning}`));
}

function panel(...content) {
  const onclick = () =>
    run().catch((error) => {
      panel(content);
      showError(error);
    });
  const start = h("button.primary.big", { onclick }, art("23F1"), drill ? "Start" : "Again");
  const progressLink = "progress" in stage.dataset && h("a.button", { href: "/progress" }, "Progress");
  fill(stage, h(".panel.narrow.stack.zm-panel", {}, content, h(".row", {}, start, microphone.element, progressLink)));
  start.focus();
}

async function run() {
  const { seed, cards, pet, kinds, player: current } = drill ?? (await api(PRACTICE));
  drill = null;
  player ??= current;
  const info = h(".zm-info", {}, h("h1.unseen", {}, "Practice"), progress, h(".zm-tools", {}, microphone.element));
  const middle = h(".zm-middle", {}, info, h(".zm-cloth", {}, pair.element), result);
  fill(stage, h(".zm", { "data-players": 1 }, middle, h(".zm-side.near", {}, h(".zm-corner", {}, pad.element))));
  pair.stamp();
  pair.show(cards[0].anchor, null);
  pad.show(false);
  progress.textContent = "";
  fill(result, h("p", {}, "Here is the Anchor. Get ready…"));
  await Promise.all([pair.ready, sleep(1500)]);
  const answers = [];
  for (const question of cards) {
    progress.textContent = `Card ${answers.length + 1} of ${cards.length}`;
    const answer = await ask(question);
    answers.push(answer);
    const right = isRight(question, answer);
    play(right ? "right" : "wrong");
    if (right && answer) pair.stamp(1, "won", seconds(answer.ms));
    fill(
      result,
      h("ul", {}, h(right ? "li.right" : "li.false", {}, art(right ? "2705" : "274C"), verdict(question, answer, pet))),
    );
    await sleep(READING_MS[right ? "right" : "wrong"]);
  }
  const kept = answers.filter((answer, index) => isRight(cards[index], answer)).length;
  const [table, unsaved] = [h("div", {}, times(ownRows(kinds, cards, answers))), h("p.notice", { role: "status" })];
  unsaved.hidden = true;
  panel(h("h1", {}, `${kept} of ${cards.length} right`), table, unsaved);
  const saved = await save({ seed, answers, profile: player?.id, id: `${seed} ${Date.now()}` }, unsaved);
  player = saved.player;
  const whose = player ? ["Saved for ", h("bdi", {}, player.name)] : "Not saved: its player has been deleted.";
  fill(table, times(saved.rows), h("p.quiet", {}, whose));
}

/** Save the drill, retrying while the page is open. The `id` makes it count once. */
async function save(body, notice) {
  for (;;) {
    try {
      const saved = await api(PRACTICE, body);
      notice.hidden = true;
      return saved;
    } catch (error) {
      if (!(error instanceof ApiError) || (error.status > 0 && error.status < 500)) throw error;
      fill(notice, `Not saved yet, so keep this page open: it is trying again. ${error.message}`).hidden = false;
      await sleep(RETRY_MS);
    }
  }
}

/** Return the results to show until the server's arrive, which also have earlier bests. */
function ownRows(kinds, cards, answers) {
  return kinds.map(([word, kind]) => ({
    kind,
    times: cards.flatMap((question, index) => {
      const [{ right }, answer] = [question, answers[index]];
      if ((right === "silence" ? answer?.word : right) !== word) return [];
      return [isRight(question, answer) ? answer.ms : null];
    }),
  }));
}

/** @returns {Promise<{word: string, ms: number} | null>} */
async function ask(question) {
  while (document.hidden) await sleep(200);
  const hidden = prefersReducedMotion() ? 0 : FLIGHT_MS / 2;
  pair.stamp();
  pair.show(question.anchor, question.card);
  pad.show(true);
  fill(result);
  play("flip");
  announce(`${describe(question.card)}, beside ${describe(question.anchor)}`);
  const shown = (await new Promise(requestAnimationFrame)) + hidden;
  const counting = question.vet && setInterval(() => pair.count(shown + question.open_ms - performance.now()), 100);
  const listening = microphone.element.getAttribute("aria-pressed") === "true";
  const answer = await new Promise((resolve) => {
    open = {
      right: question.right,
      answer: (word, at) => at >= shown && resolve({ word, ms: Math.round(at - shown) }),
    };
    setTimeout(resolve, hidden + question.open_ms + (listening ? HEARING_MS : 0), null);
  });
  open = null;
  clearInterval(counting);
  pair.stamp();
  pad.show(false, answer?.word);
  return answer;
}

/** Judge an answer as the server will: the right word, made too soon to have read the card, is wrong. */
function isRight({ right, guess_ms }, answer) {
  return answer ? answer.word === right && answer.ms >= guess_ms : right === "silence";
}

function verdict(question, answer, pet) {
  const { right, why } = question;
  if (!answer) return right === "silence" ? "Silence was right." : `Missed: that was ${shouted(right, pet)}`;
  const fault = why[answer.word] ?? "Too soon to have read the card: a guess.";
  return [h("b.zm-word", {}, shouted(answer.word, pet)), isRight(question, answer) ? seconds(answer.ms) : fault];
}

function times(rows) {
  const row = ({ kind, times: tries, before }) => {
    const good = tries.filter((ms) => ms !== null).sort((a, b) => a - b);
    const middle = (good[(good.length - 1) >> 1] + good[good.length >> 1]) / 2;
    const record = good.length > 0 && good[0] < (before?.best ?? 0);
    if (record) celebrate();
    const cells = good.length
      ? [seconds(middle), [seconds(good[0]), record && h("span.badge", {}, "New best!")]]
      : ["–", "–"];
    return [kind, `${good.length} of ${tries.length}`, ...cells];
  };
  return dataTable(["Call", "Right", "Median", "Quickest"], rows.map(row));
}
