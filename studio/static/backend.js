// The library, as WebAssembly. On the static site this takes the place of the page's own file of this name.

import { call } from "./workers.js";

/** @import {Folder, Setup, Workspace} from "./types.js" */

/** There is no server to lose. */
export const connection = new EventTarget();

/** @type {Folder | null} */
export const folder = null;

/**
 * @param {string} name
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(name, request, signal) {
  return JSON.parse(new TextDecoder().decode(await call(name, request, signal)));
}

/**
 * @param {object} request
 * @returns {Promise<Blob>}
 */
export async function exported(request) {
  return new Blob([await call("export", request)]);
}

/** @type {Setup} */
export const setup = await ask("setup");

/** @type {Workspace} */
export const workspace = {
  folder: new URL(".", import.meta.url).pathname,
  files: [],
  only: null,
  level: null,
  title: null,
  bundled: await (await fetch(new URL("./levels.json", import.meta.url))).json(),
};
