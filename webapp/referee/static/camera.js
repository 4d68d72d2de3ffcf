/** Opens this device's camera, explains any failure, and takes pictures from it. */

import { ApiError, sleep } from "/static/js/api.js";
import { h, preferences } from "/static/js/dom.js";
import { dropDown } from "/static/js/widgets.js";

const LONGEST_SIDE = 1280;
const RETRY_MS = 1000;
const BUSY = "The camera is busy. Close the other program that is using it, then try again.";
const MISSING = "No camera was found. Plug one in, then try again.";
const REFUSED = "The camera is not allowed. Allow it for this page, beside the address bar, then try again.";
const PROBLEMS = {
  NotAllowedError: REFUSED,
  SecurityError: REFUSED,
  NotFoundError: MISSING,
  OverconstrainedError: MISSING,
  NotReadableError: BUSY,
  AbortError: BUSY,
};

/** A camera failure, whose message is a sentence for the user. */
export class CameraError extends Error {}

/** @param {MediaStream} stream */
function stopTracks(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/** @param {MediaTrackConstraints} which */
function request(which) {
  return navigator.mediaDevices.getUserMedia({ video: { width: 1280, height: 720, ...which } });
}

/**
 * Open the camera used last, or else the rear one. Chrome heeds a `deviceId` only if it is `exact`, which fails when
 * that camera is gone or busy.
 */
async function usualCamera() {
  const last = preferences.get("camera");
  try {
    if (last) return await request({ deviceId: { exact: last } });
  } catch (error) {
    if (PROBLEMS[/** @type {Error} */ (error).name] === REFUSED) throw error;
  }
  return request({ facingMode: "environment" });
}

export class Camera {
  /** Some phones play only a video that is in the page, so it is there, out of sight. */
  video = h("video.unseen", { playsinline: true, "aria-hidden": true });
  /** @type {MediaStream | null} */
  #stream = null;
  #canvas = document.createElement("canvas");
  #openings = 0;

  /**
   * Return a menu of the cameras. They have names only after the user has allowed one.
   * @param {(id: string) => void} choose
   */
  async chooser(choose) {
    const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
    const cameras = devices.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
    const options = cameras.map(({ deviceId, label }, index) => [deviceId, label || `Camera ${index + 1}`]);
    const inUse = this.#stream?.getVideoTracks()[0].getSettings().deviceId;
    return options.length > 0 && dropDown("Camera", options, inUse, choose);
  }

  /**
   * Open the given camera, or else the last one used, or else the one that faces away. Throws `CameraError`.
   * @param {string} [deviceId]
   */
  async open(deviceId) {
    this.close();
    const opening = this.#openings;
    if (!navigator.mediaDevices) throw new CameraError("A browser lends its camera only to a secure page.");
    try {
      const stream = await (deviceId ? request({ deviceId: { exact: deviceId } }) : usualCamera());
      if (opening !== this.#openings) return stopTracks(stream);
      this.#stream = stream;
      document.body.append(Object.assign(this.video, { muted: true, srcObject: stream }));
      await this.video.play();
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      throw new CameraError(PROBLEMS[name] ?? `The camera could not be opened (${name}).`);
    }
    if (deviceId) preferences.set("camera", deviceId);
  }

  /**
   * Send pictures one at a time, so that none lags behind, until the camera is closed or opened again.
   * @param {(picture: Blob) => Promise<unknown>} send
   * @param {(problem: string) => void} onPassingError a broken frame or a lost network, either of which may pass
   */
  async streamFrames(send, onPassingError) {
    const opening = this.#openings;
    for (;;) {
      const fresh = await this.#nextFrame();
      if (opening !== this.#openings) return;
      const picture = await this.picture();
      try {
        if (fresh) await send(picture);
      } catch (error) {
        if (!(error instanceof ApiError) || ![0, 400].includes(error.status)) throw error;
        if (opening === this.#openings) onPassingError(error.message);
        await sleep(RETRY_MS);
      }
    }
  }

  /** Return the current frame as a JPEG. Throws `CameraError`. @returns {Promise<Blob>} */
  async picture() {
    const { video } = this;
    const track = this.#stream?.getVideoTracks()[0];
    if (track?.readyState !== "live") throw new CameraError("The camera was unplugged or switched off.");
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const canvas = Object.assign(this.#canvas, { width: video.videoWidth * scale, height: video.videoHeight * scale });
    if (canvas.width) canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
    // toBlob waits for the page to fall idle, which on a busy machine takes seconds.
    const bytes = atob(canvas.toDataURL("image/jpeg", 0.85).split(",")[1]);
    if (!bytes) throw new CameraError("The camera gives no picture.");
    const jpeg = new Uint8Array(bytes.length);
    for (let index = 0; index < bytes.length; index++) jpeg[index] = bytes.charCodeAt(index);
    return new Blob([jpeg], { type: "image/jpeg" });
  }

  /**
   * Wait for a frame that has not been taken yet. A frozen picture would look like a finger held still.
   * @returns {Promise<boolean>} false if none came within a second
   */
  #nextFrame() {
    return new Promise((resolve) => {
      const { video } = this;
      const before = video.currentTime;
      if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(() => resolve(true));
      else setTimeout(() => video.currentTime > before && resolve(true), 40);
      setTimeout(() => resolve(!document.hidden && video.currentTime > before), 1000);
    });
  }

  close() {
    this.#openings += 1;
    if (this.#stream) stopTracks(this.#stream);
    this.#stream = null;
    this.video.remove();
  }
}
