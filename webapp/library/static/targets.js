/** The review page for a puzzle: it asks where each unplaced target is, and corrects a key that was read wrongly. */

import { art, count, fill, h, redraw } from "/static/js/dom.js";
import { nameField } from "./rows.js";

/**
 * @typedef {import("./rows.js").Place} Place
 * @typedef {import("/static/js/viewer.js").Box} Box
 * @typedef {{id: number, name: string?, url: string, key: Box?, settled: boolean, places: Place[], candidates: Place[]}} Target
 * @typedef {object} Desk what this needs of the review page
 * @property {() => Viewer} viewer
 * @property {(card: {id: number, places: Place[]}) => void} move
 * @property {(request: string, change: object, done: string) => void} askForBox
 * @property {() => void} cancel stops waiting for a tap or a box
 * @property {() => Node} playButton
 */

/** @type {{scene: Box, targets: Target[]}} */
const NO_PUZZLE = { scene: [0, 0, 0, 0], targets: [] };

export class Targets {
  #panel = h("section.panel.stack.target", { "aria-label": "The chosen target" });
  #strip = h(".target-strip", { role: "group", "aria-label": "The targets" });
  #puzzle = NO_PUZZLE;
  /** @type {number | null} */
  #chosen = Number(new URLSearchParams(location.search).get("target") ?? NaN);
  /** Whether the chosen target's place is on show. It is hidden at first, so that the puzzle is not spoilt. */
  #isShown = false;
  /** The strip's pictures, by URL. They are kept, because a browser may not cache an unkept page. */
  #pictures = new Map();
  /** @type {(() => void)[]} */
  #unmarks = [];

  /** @param {import("./rows.js").ReviewPage} page @param {Desk} desk */
  constructor(page, desk) {
    this.page = page;
    this.desk = desk;
    /** @param {string} request @param {string} action @param {string} done */
    const asking = (request, action, done) => () => {
      this.#choose(null);
      desk.askForBox(request, { action }, done);
    };
    const add = asking("Drag a box round it in the key, or where it is hidden.", "target", "Added a target.");
    const mark = asking("Drag a box round the big picture, without its key.", "scene", "Marked the picture.");
    this.markScene = mark;
    this.tools = h(
      ".row",
      {},
      button([art("2795"), "Add a target"], add),
      button([art("1F5BC"), "Mark the picture"], mark),
    );
    this.element = h(".stack", {}, this.#panel, this.#strip, this.tools);
  }

  get summary() {
    const { targets } = this.#puzzle;
    if (!targets.length) return "No key has been read";
    return `${targets.filter(({ settled }) => settled).length} of ${count(targets.length, "target")} placed`;
  }

  get #target() {
    return this.#puzzle.targets.find(({ id }) => id === this.#chosen);
  }

  /**
   * Draw the puzzle, and go on to the target that most needs the player now.
   * @param {Json} puzzle null if no key has been read
   */
  update(puzzle) {
    this.tools.hidden = !puzzle;
    puzzle ??= NO_PUZZLE;
    const [before, waited] = [this.#puzzle.targets, this.#target?.settled === false];
    /** @param {Target} target */
    const isNew = ({ id, settled }) => !before.some((old) => old.id === id && (settled || !old.settled));
    const fresh = before.length > 0 && puzzle.targets.find(isNew);
    this.#puzzle = puzzle;
    const goesOn = !this.#target || (waited && this.#target.settled);
    const chosen = fresh ? fresh.id : goesOn ? this.#nextUnsettled() : this.#chosen;
    if (chosen === this.#chosen && before.length) this.#draw();
    else this.#choose(chosen);
  }

  /** A tap in the key chooses a target, and one in the scene places the chosen one. @param {Place} tap */
  tap({ x, y }) {
    const inKey = this.#puzzle.targets.find(
      ({ key }) => key && x >= key[0] && y >= key[1] && x <= key[2] && y <= key[3],
    );
    if (inKey) this.#choose(inKey.id);
    else if (this.#target?.settled === false) this.#edit({ action: "move", x, y }, "Placed");
  }

  #nextUnsettled() {
    const { targets } = this.#puzzle;
    const after = targets.findIndex(({ id }) => id === this.#chosen) + 1;
    return [...targets.slice(after), ...targets].find(({ settled }) => !settled)?.id ?? null;
  }

  /** @param {number | null} id */
  #choose(id) {
    this.#chosen = id;
    this.#isShown = false;
    this.desk.cancel();
    this.#draw();
    if (this.#target?.settled === false) this.desk.viewer().flyTo(this.#puzzle.scene, 1);
    else this.desk.viewer().home({ whole: true });
  }

  /** @param {object} change @param {string} verb */
  #edit(change, verb) {
    return this.page.edit({ card: this.#chosen, ...change }, `${verb} ${this.#target?.name ?? "a target"}.`);
  }

  #draw() {
    const [target, { targets }] = [this.#target, this.#puzzle];
    const waiting = targets.filter(({ settled }) => !settled).length;
    // The name is left out, because redrawing would interrupt typing.
    redraw(this.#panel, [{ ...target, name: null }, waiting, targets.length, this.#isShown], () =>
      target ? this.#question(target, waiting) : this.#overview(waiting),
    );
    fill(
      this.#strip,
      targets.map(({ id, name, url, settled }, index) => {
        const label = `${name ?? `Target ${index + 1}`}${settled ? "" : ", not placed yet"}`;
        const onclick = () => {
          this.#choose(id);
          this.#panel.scrollIntoView({ block: "nearest" });
        };
        const attributes = { onclick, "aria-label": label, "aria-current": id === this.#chosen, "data-key": id };
        if (!this.#pictures.has(url)) this.#pictures.set(url, h("img", { src: url, alt: "" }));
        return h("button", attributes, this.#pictures.get(url), !settled && h("b", {}, "?"));
      }),
    );
    this.#mark();
  }

  /** @param {number} waiting */
  #overview(waiting) {
    if (!this.#puzzle.targets.length) {
      return [
        h("h2", {}, "Where is the big picture?"),
        h("p", {}, "Mark it, and zoomin reads the things to find from the rest of the page."),
        h("button.primary.big", { onclick: this.markScene }, "Mark the picture"),
      ];
    }
    return [
      h("h2", {}, waiting ? `${count(waiting, "target")} to place` : "Every target has a place"),
      h("p", {}, "Choose one below to correct it."),
      !waiting && this.desk.playButton(),
    ];
  }

  /** @param {Target} target @param {number} waiting */
  #question(target, waiting) {
    const { id, url, key, settled, places, candidates } = target;
    const closeUps = candidates.map(({ x, y }, index) =>
      h(
        "button.close-up",
        { onclick: () => this.#edit({ action: "choose", index }, "Placed"), "aria-label": `Place ${index + 1}` },
        h("img", { src: `${this.page.url}/close-up/${id}?candidate=${index}&at=${x},${y}`, alt: "" }),
        h("b", {}, index + 1),
      ),
    );
    const recut = () => {
      this.desk.viewer().home({ whole: true });
      this.desk.askForBox("Drag a box round it in the key.", { action: "recut", card: id }, "Cut a target again.");
    };
    const show = () => {
      this.#isShown = true;
      this.#draw();
      this.desk.viewer().visit(places[0]);
    };
    const move = () => {
      this.desk.viewer().flyTo(this.#puzzle.scene, 1);
      this.desk.move({ id, places: [] });
    };
    const advice = closeUps.length ? "Choose its place, or tap it on the page." : "Tap it on the page.";
    return [
      h(
        ".row.nowrap",
        {},
        h("img.portrait", { src: url, alt: "The target" }),
        h(
          ".about",
          {},
          h("h2", {}, settled ? "This one has a place" : "Where is this one?"),
          !settled && h("p", {}, advice),
        ),
      ),
      closeUps.length > 0 && h(".candidates", {}, closeUps),
      h(
        ".actions",
        {},
        !settled && waiting > 1 && button("Skip", () => this.#choose(this.#nextUnsettled())),
        places.length > 0 && !closeUps.length && !this.#isShown && button("Show where", show),
        !settled && this.#isShown && button("It’s right", () => this.#edit({ action: "confirm" }, "Placed")),
        settled && button("Move", move),
        key && button("Cut again", recut),
        button("Remove", () => this.#edit({ action: "drop" }, "Removed")),
        nameField(this.page, target),
      ),
    ];
  }

  /** Outline how the page was read, and ring the chosen target's candidates. */
  #mark() {
    const [viewer, target, { scene, targets }] = [this.desk.viewer(), this.#target, this.#puzzle];
    for (const unmark of this.#unmarks) unmark();
    this.#unmarks = [
      viewer.frame(scene, "faint"),
      ...targets.flatMap(({ id, key }) => (key ? viewer.frame(key, id === this.#chosen ? "reveal" : "faint") : [])),
      ...(target?.candidates ?? []).map((place, index) => viewer.mark(place, { label: String(index + 1) })),
      ...(target && this.#isShown ? target.places : []).map((place) => viewer.mark(place)),
    ];
  }
}

/** @param {Child} label @param {() => unknown} onclick */
function button(label, onclick) {
  return h("button.small", { onclick }, label);
}
