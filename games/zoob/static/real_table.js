/** The panels for a game with real pieces: saying "done", and checking another player's build. */

import { h } from "/static/js/dom.js";
import { player } from "/static/js/room/players.js";
import { nameField } from "./name_field.js";
import { cardFace } from "./pictures.js";

/**
 * Return this device's panel for the builder in `seat`, or null.
 * @param {Room} room
 * @param {Function} act (kind, seat, data)
 */
export function builderPanel(room, seat, act) {
  const { building, done, shown } = room.view.table.seats[seat];
  const panel = (...children) => h("section.panel.stack.real-build", {}, children);
  const who = player(room.seats[seat]);
  if (done) {
    const judge = room.mine.find((other) => other !== seat);
    if (judge === undefined)
      return panel(h("p", {}, who, " is done, and waits for another player to check the build."));
    const verdict = (right) => () => act("confirm", judge, { builder: seat, right });
    const question = shown.card.creation
      ? " is done. Is it joined as on the card?"
      : [" calls it “", h("bdi", {}, shown.build.name), "”. Is it all in one, with these pieces?"];
    return panel(
      h("p", {}, who, question),
      h(
        ".row",
        {},
        h("button.primary.grow", { onclick: verdict(true) }, "Yes, it's right"),
        h("button.grow", { onclick: verdict(false) }, "Not yet"),
      ),
      cardFace(shown.card),
    );
  }
  if (!building || !room.mine.includes(seat)) return null;
  const wild = !room.viewOf(seat).table.secret.card.creation;
  const name = nameField({ slot: `table-${seat}`, id: `${room.code} ${room.snapshot.round}` }, true);
  const onsubmit = (event) => {
    event.preventDefault();
    return act("done", seat, { name: name.value });
  };
  return panel(
    h("p", {}, who, ", build it on the table!"),
    h("form.row.nowrap", { onsubmit }, wild && name, h(wild ? "button.primary" : "button.primary.grow", {}, "Done!")),
  );
}
