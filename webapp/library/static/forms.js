/** What the library and review pages share: forms in sheets, long jobs, and starting a game. */

import { ApiError, api, sendOnce, showError } from "/static/js/api.js";
import { art, find, h, sheet } from "/static/js/dom.js";
import { showJob } from "/static/js/progress.js";
import { offerPhone } from "./phone.js";

/**
 * Show the form of `<template id>` in a sheet. It stays open, with what was typed, if `submit` is refused.
 * @param {string} id
 * @param {string} title
 * @param {(data: FormData) => Promise<unknown>} submit
 * @returns {HTMLFormElement}
 */
export function openForm(id, title, submit) {
  const form = find("form", HTMLFormElement, document.importNode(find(`#${id}`, HTMLTemplateElement).content, true));
  const button = find(":scope > button.primary", HTMLButtonElement, form);
  form.append(h(".submit", {}, button));
  const dialog = sheet(title, form);
  const phone = form.querySelector(".phone");
  if (phone instanceof HTMLElement) offerPhone(form, phone, id);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.disabled) return;
    button.disabled = true;
    try {
      await submit(new FormData(form));
      dialog.close();
    } catch (error) {
      button.disabled = false;
      showError(error);
    }
  });
  return form;
}

/** Return a form's control, or its group of radio buttons. @param {HTMLFormElement} form @param {string} name */
export function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** Show a notice at the top of the page until it is dismissed, and return it. */
export function notice(...children) {
  const onclick = () => {
    line.remove();
    line.dispatchEvent(new Event("dismiss"));
  };
  const dismiss = h("button.round.plain", { "aria-label": "Dismiss", onclick }, "×");
  const line = h(".notice.row.nowrap", { role: "status" }, h(".row.grow", {}, children), dismiss);
  find("#activity").append(line);
  line.scrollIntoView({ block: "nearest" });
  return line;
}

/**
 * Show a job's progress, and call `done` with its result. The server lists the job until then, so that a reload finds
 * it again. If `done` returns a notice, the job is listed until that is dismissed.
 * @param {{job: string, title: string}} started
 * @param {(result: any) => unknown} done
 */
export async function watchJob({ job, title }, done) {
  const progress = h("div");
  const panel = h(".panel.stack", {}, h("b", {}, title), progress);
  find("#activity").append(panel);
  const finished = showJob(progress, job).finally(() => panel.remove());
  panel.scrollIntoView({ block: "nearest" });
  const forget = () => fetch(`/api/library/jobs/${job}`, { method: "DELETE", keepalive: true }).catch(() => {});
  let outcome;
  try {
    outcome = await done(await finished);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    outcome = notice(art("26A0"), h("span.advice", {}, h("b", {}, title), h("br"), sentence(error.message)));
  }
  if (outcome instanceof HTMLElement) outcome.addEventListener("dismiss", forget);
  else forget();
}

/** Give a server's message a capital letter and a full stop. File names keep their case. @param {string} message */
export function sentence(message) {
  const capital = /^[a-z]+ /.test(message) ? message[0].toUpperCase() + message.slice(1) : message;
  return /[.?]$/.test(capital) ? capital : `${capital}.`;
}

/** Offer the ways to play a pack: as its own puzzle if it is one, or else as Zoom-in!. @param {string} pack */
export async function offerPlay(pack) {
  const described = await api(`/api/library/${encodeURIComponent(pack)}`).catch(showError);
  if (!described) return;
  const [route, game] = described.puzzle
    ? ["/api/puzzles", { pack }]
    : ["/api/rooms", { game: "zoom-in", settings: { pack } }];
  const way = (code, label, seats, start = false) => {
    const room = { ...game, seats: Array(seats).fill(null), start };
    const onclick = () => sendOnce(route, room).then(({ url }) => location.assign(url), showError);
    return h(`button.big${start ? ".primary" : ""}`, { onclick }, art(code), label);
  };
  sheet(
    "Play",
    way("23F1", described.puzzle ? "Solve it alone" : "Practise solo", 1, true),
    way("1F4BB", "Round one screen", 2),
    way("1F4F1", "A phone each", 0),
  );
}
