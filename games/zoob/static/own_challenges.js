/** Saving a build as a challenge, and starting one. */

import { api, sendOnce, showError } from "/static/js/api.js";
import { h, sheet, toast } from "/static/js/dom.js";
import { buildPicture } from "./pictures.js";

/** @import { Build } from "./kit.js" */

export const CHALLENGES = "/api/zoob/challenges";

/** @param {Build} build @returns {Promise<boolean>} whether it was saved */
export async function saveChallenge(build) {
  const saved = await api(CHALLENGES, { build }).catch(showError);
  if (saved) toast(`“${build.name}” is now a challenge.`);
  return !!saved;
}

/** @param {Build} build */
export function askToSave(build) {
  const name = h("input.grow", {
    maxlength: 30,
    required: true,
    value: build.name,
    "aria-label": "Name of the challenge",
    placeholder: "Give it a name",
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await saveChallenge({ ...build, name: name.value })) dialog.close();
  };
  const dialog = sheet(
    "Save as a challenge",
    buildPicture(build, "Your build"),
    h("form.row.nowrap", { onsubmit }, name, h("button.primary", {}, "Save")),
  );
}

export async function playChallenge(card) {
  const made = await sendOnce("/api/rooms", {
    game: "zoob-challenge",
    seats: [null],
    settings: { card },
    start: true,
  }).catch(showError);
  if (made) location.assign(made.url);
}
