/** What every page has: the mute switch, and the guard against second taps. */

import { find, shortcuts } from "./dom.js";
import { guardPresses } from "./presses.js";
import { isMuted, play, setMuted } from "./sound.js";

const button = find("#mute");

function draw() {
  button.setAttribute("aria-pressed", isMuted());
  find("img", HTMLImageElement, button).src = `/art/${isMuted() ? "1F507" : "1F50A"}.svg`;
}

function toggle() {
  setMuted(!isMuted());
  draw();
  play("flip");
}

button.addEventListener("click", toggle);
shortcuts({ m: toggle });
draw();
guardPresses();
