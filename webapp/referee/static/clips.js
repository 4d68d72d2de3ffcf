/** The page of disputed calls: playing a clip, and deleting. */

import { api, showError } from "/static/js/api.js";
import { find, findAll, h, sheet } from "/static/js/dom.js";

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
  const onclick = () => api(url, undefined, "DELETE").then(() => location.reload(), showError);
  button.addEventListener("click", () =>
    sheet(name ? "Delete this clip?" : "Delete every clip?", h("button.danger", { onclick }, "Delete for good")),
  );
}
