/** The toolbar buttons that retake, delete or keep a round's page. A narrow screen has them in a dialog. */

import { showError } from "/static/js/api.js";
import { art, fill, h, sheet } from "/static/js/dom.js";
import { toolButton } from "/static/js/room/menu.js";
import { askToDelete, deletePage } from "./erase.js";
import { offerToKeep } from "./keep.js";

/**
 * @param {Room} room
 * @param {boolean} unkept whether the board is an unkept page that this device may delete
 * @param {() => unknown} retake
 */
export function pageTools(room, unkept, retake) {
  const { pack } = room.snapshot.settings;
  const element = h(".page-tools");
  const pause = () => room.running && room.act("pause");

  async function erase() {
    pause();
    if (!(await askToDelete())) return;
    await room.stopCamera();
    await deletePage(pack).then(() => location.replace("/page?deleted"), showError);
  }

  function keep() {
    pause();
    offerToKeep(pack, () => {
      unkept = false;
      draw();
    });
  }

  function offered() {
    /** @type {[string, string, () => unknown][]} */
    const tools = [["1F504", "Take it again", retake]];
    if (unkept) tools.push(["1F5D1", "Delete", erase]);
    if (unkept && room.config.isOwner) tools.push(["1F4CC", "Keep this page", keep]);
    return tools;
  }

  function openSheet() {
    const buttons = offered().map(([picture, label, act]) => {
      const onclick = () => {
        dialog.close();
        return act();
      };
      return h("button", { onclick }, art(picture), label);
    });
    pause();
    const dialog = sheet("This page", h(".stack", {}, buttons));
  }

  function draw() {
    const all = offered().map((tool) => toolButton(...tool));
    fill(element, h(".wide", {}, all), h(".slim", {}, toolButton("1F4D6", "This page", openSheet)));
  }

  draw();
  return element;
}
