/** A progress bar for a background job. */

import { followJob } from "./api.js";
import { art, fill, h } from "./dom.js";

/**
 * Draw job `id` in `element` until it ends. Resolves with the job's result.
 * @param {Element} element
 * @param {string} id
 */
export function showJob(element, id) {
  const bar = h("progress", { max: 1, value: 0, "aria-label": "Progress" });
  const message = h("p", { role: "status" }, "Starting");
  fill(element, h(".job", {}, art("1F3A8"), h(".grow", {}, message, bar)));
  return followJob(id, (job) => {
    bar.value = job.fraction;
    if (message.textContent !== job.message) message.textContent = job.message;
  });
}
