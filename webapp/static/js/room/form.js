/** Form controls for the settings that a game describes on the server. */

import { h } from "../dom.js";

/**
 * @typedef {(value: Setting) => void} Commit
 * @typedef {{element: HTMLElement, show: (value: Setting) => void}} Widget
 */

let groups = 0;

/**
 * Build the control for a field. It is updated in place, so that another device's change never interrupts typing.
 * @param {Field} field
 * @param {(value: Setting) => Promise<{accepted: boolean, error?: string}>} send
 * @returns {{element: HTMLElement, update: (value: Setting, settings: Settings, editable: boolean) => void}}
 */
export function control(field, send, { compact = false } = {}) {
  let current = /** @type {Setting} */ (null);
  /** @param {Setting} value */
  const commit = async (value) => {
    const { accepted, error } = await send(value);
    const typing = element.querySelector("input:not([type=checkbox], [type=radio])");
    if (typing instanceof HTMLInputElement) markRefusal(typing, error);
    else if (!accepted) show(current);
  };
  const build = field.kind === "switch" ? toggle : field.kind !== "choice" ? typed : compact ? menu : radios;
  const { element, show } = build(field, commit, compact);
  return {
    element,
    update(value, settings, editable) {
      current = value;
      const applies = Object.entries(field.when).every(([key, wanted]) => settings[key] === wanted);
      element.hidden = !applies || (!editable && value === null);
      for (const input of element.querySelectorAll("input, select")) input.toggleAttribute("disabled", !editable);
      show(value);
    },
  };
}

/**
 * Mark an input as refused by the server, or clear the mark. The game does not start while one is marked.
 * @param {HTMLInputElement} input
 */
export function markRefusal(input, reason = "") {
  input.setCustomValidity(reason);
  input.ariaInvalid = `${!!reason}`;
}

/** @param {HTMLInputElement} input @param {string} value */
export function showUnlessBusy(input, value) {
  if (input !== document.activeElement && input.validity.valid) input.value = value;
}

/** Point out the first visible invalid input, and return whether there is one. @param {HTMLElement} root */
export function reportRefusal(root) {
  const input = [...root.querySelectorAll("input")].find((each) => !each.closest("[hidden]") && !each.checkValidity());
  input?.closest("details")?.setAttribute("open", "");
  return !!input && !input.reportValidity();
}

/** @param {Field} field */
function caption(field) {
  return h("span.grow", {}, field.label, field.help ? h("small", {}, field.help) : null);
}

/** @param {Field} field @param {Commit} commit @returns {Widget} */
function toggle(field, commit) {
  const input = h("input", { type: "checkbox", role: "switch", onchange: () => commit(input.checked) });
  return { element: h("label.field", {}, caption(field), input), show: (value) => (input.checked = !!value) };
}

/** @param {Field} field @param {Commit} commit @param {boolean} compact @returns {Widget} */
function typed(field, commit, compact) {
  const numeric = field.kind === "number";
  const limits = numeric
    ? { type: "number", min: field.low, max: field.high, inputmode: "numeric" }
    : { maxlength: field.high };
  const read = () => (numeric ? (input.value === "" ? null : Number(input.value)) : input.value);
  const input = h("input", { ...limits, placeholder: numeric && "–", onchange: () => commit(read()) });
  return {
    element: h("label.field", { title: field.help }, compact ? h("small", {}, field.label) : caption(field), input),
    show: (value) => showUnlessBusy(input, String(value ?? "")),
  };
}

/** @param {Field} field @param {Commit} commit @returns {Widget} */
function menu(field, commit) {
  const options = field.choices.map(({ value, label }) => h("option", { value }, label));
  const select = h("select", { "aria-label": field.label, onchange: () => commit(select.value) }, options);
  return { element: h(".field", {}, select), show: (value) => (select.value = String(value)) };
}

/** @param {Field} field @param {Commit} commit @returns {Widget} */
function radios(field, commit) {
  const name = `group-${groups++}`;
  const inputs = field.choices.map(({ value }) =>
    h("input", { type: "radio", name, value, onchange: () => commit(value) }),
  );
  const labels = field.choices.map(({ label, picture }, index) =>
    h(
      "label",
      {},
      inputs[index],
      picture ? h("img", { src: picture, alt: "", loading: "lazy" }) : null,
      h("span", {}, label),
    ),
  );
  const pictured = field.choices.some(({ picture }) => picture);
  return {
    element: h(
      "fieldset",
      {},
      h("legend", {}, caption(field)),
      h(pictured ? ".choices.pictured" : ".choices", {}, labels),
    ),
    show: (value) => {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}
