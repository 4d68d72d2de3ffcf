/** Play this page, inside a round: it starts the round by itself, and offers the next page when one is turned. */

import { api, sleep } from "/static/js/api.js";
import { announce, art, find, h } from "/static/js/dom.js";
import { pageTools } from "./tools.js";

const EAGER_MS = 250;
const WATCHING_MS = 1200;
/** The modes that stay when the page is turned. Otherwise the new deck's size chooses one. */
const CARRIED = ["survival", "learn", "zones"];

/** @param {Room} room @param {Room["slots"]} slots */
export async function attach(room, slots) {
  const { pack, mode } = room.snapshot.settings;
  const isPuzzle = room.snapshot.game === "puzzle";
  if (!room.isHost || !pack || (room.seats.length !== 1 && !isPuzzle) || mode === "daily") return;
  const ask = () => api(`${room.url}/page`).catch(() => ({}));
  const arrival = new URLSearchParams(location.search).get("page");
  const next = h("button.small", { onclick: playNext }, art("1F4D6"), "Play this page");
  const offer = h("p.message", {}, "A new page!", next);

  function playNext() {
    next.disabled = true;
    return leaveForPage({});
  }

  /** End the round, and go to the camera. @param {Record<string, string>} query */
  async function leaveForPage(query) {
    if (room.snapshot.phase === "playing") await room.command("stop");
    await room.stopCamera();
    const search = String(new URLSearchParams(CARRIED.includes(mode) ? { ...query, mode } : query));
    location.assign(search ? `/page?${search}` : "/page");
  }

  async function startByItself() {
    const isWaiting = () => room.snapshot.round === 1 && room.view?.table.phase === "ready";
    for (; isWaiting(); await sleep(EAGER_MS)) {
      await room.viewer?.ready;
      const canSee = arrival === "screen" || (await ask()).seen;
      if (canSee && room.viewer && room.running && isWaiting()) await room.act("turn", { seat: 0 });
    }
  }

  async function watchForTurning() {
    for (; ; await sleep(WATCHING_MS)) {
      const turned = room.hasCamera && !document.hidden && (await ask()).turned;
      if (!turned && !next.disabled) offer.remove();
      if (!turned || offer.isConnected) continue;
      find("#messages").prepend(offer);
      announce("A new page!");
      if (!document.querySelector("dialog[open]")) next.focus();
    }
  }

  document.head.append(h("link", { rel: "stylesheet", href: "/static/quick_play/page.css" }));
  // A puzzle first offers to place what zoomin could not, and to play together. A camera counts it in.
  if (arrival && !isPuzzle) startByItself();
  watchForTurning();
  const { unkept } = await ask();
  if (unkept || arrival) slots.toolbar.append(pageTools(room, !!unkept, () => leaveForPage({ again: pack })));
}
