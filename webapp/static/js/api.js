/** Talking to the server. */

import { toast } from "./dom.js";
import { shieldDuring } from "./presses.js";

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 when the server could not be reached */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * GET, or POST when there is a body (an object, FormData or Blob). Throws `ApiError` with the server's sentence.
 * @param {string} url
 * @param {object} [body]
 * @param {string} [method]
 */
export function api(url, body, method = body === undefined ? "GET" : "POST") {
  const reply = request(url, body, method);
  // Frames and sound go out all the time, whatever was pressed.
  return method === "GET" || body instanceof FormData || body instanceof Blob ? reply : shieldDuring(reply);
}

/** Like `api`, for a change that no press has asked for. @param {string} url @param {object} [body] */
export async function request(url, body, method = "POST") {
  const raw = body === undefined || body instanceof FormData || body instanceof Blob;
  let response;
  try {
    response = await fetch(url, {
      method,
      body: raw ? body : JSON.stringify(body),
      headers: raw ? {} : { "Content-Type": "application/json" },
    });
  } catch {
    throw new ApiError("zoomin cannot be reached. Is it still running, and is this device on its network?", 0);
  }
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new ApiError(reply.error ?? `The server answered ${response.status}.`, response.status);
  return reply;
}

/** For `.catch(showError)`: shows a refusal, and lets a programming error through. @param {unknown} error */
export function showError(error) {
  if (!(error instanceof ApiError)) throw error;
  toast(error.message, "error");
}

/** @param {number} ms @returns {Promise<void>} */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Wait for a background job. Resolves with its result, or throws `ApiError` with its message.
 * @param {string} id
 * @param {(job: {fraction: number, message: string}) => void} onProgress
 */
export async function followJob(id, onProgress) {
  for (;;) {
    const job = await api(`/api/jobs/${id}`);
    onProgress(job);
    if (job.state === "done") return job.result;
    if (job.state === "failed") throw new ApiError(job.message, 400);
    await sleep(300);
  }
}

/**
 * POST with an id, and again with the same id if the network drops it, so that it counts exactly once.
 * @param {string} url
 * @param {object} body
 */
export async function sendOnce(url, body) {
  // crypto.randomUUID is missing on plain HTTP, which is how guests come.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  for (const wait of [150, 400, 1000]) {
    try {
      return await api(url, { ...body, id });
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 0) throw error;
      await sleep(wait);
    }
  }
  return api(url, { ...body, id });
}
