/** Sound effects, synthesised with the Web Audio API, and the vibration that goes with them. */

import { preferences } from "./dom.js";

/** Each note is [frequency in Hz, start in s, length in s, wave]. @type {Record<string, [number, number, number, OscillatorType?][]>} */
const TUNES = {
  right: [
    [659, 0, 0.12],
    [880, 0.08, 0.12],
    [1319, 0.16, 0.3],
  ],
  wrong: [
    [196, 0, 0.14, "square"],
    [147, 0.13, 0.25, "square"],
  ],
  flip: [
    [392, 0, 0.05],
    [587, 0.04, 0.08],
  ],
  click: [[1500, 0, 0.03, "square"]],
  tick: [[740, 0, 0.07]],
  timeout: [
    [392, 0, 0.2],
    [330, 0.2, 0.2],
    [262, 0.4, 0.5],
  ],
  turn: [
    [523, 0, 0.14],
    [784, 0.14, 0.28],
  ],
  special: [
    [784, 0, 0.08],
    [988, 0.07, 0.08],
    [784, 0.14, 0.08],
    [1175, 0.21, 0.25],
  ],
  hint: [
    [1047, 0, 0.2, "sine"],
    [1568, 0.1, 0.35, "sine"],
  ],
  win: [
    [523, 0, 0.14],
    [659, 0.14, 0.14],
    [784, 0.28, 0.14],
    [1047, 0.42, 0.3],
    [784, 0.7, 0.12],
    [1047, 0.82, 0.6],
  ],
};
/** @type {Record<string, number[]>} */
const BUZZES = { right: [25], wrong: [70, 50, 70], tick: [35], timeout: [300], turn: [40, 60, 40] };

/** @type {AudioContext | undefined} */
let context;
let muted = preferences.get("muted", false);
let recordings = 0;

// Browsers let a page make sound only once it has been touched.
for (const type of ["pointerup", "touchend", "click", "keydown"]) addEventListener(type, wake, { capture: true });

/** Set the iOS audio session. The silent switch mutes a page that is not "playback", and "playback" may not record. */
function chooseAudioSession() {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = recordings ? "play-and-record" : muted ? "auto" : "playback";
}

/** Open the microphone, and return its stream with a function that closes it. @param {MediaTrackConstraints} audio */
export async function openMicrophone(audio) {
  /** @type {MediaStream | undefined} */
  let stream;
  let open = true;
  const close = () => {
    for (const track of stream?.getTracks() ?? []) track.stop();
    if (open) recordings -= 1;
    open = false;
    chooseAudioSession();
  };
  recordings += 1;
  chooseAudioSession();
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio });
    return { stream, close };
  } catch (error) {
    close();
    throw error;
  }
}

function wake() {
  chooseAudioSession();
  context ??= new AudioContext();
  context.resume().catch(() => {});
}

export function isMuted() {
  return muted;
}

/** @param {boolean} value */
export function setMuted(value) {
  muted = value;
  preferences.set("muted", value);
  chooseAudioSession();
}

/**
 * @param {"right"|"wrong"|"flip"|"click"|"tick"|"timeout"|"turn"|"special"|"hint"|"win"} name
 * @param {number} pitch a factor on every note
 */
export function play(name, pitch = 1) {
  if (BUZZES[name] && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZES[name]);
  // An iPhone interrupts the sound when its screen locks, and does not start it again by itself.
  if (context?.state === "interrupted") wake();
  if (muted || context?.state !== "running") return;
  for (const [frequency, start, length, type = "triangle"] of TUNES[name]) {
    const at = context.currentTime + start;
    const voice = new OscillatorNode(context, { type, frequency: frequency * pitch });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(type === "square" ? 0.07 : 0.25, at + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    voice.connect(volume).connect(context.destination);
    voice.start(at);
    voice.stop(at + length);
  }
}
