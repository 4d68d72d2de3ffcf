/** Pauses a game that is played only on this screen while the page is hidden, so that no clock runs out unseen. */

import { preferences } from "../dom.js";

/** @param {Room} room */
export function pauseWhileAway(room) {
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || !room.isOnlyScreen || !room.running) return;
    // A beacon outlives the page, and must go at once: a phone runs no timer in a hidden one.
    navigator.sendBeacon(`${room.url}/actions`, new Blob(['{"kind": "pause"}'], { type: "application/json" }));
    preferences.set("left", { code: room.code, at: Date.now() });
  });

  // A reload hides the old page only after the new one has begun to load. That pause is taken back.
  const left = preferences.get("left");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (left?.code !== room.code || arrival?.type !== "reload" || left.at < performance.timeOrigin - 1000) return;
  preferences.set("left", null);
  const stop = room.on("snapshot", ({ view }) => {
    stop();
    if (view?.paused) room.act("resume");
  });
}
