// Compiles the WebAssembly module that lies beside this file.

/** @returns {Promise<WebAssembly.Module>} */
export async function compile() {
  const address = new URL("./bindings_bg.wasm", import.meta.url);
  if (address.protocol === "file:") {
    // Not an import, which a bundler would try to follow for the browser too.
    const { readFileSync } = /** @type {any} */ (globalThis).process.getBuiltinModule("node:fs");
    return WebAssembly.compile(readFileSync(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`keymaze cannot load ${address}: the server answers ${response.status}`);
  // Streaming would need the server to know the type of a .wasm file.
  return WebAssembly.compile(await response.arrayBuffer());
}
