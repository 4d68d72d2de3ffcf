/** A class's page: its table, the button that opens its room, and the sheets that change it. */

import { api, sendOnce, showError } from "/static/js/api.js";
import { art, confirmAction, count, fill, find, findAll, h, sheet } from "/static/js/dom.js";
import { openRoomsWith } from "/static/js/opening.js";
import { showJob } from "/static/js/progress.js";
import { namesBox } from "./pasting.js";
import { PupilTable } from "./table.js";

const heading = find("#class");
const id = Number(heading.dataset.id);
const url = `/api/classes/${id}`;
const table = new PupilTable(find("#pupils"), editPupil);

async function load() {
  const { name, pupils } = await api(url);
  heading.textContent = name;
  document.title = `${name} · zoomin`;
  table.show(pupils);
}

/** Open a sheet with a form, which stays open until `save` succeeds. @param {() => Promise<unknown>} save */
function formSheet(title, fields, label, save, /** @type {Child} */ extra = null) {
  const onsubmit = (event) => {
    event.preventDefault();
    return save()
      .then(() => dialog.close())
      .then(load)
      .catch(showError);
  };
  const buttons = h(".row", {}, h("button.primary", {}, label), extra);
  const dialog = sheet(title, h("form.stack", { onsubmit }, fields, buttons));
  return dialog;
}

function addPupils() {
  const { input, element } = namesBox(id);
  formSheet("Add pupils", element, "Add them", () => api(`${url}/pupils`, { names: input.value }));
  input.focus();
}

function rename() {
  const name = h("input", { value: heading.textContent, required: true, maxlength: 40 });
  const field = h("label", {}, "The class’s name", name);
  formSheet("Rename the class", field, "Save", () => api(url, { name: name.value }, "PATCH"));
  name.select();
}

function editPupil(pupil) {
  const name = h("input", { value: pupil.name, required: true, maxlength: 24 });
  const seconds = h("input", { value: pupil.seconds, type: "number", min: 1, max: 60, inputmode: "numeric" });
  const help = h("small", {}, "Seconds for each card, up to 60. Leave it empty for the same time as the others.");
  const fields = [h("label", {}, "Name", name), h("label", {}, "Own time", help, seconds)];
  const own = `${url}/pupils/${pupil.id}`;
  const save = () => api(own, { name: name.value, seconds: Number(seconds.value) || null }, "PATCH");
  const remove = async () => {
    dialog.close();
    const goes = `This deletes ${pupil.name} and their history, which has ${count(pupil.rounds, "round")}. It cannot be undone.`;
    if (await confirmAction(`Delete ${pupil.name}?`, goes, "Delete the pupil"))
      await api(own, undefined, "DELETE").then(load).catch(showError);
  };
  const dialog = formSheet(
    pupil.name,
    fields,
    "Save",
    save,
    h("button", { type: "button", onclick: remove }, "Delete"),
  );
}

async function deleteClass() {
  const { name, pupils, rooms } = await api(url); // A round may have been played since the page was drawn.
  const rounds = pupils.reduce((sum, pupil) => sum + pupil.rounds, 0);
  const goes = [
    `This deletes the class, its ${count(pupils.length, "pupil")}, and their histories, with ${count(rounds, "round")} in all.`,
    rooms > 0 && ` It also closes the class’s ${rooms === 1 ? "room" : `${rooms} rooms`}.`,
    " Boards and other players stay. It cannot be undone, so export the table first if you want to keep it.",
  ];
  if (!(await confirmAction(`Delete ${name}?`, goes, "Delete the class"))) return;
  await api(url, undefined, "DELETE");
  location.assign("/classes");
}

/** @param {string} code @param {string} label @param {() => unknown} onclick */
const button = (code, label, onclick) => h("button.small", { onclick }, art(code), label);
fill(
  find("#actions"),
  button("2795", "Add pupils", addPupils),
  button("1F5A8", "Print", () => print()),
  h("a.button.small", { href: `${url}/pupils.csv`, download: "" }, art("1F4E5"), "Export CSV"),
  button("270F", "Rename", rename),
  button("1F5D1", "Delete", () => deleteClass().catch(showError)),
);
find("#printed").textContent = new Date().toLocaleDateString(undefined, { dateStyle: "long" });

openRoomsWith(findAll("[data-game]"), async ({ dataset }) => {
  const { job } = await api("/api/first-board", {});
  if (job) await showJob(find("#first-board"), job);
  return (await sendOnce(`${url}/rooms`, { game: dataset.game })).url;
});

// Coming back from a round must show its results, even if the browser has kept the page.
addEventListener("pageshow", ({ persisted }) => persisted && load().catch(showError));
load().catch(showError);
