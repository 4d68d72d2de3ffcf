/** The dialog that keeps a page: naming it moves it into the library. */

import { api, showError } from "/static/js/api.js";
import { art, fill, h, sheet } from "/static/js/dom.js";

/** @param {string} pack @param {() => void} onKept */
export function offerToKeep(pack, onKept) {
  const name = h("input", { name: "name", required: true, maxlength: 80, autofocus: true, autocomplete: "off" });
  /** @param {Event} event */
  async function keep(event) {
    event.preventDefault();
    await api(`/api/library/${pack}/rename`, { name: name.value });
    const review = h("a.button.primary", { href: `/library/${pack}` }, art("1F0CF"), "Review its cards");
    fill(form, h("p", { role: "status" }, `“${name.value}” is in the Library.`), review);
    review.focus();
    onKept();
  }
  const form = h(
    "form.stack",
    { onsubmit: (/** @type {Event} */ event) => keep(event).catch(showError) },
    h("label.stack", {}, h("b", {}, "Its name"), name),
    h("button.primary", {}, "Keep"),
  );
  return sheet("Keep this page", form);
}
