/** The building screen: a mat, a tray of pieces, tools, and a button to hand the build in. */

import { art, h, redraw, sheet } from "/static/js/dom.js";
import { KINDS, spoken } from "../kit.js";
import { nameField } from "../name_field.js";
import { pieceIcon } from "../pictures.js";
import { Bench } from "./bench.js";
import { forServer } from "./edits.js";
import { toolIcon } from "./icons.js";
import { TURN, watchKeys, watchMat, watchTrayButton } from "./input.js";
import { jointAt } from "./linkage.js";
import { Mat } from "./mat.js";

const REPEATED = ["Undo", "Turn left", "Turn right"];
const HELP = [
  [
    "Snap",
    "Drag a piece until a ball meets a socket, or a notch meets a notch. Or tap one end, then another end or a piece in the tray.",
    "Arrows or N go from end to end, Enter taps, 1 to 5 take a piece",
  ],
  [
    "Swing",
    "Drag a joined piece round its joint. The middle piece carries the whole build.",
    "Q and E turn, F flips, Shift and arrows move",
  ],
  [
    "Pull apart",
    "Drag a joined piece right away, until it pops. Drop it on the tray to put it back.",
    "X pulls apart, Delete puts back, Z undoes",
  ],
];

/**
 * @param {object} details
 * @param {Record<string, number>} details.stock
 * @param {{slot: string, id: string}} details.draft
 * @param {Child} [details.aside] what to build from
 * @param {"required" | "optional"} [details.naming]
 * @param {string} details.handInLabel
 * @param {(build: object) => Promise<unknown>} details.handIn
 */
export function createWorkshop({ stock, draft, aside, naming, handInLabel, handIn }) {
  const mat = new Mat({
    tabindex: 0,
    role: "application",
    "data-repeats": true,
    "aria-label": "Building mat. Arrows go from end to end, Enter taps one, 1 to 5 take a piece.",
  });
  const bench = new Bench(mat, stock, draft, refresh);
  const tip = h("p.tip");
  const tray = h(".tray", { role: "group", "aria-label": "Your pieces", "data-repeats": true });
  const slots = Object.keys(KINDS)
    .filter((kind) => stock[kind])
    .map((kind) => {
      const button = h(`button.is-${KINDS[kind].colour}`, { "data-kind": kind }, pieceIcon(kind), h("b"));
      watchTrayButton(bench, tray, button, kind);
      tray.append(button);
      return { kind, button };
    });

  const chosen = () => bench.piece !== null;
  /** @param {string} label @param {() => unknown} onclick @param {() => boolean} usable */
  const tool = (label, onclick, usable = () => true) => ({
    usable,
    button: h("button", { onclick, "data-repeats": REPEATED.includes(label) }, toolIcon(label), h("small", {}, label)),
  });
  const tools = [
    tool(
      "Undo",
      () => bench.undo(),
      () => bench.canUndo,
    ),
    tool("Turn left", () => bench.swing(-TURN), chosen),
    tool("Turn right", () => bench.swing(TURN), chosen),
    tool("Flip", () => bench.flip(), chosen),
    tool(
      "Pull apart",
      () => bench.pullApart(),
      () => bench.chosenJoints.length > 0,
    ),
    tool("Put back", () => bench.putBack(), chosen),
    tool("Show all", () => mat.fit()),
    tool("Help", showHelp),
  ];

  const name = nameField(draft, naming === "required");
  const submit = h("button.primary", {}, art("2705"), handInLabel);
  const form = h("form.row.nowrap", { onsubmit }, naming && name, submit);
  const element = h(
    `section.workshop${aside ? "" : ".free"}`,
    { "aria-label": "Workshop" },
    h(
      ".layout",
      {},
      aside && h(".aside", {}, aside),
      h(
        ".tools",
        { role: "group", "aria-label": "Tools" },
        tools.map(({ button }) => button),
      ),
      h(".table", {}, mat.element, tip),
      tray,
      form,
    ),
  );

  async function onsubmit(event) {
    event.preventDefault();
    // The verdict numbers the joints as they were sent, so they must not change meanwhile.
    tray.inert = mat.element.inert = true;
    try {
      await handIn(forServer(bench.build, name.value.trim()));
    } finally {
      tray.inert = mat.element.inert = false;
    }
  }

  function refresh() {
    for (const { kind, button } of slots) {
      const left = bench.left(kind) - (bench.drag?.fresh && bench.drag.build.pieces.at(-1).kind === kind ? 1 : 0);
      button.children[1].textContent = `${left}`;
      button.ariaLabel = `${spoken(kind)}, ${left} left`;
      button.classList.toggle("none", !left);
      button.classList.toggle("inviting", left > 0 && bench.wouldFit(kind));
    }
    // A button that was truly disabled would drop the keyboard's focus.
    for (const { button, usable } of tools) button.ariaDisabled = `${!usable()}`;
    submit.disabled = !bench.build.joints.length;
    const advice = adviceFor(bench);
    redraw(tip, advice, () => advice);
  }

  watchMat(bench, tray);
  watchKeys(bench, element);
  bench.show();
  return {
    element,
    markWrong: (joints) => bench.markWrong(joints),
    clear: () => {
      bench.clear();
      name.value = "";
      name.dispatchEvent(new Event("input"));
    },
  };
}

function adviceFor({ build, armed, drag }) {
  if (drag) return drag.pair ? "Let go to snap!" : drag.carried ? "" : "Swing it round, or pull hard to pop it off.";
  if (armed)
    return jointAt(build, armed) ? "Pull apart opens this joint." : "Now tap a glowing end, or a piece in the tray.";
  if (build.wrong.length) return "The ringed joints are not on your card.";
  if (!build.pieces.length) return "Drag a piece out of the tray.";
  return build.joints.length < 2 ? "A ball snaps into a socket, and a notch across a notch." : "";
}

function showHelp() {
  const topic = (/** @type {string[]} */ [title, how, keys]) =>
    h("div", {}, h("h3", {}, title), h("p", {}, how), h("small", {}, `Keys: ${keys}.`));
  sheet("How to build", HELP.map(topic));
}
