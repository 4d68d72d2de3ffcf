/** The camera's set-up sheet: how to stand it, which camera, a phone instead, printed cards, and who sits where. */

import { api, showError } from "/static/js/api.js";
import { art, fill, h, sheet } from "/static/js/dom.js";
import { needsLan, qrCode } from "/static/js/room/menu.js";
import { player } from "/static/js/room/players.js";
import { say } from "/static/js/speech.js";
import { dropDown } from "/static/js/widgets.js";
import { placeCorners } from "./corners.js";
import { Preview, status } from "./preview.js";

const PLACES = {
  anywhere: "Anywhere: ask in a race",
  bottom: "At the bottom edge",
  left: "At the left edge",
  top: "At the top edge",
  right: "At the right edge",
  elsewhere: "Not at the table",
};

const GOOD_VIEW = "The view is good enough for this board’s smallest cards.";
/** How long a line on the view must stand before it is spoken. */
const STEADY_MS = 1500;
const STANDS = [
  ["laptop", "A laptop with its lid tilted towards the board", "Tilt a laptop’s lid down."],
  ["phone", "A phone on a stack of books, looking down at the board", "Or prop a phone on books."],
];

/** The camera's preview and buttons, for both the host's dialog and a phone's own page. */
export class Controls {
  #preview = new Preview();
  #status = h("p.camera-status", { role: "status" });
  #buttons = h(".row");
  #shown = "";
  #state = { on: false };
  #spoken = "";
  #speaking = 0;
  element = h(".stack", {}, this.#preview.element, this.#status, this.#buttons);

  /** @param {import("./feed.js").Feed} feed */
  constructor(feed) {
    this.feed = feed;
  }

  draw(picture, state) {
    this.#state = state;
    const good = state.on && !state.problem && !!state.corners && !state.advice;
    const [words, urgent] = good ? [GOOD_VIEW, false] : status({ ...state, wants_card: false, turns_in: null });
    if (this.#status.textContent !== words) {
      this.#status.textContent = words;
      this.#speakWhenSteady(good ? words : state.advice);
    }
    this.#status.className = `camera-status ${good ? "right" : urgent ? "urgent" : ""}`;
    this.#preview.element.hidden = !state.on || !!state.problem;
    this.#preview.draw(picture, state, { edges: true });
    const seeing = state.on && !state.problem && !!(state.corners || state.advice);
    const shown = `${state.on} ${seeing} ${this.feed.running}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#drawButtons(shown, seeing);
  }

  /** Whoever tilts a lid down cannot read the screen. @param {string?} [words] */
  #speakWhenSteady(words) {
    clearTimeout(this.#speaking);
    if (!words || words === this.#spoken || !this.element.closest("dialog")) return;
    this.#speaking = setTimeout(() => {
      this.#spoken = words;
      if (this.element.isConnected) say(words);
    }, STEADY_MS);
  }

  async #drawButtons(shown, seeing) {
    const { feed } = this;
    const chooser = feed.running && (await feed.camera.chooser((id) => feed.start(id)));
    if (shown !== this.#shown) return;
    const secure = `/secure?next=${encodeURIComponent(location.pathname + location.search)}`;
    const button = (kind, label, onclick) => h(kind, { onclick, "data-key": label }, label);
    fill(
      this.#buttons,
      !feed.running &&
        (isSecureContext
          ? button("button.primary", "Use this camera", () => feed.start())
          : h("a.button.primary", { href: secure }, "Use this camera")),
      chooser,
      seeing &&
        button("button", "Place corners", () => feed.holdGameFor(() => placeCorners(feed, this.#state.corners))),
      this.#state.on && button("button", "Turn off", () => feed.stop()),
    );
  }
}

/** @param {Room} room @returns {Promise<{controls: Controls, dialog: HTMLDialogElement}>} */
export async function openSetup(room, feed) {
  const choose = (wishes) => api(feed.url("/choices"), wishes);
  const { key, places, takes_printed, ...chosen } = await choose({});
  const controls = new Controls(feed);
  const toggle = (name, label, ...help) => {
    const onchange = ({ target }) =>
      choose({ [name]: target.checked }).catch((error) => {
        target.checked = !target.checked;
        showError(error);
      });
    return h(
      "label.field",
      {},
      h("input", { type: "checkbox", role: "switch", checked: chosen[name], onchange }),
      h("span", {}, label, h("small.quiet", {}, help)),
    );
  };
  const people = room.seats.filter((seat) => !seat.bot);
  const placeOf = (seat) => {
    const seatAt = (place) => choose({ places: { [seat.id]: place } }).catch(showError);
    return h(
      "li.row",
      {},
      player(seat),
      dropDown(`Where ${seat.name} sits`, Object.entries(PLACES), places[seat.id], seatAt),
    );
  };
  const dialog = sheet(
    "Point at a real board",
    h(
      ".camera-setup",
      {},
      controls.element,
      h(
        ".stack",
        {},
        h(".stands", {}, STANDS.map(stand)),
        h("p", {}, "The camera must see all of the board. To answer, put a finger on the picture and hold still."),
        takes_printed &&
          toggle("printed", "Printed cards", "Show each card to the camera, or lay it beside the board."),
        people.length > 1 && [h("h3", {}, "Whose finger is it?"), h("ul.seats", {}, people.map(placeOf))],
        h("details", {}, h("summary", {}, art("1F4F1"), " Use a phone as the camera"), pairing(room, key)),
        toggle(
          "clips",
          "Keep clips of disputed calls",
          "When you overrule the camera, its last seconds are saved on the computer that runs zoomin. ",
          room.config.isOwner && h("a", { href: "/clips", target: "_blank" }, "See the clips"),
        ),
      ),
    ),
  );
  dialog.classList.add("wide");
  return { controls, dialog };
}

/** @param {string[]} way */
function stand([name, alt, caption]) {
  return h("figure", {}, h("img", { src: `/static/referee/${name}.svg`, alt }), h("figcaption", {}, caption));
}

function pairing({ code, config: { lanUrl } }, key) {
  if (!lanUrl) return h("p.quiet", {}, needsLan("For a code to scan"));
  const link = `${lanUrl}/secure?next=${encodeURIComponent(`/r/${code}/camera?key=${key}`)}`;
  return h(
    ".invitation",
    {},
    qrCode(link, "QR code that makes a phone the camera"),
    h("p", {}, "Scan this, and prop the phone up so that it looks down on the board."),
  );
}
