// The workers that run the library. A call is cancelled by ending its worker, since a search heeds no message.

import { compile } from "./compile.js";

/** More are started when they are needed. Keeping two means that one is ready when the other has been ended. */
const KEPT_IDLE = 2;

const [module, script, bindings] = await Promise.all([
  compile().catch((error) =>
    Promise.reject(new Error(`bindings_bg.wasm cannot be loaded (${error.message})`)),
  ),
  keptCopy("worker.js"),
  keptCopy("bindings.js"),
]);
const idle = Array.from({ length: KEPT_IDLE }, startWorker);
/** Calls that cannot be cancelled are quick, and take turns, so that a burst of them starts no crowd of workers. */
let turn = Promise.resolve();

/**
 * @param {string} name that of a script beside this one
 * @returns {Promise<string>} the address of a copy in memory, so that a worker can be started with no network
 */
async function keptCopy(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Error(`${name} cannot be loaded (${response?.status ?? "no answer"})`);
  return URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" }));
}

function startWorker() {
  const worker = new Worker(script, { type: "module" });
  worker.postMessage({ bindings, module });
  worker.onerror = () => idle.includes(worker) && idle.splice(idle.indexOf(worker), 1);
  return worker;
}

/**
 * @param {string} name
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
function callNow(name, request, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = idle.shift() ?? startWorker();
    const listening = new AbortController();
    const release = (/** @type {boolean} */ isSound) => {
      listening.abort();
      if (isSound && idle.length <= KEPT_IDLE) idle.unshift(worker);
      else worker.terminate();
    };
    const fail = (/** @type {unknown} */ error) => {
      release(false);
      if (idle.length < KEPT_IDLE) idle.push(startWorker());
      reject(error);
    };
    const answer = (/** @type {MessageEvent} */ { data: { body, error, status } }) => {
      // An error with no status is a fault of keymaze's, after which its memory cannot be trusted.
      release(Boolean(body || status));
      if (body) resolve(body);
      else reject(new Error(error, { cause: status }));
    };
    const options = { signal: listening.signal };
    worker.addEventListener("message", answer, options);
    worker.addEventListener("error", () => fail(new Error("worker.js cannot be run")), options);
    signal?.addEventListener("abort", () => fail(signal.reason), options);
    worker.postMessage({ name, request: JSON.stringify(request ?? null) });
  });
}

/**
 * Makes one of the library's calls. A refusal is thrown with the status that a server would give as its cause.
 * @param {string} name
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export function call(name, request, signal) {
  if (signal) return callNow(name, request, signal);
  const result = turn.then(() => callNow(name, request));
  turn = Promise.allSettled([result]).then(() => {});
  return result;
}
