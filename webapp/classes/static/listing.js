/** The list of classes, and the form that makes a new one. */

import { api, showError } from "/static/js/api.js";
import { find, h } from "/static/js/dom.js";
import { namesBox } from "./pasting.js";

const name = h("input", { required: true, maxlength: 40, placeholder: "Such as 3B", autocomplete: "off" });
const names = namesBox();

/** @param {Event} event */
function onsubmit(event) {
  event.preventDefault();
  const made = api("/api/classes", { name: name.value, names: names.input.value });
  return made.then(({ url }) => location.assign(url), showError);
}

find("#new-class").append(
  h(
    "form.stack",
    { onsubmit },
    h("label", {}, "The class’s name", name),
    names.element,
    h(".row", {}, h("button.primary.big", {}, "Make the class")),
  ),
);
