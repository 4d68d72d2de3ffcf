/** The workshop's own page: free building from the whole box, and every challenge with its best score. */

import { api, showError } from "/static/js/api.js";
import { confirmAction, fill, find, h } from "/static/js/dom.js";
import { fullBox, loadKit } from "./kit.js";
import { CHALLENGES, playChallenge, saveChallenge } from "./own_challenges.js";
import { createWorkshop } from "./workshop/workshop.js";

await loadKit();
const workshop = createWorkshop({
  stock: fullBox(),
  draft: { slot: "free", id: "free" },
  naming: "required",
  handInLabel: "Save",
  async handIn(build) {
    if (!(await saveChallenge(build))) return;
    workshop.clear();
    await list();
  },
});
fill(find("#workshop"), workshop.element);

async function askToDelete({ id, name }) {
  if (!(await confirmAction(`Delete “${name}”?`, "Nobody will be able to play it any more.", "Delete it"))) return;
  await api(`${CHALLENGES}/${id}`, undefined, "DELETE").then(list, showError);
}

async function list() {
  const { challenges } = (await api(CHALLENGES).catch(showError)) ?? { challenges: [] };
  const tile = (card) =>
    h(
      "li",
      {},
      h(
        "button",
        { onclick: () => playChallenge(card.id) },
        h("img", { src: `/zoob/cards/${card.id}.svg`, alt: "", loading: "lazy" }),
        h("bdi", {}, card.name),
        h("small", {}, card.best === null ? "not tried" : `best ${card.best}`),
      ),
      card.can_delete &&
        h("button.round", { onclick: () => askToDelete(card), "aria-label": `Delete ${card.name}` }, "×"),
    );
  fill(find("#challenges"), challenges.map(tile));
}

await list();
