/** Draws pieces, builds and cards, from the same data that the server judges by. */

import { art, count, h, sheet, svg } from "/static/js/dom.js";
import { boundsOf, describeJoint, KINDS, LAYERS, placeOf, spoken, sprite } from "./kit.js";

/** @import { Build } from "./kit.js" */

/** @param {Build} build */
function drawing(selector, build, margin, attributes, ...more) {
  const { left, top, width, height } = boundsOf(build, margin);
  const pieces = LAYERS.map((layer) => build.pieces.map((piece) => sprite(piece, layer)));
  return svg(selector, { viewBox: `${left} ${top} ${width} ${height}`, ...attributes }, pieces, more);
}

export function pieceIcon(kind) {
  const piece = { kind, x: 0, y: 0, angle: ["bar", "peg"].includes(kind) ? -40 : 0, flipped: false };
  return drawing("svg.piece-icon", { pieces: [piece], joints: [] }, 0.5, { "aria-hidden": true });
}

/** Return a ring that marks a joint that differs. @param {import("./kit.js").Point} place */
export function jointMark({ x, y }) {
  return svg("circle.differs", { cx: x, cy: y, r: 0.72 });
}

/** @param {import("./kit.js").Build} build @param {number[]} marked joints, by their numbers */
export function buildPicture(build, label, marked = []) {
  const marks = marked.map((joint) => jointMark(placeOf(build, build.joints[joint][0])));
  return drawing("svg.build-picture", build, 0.9, { role: "img", "aria-label": label }, marks);
}

/** @param {Build} build */
export function jointList(build, joints = [...build.joints.keys()]) {
  return h(
    "ul.joints",
    {},
    joints.map((joint) => h("li", {}, describeJoint(build, build.joints[joint]))),
  );
}

/** Return a chip that shows a piece on its colour, with `text` beside it. */
export function chip(kind, text, label, more = "") {
  return h(
    `span.chip.is-${KINDS[kind].colour}${more}`,
    { role: "img", "aria-label": label },
    pieceIcon(kind),
    h("b", {}, text),
  );
}

/** Return chips for the pieces in a hand or in the box. @param {Record<string, number>} counts */
export function pieceCounts(counts) {
  const one = (kind) => chip(kind, counts[kind], `${spoken(kind)}: ${counts[kind]}`, counts[kind] ? "" : ".none");
  return h(".chips", {}, Object.keys(KINDS).map(one));
}

/**
 * @param {{id: string, name: string, counts: object, creation: import("./kit.js").Build | null}} card
 * @param {object} [details]
 * @param {Record<string, number>} [details.lacks] shows how far its owner has got
 * @param {number[]} [details.missing] the joints to mark
 */
export function cardFace(card, { lacks, missing = [] } = {}) {
  const need = (kind) => {
    const [all, held] = [card.counts[kind], card.counts[kind] - (lacks?.[kind] ?? 0)];
    if (!lacks) return chip(kind, all, `${spoken(kind)}: ${all}`);
    return chip(
      kind,
      held < all ? `${held}/${all}` : `${all}✓`,
      `${spoken(kind)}: ${held} of ${all}`,
      held < all ? "" : ".enough",
    );
  };
  const enlarge = (creation) => () => sheet(card.name, buildPicture(creation, card.name, missing), jointList(creation));
  return h(
    `figure.creation-card${card.creation ? "" : ".wild"}`,
    { "data-card": card.id },
    h("figcaption", {}, h("bdi", {}, card.name)),
    card.creation
      ? h(
          "button.picture",
          {
            onclick: enlarge(card.creation),
            title: `Look closely at its ${count(card.creation.joints.length, "joint")}`,
          },
          buildPicture(card.creation, card.name, missing),
        )
      : h(".picture", {}, art("1F31F"), h("small", {}, "Join every piece into a creation, and name it!")),
    h(
      ".chips",
      {},
      Object.keys(KINDS)
        .filter((kind) => card.counts[kind])
        .map(need),
    ),
  );
}

/** Return a picture of a build with its name. @param {Build} build */
export function exhibit(build, title, marked = []) {
  return h(
    "figure.creation-card.built",
    {},
    h("figcaption", {}, h("bdi", {}, title)),
    h(".picture", {}, buildPicture(build, title, marked)),
  );
}
