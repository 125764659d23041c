// The library on a thread of its own. It is sent the compiled module first, and then one call at a time.

import init, { callStudio } from "./bindings.js";

/** @type {Promise<unknown> | undefined} */
let ready;

addEventListener("message", async ({ data }) => {
  if (!ready) {
    ready = init({ module_or_path: data });
    return;
  }
  try {
    await ready;
    const body = callStudio(data.name, data.request);
    postMessage({ body }, { transfer: [body.buffer] });
  } catch (error) {
    postMessage(typeof error === "string" ? JSON.parse(error) : { error: `keymaze failed: ${error}` });
  }
});
