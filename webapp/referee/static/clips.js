/** The page of disputed calls: playing a clip, and deleting. */

import { api, showError } from "/static/js/api.js";
import { confirmAction, find, findAll } from "/static/js/dom.js";

for (const button of findAll("[data-play]")) {
  const picture = find("img", HTMLImageElement, button.closest("li") ?? document);
  button.addEventListener("click", () => {
    const play = button.textContent === "Play";
    picture.src = `/clips/${button.dataset.play}/${play ? "preview.webp" : "judged.jpg"}`;
    button.textContent = play ? "Stop" : "Play";
  });
}

for (const button of findAll("[data-delete]")) {
  const name = button.dataset.delete;
  const url = name ? `/api/clips/${name}` : "/api/clips";
  const question = name ? "Delete this clip?" : "Delete every clip?";
  button.addEventListener("click", async () => {
    if (!(await confirmAction(question, "This cannot be undone.", "Delete for good"))) return;
    await api(url, undefined, "DELETE").then(() => location.reload(), showError);
  });
}
