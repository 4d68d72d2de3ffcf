/** Tips for a first game. Each appears when it is needed, and only once in a browser. */

import { announce, preferences } from "/static/js/dom.js";

const STUCK_MS = 6000;
const TIP_MS = 7000;

export class Coach {
  /** @type {string | null} */
  tip = null;
  #taught = new Set(preferences.get("taught", []));
  #stuck = 0;
  #fade = 0;

  /** @param {Room} room */
  constructor(room, onChange) {
    this.room = room;
    this.onChange = onChange;
  }

  event(event) {
    const { table } = this.room.view;
    const searching = table.searchers.some((seat) => this.room.mine.includes(seat));
    const own = this.room.mine.includes(event.seat);
    if (["found", "turn_ended", "hinted", "paused"].includes(event.type)) clearTimeout(this.#stuck);
    if (event.type === "card_turned" && searching) {
      const zoom = matchMedia("(pointer: coarse)").matches ? "pinch" : "scroll";
      this.#teach("find", `Tap this picture on the board. Drag to move, ${zoom} to zoom.`);
      const hint = `Stuck? The ${event.card.zone} on the card is its zone. Hint shows where that is.`;
      clearTimeout(this.#stuck);
      if (table.hints) this.#stuck = setTimeout(() => this.#teach("hint", hint), STUCK_MS);
    } else if (event.type === "found" && own && table.clock) {
      this.#teach("more", "It’s yours! Keep going until the clock runs out.");
    } else if (event.type === "missed" && own && event.locked_ms) {
      this.#teach("lock", "A wrong tap costs no card, only a wait. It doubles each time.");
    }
    if (event.type === "turn_began" && searching && table.series.length) {
      this.#teach("series", "The small cards count too. Tap any of them on the board.");
    }
  }

  destroy() {
    clearTimeout(this.#stuck);
    clearTimeout(this.#fade);
  }

  #teach(topic, tip) {
    if (this.#taught.has(topic)) return;
    preferences.set("taught", [...this.#taught.add(topic)]);
    this.#show(tip);
    announce(tip);
    clearTimeout(this.#fade);
    this.#fade = setTimeout(() => this.#show(null), TIP_MS);
  }

  #show(tip) {
    this.tip = tip;
    this.onChange();
  }
}
