/** The players' hands, and the box. */

import { art, h, redraw } from "/static/js/dom.js";
import { player } from "/static/js/room/players.js";
import { kit } from "./kit.js";
import { pieceCounts } from "./pictures.js";
import { faceOf, peekButton } from "./secret.js";

/**
 * Create the list of hands. Its rows are reused, so that another player's move does not interrupt a peek.
 * @param {Room} room
 */
export function createSeats(room) {
  const rows = room.view.table.seats.map(({ pawn }, seat) => {
    const [who, hand] = [h(".who-sits"), h("div")];
    const peek = peekButton(`Hold to peek at ${room.seats[seat].name}'s card`, () => faceOf(room, seat));
    return { who, hand, peek, row: h("li", { style: `--pawn: ${kit.pawns[pawn]}` }, who, hand, peek.button) };
  });
  const box = h("div");
  const boxRow = h("li.box", {}, h(".who-sits", {}, h("span.player", {}, art("1F4E6"), "The box")), box);
  return {
    element: h(
      "ul.hands",
      { "aria-label": "Who holds what" },
      rows.map(({ row }) => row),
      boxRow,
    ),
    hide: () => {
      for (const { peek } of rows) peek.hide();
    },
    update(table) {
      rows.forEach(({ who, hand, peek, row }, seat) => {
        const { building, safe, hand: counts } = table.seats[seat];
        const state = building ? "builds" : safe && "safe";
        redraw(who, [room.seats[seat], state], () => [player(room.seats[seat]), state && h("b.badge", {}, state)]);
        redraw(hand, counts, () => pieceCounts(counts));
        row.classList.toggle("active", seat === table.active);
        peek.button.hidden = room.mine.length < 2 || !room.mine.includes(seat) || (building && !table.real_pieces);
      });
      redraw(box, table.box, () => pieceCounts(table.box));
    },
  };
}
