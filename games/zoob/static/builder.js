/** A player's workshop in the board game: their card beside the mat, and the verdict on what they offer. */

import { count, h, redraw } from "/static/js/dom.js";
import { play } from "/static/js/sound.js";
import { jointList } from "./pictures.js";
import { ownCard } from "./secret.js";
import { createWorkshop } from "./workshop/workshop.js";

/** @param {Room} room @param {Function} act (kind, seat, data) */
export function createBuilder(room, seat, act) {
  const secret = () => room.viewOf(seat).table.secret;
  const { card } = secret();
  const own = ownCard(room, seat);
  const verdict = h(".verdict", { role: "status" });
  /** Whether a build awaits its verdict, whose snapshot may come before or after the reply. */
  let offered = false;

  const workshop = createWorkshop({
    stock: card.counts,
    draft: { slot: `game-${seat}`, id: `${room.code} ${room.snapshot.round} ${card.id}` },
    aside: [own.element, verdict],
    naming: card.creation ? undefined : "required",
    handInLabel: "Done!",
    async handIn(build) {
      offered = true;
      if (!(await act("offer", seat, { build }))) offered = false;
    },
  });

  return {
    element: workshop.element,
    hide: own.hide,
    update() {
      own.update();
      const { differences } = secret();
      redraw(verdict, differences, () => differences && explain(card, differences));
    },
    misbuilt() {
      if (offered) workshop.markWrong(secret().differences.wrong);
      offered = false;
      play("wrong");
    },
  };
}

function explain(card, { wrong, missing }) {
  const faults = [
    wrong.length && `${count(wrong.length, "joint")} wrong`,
    missing.length && `${count(missing.length, "joint")} to make`,
  ];
  const list = missing.length > 0 && [h("small", {}, "Ringed on your card:"), jointList(card.creation, missing)];
  return h("details.notice", {}, h("summary", {}, `Not yet: ${faults.filter(Boolean).join(", ")}`), list);
}
