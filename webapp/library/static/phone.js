/** Offers a QR code with which a phone sends photographs to a form, and shows what has arrived. */

import { api, showError, sleep } from "/static/js/api.js";
import { art, count, fill, findAll, h, redraw } from "/static/js/dom.js";
import { needsLan, qrCode } from "/static/js/room/menu.js";

/** @typedef {{link: string | null, received: Record<string, number>}} Invitation */

const POLL_MS = 1000;

/** Describe in words what a phone has sent. @param {Record<string, number>} received */
export function describeReceived({ board, parts: more, picture, cards }) {
  const parts = [
    board && "the board",
    more && `${count(more, "more part")} of the board`,
    picture && "the picture",
    cards && `${count(cards, "photograph")} of cards`,
  ];
  return parts.filter(Boolean).join(" and ");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} place where the offer goes
 * @param {string} name the form's name on the server
 * @param {(received: Invitation["received"]) => void} [onNews] told each time what has come
 */
export async function offerPhone(form, place, name, onNews) {
  const url = `/api/library/phone/${name}`;
  const status = h("p", { role: "status" });
  const button = (label, method) =>
    h("button.small", { type: "button", onclick: () => api(url, undefined, method).then(show, showError) }, label);
  let isOpen = false;

  /** @param {Invitation} invitation */
  function show({ link, received }) {
    isOpen = Object.keys(received).length > 0;
    for (const input of findAll("input[type=file]:not([data-optional])", form)) {
      input.toggleAttribute("required", !received[input.getAttribute("name") ?? ""]);
    }
    onNews?.(received);
    const sent = describeReceived(received);
    redraw(status, sent, () => (sent ? h("b", {}, `From the phone: ${sent}.`) : "Nothing has come yet."));
    redraw(place, [isOpen, link], () => {
      if (!isOpen) return fill(button("", "POST"), art("1F4F1"), "Send from a phone");
      if (!link) return h("p.notice", {}, needsLan("For that"));
      return h(
        ".from-phone",
        {},
        qrCode(link, "QR code that lets a phone send photographs"),
        h(".stack", {}, h("p", {}, "Scan this with the phone’s camera."), status, button("Discard", "DELETE")),
        h("input", { type: "hidden", name: "phone", value: "on" }),
      );
    });
  }

  await api(url).then(show, showError);
  while (form.isConnected) {
    await sleep(POLL_MS);
    // A failed poll needs no message, since the next one replaces it.
    if (isOpen && form.isConnected) await api(url).then(show, () => {});
  }
}
