/** The progress page. It answers "Am I getting faster?" from new cards alone. */

import { ApiError, api } from "/static/js/api.js";
import { art, count, fill, find, h } from "/static/js/dom.js";
import { dropDown } from "/static/js/widgets.js";
import { chart, figureTable } from "./chart.js";
import { manage } from "./manage.js";
import { slowPlaces } from "./places.js";
import { ProfileBar } from "./profiles.js";
import { amount, percent, seconds } from "./words.js";

const PERIODS = [30, 90];
const VERDICT_ART = { faster: "1F680", slower: "1F422", unclear: "2696", early: "1F331" };
const SKILLS = { search: "New cards", memory: "Known cards", zones: "Zone drill" };
const COLOURS = ["green", "blue", "purple", "yellow"];
const page = find("#progress");
const bar = new ProfileBar(find("#profiles"), load, {
  looksOnly: true,
  first: Number(new URLSearchParams(location.search).get("player")),
});
/** How many days the trend covers, or nothing for all. */
let period = "";
let overview = null;
/** The id of the player whose figures are on show. */
let shown = null;

async function load(profile) {
  if (profile?.id !== shown) {
    period = "";
    drawInstead(h("p.lead", { role: "status" }, "Fetching the figures…"));
  }
  const days = period;
  try {
    const loaded = profile && (await api(`/api/profiles/${profile.id}/progress${days && `?days=${days}`}`));
    if (profile !== bar.current || days !== period) return;
    [overview, shown] = [loaded, profile?.id];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const again = h("button", { onclick: () => bar.send() }, "Try again");
    if (profile === bar.current) drawInstead(h("p.lead", { role: "alert" }, error.message), again);
    return;
  }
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
          trendPanel(),
          h(".pair", {}, panel("Slow places", null, slowPlaces(overview.trend)), cardsPanel()),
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
    h("p.lead", {}, "Play one round of Zoom-in!, and your times and bests start to grow here."),
    playLink("a.button.primary.big", "/train", "Start training"),
  );
}

function trendPanel() {
  const { verdict, label, sentence, curve } = overview.trend;
  const periods = PERIODS.filter((days) => days < overview.days).map((days) => [`${days}`, `Last ${days} days`]);
  const choose = (days) => {
    period = days;
    load(bar.current);
  };
  return panel(
    "Am I getting faster?",
    periods.length > 0 && dropDown("Period", [["", "All days"], ...periods], period, choose),
    h(".answer", {}, art(VERDICT_ART[verdict]), h("b", {}, label), h("p", {}, sentence)),
    curve.length > 0 && chart(curve),
  );
}

function cardsPanel() {
  const rows = Object.entries(SKILLS)
    .map(([skill, title]) => ({ title, ...overview.skills[skill] }))
    .filter(({ attempts }) => attempts)
    .map(({ title, attempts, found, typical_ms }) => [
      title,
      attempts.toLocaleString("en"),
      percent(found),
      seconds(typical_ms),
    ]);
  return panel(
    "Cards",
    null,
    figureTable("Cards played", ["Kind", "Played", "Found", "Typical time"], rows),
    h(
      "small",
      {},
      "Found and Typical time describe recent cards. Known cards test your memory, so they do not count as getting faster.",
    ),
  );
}

function bestsPanel() {
  const kinds = ["New cards", "Known cards"];
  const rounds = overview.bests.map(({ title, art: code, unit, rows }) => [
    [art(code), ` ${title}`],
    ...kinds.map((kind) => amount(rows.find((row) => row.kind === kind)?.best, unit)),
  ]);
  const finds = COLOURS.map((colour) => [
    colour[0].toUpperCase() + colour.slice(1),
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
