/** A room's page: the lobby, or the game's own view with the host's tools and the pause cover. */

import { ApiError } from "../api.js";
import { announce, art, fill, find, h, keepAwake, redraw, shortcuts } from "../dom.js";
import { shieldOver } from "../presses.js";
import { pauseWhileAway } from "./away.js";
import { RoomClient } from "./client.js";
import { mountLobby } from "./lobby.js";
import { endGame, openMenu, takeOverButton, toolButton } from "./menu.js";
import { mountRoster } from "./roster.js";
import { announceSeatChanges } from "./seating.js";
import { announceRedos, askToUndo } from "./undo.js";
import { drawWatching } from "./watching.js";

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
  const mountWaiting = room.snapshot.roster && !room.isHost ? mountRoster : mountLobby;
  mount(scene, () => (inLobby ? mountWaiting(room, lobby, game) : game.mount(room, stage)));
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
  const { phase, asking } = room.snapshot;
  if (room.isHost && phase === "playing" && !asking?.length) room.act(room.view.paused ? "resume" : "pause");
}

/**
 * Draw the top bar's tools. Each keeps its place, so that none slides under a finger aimed at another.
 * @param {Snapshot} snapshot
 */
function drawTools({ phase, host, view, undo, asking }) {
  const hosting = host && phase !== "lobby";
  const undoable = !!undo && !asking?.length && (phase === "playing" || !!view?.outcome);
  redraw(tools, [hosting, phase, undoable, room.running], () => {
    const undoing = toolButton("21A9", "Undo", () => askToUndo(room));
    const pausing = toolButton(h("i.pause-icon"), "Pause", togglePause);
    undoing.classList.toggle("spare", !undoable);
    pausing.classList.toggle("spare", !room.running);
    return [
      hosting && [game.offersUndo !== false && undoing, pausing],
      toolButton("2699", "Menu", () => openMenu(room)),
    ];
  });
}

/** @param {Snapshot} snapshot @returns {string[]} a picture, a heading and a line */
function coverWords({ host, problem, asking, asking_about, redo, cutOff }) {
  if (problem) return ["1F648", "This game cannot go on", problem];
  // This reuses the pause picture, since no other could be fetched now.
  if (cutOff) return ["1F634", "No connection", "Your game waits until this screen can reach zoomin again."];
  const waits = "The clock waits while their screen asks who it was.";
  if (asking_about === "hint") return ["1F4A1", "Somebody wants a hint", waits];
  if (asking?.length) return ["1F446", "Somebody has answered", waits];
  if (redo) return ["21A9", "Undone", `The host has taken back ${redo}.`];
  if (room.pauseWords) return room.pauseWords;
  return ["1F634", "Paused", host ? "No peeking! Every clock has stopped." : "No peeking! The host will resume."];
}

/** @param {Snapshot} snapshot */
function drawCover(snapshot) {
  const { phase, view, problem, asking = [], redo, mine } = snapshot;
  const host = snapshot.host && !snapshot.cutOff;
  const askedHere = asking.some((seat) => mine.includes(seat));
  const covered = phase !== "lobby" && (!!problem || (phase === "playing" && !!view?.paused && !askedHere));
  const [picture, heading, line] = coverWords(snapshot);
  const changed = cover.hidden === covered;
  cover.hidden = !covered;
  stage.classList.toggle("covered", covered);
  /** @param {string} selector @param {string} label @param {() => unknown} onclick */
  const button = (selector, label, onclick) => h(selector, { onclick, "data-key": label }, label);
  const resume = () => room.act("resume");
  // An explained pause ends by itself, and would begin again at once if it were resumed.
  const resumable = host && !problem && heading !== room.pauseWords?.[1];
  redraw(cover, [covered, phase, host, heading, line], () => {
    if (covered) announce(redo ? line : heading);
    return h(
      ".panel.centred.stack",
      {},
      art(picture),
      h("h2", {}, heading),
      h("p.consequence", {}, line),
      resumable &&
        (asking.length ? button("button", "Go on without it", resume) : button("button.primary.big", "Resume", resume)),
      host &&
        h(
          ".row",
          {},
          redo && !problem && button("button", "Redo", () => room.act("redo")),
          phase === "playing" && button("button", "End the game", () => endGame(room)),
          problem && phase === "over" && button("button", "Change game", () => room.command("lobby")),
        ),
      takeOverButton(room),
    );
  });
  if (changed && covered && resumable && !asking.length) cover.querySelector("button")?.focus();
  if (changed && !covered) announce("Resumed");
}

room.on("snapshot", (snapshot) => {
  const shown = snapshot.phase === "lobby" ? "lobby" : snapshot.round;
  const role = snapshot.host ? "host" : shown === "lobby" && snapshot.mine.length ? "seated" : "guest";
  const key = snapshot.problem && shown !== "lobby" ? scene.key : `${shown} ${role}`;
  if (key !== scene.key) changeScene(key);
  drawTools(snapshot);
  drawCover(snapshot);
  if (!snapshot.problem) scene.view?.update?.(snapshot);
  drawWatching(room, find("#watching"));
});
room.on("explained", () => drawCover(room.snapshot));
room.on("event", (event) => (scene.view ? scene.view.event?.(event) : scene.missed.push(event)));
room.on("event", ({ type }) => type === "game_over" && shieldOver(stage));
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
announceRedos(room);
announceSeatChanges(room);
keepAwake();
