/** Reads the printed deck with the host's webcam. */

import { ApiError, api, sleep } from "/static/js/api.js";
import { fill, h, redraw, sheet } from "/static/js/dom.js";
import { Camera, CameraError } from "/static/referee/camera.js";
import { Preview } from "/static/referee/preview.js";
import { cardUrl, shouted } from "./cards.js";

const REST_MS = 60;

/** @param {Room} room */
export function realCards(room) {
  const url = `${room.url}/zoomies/frame`;
  const camera = new Camera();
  const preview = new Preview();
  preview.element.hidden = true;
  const [status, choices, buttons] = [h("p.camera-status", { role: "status" }), h(".zm-choices"), h(".row")];
  let watching = null;
  let sending = null;
  let revealed = null;

  const act = (kind, data) => room.actOrExplain(kind, { data });

  async function watch(deviceId) {
    const mine = {};
    watching = mine;
    say("Opening the camera…", false);
    try {
      await camera.open(deviceId);
      if (watching === mine) await camera.streamFrames(look, (problem) => say(problem, true));
    } catch (error) {
      if (!(error instanceof CameraError || error instanceof ApiError)) throw error;
      if (watching !== mine) return;
      rest();
      fill(status, `${error.message} `, h("button.small", { onclick: () => watch() }, "Try again"));
      status.classList.add("unsure");
    }
  }

  function say(text, unsure) {
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("unsure", unsure);
  }

  async function look(frame) {
    sending = api(url, frame);
    const reply = await sending;
    if (!watching) return;
    preview.element.hidden = false;
    preview.draw(camera.video, { on: true, cards: reply.cards });
    say(reply.status, reply.unsure);
    const pick = (last) => async () => {
      // The camera may turn the last one first, which is nothing to complain of.
      for (const card of [...reply.choices.filter((id) => id !== last), last])
        await room.act("show", { data: { card } });
    };
    redraw(choices, reply.choices, () =>
      reply.choices.map((id) => h("button", { onclick: pick(id) }, h("img", { src: cardUrl(id), alt: id }))),
    );
    await sleep(REST_MS);
  }

  async function rest() {
    if (!watching) return;
    watching = null;
    camera.close();
    preview.element.hidden = true;
    await sending?.catch(() => {}); // A frame that came after the switch would turn the camera's delay on again.
    if (!watching) api(url, undefined, "DELETE").catch(() => {});
  }

  async function openHelp() {
    const number = h("input", { type: "number", min: 1, max: 52, required: true, autofocus: true });
    const onsubmit = async (event) => {
      event.preventDefault();
      if (await act("show", { card: `ZM-${number.value.padStart(3, "0")}` })) dialog.close();
    };
    const dialog = sheet(
      "Help the camera",
      h(
        "form.row",
        { onsubmit },
        h("label.field", {}, "The new card is ZM-", number),
        h("button.primary", {}, "Turn it"),
      ),
      await camera.chooser(watch),
      h(
        "button",
        {
          onclick: () => {
            dialog.close();
            act("finish");
          },
        },
        "The deck is empty: count the points",
      ),
    );
  }

  function update() {
    const { race, table } = room.view;
    if (!room.isHost || room.snapshot.phase !== "playing") rest();
    else if (!watching && !status.querySelector("button")) watch();
    const reveal = () => {
      revealed = race;
      update();
    };
    const answer = table.turn && revealed === race && shouted(table.turn.answer, room.snapshot.extra.pet);
    redraw(buttons, [answer, !table.turn, race, room.isHost], () => [
      answer
        ? h("b.notice", { role: "status" }, "The call: ", h("bdi", {}, answer))
        : h("button.small", { onclick: reveal, disabled: !table.turn }, "What is the call?"),
      room.isHost && h("button.small", { onclick: openHelp, "data-key": "help" }, "Help the camera"),
    ]);
  }

  return {
    element: h(".zm-camera", {}, preview.element, room.isHost && status, choices, buttons),
    update,
    destroy: rest,
  };
}
