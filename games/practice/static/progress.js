/** The progress page. Its charts show one skill at a time, so searching and remembering are never mixed. */

import { ApiError, api, showError } from "/static/js/api.js";
import { loadPack } from "/static/js/card.js";
import { art, count, fill, find, h } from "/static/js/dom.js";
import { dropDown } from "/static/js/widgets.js";
import { COLOURS, chart, figureTable, swatch } from "./chart.js";
import { heatMap } from "./heatmap.js";
import { manage } from "./manage.js";
import { ProfileBar } from "./profiles.js";
import { amount, learningStatus, percent, SKILLS, seconds } from "./words.js";

const RANGES = { "30 days": 30, "90 days": 90, "All days": Infinity };
const page = find("#progress");
const bar = new ProfileBar(find("#profiles"), load, { looksOnly: true });
const chosen = { skill: "search", range: "30 days", board: null };
let overview = null;
/** The id of the player whose figures are on show. */
let shown = null;
/** Each board's pack and zones, for that player. */
const boardFigures = new Map();

async function load(profile) {
  if (profile?.id !== shown) drawInstead(h("p.lead", { role: "status" }, "Fetching the figures…"));
  try {
    const loaded = profile && (await api(`/api/profiles/${profile.id}/progress`));
    if (profile !== bar.current) return;
    [overview, shown] = [loaded, profile?.id];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const again = h("button", { onclick: () => bar.send() }, "Try again");
    if (profile === bar.current) drawInstead(h("p.lead", { role: "alert" }, error.message), again);
    return;
  }
  boardFigures.clear();
  chosen.board = overview?.boards[0]?.id;
  if (overview && !overview.skills[chosen.skill].attempts)
    chosen.skill = Object.keys(SKILLS).find((skill) => overview.skills[skill].attempts) ?? "search";
  draw();
}

/** Show these words in place of the figures, which may be another player's. */
function drawInstead(...content) {
  shown = null;
  fill(find("#streak"));
  fill(page, h(".panel.centred.stack", {}, content));
}

/** Return a link to a game, which also switches to the player on show. */
function playLink(selector, href, ...label) {
  return h(selector, { href, onclick: () => void (bar.current && bar.playAs(bar.current)) }, label);
}

function choose(changes) {
  Object.assign(chosen, changes);
  draw();
}

function panel(title, control, ...children) {
  return h("section.panel.stack", { "aria-label": title }, h(".row", {}, h("h2.grow", {}, title), control), children);
}

function draw() {
  const practised = overview && Object.values(overview.skills).some(({ attempts }) => attempts);
  fill(find("#streak"), overview?.streak ? [art("1F525"), `${count(overview.streak, "day")} in a row`] : null);
  fill(
    page,
    practised
      ? [
          h(".skills", {}, Object.keys(SKILLS).map(skillButton)),
          h(".pair", {}, timesPanel(), zonesPanel()),
          bestsPanel(),
        ]
      : invitation(),
    overview?.sections.length > 0 && h(".pair", {}, overview.sections.map(sectionPanel)),
    bar.current && panel("This player", null, manage(bar, bar.current)),
  );
}

function invitation() {
  return h(
    ".panel.centred.stack",
    {},
    h("img.art.huge", { src: "/art/1F331.svg", alt: "" }),
    h("p.lead", {}, "Play one round of Zoom-in!, and your times, slow zones and bests start to grow here."),
    playLink("a.button.primary.big", "/train", "Start training"),
  );
}

function skillButton(skill) {
  const { attempts, median, found, rating } = overview.skills[skill];
  const { title, meaning, art: code } = SKILLS[skill];
  if (skill === "zones" && !attempts) return null;
  const figure = (value, label) => h("span", {}, h("b", {}, value), label);
  return h(
    "button.skill",
    { onclick: () => choose({ skill }), "aria-pressed": skill === chosen.skill, "data-key": skill },
    art(code),
    h("span.name", {}, h("b", {}, title), meaning),
    h(
      "span.numbers",
      {},
      figure(seconds(median), "median"),
      figure(percent(found), "found"),
      figure(attempts ? rating : "–", "rating"),
      figure(attempts.toLocaleString("en"), "cards"),
    ),
  );
}

function timesPanel() {
  const { success } = overview.skills[chosen.skill];
  const unaided = success === null ? "" : `, in which you found ${percent(success)} without a hint`;
  const ranges = Object.keys(RANGES).map((name) => [name, name]);
  return panel(
    "Median find time",
    dropDown("Period", ranges, chosen.range, (range) => choose({ range })),
    chart(overview.skills[chosen.skill].days, overview.today, RANGES[chosen.range]),
    h(
      "small",
      {},
      `${SKILLS[chosen.skill].title}: finds without a hint. The figures above are of your last 7 days of practice${unaided}.`,
    ),
  );
}

function zonesPanel() {
  const { board, skill } = chosen;
  if (!board)
    return panel("Slow zones", null, h("p.quiet", {}, "The boards you have played are no longer in the library."));
  const map = h(".stack");
  const drawMap = ([pack, { zones, learning }]) =>
    fill(
      map,
      heatMap(pack, `/packs/${board}/thumbnail`, zones[skill]),
      learning.begun > 0 && h("p", {}, `Learning this board: ${learningStatus(learning)}.`),
    );
  if (!boardFigures.has(board))
    boardFigures.set(board, Promise.all([loadPack(board), api(`/api/profiles/${shown}/boards/${board}`)]));
  boardFigures.get(board).then(drawMap, showError);
  const boards = overview.boards.map(({ id, name }) => [id, name]);
  return panel(
    "Slow zones",
    dropDown("Board", boards, board, (id) => choose({ board: id })),
    map,
  );
}

function bestsPanel() {
  const kinds = ["New cards", "Known cards"];
  const rounds = overview.bests.map(({ title, art: code, unit, rows }) => [
    [art(code), ` ${title}`],
    ...kinds.map((kind) => amount(rows.find((row) => row.kind === kind)?.best, unit)),
  ]);
  const finds = COLOURS.map((colour) => [
    swatch(colour),
    ...["search", "memory"].map((skill) => seconds(overview.skills[skill].fastest[colour])),
  ]);
  const tables = [
    figureTable("Best rounds", ["Best round", ...kinds], rounds),
    figureTable("Quickest finds", ["Quickest find", ...kinds], finds),
  ];
  return panel("Personal bests", null, h(".pair", {}, tables));
}

function sectionPanel({ title, art: code, heading, unit, url, rows }) {
  // A score has no right or wrong; a timed answer has.
  const timed = unit === "ms";
  const lines = rows.map(({ kind, best, median, recent, tries, right }) => [
    kind,
    ...[best, median, recent].map((value) => (timed ? seconds(value) : value && Math.round(value))),
    timed ? `${right} of ${tries}` : tries,
  ]);
  const headings = [heading, "Best", "Median", "Last ten", timed ? "Right" : "Tries"];
  const play = url && playLink("a.button.small", url, art(code), "Play");
  return panel(title, play, figureTable(title, headings, lines));
}

bar.send();
