/** The page on which an invited phone sends photographs. Each has its own request, so a failure loses little. */

import { ApiError, api } from "/static/js/api.js";
import { fill, find, h } from "/static/js/dom.js";
import { describeReceived } from "./phone.js";

const { token, received = "{}" } = find("#send").dataset;
const status = find("#status");
/** @type {[string, File][]} */
const waiting = [];
let sent = describeReceived(JSON.parse(received));
let isSending = false;

async function sendAll() {
  if (isSending) return;
  isSending = true;
  try {
    while (waiting.length) {
      fill(status, h("p.notice", {}, `Sending… ${waiting.length} to go. Keep this page open.`));
      const body = new FormData();
      body.append(...waiting[0]);
      sent = describeReceived((await api(`/api/send/${token}`, body)).received);
      waiting.shift();
    }
    showSent();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const retry = h("button.small", { onclick: sendAll }, "Try again");
    showSent(h("p.notice.row", {}, h("span.grow", {}, `${waiting.length} not sent. ${error.message}`), retry));
  } finally {
    isSending = false;
  }
}

/** @param {HTMLElement} [problem] */
function showSent(problem) {
  const news = h("p.notice", {}, h("b", {}, `Sent: ${sent}.`), " When that is all, go on at the computer.");
  fill(status, problem, sent && news);
}

find("#send").addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  for (const file of input.files ?? []) waiting.push([input.name, file]);
  input.value = "";
  sendAll();
});
showSent();
