/** The buttons that export, rename, share and delete a profile. */

import { api, showError } from "/static/js/api.js";
import { art, confirmAction, h, sheet } from "/static/js/dom.js";
import { needsLan, qrCode } from "/static/js/room/menu.js";

/** @param {import("./profiles.js").ProfileBar} bar @param {import("./profiles.js").Profile} profile */
export function manage(bar, { id, name, art: face }) {
  const url = `/api/profiles/${id}`;
  const change = (changes) => bar.send(`/${id}`, changes, "PATCH");
  const button = (code, label, onclick) => h("button", { onclick, "data-key": label }, art(code), label);
  const download = (table, label) =>
    h("a.button", { href: `${url}/${table}.csv`, download: true }, art("1F4BE"), label);

  async function confirmDeletion() {
    const whose = h("bdi", {}, h("b", {}, name));
    const loss = ["Every attempt and best of ", whose, " goes, for good. Export them first to keep a copy."];
    if (await confirmAction("Delete this player?", loss, "Delete for good"))
      await bar.send(`/${id}`, undefined, "DELETE");
  }

  function showLink({ url: link }) {
    const advice = needsLan("To let other devices connect");
    sheet(
      "Carry on with a phone",
      link && qrCode(link, "QR code that opens this player on another device"),
      h("p", {}, link ? "Whoever scans this can play as this player, and see or delete the history." : advice),
    );
  }

  return h(
    ".row",
    {},
    download("attempts", "Attempts as CSV"),
    download("results", "Scores as CSV"),
    button("270F", "Rename", () => bar.askName("A new name", name, (wanted) => change({ name: wanted }))),
    button(face, "Another face", () => change({ next_face: true })),
    button("1F4F1", "Use on a phone", () => api(`${url}/link`).then(showLink, showError)),
    button("1F5D1", "Delete", confirmDeletion),
  );
}
