/** The YOUR PET card, and the form that puts your own pet on it. */

import { ApiError, api, showError } from "/static/js/api.js";
import { art, confirmAction, fill, findAll, h, sheet } from "/static/js/dom.js";
import { shieldDuring } from "/static/js/presses.js";
import { cardUrl, YOUR_PET } from "./cards.js";
import { cropTool } from "./crop.js";

const PET = "/api/zoomies/pet";

export function petEditor() {
  const element = h(".zm-pet");
  const show = (pet) =>
    fill(
      element,
      h("img.zm-card", { src: cardUrl(YOUR_PET, `edit=${Date.now()}`), alt: `The YOUR PET card: ${pet.name}` }),
      h(
        ".stack",
        {},
        h(
          "p",
          {},
          "One card in the deck is your own pet. The first to shout its name wins 2 points. With three or more players, its owner may not.",
        ),
        h("button", { onclick: () => openForm(pet, show), "data-key": "pet" }, art("1F431"), "Put your pet on it"),
        pet.warning && h("p.notice", {}, pet.warning),
        pet.needs_spelling && h("small", {}, "To be heard by the microphone, this name needs a “Sounds like”."),
      ),
    );
  api(PET).then(show, showError);
  return element;
}

function openForm(pet, onChanged) {
  const [holder, problem] = [h("div", { hidden: true }), h("p.notice", { role: "alert", hidden: true })];
  const status = h("p.quiet", { role: "status" });
  let chosen = null;

  const attempt = (work) => async (event) => {
    event.preventDefault();
    problem.hidden = true;
    try {
      await work(event);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      Object.assign(problem, { hidden: false, textContent: error.message });
      if (dialog.open) problem.scrollIntoView({ block: "nearest" });
      else showError(error);
    }
  };
  /** Say what is being sent, and take no other press until it has arrived. */
  async function sending(words, work) {
    const buttons = findAll("form button", dialog);
    const focused = buttons.find((button) => button === document.activeElement);
    for (const button of buttons) button.toggleAttribute("disabled", true);
    problem.before(fill(status, words));
    try {
      return await work;
    } finally {
      for (const button of buttons) button.toggleAttribute("disabled", false);
      status.remove();
      focused?.focus();
    }
  }
  const finish = (changed) => {
    onChanged(changed);
    dialog.close();
  };

  const choose = attempt(async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    target.value = ""; // Or choosing the same file again would do nothing.
    const { photo, image } = await sending("Sending the photograph…", uprightCopy(file));
    chosen = { photo, ...cropTool(image, pet.photo_shape) };
    fill(holder, chosen.element).hidden = false;
    holder.scrollIntoView({ block: "nearest" });
  });
  const save = attempt(async ({ target }) => {
    const form = new FormData(target);
    if (chosen) for (const entry of Object.entries({ photo: chosen.photo, ...chosen.crop })) form.set(...entry);
    finish(await sending("Saving…", shieldDuring(api(PET, form))));
  });
  const forget = attempt(async () => {
    if (await confirmAction(`Forget ${pet.name}?`, "The name and the photograph are deleted.", "Forget"))
      finish(await api(PET, undefined, "DELETE"));
  });
  const text = (name, label, placeholder) =>
    h("label", {}, label, h("input", { name, value: pet[name], placeholder, dir: "auto", autocomplete: "off" }));
  // Chrome on Android 14 offers no camera if only pictures are accepted.
  const picker = h("input", { type: "file", hidden: true, onchange: choose });

  const dialog = sheet(
    "Your pet",
    h(
      "form.stack",
      { onsubmit: save },
      h(".zm-names", {}, text("name", "Name"), pet.can_listen && text("sounds_like", "Sounds like", "Optional")),
      pet.can_listen && h("small", {}, "“Sounds like” helps the microphone: for Siobhán, type Shivawn."),
      h("button", { type: "button", onclick: () => picker.click() }, art("1F4F7"), "Choose a photograph"),
      picker,
      holder,
      problem,
      h(
        ".row",
        {},
        h("button.primary", {}, "Save"),
        pet.saved && h("button", { type: "button", onclick: forget }, "Forget my pet"),
      ),
    ),
  );
}

/** Return the photograph, decoded. The server converts it, since it reads more kinds than a browser shows. */
async function uprightCopy(file) {
  const body = new FormData();
  body.set("photo", file);
  const photo = await api("/api/zoomies/photo", body);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(photo) });
  await image.decode();
  URL.revokeObjectURL(image.src);
  return { photo, image };
}
