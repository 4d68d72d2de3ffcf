/** The review page: the board, and its cards with the doubtful ones first, or else a puzzle's targets. */

import { api, showError } from "/static/js/api.js";
import { loadPack } from "/static/js/card.js";
import { announce, art, count, fill, find, h, redraw, shortcuts } from "/static/js/dom.js";
import { oneAtATime } from "/static/js/presses.js";
import { BoardViewer } from "/static/js/viewer.js";
import { drawBox } from "./box.js";
import { field, offerPlay, openForm, sentence, watchJob } from "./forms.js";
import { askForCrop, photographStrip } from "./photographs.js";
import { cardRow, unplacedRow } from "./rows.js";
import { Targets } from "./targets.js";

const BOX_REQUEST = "Drag a box round a thing, or tap two opposite corners.";

const packId = find("#review").dataset.pack ?? "";
const url = `/library/${encodeURIComponent(packId)}`;
const [summary, board, tools, list] = ["summary", "board", "tools", "cards"].map((id) => find(`#${id}`));

/** @type {import("./rows.js").ReviewPage} */
const page = {
  url,
  pack: /** @type {Json} */ (null),
  edit: (change, done) => edit(change, done).catch(refused),
  show,
  move,
  crop: (card) => askForCrop(page, card, edit),
};
/** @type {BoardViewer} */
let viewer;
let review;
let unmarks = [];
/** Cancels the tap or box that the board is waiting for. */
let stopWaiting = () => {};
/** The rows as last drawn. One that has not changed is kept, with its pictures. */
let rows = new Map();
/** Changes are sent one after another, so that no older answer is drawn over a newer. */
let lastEdit = Promise.resolve();
const undo = find("#undo", HTMLButtonElement);
/** The code of the room whose player has come here to place a target. */
const room = new URLSearchParams(location.search).get("room");
const targets = find("#review").matches(".puzzle")
  ? new Targets(page, {
      viewer: () => viewer,
      move,
      askForBox,
      cancel: drawTools,
      playButton: () => h("button.primary.big", { onclick: play }, room ? "Back to the puzzle" : "Play"),
    })
  : null;

async function load(reply) {
  [review, page.pack] = await Promise.all([reply ?? api(`/api${url}`), loadPack(packId)]);
  redraw(board, [page.pack.zones, page.pack.url], () => {
    viewer = new BoardViewer(page.pack, { onTap: pickCard });
    viewer.showGrid(!targets);
    viewer.surface.ariaLabel = "The board. Arrow keys move the crosshair, plus and minus zoom, Enter chooses a spot.";
    viewer.home({ whole: true });
    find("#zoom").replaceChildren(viewer.buttons);
    return viewer.element;
  });
  drawList();
}

function drawList() {
  if (!targets) return drawCards();
  if (!targets.element.isConnected) fill(list, targets.element);
  targets.update(review.puzzle);
  fill(summary, targets.summary);
}

function drawCards() {
  const { cards, unplaced, notes } = review;
  const doubtful = cards.filter((card) => card.doubts.length);
  const kept = new Map();
  const section = (title, members, draw) => {
    const items = members.map((card) => {
      // The name is left out of the key, because redrawing the row would interrupt typing.
      const key = JSON.stringify([{ ...card, name: null }, page.pack.cards[card.id]?.url]);
      return kept.set(key, rows.get(key) ?? draw(page, card)).get(key);
    });
    return (
      items.length > 0 && [h("h2", {}, `${title} (${items.length})`), h("ul.stack", { "aria-label": title }, items)]
    );
  };
  const settled = cards.filter((card) => !card.doubts.length);
  const scrolled = scrollY;
  const typing = document.activeElement;
  fill(
    list,
    photographStrip({ url, review: () => review, edit, watch: (job) => watchJob(job, jobDone) }),
    notes.length > 0 &&
      h(
        "ul.notice.notes",
        {},
        notes.map((note) => h("li", {}, sentence(note))),
      ),
    section("Not placed", unplaced, unplacedRow),
    section("To check", doubtful, cardRow),
    section("Ready", settled, cardRow),
  );
  if (typing instanceof HTMLInputElement) typing.focus({ preventScroll: true });
  scrollTo(scrollX, scrolled);
  rows = kept;
  const colours = ["green", "blue", "purple", "yellow"].map(
    (colour) => `${cards.filter((card) => card.colour === colour).length} ${colour}`,
  );
  fill(summary, `${count(cards.length, "card")}: ${colours.join(", ")}`);
}

/** Enable Undo with a description of the last change, or disable it. @param {string} [done] what it would take back */
function offerUndo(done) {
  fill(find("#change"), done);
  undo.disabled = !done;
}

function drawTools() {
  stopWaiting();
  stopWaiting = () => {};
  if (targets) return void fill(tools);
  const tool = (code, label, onclick) => h("button.small", { onclick, "data-key": label }, art(code), label);
  fill(
    tools,
    tool("1F4F7", "Add photos", askForPhotographs),
    tool("2702", "Make a card", () => askForBox(BOX_REQUEST, { action: "box" }, "Made a card.")),
    tool("1F522", "Grid", askForGrid),
  );
}

/** Replace the tools with a prompt for a tap or box on the board. */
function waitFor(request, begin) {
  drawTools();
  stopWaiting = begin();
  announce(request);
  fill(
    tools,
    h(
      "p.notice.row.nowrap.grow",
      {},
      h("span.grow", {}, request),
      h("button.small", { onclick: () => drawTools() }, "Cancel"),
    ),
  );
  viewer.focus();
}

function edit(change, done) {
  const sent = lastEdit.then(() => send(change, done));
  lastEdit = sent.catch(() => {});
  return sent;
}

async function send(change, done) {
  const reply = await api(`/api${url}/edit`, change);
  if (change.action !== "name") drawTools();
  if (change.action === "undo") rows.clear();
  offerUndo(done);
  mark([]);
  await load(reply);
  announce(done ?? "Undone.");
  const changed = change.action === "box" ? review.cards.at(-1) : review.cards.find(({ id }) => id === change.card);
  if (changed && !targets) mark(changed.places);
  if (changed && targets && ["move", "choose"].includes(change.action))
    viewer.mark(changed.places[0], { kind: "right", ms: 1200 });
  if (change.action === "box") reveal(changed);
}

/** Show an error and redraw, so that no menu shows a choice that was not saved. */
function refused(error) {
  showError(error);
  rows.clear();
  drawTools();
  drawList();
}

function mark(places) {
  for (const unmark of unmarks) unmark();
  unmarks = places.map((place) => viewer.mark(place));
}

/** @param {import("./rows.js").Card} card */
function show(card) {
  mark(card.places);
  if (card.places.length > 1) viewer.home({ whole: true });
  else viewer.visit(card.places[0]);
}

function reveal({ id }) {
  const row = find(`[data-row="${id}"]`);
  row.scrollIntoView({ block: "end" });
  row.animate({ background: ["var(--highlight)", "var(--panel)"] }, 1500);
}

function pickCard({ x, y }) {
  if (targets) return targets.tap({ x, y, radius: 0 });
  const card = review.cards.find(({ places }) =>
    places.some((place) => Math.hypot(place.x - x, place.y - y) < place.radius),
  );
  if (!card) return;
  mark(card.places);
  reveal(card);
}

/** @param {{id: number, places?: import("./rows.js").Place[]}} card */
function move({ id, places = [] }) {
  mark(places);
  waitFor("Tap the middle of its picture on the board.", () => {
    viewer.onTap = ({ x, y }) => {
      viewer.onTap = () => {};
      page.edit({ action: "move", card: id, x, y }, targets ? "Moved a target." : `Placed card ${id}.`);
    };
    return () => (viewer.onTap = pickCard);
  });
}

/** Ask for a box on the board, and send it with the change. */
function askForBox(request, change, done) {
  waitFor(request, () =>
    drawBox(viewer, (box) => {
      waitFor("Looking…", () => () => {});
      page.edit({ ...change, ...box }, done);
    }),
  );
}

function askForPhotographs() {
  openForm("photographs", "Add photos", async (data) => {
    watchJob(await api(`/api${url}/photographs`, data), jobDone);
  });
}

async function jobDone({ recut }) {
  const before = review.cards.length;
  await load();
  offerUndo(
    recut ? "Moved the board’s corners." : `Added ${count(Math.max(review.cards.length - before, 0), "card")}.`,
  );
}

function askForGrid() {
  const form = openForm("grid", "Cheat grid", (data) => {
    const numbering = data.get("numbering") || data.get("numbers");
    const size = { columns: Number(data.get("columns")), rows: Number(data.get("rows")) };
    return edit({ action: "grid", ...size, numbering }, "Changed the grid.");
  });
  const { grid } = review;
  const values = { ...grid, numbering: grid.numbering ?? "", numbers: grid.numbers.join(" ") };
  for (const [name, value] of Object.entries(values)) field(form, name).value = value;
}

async function play() {
  await lastEdit;
  if (room) location.replace(`/r/${encodeURIComponent(room)}?placed`);
  else await offerPlay(packId);
}

find("#play").addEventListener("click", oneAtATime(play));
undo.addEventListener("click", () => {
  undo.disabled = true;
  edit({ action: "undo" }).catch((error) => {
    undo.disabled = error.status !== 0; // If it never arrived, it can be tried again.
    refused(error);
  });
});
shortcuts({ escape: () => drawTools() });
load().then(() => {
  drawTools();
  for (const job of review.jobs) watchJob(job, jobDone);
}, showError);
