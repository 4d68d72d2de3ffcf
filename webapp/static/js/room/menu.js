/** The room's menu, and the invitation that the lobby shows too. */

import { api, showError } from "../api.js";
import { art, confirmAction, h, sheet } from "../dom.js";
import { askWhilePaused } from "./pausing.js";
import { notMeButton } from "./roster.js";
import { seatingPlan, secretInPlay } from "./seating.js";

/**
 * Return a button for the top bar. A narrow screen shows only its picture.
 * @param {string | Node} picture
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function toolButton(picture, label, onclick) {
  const icon = typeof picture === "string" ? art(picture) : picture;
  return h(
    "button.tool",
    { onclick, "aria-label": label, title: label, "data-key": label },
    icon,
    h("span", {}, label),
  );
}

/** @param {string} text @param {string} label */
export function qrCode(text, label) {
  return h("img.qr", { src: `/api/qr.svg?text=${encodeURIComponent(text)}`, alt: label });
}

/** @param {Room} room */
export function invitation({ code, config: { lanUrl } }) {
  const letters = h("p.room-code", {}, code);
  if (!lanUrl) {
    const advice = needsLan("To let phones join");
    return h(".invitation", {}, art("1F4F5"), h("div", {}, h("p", {}, "Room code"), letters, h("p.quiet", {}, advice)));
  }
  const parts = `${lanUrl.replace("http://", "")}/join`.split(/(?=[:/])/);
  const address = h(
    "b",
    {},
    parts.map((part) => [part, h("wbr")]),
  );
  return h(
    ".invitation",
    {},
    qrCode(`${lanUrl}/r/${code}`, "QR code to join this game"),
    h("div", {}, h("p", {}, "Scan this, or go to ", address, " and type"), letters),
  );
}

/** Return the button with which the owner takes over as host, or false if this device may not. @param {Room} room */
export function takeOverButton(room) {
  const onclick = async () => {
    document.querySelector("dialog")?.close();
    const secret = room.seats.some(({ at_host, online }) => at_host && !online) && secretInPlay(room);
    const warning = `The host’s players move to this screen, which can show each one’s ${secret}. Everybody will be told.`;
    if (!secret || (await confirmAction("Take over as host?", warning, "Take over"))) await room.command("take_over");
  };
  return room.mayTakeOver && h("button", { onclick }, art("1F451"), "Take over as host");
}

/** @param {Room} room */
export function openMenu(room) {
  const { phase } = room.snapshot;
  /** @param {() => unknown} action */
  const leaving = (action) => () => {
    dialog.close();
    action();
  };
  const dialog = sheet(
    "This room",
    phase !== "lobby" && invitation(room),
    seatingPlan(room),
    h(
      ".row",
      {},
      room.config.rules && h("a.button", { href: room.config.rules, target: "_blank" }, art("1F4D6"), "Rules"),
      h("a.button", { href: "/" }, art("1F3E0"), "Home"),
      takeOverButton(room),
      notMeButton(room, () => dialog.close()),
      room.isHost &&
        phase === "playing" &&
        h("button", { onclick: leaving(() => endGame(room)) }, art("1F3C1"), "End the game"),
      room.isHost &&
        phase !== "playing" &&
        h("button", { onclick: leaving(() => closeRoom(room)) }, art("1F6AA"), "Close the room"),
    ),
  );
}

/** @param {Room} room */
export function endGame(room) {
  return askWhilePaused(
    room,
    () => ["End the game?", "It cannot be carried on afterwards.", "End it"],
    () => room.command("stop"),
  );
}

/** @param {Room} room */
async function closeRoom(room) {
  if (!(await confirmAction("Close the room?", "Its code will stop working, for everybody.", "Close it"))) return;
  api(room.url, undefined, "DELETE").then(() => location.assign("/"), showError);
}

/** Return advice to restart with `--lan`. @param {string} purpose as in "To let phones join" */
export function needsLan(purpose) {
  return [`${purpose}, start zoomin again with `, h("code", {}, "--lan"), " at the end of its command."];
}
