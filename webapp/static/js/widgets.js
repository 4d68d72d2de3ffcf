/** Small widgets that games and pages share. */

import { h } from "./dom.js";

/**
 * Return a table whose first column names its rows.
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function dataTable(headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map(([name, ...cells]) => {
    const figures = cells.map((cell) => h("td", {}, cell ?? "–"));
    return h("tr", {}, h("th", { scope: "row" }, name), figures);
  });
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/**
 * Return a drop-down menu.
 * @param {string} label
 * @param {string[][]} options each a value and its words
 * @param {string | undefined} chosen
 * @param {(value: string) => unknown} choose
 * @param {string} key names it among menus of one label, so that it keeps the focus when redrawn
 */
export function dropDown(label, options, chosen, choose, key = label) {
  const items = options.map(([value, words]) => h("option", { value, selected: value === chosen }, words));
  const select = h("select", { "aria-label": label, "data-key": key, onchange: () => choose(select.value) }, items);
  return select;
}
