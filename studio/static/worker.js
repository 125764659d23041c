// The library on a thread of its own. It is sent the address of the bindings and the compiled module first, and
// then one call at a time.

/** @type {ReturnType<typeof load> | undefined} */
let ready;

/** @param {{bindings: string, module: WebAssembly.Module}} library */
async function load({ bindings, module }) {
  /** @type {typeof import("./bindings.js")} */
  const { default: init, callStudio } = await import(bindings);
  await init({ module_or_path: module });
  return callStudio;
}

addEventListener("message", async ({ data }) => {
  if (!ready) {
    ready = load(data);
    return;
  }
  try {
    const callStudio = await ready;
    const body = callStudio(data.name, data.request);
    postMessage({ body }, { transfer: [body.buffer] });
  } catch (error) {
    postMessage(typeof error === "string" ? JSON.parse(error) : { error: `keymaze failed: ${error}` });
  }
});
