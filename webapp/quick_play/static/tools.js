/** The toolbar buttons that retake, reread, delete or keep a round's page. A narrow screen has them in a dialog. */

import { showError } from "/static/js/api.js";
import { art, closing, fill, h, sheet } from "/static/js/dom.js";
import { toolButton } from "/static/js/room/menu.js";
import { whilePaused } from "/static/js/room/pausing.js";
import { askToDelete, deletePage } from "./erase.js";
import { offerToKeep } from "./keep.js";

/** @typedef {import("/static/js/room/pausing.js").Ask} Ask */

/**
 * @param {Room} room
 * @param {boolean} unkept whether the board is an unkept page that this device may delete
 * @param {() => unknown} retake
 */
export function pageTools(room, unkept, retake) {
  const { pack } = room.snapshot.settings;
  const element = h(".page-tools");

  async function erase() {
    await room.stopCamera();
    await deletePage(pack).then(() => location.replace("/page?deleted"), showError);
  }

  async function keep() {
    await closing(
      offerToKeep(pack, () => {
        unkept = false;
        draw();
      }),
    );
    return null;
  }

  async function readKey() {
    await room.command("stop");
    await room.stopCamera();
    location.assign(`/library/${encodeURIComponent(pack)}?key`);
  }

  function offered() {
    /** @type {[string, string, Ask][]} */
    const tools = [["1F504", "Take it again", async () => retake]];
    if (unkept && room.snapshot.game !== "puzzle") tools.push(["1F9E9", "It has a key", async () => readKey]);
    if (unkept) tools.push(["1F5D1", "Delete", async () => ((await askToDelete()) ? erase : null)]);
    if (unkept && room.config.isOwner) tools.push(["1F4CC", "Keep this page", keep]);
    return tools;
  }

  /** @type {Ask} */
  async function chooseTool() {
    const tools = offered();
    const buttons = tools.map(([picture, label]) =>
      h("button", { onclick: () => dialog.close(label) }, art(picture), label),
    );
    const dialog = sheet("This page", h(".stack", {}, buttons));
    await closing(dialog);
    const ask = tools.find(([, label]) => label === dialog.returnValue)?.[2];
    return ask ? ask() : null;
  }

  /** @param {[string, string, Ask]} tool */
  function pausingButton([picture, label, ask]) {
    return toolButton(picture, label, () => whilePaused(room, ask));
  }

  function draw() {
    const all = offered().map(pausingButton);
    fill(element, h(".wide", {}, all), h(".slim", {}, pausingButton(["1F4D6", "This page", chooseTool])));
  }

  draw();
  return element;
}
