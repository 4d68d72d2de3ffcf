/** The field in which a creation is named. */

import { h, preferences } from "/static/js/dom.js";

/**
 * Return a name input whose text survives a reload. Enter does not submit, since the build may be unfinished.
 * @param {{slot: string, id: string}} draft
 * @param {boolean} required
 */
export function nameField({ slot, id }, required) {
  const kept = preferences.get(`zoob.${slot}.name`);
  const field = h("input.grow", {
    maxlength: 30,
    required,
    value: kept?.id === id && kept.name,
    placeholder: "Give it a name",
    "aria-label": "Name of your creation",
    enterkeyhint: "done",
    oninput: () => preferences.set(`zoob.${slot}.name`, { id, name: field.value }),
    onkeydown: (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      field.blur();
    },
  });
  return field;
}
