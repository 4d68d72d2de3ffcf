/** Joining by tapping one's own name, in a room that has a list of names, such as a class's. */

import { art, fill, h, redraw, sheet } from "../dom.js";

/**
 * Show a guest the names to choose from, and then whom they play as. It takes the place of the lobby.
 * @param {Room} room
 * @param {HTMLElement} root
 */
export function mountRoster(room, root) {
  const panel = h("section.panel.stack.roster");
  fill(root, panel);
  return {
    /** @param {Snapshot} snapshot */
    update({ roster, seats, mine }) {
      const seat = seats[mine[0]];
      panel.classList.toggle("centred", !!seat);
      redraw(panel, [roster, seat?.name, seat?.art], () =>
        seat
          ? [
              h("img.art.huge", { src: `/art/${seat.art}.svg`, alt: "" }),
              h("h2", {}, "Hello, ", h("bdi", {}, seat.name), "!"),
              h("p.notice", { role: "status" }, "You are in! Waiting for the game to start."),
              notMeButton(room),
            ]
          : [h("h2", {}, "Tap your name"), nameButtons(room)],
      );
    },
  };
}

/** Let a latecomer choose their name during a game. @param {Room} room */
export function askForName(room) {
  const names = h("div");
  const dialog = sheet("Tap your name", names);
  const draw = () => (room.mine.length ? dialog.close() : redraw(names, room.snapshot.roster, () => nameButtons(room)));
  dialog.addEventListener("close", room.on("snapshot", draw));
  draw();
}

/** Return the button that gives back a name that was tapped by mistake, if this device has one. @param {Room} room */
export function notMeButton(room, pressed = () => {}) {
  const seat = room.seats[room.mine[0]];
  const onclick = () => {
    pressed();
    return room.command("leave", { seat: seat.id });
  };
  return !!seat?.listed && h("button.claim", { onclick }, `I am not ${seat.name}`);
}

/** Return a sentence that names those who have not joined yet, or "". @param {Snapshot} snapshot */
export function stillToCome({ roster }) {
  const names = (roster ?? []).filter(({ taken }) => !taken).map(({ name }) => name);
  return names.length ? `Still to come: ${names.join(", ")}. They can also join after the start.` : "";
}

/** A name that is taken keeps its place, so that no other slides under a finger. @param {Room} room */
function nameButtons(room) {
  const buttons = (room.snapshot.roster ?? []).map(({ id, name, art: face, taken }) =>
    h(
      "button",
      { onclick: () => room.command("choose_name", { member: id }), disabled: taken, "data-key": `name-${id}` },
      art(face),
      h("bdi", {}, name),
    ),
  );
  return h(".names", {}, buttons);
}
