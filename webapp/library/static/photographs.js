/** Dialogs on a pack's source photographs: adding and removing cards, moving the board's corners, and cropping. */

import { api, showError } from "/static/js/api.js";
import { count, fill, h, sheet, svg } from "/static/js/dom.js";
import { canvas, dragCorners, pathOf, pointOf } from "./corners.js";

/**
 * @typedef {import("./corners.js").Point} Point
 * @typedef {{card: number, corners: Point[], is_round: boolean}} Outline
 * @typedef {{key: string, name: string, width: number, height: number, outlines: Outline[], board: Point[]?}} Photograph
 * @typedef {(change: object, done?: string) => Promise<unknown>} Edit
 * @typedef {{url: string, review: () => Json, edit: Edit, watch: (job: Json) => unknown}} Page
 */

/** Return a strip of thumbnails of the photographs, with their outlines. @param {Page} page */
export function photographStrip(page) {
  const buttons = page.review().photographs.map((/** @type {Photograph} */ photograph) => {
    const { key, name, board, outlines } = photograph;
    const small = canvas(`${page.url}/photographs/${key}`, photograph);
    small.append(...(board ? [svg("path.outline", { d: pathOf(board) })] : outlines.map((one) => drawn(page, one))));
    const label = board ? "The board’s corners" : count(outlines.length, "card");
    const onclick = () => (board ? fixBoard : fixCards)(page, photograph);
    return h("button", { onclick, "aria-label": `${label} in ${name}`, "data-key": key }, small, label);
  });
  return buttons.length > 0 && h(".strip", { role: "group", "aria-label": "Photographs" }, buttons);
}

/** @param {Page} page @param {Outline} outline */
function drawn(page, { card, corners, is_round }, attributes = {}) {
  const placed = page.review().cards.find(({ id }) => id === card);
  const look = placed ? (placed.doubts.length ? ".doubtful" : "") : ".unplaced";
  return svg(`path.outline${look}`, { d: pathOf(corners, is_round), ...attributes });
}

function action(label, work, look = "") {
  return h(`button.small${look}`, { onclick: () => Promise.resolve(work()).catch(showError) }, label);
}

/** @param {Page} page @param {Photograph} photograph */
function fixCards(page, photograph) {
  const address = `${page.url}/photographs/${photograph.key}`;
  const picture = canvas(address, photograph, ".photo");
  const layer = picture.appendChild(svg("g"));
  const help = h("p.photo-help", { role: "status" });
  /** @type {Outline | null} */
  let chosen = null;
  /** @type {{corners: Point[], is_round?: boolean, handles: Element} | null} */
  let proposed = null;
  /** @type {Point[] | null} */
  let tapped = null;
  let isWaiting = false;

  // Every button keeps its place, and is only switched on and off.
  const add = action("Add this card", () => save(), ".primary");
  const remove = action("Remove", () =>
    change({ action: "drop", card: chosen?.card }, `Dropped card ${chosen?.card}.`),
  );
  const byCorners = action("By its corners", () => {
    reset("Tap its four corners.");
    tapped = [];
  });
  sheet(photograph.name, picture, help, h(".row", {}, add, remove, byCorners));

  function reset(news = "") {
    proposed?.handles.remove();
    [chosen, proposed, tapped] = [null, null, null];
    add.disabled = remove.disabled = true;
    const { outlines } = page.review().photographs.find(({ key }) => key === photograph.key);
    fill(layer, outlines.map(choosable));
    fill(help, news || "Tap a card that has no outline to add it. Tap an outline to remove it.");
  }

  /** @param {Outline} outline */
  function choosable(outline) {
    const choose = (event) => {
      if (tapped || isWaiting) return;
      event.stopPropagation();
      reset(describe(outline.card));
      layer.append(svg("path.outline.chosen", { d: pathOf(outline.corners, outline.is_round), onclick: choose }));
      chosen = outline;
      remove.disabled = false;
    };
    return drawn(page, outline, { onclick: choose, "data-outline": outline.card });
  }

  function describe(id) {
    const { cards, unplaced } = page.review();
    const card = cards.find((one) => one.id === id);
    if (card) return [`Card ${id}, in zone ${card.zone}.`, ...card.doubts].join(" ");
    return `Not placed. ${unplaced.find((one) => one.id === id)?.reason ?? ""}`;
  }

  function propose({ corners, is_round = false }) {
    reset("Drag the corners onto the card’s own, then add it.");
    proposed = { corners, is_round, handles: dragCorners(picture, corners, { isRound: is_round }) };
    add.disabled = false;
  }

  async function waiting(words, work) {
    isWaiting = true;
    fill(help, words);
    try {
      return await work;
    } finally {
      isWaiting = false;
      fill(help);
    }
  }

  async function change(edit, done) {
    await waiting("One moment…", page.edit(edit, done));
    reset(done);
  }

  async function save() {
    const outline = { photograph: photograph.key, corners: proposed?.corners, round: proposed?.is_round };
    await change({ action: "outline", ...outline }, "Added a card.");
    const { outlines } = page.review().photographs.find(({ key }) => key === photograph.key);
    fill(help, describe(outlines.at(-1)?.card));
  }

  picture.addEventListener("click", (event) => {
    const [x, y] = pointOf(picture, event);
    if (isWaiting || event.detail > 1 || x < 0 || y < 0 || x > photograph.width || y > photograph.height) return;
    if (tapped) {
      tapped.push([x, y]);
      layer.append(svg("circle.handle.first", { cx: x, cy: y, r: photograph.width / 100 }));
      if (tapped.length === 4) propose({ corners: clockwise(tapped) });
    } else waiting("Looking for its edges…", api(`/api${address}/outline`, { x, y })).then(propose, showError);
  });
  reset();
}

/** @param {Point[]} points */
function clockwise(points) {
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis] / points.length, 0));
  return [...points].sort((one, other) => Math.atan2(one[1] - y, one[0] - x) - Math.atan2(other[1] - y, other[0] - x));
}

/** @param {Page} page @param {Photograph} photograph */
function fixBoard(page, photograph) {
  const address = `${page.url}/photographs/${photograph.key}`;
  const picture = canvas(address, photograph, ".photo");
  const corners = structuredClone(photograph.board ?? []);
  const save = async () => {
    page.watch(await api(`/api${address}/board`, { corners }));
    dialog.close();
  };
  const turn = () => {
    corners.push(...corners.splice(0, 1));
    handles.remove();
    handles = dragCorners(picture, corners);
  };
  const dialog = sheet(
    "The board’s corners",
    picture,
    h("p.photo-help", {}, "Drag each ring onto a corner of the board. The yellow one is its top left."),
    h(
      ".row",
      {},
      action("Use these corners", save, ".primary"),
      h("button.small", { onclick: turn, "data-repeats": true }, "Turn"),
    ),
  );
  let handles = dragCorners(picture, corners);
}

/** @param {{url: string}} page @param {{id: number}} card @param {Edit} edit */
export async function askForCrop({ url }, { id }, edit) {
  const image = Object.assign(new Image(), { src: `${url}/photographed/${id}` });
  await image.decode();
  const { width, height } = image;
  const picture = canvas(image.src, { width, height }, ".photo");
  /** @type {Point[]} */
  const corners = [0, 1, 2, 3].map((index) => [width * (index % 3 ? 0.85 : 0.15), height * (index > 1 ? 0.8 : 0.2)]);
  const save = async () => {
    const share = (at, length) => Math.min(Math.max(at / length, 0), 1);
    const [[left, top], , [right, bottom]] = corners.map(([x, y]) => [share(x, width), share(y, height)]);
    await edit({ action: "crop", card: id, left, top, right, bottom }, `Cropped card ${id}.`);
    dialog.close();
  };
  const dialog = sheet(
    `Crop card ${id}`,
    picture,
    h("p.photo-help", {}, "Drag the corners round its picture. That part is then looked for on the board."),
    h(".row", {}, action("Use this part", save, ".primary")),
  );
  dragCorners(picture, corners, { isBox: true });
}
