/** The strip of a puzzle's targets, on which they are ticked off. */

import { pictureOf } from "/static/js/card.js";
import { art, h, retryingImage } from "/static/js/dom.js";

/** The pictures, by URL. They are kept, because a browser may not cache an unkept page. */
const pictures = new Map();

/**
 * Return a button for each target, and then for each that has no place yet.
 * @param {Room} room
 * @param {Pack} pack
 * @param {number | null} chosen
 * @param {(id: number) => unknown} choose
 */
export function strip(room, pack, chosen, choose) {
  const { targets } = room.view.table;
  const waiting = room.snapshot.extra.unsettled.filter((id) => !targets.some((target) => target.id === id));
  return [...targets, ...waiting.map((id) => ({ id, waits: true }))].map(({ id, done, finder, waits }, index) => {
    const [state, words, sign] = waits
      ? ["waits", "not placed yet", "?"]
      : !done
        ? ["left", "to find", null]
        : finder === null
          ? ["shown", "shown", art("1F440")]
          : ["found", "found", room.seats.length > 1 ? art(room.seats[finder].art) : "✓"];
    const name = pack.cards[id]?.name ?? `Number ${index + 1}`;
    const attributes = {
      onclick: () => choose(id),
      title: name,
      "aria-label": `${name}, ${words}`,
      "aria-current": id === chosen,
      "data-target": id,
      "data-key": `target ${id}`,
    };
    const url = pictureOf(pack, id);
    if (!pictures.has(url)) pictures.set(url, retryingImage(url));
    return h(`button.slot.${state}`, attributes, pictures.get(url), sign && h("b", {}, sign));
  });
}
