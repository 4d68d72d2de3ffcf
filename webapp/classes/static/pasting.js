/** The box into which a list of names is pasted, with a preview of the pupils that it will add. */

import { ApiError, request } from "/static/js/api.js";
import { count, fill, h } from "/static/js/dom.js";

const TYPING_MS = 200;

/** @param {number | null} classId the class that the names are added to, if it exists yet */
export function namesBox(classId = null) {
  const input = h("textarea", { rows: 8, required: true, spellcheck: "false", autocomplete: "off", oninput });
  const preview = h(".preview.stack", { role: "status" });
  let timer = 0;

  function oninput() {
    clearTimeout(timer);
    timer = setTimeout(showPreview, TYPING_MS);
  }

  async function showPreview() {
    const pasted = input.value;
    const content = await request("/api/classes/preview", { names: pasted, class: classId }).then(describe, explain);
    if (input.value === pasted) fill(preview, pasted.trim() ? content : null);
  }

  const help = h("small", {}, "Paste them from a spreadsheet or a register, or type one on each line.");
  return { input, element: h(".pasting", {}, h("label", {}, "Pupils", help, input), preview) };
}

function describe({ names, known }) {
  const chips = names.map((name) => h("li", {}, h("bdi", {}, name)));
  const already = known > 0 && ` ${known} ${known === 1 ? "is" : "are"} in the class already.`;
  return [h("p", {}, h("b", {}, `This adds ${count(names.length, "pupil")}.`), already), h("ul.chips", {}, chips)];
}

function explain(error) {
  if (!(error instanceof ApiError)) throw error;
  return h("p.notice", {}, error.message);
}
