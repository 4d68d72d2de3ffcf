/** The result of each card: who was first, by how much, and why a call was false. */

import { art, h, sheet } from "/static/js/dom.js";
import { player } from "/static/js/room/players.js";
import { describe, seconds, shouted } from "./cards.js";

const LONG_NAME = 6;
const MARKS = { right: "2705", false: "274C", late: "1F422" };

/** Describe the card in play once somebody has called on it, and until then the previous one. @param {Room} room */
export function cardResult(room) {
  const { turn, previous, real_cards } = room.view.table;
  const shown = turn && (turn.calls.length || turn.right) ? turn : previous;
  if (!shown) return h("p.quiet", {}, "Same pet: PACK! Same loot: MINE! Both: ZOOMIES! Neither: not a word.");
  const live = shown === turn;
  const first = shown.calls.find(({ verdict }) => verdict === "right");
  const lead = shown.calls.find(({ verdict }) => verdict === "late")?.behind_ms;
  // A small screen shows few rows, so the winner leads, and then the false calls made on this device.
  const rank = (call) => (call === first ? 0 : call.why && room.mine.includes(call.seat) ? 1 : 2);
  const calls = [...shown.calls].sort((a, b) => rank(a) - rank(b));
  const rows = calls.map((call) =>
    h(
      `li.${call.verdict}`,
      {},
      art(MARKS[call.verdict], call.verdict),
      h(
        "p.grow",
        {},
        player({ ...room.seats[call.seat], online: true }),
        h("b.zm-word", {}, h("bdi", {}, shouted(call.word, room.snapshot.extra.pet))),
        // The reason waits, since it would give the right call away to the others.
        h(call.why && !shown.right ? "span.zm-remark.zm-later" : "span.zm-remark", {}, remark(call, lead)),
      ),
      live && (call.by_ear || real_cards) && (room.isHost || room.mine.length > 0) && overruleButton(room, call),
    ),
  );
  return h(
    live ? ".stack" : ".stack.zm-past",
    {},
    (!live || (!first && shown.right)) &&
      h("p", {}, !live && `Before this: ${describe(shown.card)}. `, !first && unwon(room, shown)),
    rows.length > 0 && h("ul", {}, rows),
  );
}

function remark({ verdict, took_ms, behind_ms, why }, lead) {
  if (verdict === "false") return why;
  if (verdict === "late") return `${seconds(behind_ms)} behind`;
  return lead === undefined ? seconds(took_ms) : `${seconds(took_ms)}, first by ${seconds(lead)}`;
}

/** @param {Room} room */
function unwon(room, { right, calls }) {
  if (right !== "silence") return `Nobody called ${shouted(right, room.snapshot.extra.pet)}`;
  return calls.length ? "Silence was right." : "Silence was right, and everybody kept it.";
}

/** @param {Room} room */
function overruleButton(room, call) {
  const { race } = room.view;
  const name = room.seats[call.seat].name;
  const open = () => {
    const give = (to) => async () => {
      dialog.close();
      await room.actOrExplain("overrule", { seat: room.mine[0], data: { caller: call.seat, to }, race });
    };
    const others = call.or_by.map((seat) => h("button.big", { onclick: give(seat) }, player(room.seats[seat])));
    const dialog = sheet(
      "Who really said it?",
      h(".who", {}, others, h("button.big", { onclick: give(null) }, "Nobody")),
    );
  };
  return h(
    "button.small",
    { onclick: open, "data-key": `overrule-${call.seat}` },
    h("span", {}, "Not ", h("bdi", {}, name.length > LONG_NAME ? "them" : name), "?"),
  );
}
