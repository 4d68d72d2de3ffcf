/** Challenge mode in a room: for each seat at this device, a card to draw, a workshop against the clock, a score. */

import { api } from "/static/js/api.js";
import { celebrate } from "/static/js/celebrate.js";
import { minutes } from "/static/js/countdown.js";
import { announce, art, count, fill, findAll, h, redraw } from "/static/js/dom.js";
import { cheer, player, results } from "/static/js/room/players.js";
import { play } from "/static/js/sound.js";
import { fullBox, loadKit } from "./kit.js";
import { askToSave, CHALLENGES } from "./own_challenges.js";
import { cardFace, exhibit } from "./pictures.js";
import { createWorkshop } from "./workshop/workshop.js";

const PARTS = [
  { key: "accuracy", label: "Accuracy", most: 60 },
  { key: "speed", label: "Speed", most: 30 },
  { key: "creativity", label: "Creativity", most: 10 },
];

/** Format a stopwatch's time, rounding down. */
const elapsed = (ms) => minutes(ms - (ms % 1000));

export const offersUndo = false;

export function lobby() {
  return h("a", { href: "/zoob/workshop" }, "Make up a challenge of your own");
}

/** @param {Room} room @param {HTMLElement} stage */
export async function mount(room, stage) {
  const [{ challenges }, profiles] = await Promise.all([api(CHALLENGES), api(`${room.url}/players`), loadKit()]);
  const alone = room.seats.length === 1;
  /** The bests are from before this round, unless the page was opened after it. */
  const bestsAreEarlier = room.snapshot.phase === "playing";
  const [lanes, rivals, ending] = [h(".lanes"), h(".row.rivals"), h(".ending")];
  const element = h(".challenge", {}, rivals, lanes);
  fill(stage, element, ending);
  const clocks = new Map();
  const timer = setInterval(showClocks, 250);

  function showClocks() {
    for (const [seat, clock] of clocks) {
      const { par, seats } = room.viewOf(seat).table;
      const took = Math.max(0, room.now() - seats[seat].began);
      clock.textContent = elapsed(took);
      clock.classList.toggle("late", took > par);
    }
  }

  const act = (kind, seat, data) => room.actOrExplain(kind, { seat, data });

  /** Return a seat's best score on a card, or null. Only the device's current profile has them here. */
  function bestOf(card, seat) {
    return (profiles[seat]?.current && challenges.find(({ id }) => id === card.id)?.best) || null;
  }

  function whereSaved(seat) {
    if (profiles[seat]) return h("small", {}, "Saved for ", h("bdi", {}, profiles[seat].name));
    return h("small", {}, "Not saved. To keep scores, add a player under Train, and play under that name.");
  }

  async function drawTogether() {
    for (const seat of room.mine) if (room.view.table.seats[seat].began === null) await act("draw", seat);
  }

  function invitation(seat) {
    return h(
      ".panel.centred.stack.narrow",
      {},
      art("1F3D7"),
      h("h2", {}, alone ? "Ready to build?" : player(room.seats[seat])),
      h("p", {}, "Build what the card shows, as fast as you can. A name and a few spare pieces earn more points."),
      h("button.primary.big", { onclick: () => act("draw", seat) }, "Draw the card"),
      seat === room.mine[0] &&
        room.mine.length > 1 &&
        h("button", { onclick: drawTogether }, "Start all clocks together"),
      alone && lobby(),
    );
  }

  function workshop(seat) {
    const { card, par } = room.viewOf(seat).table;
    clocks.set(seat, h("b.stopwatch", { role: "timer" }));
    const best = bestOf(card, seat);
    const pace = h(
      ".pace",
      {},
      !alone && player(room.seats[seat]),
      clocks.get(seat),
      h("small", {}, `Par ${minutes(par)}`, best && ` · best ${best}`),
    );
    return createWorkshop({
      stock: fullBox(),
      draft: { slot: `challenge-${seat}`, id: `${room.code} ${room.snapshot.round} ${card.id}` },
      aside: [cardFace(card), pace],
      naming: "optional",
      handInLabel: "Done!",
      handIn: (build) => act("offer", seat, { build }),
    }).element;
  }

  function scorecard(seat) {
    const { card, par, seats } = room.viewOf(seat).table;
    const { score, result } = seats[seat];
    if (!result) return null;
    const { build, differences, took } = result;
    const joints = card.creation.joints.length;
    const notes = {
      accuracy: `${joints - differences.missing.length} of ${count(joints, "joint")}`,
      speed: `${elapsed(took)}, par ${minutes(par)}`,
      creativity: "a name, and spares",
    };
    const best = bestOf(card, seat);
    const record =
      best &&
      (bestsAreEarlier && score.total > best
        ? h("b.badge", {}, `New best! It was ${best}`)
        : h("small", {}, `Your best: ${best}`));
    const part = ({ key, label, most }) =>
      h(
        ".score-part",
        {},
        h("span", {}, label, h("small", {}, notes[key])),
        h("progress", { max: most, value: score[key], "aria-label": label }),
        h("b", {}, `${score[key]}/${most}`),
      );
    return h(
      "section.scorecard",
      {},
      // Once the card's shape is complete, further joints are decoration and not faults.
      h(
        ".side-by-side",
        {},
        exhibit(
          build,
          build.name || (alone ? "The build" : `${room.seats[seat].name}’s build`),
          differences.missing.length ? differences.wrong : [],
        ),
        cardFace(card, differences),
      ),
      h(
        ".stack",
        {},
        h(
          ".row",
          {},
          !alone && player(room.seats[seat]),
          h("p", {}, h("b.total", {}, score.total), " out of 100"),
          record,
        ),
        PARTS.map(part),
        room.mine.includes(seat) && whereSaved(seat),
        room.mine.includes(seat) && h("button.small", { onclick: () => askToSave(build) }, "Save as a challenge"),
      ),
    );
  }

  async function playNext(card) {
    for (const [command, details] of Object.entries({ lobby: {}, settings: { settings: { card } }, start: {} })) {
      if (!(await room.command(command, details)).accepted) return;
    }
  }

  function summary() {
    const { card } = room.viewOf(room.mine[0]).table;
    const next = (selector, id, label) => h(selector, { onclick: () => playNext(id) }, label);
    const actions = [
      next("button.primary", "any", "Draw another"),
      card && next("button", card.id, "Try it again"),
      h("button", { onclick: () => room.command("lobby") }, "Choose a card"),
      h("a.button", { href: "/zoob/workshop" }, "Make up your own"),
    ];
    const title =
      alone && room.view.outcome ? (room.view.outcome.scores[0] >= 90 ? "Brilliant!" : "Can you beat it?") : undefined;
    const total = (seat) => room.view.table.seats[seat].score?.total ?? -1;
    const order = [...room.seats.keys()].sort((a, b) => total(b) - total(a));
    stage.scrollTo(0, 0);
    return h(".panel", {}, results(room, { title, body: order.map(scorecard), actions }));
  }

  function update({ phase }) {
    const over = phase === "over";
    [element.hidden, ending.hidden] = [over, !over];
    redraw(ending, [over, room.isHost], () => over && summary());
    const states = room.view.table.seats.map(({ began, score }) =>
      score ? `${score.total} points` : began === null ? "not started" : "building",
    );
    const others = [...room.seats.keys()].filter((seat) => !room.mine.includes(seat));
    redraw(rivals, [states, others], () =>
      others.map((seat) => h("span.row", {}, player(room.seats[seat]), h("b.badge", {}, states[seat]))),
    );
    while (lanes.children.length < room.mine.length) lanes.append(h(".lane"));
    findAll(".lane", lanes).forEach((lane, place) => {
      const seat = room.mine[place];
      lane.hidden = seat === undefined;
      if (lane.hidden) return;
      const { began, score } = room.view.table.seats[seat];
      redraw(lane, [seat, began, score, over], () => {
        clocks.delete(seat);
        return !over && (score ? h(".panel", {}, scorecard(seat)) : began === null ? invitation(seat) : workshop(seat));
      });
    });
    showClocks();
  }

  function event(happened) {
    if (happened.type === "drew" && room.mine.includes(happened.seat)) {
      play("flip");
      findAll(".mat", lanes.children[room.mine.indexOf(happened.seat)])[0]?.focus({ preventScroll: true });
    }
    if (happened.type === "scored") announce(`${room.seats[happened.seat].name} scored ${happened.total}.`);
    if (happened.type !== "game_over") return;
    if (!alone) cheer(room, happened);
    else if (happened.scores[0] >= 60) celebrate();
  }

  return { update, event, destroy: () => clearInterval(timer) };
}
