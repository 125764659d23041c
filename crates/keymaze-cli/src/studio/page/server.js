// Talking to the server, which holds all the rules.

/**
 * @typedef {[number, number]} Cell A row and a column, from 0.
 * @typedef {{tile: string, ground?: string, walls?: string[], [attribute: string]: unknown}} TileTable
 * @typedef {Record<string, string | number | boolean>} Rules
 * @typedef {string | TileTable} Tile
 * @typedef {{map: string[], title?: string, legend?: Record<string, Tile>, rules?: Rules}} Level
 * @typedef {object} Report
 * @property {string} status
 * @property {string} [reason]
 * @property {number} [moves]
 * @property {number} [pushes]
 * @property {number} [cost]
 * @property {string} [solution]
 * @property {number} [states]
 * @property {number} [softlocks]
 * @property {boolean} [softlock_free]
 * @property {string | null} [softlock_route]
 * @property {number} [optimal_solutions]
 * @property {boolean} [optimal_solutions_capped]
 * @property {{tile: string, at: string[], route: string}[]} [skips]
 * @property {string[]} [unreachable]
 * @property {{at: Cell, always: boolean}[]} [stuck]
 * @property {Cell[][]} [paths]
 */

/**
 * Sends a request, as JSON unless the body is a file, and throws the server's words if it is refused.
 * @param {string} address
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(address, body, signal) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const post = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`/api/${address}`, { ...post, signal });
  if (response.ok) return response;
  const text = await response.text();
  throw new Error(text.startsWith("{") ? JSON.parse(text).error : text, { cause: response.status });
}

/**
 * @param {string} address
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(address, body, signal) {
  return (await send(address, body, signal)).json();
}

/**
 * @typedef {object} Kind
 * @property {string} tile
 * @property {boolean} named
 * @property {boolean} may_be_named
 * @property {boolean} points
 * @property {boolean} bears_block
 * @property {boolean} bears_start
 */

/**
 * @typedef {object} Setup
 * @property {Kind[]} kinds
 * @property {Record<string, Tile>} legend The default characters.
 * @property {Rules} rules The default rules.
 * @property {string} walker Its drawing.
 */

/** @type {Setup} */
export const setup = await ask("setup");

/**
 * @param {unknown} error
 * @returns {string}
 */
export function wordsOf(error) {
  return error instanceof TypeError
    ? "The studio's server is not answering."
    : /** @type {Error} */ (error).message;
}
