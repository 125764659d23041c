// The library, behind the server of `keymaze studio`. The static site has its own file of this name.

/** @import {Folder, Setup, Workspace} from "./types.js" */

const RETRY_EVERY_MS = 500;

/** Fires `lost` when the server stops answering, and `back` when it answers again. */
export const connection = new EventTarget();
let isLost = false;

async function waitForServer() {
  isLost = true;
  connection.dispatchEvent(new Event("lost"));
  while (!(await fetch("api/setup").catch(() => null))?.ok)
    await new Promise((resolve) => setTimeout(resolve, RETRY_EVERY_MS));
  isLost = false;
  connection.dispatchEvent(new Event("back"));
}

/**
 * Throws the server's words if it refuses, with the HTTP status as the cause.
 * @param {string} address
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function send(address, request, signal) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  };
  const response = await fetch(`api/${address}`, { ...(request && post), signal }).catch(() => {
    signal?.throwIfAborted();
    if (!isLost) waitForServer();
    throw new Error("the studio's server is not answering", { cause: "lost" });
  });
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
    return contents.levels && { ...contents, name: path };
  },
  save: (request) => ask("file", request),
};

/** @type {[Setup, Workspace]} */
export const [setup, workspace] = await Promise.all([ask("setup"), ask("files")]);
