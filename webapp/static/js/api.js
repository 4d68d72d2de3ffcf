/** Requests to the server, with retries when the network fails. */

import { toast } from "./dom.js";
import { shieldDuring } from "./presses.js";

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 when the server could not be reached */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const UNREACHABLE = "zoomin cannot be reached. Is it still running, and is this device on its network?";
const RETRY_MS = [150, 400, 1000];
const SLOW_RETRY_MS = 3000;

/** The latest change, if it got no reply. The server may have applied it, so a retry reuses its key. */
let unanswered = { change: "", key: "" };

/**
 * GET, or POST when there is a body (an object, FormData or Blob). Throws `ApiError` with the server's sentence.
 * If the network fails, a GET waits until it is back. A change is tried for a moment more, and counts once.
 * @param {string} url
 * @param {object} [body]
 * @param {string} [method]
 * @returns {Promise<Json>}
 */
export function api(url, body, method = body === undefined ? "GET" : "POST") {
  if (method === "GET") return keepTrying(() => request(url, body, method));
  // Frames and sound are sent continuously, so they block no taps. A repeated frame does no harm.
  if (body instanceof Blob && body.type.startsWith("image/")) return retry(() => request(url, body, method));
  if (body instanceof FormData || body instanceof Blob) return request(url, body, method);
  return shieldDuring(sendChange(url, body, method));
}

/**
 * Send one request, once. Resolves with the reply's JSON, or with a Blob if it is a picture.
 * @param {string} url
 * @param {object} [body]
 * @param {Record<string, string>} headers
 * @returns {Promise<Json>}
 */
export async function request(url, body, method = "POST", headers = {}) {
  const raw = body === undefined || body instanceof FormData || body instanceof Blob;
  let response;
  try {
    response = await fetch(url, {
      method,
      body: raw ? body : JSON.stringify(body),
      headers: raw ? headers : { ...headers, "Content-Type": "application/json" },
    });
    const isPicture = response.headers.get("Content-Type")?.startsWith("image/");
    if (response.ok) return await (isPicture ? response.blob() : response.json());
  } catch {
    throw new ApiError(UNREACHABLE, 0);
  }
  const reply = await response.json().catch(() => ({}));
  throw new ApiError(reply.error ?? `The server answered ${response.status}.`, response.status);
}

/** @param {unknown} error */
function isUnreachable(error) {
  return error instanceof ApiError && error.status === 0;
}

/** Call `send`, and retry a few times if the network fails. @param {() => Promise<Json>} send */
async function retry(send) {
  for (const wait of RETRY_MS) {
    try {
      return await send();
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      await sleep(wait);
    }
  }
  return send();
}

/** Call `send` until the server answers, and show a message meanwhile. @param {() => Promise<Json>} send */
export async function keepTrying(send) {
  for (;;) {
    try {
      return await retry(send);
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      toast("zoomin cannot be reached. Trying again…", "error");
      await sleep(SLOW_RETRY_MS);
    }
  }
}

/** @param {string} url @param {object | undefined} body @param {string} method */
async function sendChange(url, body, method) {
  const change = JSON.stringify([method, url, body]);
  const key = unanswered.change === change ? unanswered.key : randomId();
  unanswered = { change: "", key: "" };
  try {
    return await retry(() => request(url, body, method, { "Idempotency-Key": key }));
  } catch (error) {
    if (isUnreachable(error)) unanswered = { change, key };
    throw error;
  }
}

/** Return a random id. crypto.randomUUID is missing on plain HTTP, which guests use. */
function randomId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * Show an `ApiError` to the user, and rethrow any other error. Use it as `.catch(showError)`.
 * @param {unknown} error
 */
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
 * POST a change with an `id`, by which rooms count it once even across a restart of the server.
 * @param {string} url
 * @param {object} body
 */
export function sendOnce(url, body) {
  return api(url, { ...body, id: randomId() });
}
