/** The library page: the list of boards, and the forms that add one. */

import { api, showError } from "/static/js/api.js";
import { art, confirmAction, count, fill, find, findAll, h } from "/static/js/dom.js";
import { field, notice, offerPlay, openForm, sentence, watchJob } from "./forms.js";

/** @typedef {{id: string, name: string, card_count: number, problem: string | null}} Entry */

const LETTER_REGIONS = /-(US|CA|MX|PH|CL|CO)$/;

/** @param {string} [newest] the id of a board that has just come */
async function showShelf(newest) {
  const { packs, deleted, jobs } = await api("/api/library");
  const empty = h("li.quiet.lead", {}, "There are no boards yet. Choose New board to have one drawn.");
  fill(find("#packs"), packs.length ? packs.map((pack) => tile(pack, pack.id === newest)) : empty);
  find("#deleted").hidden = !deleted.length;
  fill(find("#deleted ul"), deleted.map(deletedRow));
  return jobs;
}

/** @param {Entry & {days_left: number}} pack */
function deletedRow(pack) {
  const onclick = () => api(address(pack, "restore"), {}).then(() => showShelf(), showError);
  return h(
    "li.row.nowrap",
    {},
    h("span.grow", {}, h("b", {}, pack.name), " ", h("small", {}, `Kept for ${count(pack.days_left, "more day")}`)),
    h("button.small", { onclick, "aria-label": `Restore ${pack.name}` }, "Restore"),
    h("button.small", { onclick: () => erase(pack).catch(showError), "aria-label": `Erase ${pack.name}` }, "Erase"),
  );
}

/** @param {Entry} pack */
async function erase(pack) {
  const consequence = ["“", pack.name, "”, its photographs and any game on it go for good."];
  if (!(await confirmAction("Erase this board?", consequence, "Erase it"))) return;
  await api(`/api/library/deleted/${encodeURIComponent(pack.id)}`, undefined, "DELETE");
  await showShelf();
}

/** @param {Entry} pack @param {boolean} isNew */
function tile(pack, isNew) {
  const page = `/library/${encodeURIComponent(pack.id)}`;
  const button = (label, onclick) => h("button.small", { onclick, "data-key": `${pack.id} ${label}` }, label);
  const remove = button("Delete", () => deletePack(pack).catch(showError));
  if (pack.problem) {
    return h(
      "li.panel.pack",
      {},
      h("h2", {}, pack.name),
      h("p.notice", {}, sentence(pack.problem)),
      h(".row", {}, remove),
    );
  }
  const thumbnail = h("img", { src: `/packs/${encodeURIComponent(pack.id)}/thumbnail`, alt: "", loading: "lazy" });
  return h(
    "li.panel.pack",
    {},
    h("a", { href: page, "aria-label": `Review ${pack.name}`, tabindex: -1 }, thumbnail),
    h(
      ".row.nowrap",
      {},
      h(
        ".grow",
        {},
        h("h2", {}, pack.name),
        h("small", {}, count(pack.card_count, "card"), " ", isNew && h("b.badge", {}, "New")),
      ),
      h("button.primary", { onclick: () => offerPlay(pack.id) }, art("1F3B2"), "Play"),
    ),
    h(
      ".actions",
      {},
      h("a.button.small", { href: page }, "Review"),
      button("Print", () => askToPrint(pack, "print", `Print ${pack.name}`)),
      button("Worksheet", () => askToPrint(pack, "worksheet", `A worksheet of ${pack.name}`)),
      h("a.button.small", { href: `${page}/export` }, "Export"),
      button("Rename", () => askName(pack)),
      remove,
    ),
  );
}

/** @param {Entry} pack @param {string} [action] */
function address(pack, action) {
  return ["/api/library", encodeURIComponent(pack.id), action].filter(Boolean).join("/");
}

/** @param {Entry} pack */
async function deletePack(pack) {
  await api(address(pack), undefined, "DELETE");
  await showShelf();
  const onclick = () =>
    api(address(pack, "restore"), {}).then(() => {
      line.remove();
      showShelf();
    }, showError);
  const undo = h("button.small", { onclick }, "Undo");
  const line = notice(h("span.grow", {}, "Deleted ", h("b", {}, pack.name), "."), undo);
  undo.focus();
}

/** @param {Entry} pack */
function askName(pack) {
  const form = openForm("rename", "Rename", async (data) => {
    await api(address(pack, "rename"), { name: data.get("name") });
    await showShelf();
  });
  field(form, "name").value = pack.name;
  field(form, "name").select();
}

/** @param {Entry} pack @param {"print" | "worksheet"} template @param {string} title */
function askToPrint(pack, template, title) {
  const form = openForm(template, title, (data) =>
    startJob(address(pack, "print"), {
      paper: data.get("paper"),
      parts: data.getAll("parts"),
      poster: Boolean(data.get("poster")),
      width: data.get("width") ? 10 * Number(data.get("width")) : null,
    }),
  );
  if (LETTER_REGIONS.test(navigator.language)) field(form, "paper").value = "letter";
}

async function startJob(url, body) {
  watchJob(await api(url, body), (result) => (result.review ? location.assign(result.review) : finished(result)));
}

function finished({ pack, pdf, name, pages, ruler, warning }) {
  if (!pdf) return showShelf(pack);
  const how = ruler
    ? "Print it at actual size (100%), and check the ruler at the edge."
    : "The second shows the answers.";
  const advice = `The PDF has ${count(pages, "page")}. ${how}`;
  // With a `download` attribute, the browser would save the refusal of a PDF that is no longer kept.
  const link = h("a.button.primary", { href: pdf }, art("1F5A8"), "Download the PDF");
  const line = notice(h("span.advice", {}, h("b", {}, name), h("br"), advice, warning && ` ${warning}`), link);
  link.focus();
  return line;
}

/** @param {FormData} data */
function generatorSettings(data) {
  return { ...Object.fromEntries(data), seed: data.get("seed") ? Number(data.get("seed")) : null };
}

for (const button of findAll(".maker")) {
  const { form = "", title = "" } = button.dataset;
  button.addEventListener("click", () =>
    openForm(form, title, (data) =>
      startJob(`/api/library/${form}`, form === "generate" ? generatorSettings(data) : data),
    ),
  );
}
showShelf().then((jobs) => {
  for (const job of jobs) watchJob(job, finished);
}, showError);
