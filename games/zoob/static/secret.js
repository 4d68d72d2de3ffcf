/** A player's secret card. Face down, it is in the page only while its owner holds the button. */

import { art, fill, h, redraw } from "/static/js/dom.js";
import { cardFace } from "./pictures.js";

/** @param {() => HTMLElement} face */
export function peekButton(label, face) {
  const holder = h(".peek", { "aria-live": "polite" });
  const show = () => holder.isConnected || document.body.append(fill(holder, face()));
  const hide = () => fill(holder).remove();
  const button = h(
    "button.small.peek-button",
    {
      "aria-label": label,
      onpointerdown: (event) => {
        button.setPointerCapture(event.pointerId);
        show();
      },
      onkeydown: ({ key }) => [" ", "Enter"].includes(key) && show(),
      oncontextmenu: (event) => event.preventDefault(),
      onpointerup: hide,
      onpointercancel: hide,
      onkeyup: hide,
      onblur: hide,
    },
    art("1F440"),
    "Hold to peek",
  );
  return { button, hide };
}

/** @param {Room} room */
export function faceOf(room, seat) {
  const { secret, seats } = room.viewOf(seat).table;
  return cardFace(secret.card, {
    lacks: seats[seat].building ? null : secret.lacks,
    missing: secret.differences?.missing,
  });
}

/**
 * Show a player's own card, which they can turn face up or down.
 * @param {Room} room
 */
export function ownCard(room, seat) {
  // Others can see a screen that holds several seats, or that the host has moved this seat to.
  let faceUp = room.mine.length === 1 && !(room.isHost && room.seats[seat].moves > 0);
  const peek = peekButton("Hold to peek at your card", () => faceOf(room, seat));
  const face = h(".face");
  const turnOver = h("button.small.turn-over", {
    onclick: () => {
      faceUp = !faceUp;
      update();
    },
  });
  function update() {
    const { secret, seats } = room.viewOf(seat).table;
    redraw(face, [faceUp, faceUp && [secret, seats[seat].building]], () =>
      faceUp ? faceOf(room, seat) : h(".card-back", {}, h("b", {}, "Secret card"), peek.button),
    );
    turnOver.textContent = faceUp ? "Hide" : "Turn face up";
  }
  return { element: h(".own-card", {}, face, turnOver), update, hide: peek.hide };
}
