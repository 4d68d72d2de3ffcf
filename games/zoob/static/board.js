/** The board, with its pawns and the spaces that a roll lights up. */

import { art, fill, h, prefersReducedMotion, redraw, svg } from "/static/js/dom.js";
import { play } from "/static/js/sound.js";
import { circle } from "/static/js/viewer.js";
import { KINDS, kit, spoken } from "./kit.js";

const STEP_MS = 230;
const RADII = { start: 0.7, finish: 0.92 };
const NAMES = {
  free: "Free ZOOB",
  take: "Take a Friend's ZOOB",
  swap: "SWAP ZOOB",
  zoob: "ZOOB (safe)",
  finish: "FINISH",
};

const percent = (length) => `${(100 * length) / kit.board_size}%`;
const position = ({ x, y }) => ({ left: percent(x + kit.board_size / 2), top: percent(y + kit.board_size / 2) });
const radiusOf = (space) => RADII[space.kind] ?? 0.52;

/** @param {Room} room @param {(space: number) => void} moveTo */
export function createBoard(room, moveTo) {
  const { side, seats } = room.view.table;
  const spaces = kit.sides[side];
  const half = kit.board_size / 2;
  const [shade, trail, targets] = [svg("path.shade"), svg("polyline.trail"), h("div")];
  const pawns = seats.map(({ pawn }, seat) =>
    h(".pawn", { style: `--pawn: ${kit.pawns[pawn]}` }, art(room.seats[seat].art)),
  );
  const element = h(
    ".zoob-board",
    { role: "group", "aria-label": "The board" },
    h("img", { src: `/zoob/board/${side}.svg`, alt: "", draggable: "false" }),
    svg("svg", { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "aria-hidden": true }, shade, trail),
    pawns,
    targets,
  );

  function nameOf({ kind, pawn }) {
    if (kind !== "start") return KINDS[kind] ? spoken(kind) : NAMES[kind];
    const owner = room.seats[seats.findIndex((seat) => seat.pawn === pawn)];
    return owner ? `${owner.name}'s START` : "an empty START";
  }

  function target({ space, route }, from, mine) {
    const points = [from, ...route].map((each) => `${spaces[each].x},${spaces[each].y}`).join(" ");
    const [show, hide] = [points, ""].map((value) => () => trail.setAttribute("points", value));
    const label = nameOf(spaces[space]);
    const button = h("button.target", {
      disabled: !mine,
      title: label,
      "aria-label": `Move to ${label}`,
      "data-space": space,
      onclick: () => moveTo(space),
      onpointerenter: show,
      onfocus: () => button.matches(":focus-visible") && show(),
      onpointerleave: hide,
      onblur: hide,
    });
    Object.assign(button.style, position(spaces[space]), { width: percent(2 * radiusOf(spaces[space]) + 0.14) });
    return button;
  }

  /** Return where a pawn is drawn. Pawns that share a space stand round its middle. */
  function standing(table, seat) {
    const { space } = table.seats[seat];
    const sharing = [...table.seats.keys()].filter((other) => table.seats[other].space === space);
    const [angle, apart] = [(2 * Math.PI * sharing.indexOf(seat)) / sharing.length, sharing.length > 1 ? 0.33 : 0];
    return { x: spaces[space].x + apart * Math.cos(angle), y: spaces[space].y + apart * Math.sin(angle) };
  }

  function walk(seat, route, to) {
    if (prefersReducedMotion()) return;
    const { left, top } = pawns[seat].style;
    const stops = [{ left, top }, ...route.slice(0, -1).map((space) => position(spaces[space])), position(to)];
    pawns[seat].animate(
      stops.map((stop) => ({ ...stop, easing: "ease-in-out" })),
      STEP_MS * route.length,
    );
    pawns[seat].animate({ scale: [1, 1.35, 1] }, { duration: STEP_MS, iterations: route.length });
    for (const [step, _] of route.entries()) setTimeout(() => play("tick", 0.7 + 0.08 * step), STEP_MS * (step + 1));
  }

  return {
    element,
    focus: () => targets.querySelector("button")?.focus({ preventScroll: true }),
    /** @param {object} table as the mover sees it, if the mover is at this device */
    update(table, mine, events) {
      for (const { seat, route } of events.filter(({ type }) => type === "moved"))
        walk(seat, route, standing(table, seat));
      pawns.forEach((pawn, seat) => {
        Object.assign(pawn.style, position(standing(table, seat)));
        pawn.classList.toggle("active", seat === table.active);
        fill(pawn, art(room.seats[seat].art, `${room.seats[seat].name} on ${nameOf(spaces[table.seats[seat].space])}`));
      });
      const holes = table.reach.map(({ space }) => circle({ ...spaces[space], radius: radiusOf(spaces[space]) }));
      shade.setAttribute("d", holes.length ? `M${-half} ${-half}H${half}V${half}H${-half}Z${holes.join("")}` : "M0 0");
      redraw(targets, [table.reach, mine], () => {
        trail.setAttribute("points", "");
        return table.reach.map((way) => target(way, table.seats[table.active].space, mine));
      });
    },
  };
}
