/** The lobby, which is the same for every game: its seats, settings and Start button. */

import { art, fill, h, preferences, redraw } from "../dom.js";
import { play } from "../sound.js";
import { control, markRefusal, reportRefusal, showUnlessBusy } from "./form.js";
import { invitation, takeOverButton } from "./menu.js";
import { STRENGTHS } from "./players.js";
import { stillToCome } from "./roster.js";
import { freeSeats } from "./seating.js";

/** @typedef {(name: string, details?: object) => Promise<{accepted: boolean, error?: string}>} Command */

/**
 * @param {Room} room
 * @param {HTMLElement} root
 * @param {{lobby?: (room: Room) => Node, seatNote?: (seats: Seat[]) => string}} game its module, which may add parts
 */
export function mountLobby(room, root, game) {
  const form = /** @type {Form} */ (room.snapshot.form);
  // Edits go out in order, so that Start never overtakes the name that was typed just before it.
  /** @type {Promise<{accepted: boolean}>} */
  let queue = Promise.resolve({ accepted: true });
  /** @type {Command} */
  const command = (name, details) => (queue = queue.then(() => room.command(name, details)));

  const settings = form.fields
    .filter((field) => field.kind !== "hidden")
    .map((field) => ({
      field,
      ...control(field, (value) => command("settings", { settings: { [field.key]: value } })),
    }));
  /** @param {boolean} house */
  const controls = (house) => settings.filter(({ field }) => field.house === house).map(({ element }) => element);
  const rows = new Map();
  const [list, adding, starting] = [h("ul.seats"), h(".row"), h(".starting")];
  const [claims, note] = [h(".row"), h("p.quiet")];
  const joining = joinForm("form.panel.stack", (name) => command("join", { name }));
  async function start() {
    await queue;
    if (!reportRefusal(root)) await command("start");
  }

  fill(
    root,
    h(
      ".stack",
      {},
      claims,
      joining,
      room.isHost && h("section.panel", { "aria-label": "Invitation" }, invitation(room)),
      h("section.panel.stack", {}, h("h2", {}, "Players"), list, note, adding),
      room.slots.lobby,
      room.slots.panel,
    ),
    h(
      "section.panel.stack",
      {},
      h("h2", {}, room.isHost ? "Set up" : "The host's choices"),
      takeOverButton(room),
      controls(false),
      game.lobby?.(room),
      controls(true).length > 0 && h("details", {}, h("summary", {}, "House options"), h(".stack", {}, controls(true))),
    ),
    starting,
  );

  /** @param {Snapshot} snapshot */
  function drawSeats({ seats, mine, host, settings: chosen }) {
    for (const [id, row] of rows) {
      if (seats.some((seat) => seat.id === id)) continue;
      row.element.remove();
      rows.delete(id);
    }
    seats.forEach((seat, index) => {
      if (!rows.has(seat.id)) {
        rows.set(seat.id, seatRow(seat, host || mine.includes(index), form, command));
        list.append(rows.get(seat.id).element);
        play("flip");
      }
      rows.get(seat.id).update(seat, chosen, host, mine.includes(index));
    });
  }

  return {
    /** @param {Snapshot} snapshot */
    update(snapshot) {
      const { seats, mine, host } = snapshot;
      const [lacking, full] = [form.min_players - seats.length, seats.length >= form.max_players];
      drawSeats(snapshot);
      note.textContent = game.seatNote?.(seats) ?? stillToCome(snapshot);
      note.hidden = !note.textContent;
      for (const { field, update } of settings) update(snapshot.settings[field.key], snapshot.settings, host);
      joining.hidden = host || mine.length > 0;
      redraw(claims, [mine, seats.filter(({ free }) => free)], () => freeSeats(room));
      claims.hidden = !claims.children.length;
      /** @param {string} name @param {object} details @param {string} code @param {string} label */
      const add = (name, details, code, label) =>
        h("button.small", { onclick: () => command(name, details), "data-key": name }, art(code), label);
      const mayAdd = room.config.ownScreens ? host && !mine.length : host || mine.length > 0;
      redraw(adding, [full, mine.length > 0, !seats.length], () => [
        host && !mine.length
          ? h("p.no-seat", {}, "Nobody plays on this screen, so it will only show the game.")
          : !seats.length && h("p.quiet.grow", {}, "Nobody yet."),
        !full && mayAdd && add("join", {}, "2795", "Add a player on this screen"),
        !full && host && add("add_bot", { strength: "medium" }, "1F916", "Add a bot"),
      ]);
      redraw(starting, [Math.max(0, lacking), mine.length > 0], () => {
        if (!host)
          return mine.length > 0 && h("p.notice", { role: "status" }, "You are in! Waiting for the host to start.");
        const label = lacking > 0 ? `Waiting for ${lacking} more` : "Start the game";
        return h("button.primary.big", { disabled: lacking > 0, onclick: start }, label);
      });
    },
  };
}

/** @param {string} selector @param {(name: string) => Promise<unknown>} join */
export function joinForm(selector, join) {
  const name = h("input.grow", { id: "own-name", required: true, maxlength: 24, value: preferences.get("name") });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    preferences.set("name", name.value);
    return join(name.value);
  };
  return h(
    selector,
    { onsubmit },
    h("h2", {}, h("label", { for: "own-name" }, "What is your name?")),
    h(".row.nowrap", {}, name, h("button.primary", {}, "Join")),
  );
}

/** @param {Seat} first @param {boolean} editable @param {Form} form @param {Command} command */
function seatRow(first, editable, form, command) {
  let seat = first;
  /** @param {object} changes */
  const edit = (changes) => command("seat", { seat: seat.id, ...changes });
  const face = art(seat.art);
  const name = h("input.grow", {
    maxlength: 24,
    disabled: !editable || seat.listed,
    "aria-label": "Name",
    onfocus: () => name.select(),
  });
  name.addEventListener("change", async () => {
    markRefusal(name, (await edit({ name: name.value })).error);
  });
  const where = h("small.where");
  const choices = Object.entries(STRENGTHS).map(([value, label]) => ({ value, label: `Bot: ${label}` }));
  const strength = control(
    { key: "strength", label: "Strength", kind: "choice", choices, when: {} },
    (value) => edit({ strength: value }),
    { compact: true },
  );
  const extras = form.seat_fields.map((field) => ({
    field,
    ...control(field, (value) => edit({ settings: { [field.key]: value } }), { compact: true }),
  }));
  const remove = h("button.round.plain", { onclick: () => command("remove", { seat: seat.id }) }, "×");
  const nextFace = () => edit({ next_face: true });
  return {
    element: h(
      "li.seat",
      {},
      h(
        "button.round.face",
        { onclick: nextFace, "data-repeats": true, disabled: !editable || !!seat.bot, "aria-label": "Another face" },
        face,
      ),
      name,
      h(
        ".row.extras",
        {},
        where,
        strength.element,
        extras.map(({ element }) => element),
      ),
      editable && remove,
    ),
    /** @param {Seat} latest @param {Settings} settings @param {boolean} host @param {boolean} here */
    update(latest, settings, host, here) {
      seat = latest;
      face.src = `/art/${seat.art}.svg`;
      showUnlessBusy(name, seat.name);
      remove.setAttribute("aria-label", `Remove ${seat.name}`);
      where.textContent = seat.bot
        ? ""
        : here
          ? "this screen"
          : seat.free
            ? "free"
            : seat.online
              ? "own device"
              : "away";
      strength.update(seat.bot, settings, host);
      strength.element.hidden = !seat.bot;
      for (const { field, update } of extras) update(seat.settings[field.key], settings, host);
    },
  };
}
