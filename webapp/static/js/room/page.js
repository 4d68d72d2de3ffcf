/** A room's page: the lobby, or the game's own view with the host's tools and the pause cover round it. */

import { ApiError } from "../api.js";
import { announce, art, fill, find, h, keepAwake, redraw, shortcuts, toast } from "../dom.js";
import { pauseWhileAway } from "./away.js";
import { RoomClient } from "./client.js";
import { mountLobby } from "./lobby.js";
import { freeSeats, openMenu, takeOverButton, toolButton } from "./menu.js";

/**
 * @typedef {{update?: (snapshot: Snapshot) => void, event?: (event: GameEvent) => void, destroy?: () => void}} Mounted
 * @typedef {{key: string | null, missed: GameEvent[], view?: Mounted}} Scene
 */

const config = JSON.parse(find("#room-config").textContent);
const [lobby, stage, cover, tools, connection] = ["lobby", "stage", "cover", "room-tools", "connection"].map((id) =>
  find(`#${id}`),
);
const room = new RoomClient(config);
room.slots.toolbar = find("#extra-tools");

const [game, ...additions] = await Promise.all(
  [config.module, ...config.modules].map((path) => import(`/static/${path}`)),
);

/** What is on show: the lobby, or one round of the game. It is drawn afresh for a new host. @type {Scene} */
let scene = { key: null, missed: [] };

/** @param {string | null} key */
function changeScene(key) {
  scene.view?.destroy?.();
  find("#main").append(room.slots.panel);
  const inLobby = room.snapshot.phase === "lobby";
  lobby.hidden = !inLobby;
  stage.hidden = inLobby;
  document.body.classList.toggle("in-game", !inLobby);
  fill(lobby);
  fill(stage);
  scene = { key, missed: [] };
  mount(scene, () => (inLobby ? mountLobby(room, lobby, game) : game.mount(room, stage)));
}

/** @param {Scene} mounting @param {() => Mounted | Promise<Mounted>} makeView */
async function mount(mounting, makeView) {
  let view;
  try {
    view = await makeView();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    mounting.key = null; // The next snapshot tries again.
    return drawCover({ ...room.snapshot, problem: error.message });
  }
  if (scene !== mounting) return view.destroy?.();
  mounting.view = view;
  view.update?.(room.snapshot);
  for (const event of mounting.missed) view.event?.(event);
}

function togglePause() {
  if (room.isHost && room.snapshot.phase === "playing") room.act(room.view.paused ? "resume" : "pause");
}

/** @param {Snapshot} snapshot */
function drawTools({ phase, host, view }) {
  const playing = host && phase === "playing";
  const undoable = host && game.offersUndo !== false && view?.can_undo && (phase === "playing" || !!view.outcome);
  redraw(tools, [phase, playing, undoable, view?.paused], () => [
    undoable && toolButton("21A9", "Undo", undo),
    playing && !view?.paused && toolButton(h("i.pause-icon"), "Pause", togglePause),
    toolButton("2699", "Menu", () => openMenu(room)),
  ]);
}

async function undo() {
  const seat = room.seats[room.view.last_verdict?.seat ?? -1];
  const { accepted } = await room.act("undo");
  if (accepted) toast(`The last verdict${seat ? `, on ${seat.name},` : ""} has been taken back.`);
}

/** @param {Snapshot} snapshot */
function drawCover({ phase, host, view, problem, seats }) {
  const covered = phase !== "lobby" && (!!problem || (phase === "playing" && !!view?.paused));
  const changed = cover.hidden === covered;
  cover.hidden = !covered;
  stage.classList.toggle("covered", covered);
  redraw(cover, [covered, phase, host, problem, seats], () =>
    h(
      ".panel.centred.stack",
      {},
      art(problem ? "1F648" : "1F634"),
      h("h2", {}, problem ? "This game cannot go on" : "Paused"),
      h("p", {}, problem ?? (host ? "No peeking! Every clock has stopped." : "No peeking! The host will resume.")),
      host && !problem && h("button.primary.big", { onclick: togglePause, "data-key": "resume" }, "Resume"),
      host && phase === "playing" && h("button", { onclick: () => room.command("stop") }, "End the game"),
      host && problem && phase === "over" && h("button", { onclick: () => room.command("lobby") }, "Change game"),
      takeOverButton(room),
      freeSeats(room),
    ),
  );
  if (changed && covered) cover.querySelector("button")?.focus();
  if (changed) announce(covered ? "Paused" : "Resumed");
}

room.on("snapshot", (snapshot) => {
  const shown = snapshot.phase === "lobby" ? "lobby" : snapshot.round;
  const key = snapshot.problem && shown !== "lobby" ? scene.key : `${shown} ${snapshot.host}`;
  if (key !== scene.key) changeScene(key);
  drawTools(snapshot);
  drawCover(snapshot);
  if (!snapshot.problem) scene.view?.update?.(snapshot);
  if (!room.mine.length && snapshot.phase === "playing" && snapshot.seats.some((seat) => seat.free)) {
    fill(connection, freeSeats(room));
  }
});
room.on("event", (event) => (scene.view ? scene.view.event?.(event) : scene.missed.push(event)));
room.on("connection", ({ state, message }) => {
  fill(connection, message || null, state === "ended" && h("a.button.small", { href: "/" }, "Go home"));
  stage.inert = lobby.inert = cover.inert = state === "ended";
});

const stopWaiting = room.on("snapshot", () => {
  stopWaiting();
  for (const addition of additions) addition.attach(room, room.slots);
});
shortcuts({ p: togglePause });
room.connect();

pauseWhileAway(room);

keepAwake();
