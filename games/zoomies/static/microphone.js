/** Listening for shouts. The sound goes only to zoomin's own server, which keeps none of it. */

import { ApiError, api } from "/static/js/api.js";
import { art, h, preferences, sheet, toast } from "/static/js/dom.js";
import { openMicrophone } from "/static/js/sound.js";

const MAX_BACKLOG = 25;
/** Phones must hear alike for the loudest to be found, so nothing may even out or clean up the sound. */
const RAW = { channelCount: 1, autoGainControl: false, noiseSuppression: false, echoCancellation: false };
const PROBLEMS = {
  NotAllowedError: "The microphone is not allowed. Allow it for this page, beside the address bar.",
  NotFoundError: "No microphone was found.",
  NotReadableError: "The microphone is busy.",
};

/**
 * Return a button that turns listening on and off, and remembers its setting.
 * @param {object} options
 * @param {(timeStamp: number) => string} options.url where to post sound that began at that moment
 * @param {boolean} options.installed whether the server can recognise words
 * @param {(reply: object) => void} [options.onReply]
 */
export function microphoneSwitch({ url, installed, onReply }) {
  const element = h("button.small.zm-microphone", { "aria-pressed": false, onclick: toggle }, art("1F4E3"), "Shout");
  /** @type {{stop?: () => void} | null} */
  let listening = null;
  let allowed = false;

  function toggle() {
    element.blur(); // Space is for flipping.
    if (!installed) return explainInstalling();
    if (!isSecureContext) return location.assign(`/secure?next=${encodeURIComponent(location.pathname)}`);
    preferences.set("shout", !listening);
    return listening ? stop() : start();
  }

  function stop(problem) {
    listening?.stop?.();
    listening = null;
    element.setAttribute("aria-pressed", "false");
    if (problem) toast(`${problem} The buttons still work.`, "error");
  }

  async function start() {
    /** @type {{stop?: () => void}} */
    const mine = {};
    listening = mine;
    const backlog = [];
    let sending = false;
    const send = async () => {
      sending = true;
      while (backlog.length && listening === mine) {
        const stretches = backlog.splice(0).slice(-MAX_BACKLOG);
        try {
          const reply = await api(url(stretches[0].timeStamp), new Blob(stretches.map(({ samples }) => samples)));
          onReply?.(reply);
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          if (error.status && listening === mine) stop(error.message);
        }
      }
      sending = false;
    };
    try {
      mine.stop = await record(
        (stretch) => {
          const peak = stretch.samples.reduce((most, sample) => Math.max(most, sample), 0) / 32768;
          element.style.setProperty("--level", Math.sqrt(peak).toFixed(2));
          backlog.push(stretch);
          if (!sending) send();
        },
        () => stop("The microphone was unplugged or switched off."),
      );
      if (listening === mine) element.setAttribute("aria-pressed", "true");
      else mine.stop();
    } catch (error) {
      preferences.set("shout", false);
      const { name } = /** @type {Error} */ (error);
      stop(PROBLEMS[name] ?? `The microphone could not be opened (${name}).`);
    }
  }

  return {
    element,
    /** Allow or forbid listening. While it is forbidden, nothing is recorded. */
    allow(now) {
      if (now === allowed) return;
      allowed = now;
      if (!now) stop();
      else if (installed && isSecureContext && preferences.get("shout")) start();
    },
  };
}

/** @returns {Promise<() => void>} stops recording */
async function record(onStretch, onEnded) {
  const { stream, close } = await openMicrophone(RAW);
  const [track] = stream.getAudioTracks();
  const context = new AudioContext();
  const listeners = new AbortController();
  const stop = () => {
    listeners.abort();
    close();
    context.close();
  };
  await context.audioWorklet.addModule("/static/zoomies/capture.js").catch((error) => {
    stop();
    throw error;
  });
  const { signal } = listeners;
  const capture = new AudioWorkletNode(context, "capture");
  const inputDelay = /** @type {{latency?: number}} */ (track.getSettings()).latency ?? 0;
  capture.port.onmessage = ({ data: { samples, began } }) => {
    const timeStamp = performance.now() - (context.currentTime - began + inputDelay) * 1000;
    if (!signal.aborted) onStretch({ samples, timeStamp });
  };
  // Its output is silent. Not every browser has run nodes that lead nowhere.
  context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
  track.addEventListener("ended", onEnded, { signal });
  // Audio may wait for a first touch or key, and iOS interrupts it for a call or a locked screen.
  const wake = () => document.hidden || context.resume().catch(() => {});
  for (const type of ["pointerup", "keydown", "visibilitychange"]) document.addEventListener(type, wake, { signal });
  track.addEventListener("unmute", wake, { signal });
  wake();
  return stop;
}

function explainInstalling() {
  sheet(
    "Shouting needs one more download",
    h("p", {}, "On the computer that runs zoomin, in its folder, install the offline listener and start zoomin again:"),
    h("p", {}, h("code", {}, "python run.py voice")),
    h("p.quiet", {}, "If you installed zoomin with pip: ", h("code", {}, 'pip install ".[voice]"')),
    h("p", {}, "Until then, the buttons do the same job."),
  );
}
