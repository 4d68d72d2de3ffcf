/** The class's table, which sorts by any column. */

import { art, fill, h } from "/static/js/dom.js";

const BY_NAME = new Intl.Collator(undefined, { numeric: true }).compare;
const HAS_PROGRESS_PAGE = !!document.querySelector("nav a[href='/progress']");

/** Each column's heading, the figure that it sorts by, and whether the largest comes first. */
const COLUMNS = [
  { heading: "Pupil", value: ({ name }) => name },
  { heading: "Rounds", value: ({ rounds }) => rounds, descending: true },
  { heading: "Typical time", value: ({ typical_ms }) => typical_ms },
  {
    heading: "Progress",
    value: ({ verdict, change }) => (verdict === "early" ? null : (change ?? 0)),
    descending: true,
  },
];

export class PupilTable {
  /** @type {Json[]} */
  #pupils = [];
  /** Until a column is chosen, the order is the register's. @type {(typeof COLUMNS)[number] | null} */
  #column = null;
  #descending = false;

  /** @param {HTMLElement} element @param {(pupil: Json) => void} edit */
  constructor(element, edit) {
    this.element = element;
    this.edit = edit;
  }

  show(pupils = this.#pupils) {
    this.#pupils = pupils;
    if (!pupils.length) return void fill(this.element, h("p", {}, "This class has no pupils. Add some."));
    const head = h("tr", {}, COLUMNS.map(this.#heading, this), h("td.unprinted"));
    const body = [...pupils].sort((a, b) => this.#compare(a, b)).map(this.#row, this);
    fill(this.element, h("table.pupils", {}, h("thead", {}, head), h("tbody", {}, body)));
  }

  /** A pupil who has no figure yet comes last in both directions. */
  #compare(a, b) {
    if (!this.#column) return 0;
    const [first, second] = [a, b].map(this.#column.value);
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    const order = typeof first === "string" ? BY_NAME(first, second) : first - second;
    return this.#descending ? -order : order;
  }

  #heading(column) {
    const onclick = () => {
      this.#descending = column === this.#column ? !this.#descending : !!column.descending;
      this.#column = column;
      this.show();
    };
    const sort = column === this.#column ? (this.#descending ? "descending" : "ascending") : null;
    const button = h("button", { onclick, "data-key": column.heading, "data-repeats": true }, column.heading);
    return h("th", { scope: "col", "aria-sort": sort }, button);
  }

  #row(pupil) {
    const { id, name, rounds, typical_ms, label, verdict, sentence, seconds } = pupil;
    const named = h(HAS_PROGRESS_PAGE ? "a" : "span", { href: HAS_PROGRESS_PAGE && `/progress?player=${id}` }, name);
    const editing = { onclick: () => this.edit(pupil), "aria-label": `Edit ${name}`, "data-key": `edit-${id}` };
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h(".row.nowrap", {}, art(pupil.art), h("bdi", {}, named, seconds && h("small", {}, `Own time: ${seconds} s`))),
      ),
      h("td", {}, rounds),
      h("td", {}, typical_ms === null ? "–" : `${(typical_ms / 1000).toFixed(1)}\u00a0s`),
      h(`td.${verdict}`, { title: sentence }, label),
      h("td.unprinted", {}, h("button.round.plain", editing, art("270F"))),
    );
  }
}
