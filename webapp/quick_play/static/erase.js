/** Deleting an unkept page, for good. */

import { api } from "/static/js/api.js";
import { confirmAction } from "/static/js/dom.js";

/** Ask first, and resolve with whether the player agreed. */
export function askToDelete() {
  return confirmAction("Delete this page?", "Its picture, its cards and any round on it go for good.", "Delete it");
}

/** @param {string} pack */
export function deletePage(pack) {
  return api(`/api/page/${encodeURIComponent(pack)}`, undefined, "DELETE");
}
