// `npm run types` makes the TypeScript types of the package and of the studio from the Rust types.
// With `-- --check` it writes nothing, and fails if any is stale.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { compile } from "json-schema-to-typescript";

const CRATE = "crates/keymaze-wasm";

/** Each file, and the types that it has beside those that they name. */
const FILES = {
  [`${CRATE}/package/generated.d.ts`]: [
    ...["Level", "Options", "Request"],
    ...["Frame", "Verdict", "Analysis", "Check", "Mending", "Replay", "Hint"],
  ],
  "studio/generated.d.ts": ["Setup", "Report", "Game", "Mending"],
};

/** What TypeScript can say better than JSON Schema. */
const OWN_TYPES = {
  Position: "`${number}:${number}`",
  Map: "string | readonly string[] | readonly (readonly (string | number)[])[]",
  // A level that is imported from a JSON file has plain strings for its tiles.
  Entries: "Record<string, string | { tile: string; name?: string; [attribute: string]: unknown }>",
  Exits: '`${number}:${number}` | "border" | readonly (`${number}:${number}` | "border")[]',
};

const isCheck = process.argv.includes("--check");
const { status } = spawnSync(
  "cargo",
  ["test", "--locked", "--quiet", "--profile", "dev", "-p", "keymaze-wasm"],
  {
    stdio: "inherit",
    env: { ...process.env, ...(!isCheck && { UPDATE_TYPES: "1" }) },
  },
);
if (status !== 0) process.exit(1);

const { definitions } = JSON.parse(fs.readFileSync(`${CRATE}/schema.json`, "utf8"));
delete definitions.Level.title;
for (const [name, tsType] of Object.entries(OWN_TYPES))
  definitions[name] = { description: definitions[name].description, tsType };

for (const [file, names] of Object.entries(FILES)) {
  const anyOf = names.map((name) => ({ $ref: `#/definitions/${name}` }));
  const text = await compile({ anyOf, definitions }, "AnyType", {
    additionalProperties: false,
    bannerComment: "// Made from the Rust types by `npm run types`. Do not edit it.",
    style: { printWidth: 110, bracketSpacing: true },
  });
  if (!isCheck) fs.writeFileSync(file, text);
  else if (text !== fs.readFileSync(file, "utf8")) {
    console.error(`${file} is stale: run \`npm run types\``);
    process.exitCode = 1;
  }
}
