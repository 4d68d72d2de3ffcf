/** Text to speech, using only local voices, since a browser's default voice may send the words to a server. */

import { isMuted } from "./sound.js";

/** Apple lists its joke voices first, and calls several its default. */
const PLAIN_VOICE = /^(Samantha|Daniel|Karen|Moira|Tessa|Rishi)\b/;

/** On iOS, WebKit drops all speech until some has been asked for inside a gesture. */
let isLocked = navigator.vendor.startsWith("Apple");

// Chrome begins to load its voices only when it is first asked for them.
localVoice();
for (const type of ["pointerup", "touchend", "click", "keydown"]) addEventListener(type, unlock, { capture: true });

/** Say the words, unless the sound is off or the device has no English voice of its own. @param {string} words */
export function say(words, { interrupt = true } = {}) {
  const utterance = !isMuted() && utteranceOf(words);
  if (!utterance) return;
  if (interrupt) speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

function localVoice() {
  const all = window.speechSynthesis?.getVoices() ?? [];
  const voices = all.filter(({ localService, lang }) => localService && /^en([-_]|$)/.test(lang));
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) =>
    4 * Number(voice.default) + 2 * Number(PLAIN_VOICE.test(voice.name)) + Number(voice.lang === navigator.language);
  return voices.sort((one, other) => merit(other) - merit(one))[0];
}

/** @param {string} words */
function utteranceOf(words) {
  const voice = localVoice();
  return voice && Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, rate: 1.1 });
}

/** Unlock speech on iOS by speaking silence. Not every touch counts as a gesture, so this repeats until it works. */
function unlock() {
  const silence = isLocked && utteranceOf(" ");
  if (!silence) return;
  silence.volume = 0;
  for (const type of ["start", "end", "error"]) silence.addEventListener(type, () => (isLocked = false));
  speechSynthesis.speak(silence);
}
