// The library, behind the server of `keymaze studio`. The static site has its own file of this name.

import { notify } from "./dom.js";
import { keepSecret, knownSecrets } from "./secret.js";

/** @import {Folder, Setup, Workspace} from "./types.js" */

const OK = 200;
const UNAUTHORIZED = 401;
const RETRY_EVERY_MS = 500;
/** How long an answer may take before the server is asked whether it is still there. */
const PATIENCE_MS = 2000;
/** How long that may take. The server answers it at once, however busy it is with searches. */
const SIGN_OF_LIFE_MS = 4000;

/** Fires `lost`, with the words for it, when the server stops answering this page; and `back` when it answers again. */
export const connection = new EventTarget();
let isChecking = false;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_EVERY_MS));

/**
 * @param {string} secret
 * @returns {Promise<number | undefined>} the status with which the server answers to it, if it is there
 */
async function statusFor(secret) {
  const headers = { Authorization: `Bearer ${secret}` };
  const signal = AbortSignal.timeout(SIGN_OF_LIFE_MS);
  const response = await fetch("api/setup", { method: "HEAD", headers, signal }).catch(() => null);
  return response?.status;
}

/** @returns {Promise<string>} a secret that the server accepts, once the browser has one */
async function findSecret() {
  for (;;) {
    for (const known of knownSecrets()) if ((await statusFor(known)) === OK) return known;
    notify("The studio has not let this page in. Open the whole address that `keymaze studio` printed.");
    await pause();
  }
}

/** The page keeps to this one while it is open, so nothing that it sends can reach another folder. */
const secret = await findSecret();
keepSecret(secret);
notify("");

/**
 * @param {number | undefined} status
 * @returns {string}
 */
function outageOf(status) {
  return status === UNAUTHORIZED
    ? `The studio at this address has another secret. Open the address that it printed, or start it on ${workspace.folder} if it serves another folder.`
    : "The studio's server is not answering.";
}

/** @param {boolean} hasFailed whether a request has failed, rather than being slow */
async function checkConnection(hasFailed) {
  if (isChecking) return;
  isChecking = true;
  let status = await statusFor(secret);
  const isLost = hasFailed || status !== OK;
  while (status !== OK) {
    connection.dispatchEvent(new CustomEvent("lost", { detail: outageOf(status) }));
    const told = status;
    while ((status = await statusFor(secret)) === told) await pause();
  }
  if (isLost) connection.dispatchEvent(new Event("back"));
  isChecking = false;
}

/**
 * Throws the server's words if it refuses, with the HTTP status as the cause.
 * @param {string} address
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function send(address, request, signal) {
  const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
  const post = request && { method: "POST", body: JSON.stringify(request) };
  const watching = setInterval(() => checkConnection(false), PATIENCE_MS);
  const response = await fetch(`api/${address}`, { ...post, headers, signal }).catch(() => null);
  clearInterval(watching);
  signal?.throwIfAborted();
  if (!response || response.status === UNAUTHORIZED) checkConnection(true);
  if (!response) throw new Error("the studio's server is not answering", { cause: "lost" });
  if (response.status === UNAUTHORIZED)
    throw new Error("the studio has refused this page", { cause: "lost" });
  if (!response.ok) throw new Error((await response.json()).error, { cause: response.status });
  return response;
}

/**
 * Makes one of the library's calls.
 * @param {string} name
 * @param {object} [request]
 * @param {AbortSignal} [signal] stops the work
 * @returns {Promise<any>}
 */
export async function ask(name, request, signal) {
  return (await send(name, request, signal)).json();
}

/**
 * @param {object} request
 * @returns {Promise<Blob>} the file that the call `export` makes
 */
export async function exported(request) {
  return (await send("export", request)).blob();
}

/** @type {Folder | null} */
export const folder = {
  list: async () => (await ask("files")).files,
  async open(path, seen = "") {
    const contents = await ask(`file?${new URLSearchParams({ path, version: seen })}`);
    return contents && { ...contents, name: path };
  },
  save: async (path, request) => ({ ...(await ask("file", { ...request, path })), name: path }),
};

/** @type {[Setup, Workspace]} */
export const [setup, workspace] = await Promise.all([ask("setup"), ask("files")]);
