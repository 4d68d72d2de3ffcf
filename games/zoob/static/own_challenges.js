/** Saving a build as a challenge, and starting one. */

import { api, sendOnce, showError } from "/static/js/api.js";
import { count, h, sheet, toast } from "/static/js/dom.js";
import { buildPicture } from "./pictures.js";
import { remove } from "./workshop/edits.js";
import { groupOf } from "./workshop/linkage.js";

/** @import { Build } from "./kit.js" */

export const CHALLENGES = "/api/zoob/challenges";

/** @param {Build} build @returns {Promise<boolean>} whether it was saved */
export async function saveChallenge(build) {
  const saved = await api(CHALLENGES, { build }).catch(showError);
  if (saved) toast(`“${build.name}” is now a challenge.`);
  return !!saved;
}

/** Return a copy of the build's largest connected part. @param {Build} whole */
function mainPart(whole) {
  const build = structuredClone(whole);
  const [kept] = build.pieces.map((_, piece) => groupOf(build, piece)).sort((a, b) => b.length - a.length);
  for (const piece of [...build.pieces.keys()].reverse()) if (!kept.includes(piece)) remove(build, piece);
  return build;
}

/** Offer to save a handed-in build as a challenge, without its loose pieces. @param {Build} handedIn */
export function askToSave(handedIn) {
  const build = mainPart(handedIn);
  const loose = handedIn.pieces.length - build.pieces.length;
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
    loose > 0 && h("p.quiet", {}, `Saved without ${count(loose, "loose piece")}.`),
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
