// Finds a Rust toolchain that can build for WebAssembly, and sets one up if there is none.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

/**
 * @param {string} command
 * @param {string[]} flags
 * @returns {boolean} false also where there is no such command
 */
function succeeds(command, ...flags) {
  return spawnSync(command, flags, { stdio: "ignore" }).status === 0;
}

function hasTarget() {
  const { stdout } = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], {
    encoding: "utf8",
  });
  return Boolean(stdout) && fs.existsSync(stdout.trim());
}

/**
 * @param {string} folder where a toolchain of its own may be put
 * @returns {string | undefined} the `PATH` under which `cargo` has the target
 */
export function pathWithTarget(folder) {
  const { PATH } = process.env;
  if (hasTarget()) return PATH;
  const hasOwn = fs.existsSync(path.join(folder, "lib/rustlib", TARGET));
  if (!hasOwn) {
    console.error(`Setting up Rust's ${TARGET} target`);
    if (succeeds("rustup", "target", "add", TARGET) && hasTarget()) return PATH;
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (
      !succeeds("micromamba", "create", "--yes", "--prefix", folder, "--channel", "conda-forge", ...packages)
    ) {
      throw new Error(
        `Rust's ${TARGET} target is missing, and neither rustup nor micromamba could install it.\n` +
          `Run \`rustup target add ${TARGET}\` to see why, or install that target with your system's packages.`,
      );
    }
  }
  return path.join(folder, "bin") + path.delimiter + PATH;
}
