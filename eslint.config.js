import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/", ".venv/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/tests/**", "**/bench.js", "crates/keymaze-wasm/build/*"], languageOptions: { globals: globals.node } },
];
