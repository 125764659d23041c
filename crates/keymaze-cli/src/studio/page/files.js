// Opening, following, saving, generating and exporting levels.

import { element } from "./board.js";
import { draft } from "./draft.js";
import { ask, send, wordsOf } from "./server.js";

/** @import {Level} from "./server.js" */
/** @typedef {{level?: Level, error?: string}} Entry */

const FOLLOW_EVERY_MS = 400;
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

/** @param {string} text */
export function notify(text) {
  element("notice").textContent = text;
}

/** @param {() => Promise<unknown> | void} work */
async function attempt(work) {
  document.querySelectorAll("dialog").forEach((open) => open.close());
  notify("");
  try {
    await work();
  } catch (error) {
    notify(wordsOf(error));
  }
}

/** @param {[string, [string, () => Promise<unknown> | void][]][]} sections each with a heading and its buttons */
function offer(sections) {
  const make = (/** @type {string} */ tag, /** @type {object} */ fields) =>
    Object.assign(document.createElement(tag), fields);
  const nodes = sections
    .filter(([, choices]) => choices.length)
    .flatMap(([heading, choices]) => [
      make("h3", { textContent: heading }),
      ...choices.map(([textContent, work]) => make("button", { textContent, onclick: () => attempt(work) })),
    ]);
  element("choices").replaceChildren(...nodes);
  dialog("open-dialog").showModal();
}

/**
 * @param {Entry[]} entries
 * @param {{path: string, version: string} | null} file
 * @param {number} [index] the level to take, in place of asking
 */
function take(entries, file, index = entries.length > 1 ? undefined : 0) {
  if (index === undefined) {
    offer([
      [
        "Levels in this file",
        entries.map(({ level }, i) => [level?.title ?? `Level ${i + 1}`, () => take(entries, file, i)]),
      ],
    ]);
    return;
  }
  const { level, error = "The file no longer has this level." } = entries[index] ?? {};
  if (level) draft.open(level, file && { ...file, index });
  else if (file && !draft.isDirty) draft.origin.source = { ...file, index };
  notify(level ? "" : error);
}

/**
 * @param {string} path
 * @param {string | null} [wanted] the number or the title of the level to take, in place of asking
 */
async function openPath(path, wanted) {
  /** @type {{levels: Entry[], version: string}} */
  const { levels, version } = await ask(`file?${new URLSearchParams({ path })}`);
  const index = levels.findIndex(({ level }, i) => wanted && [String(i + 1), level?.title].includes(wanted));
  take(levels, { path, version }, index < 0 ? undefined : index);
}

/** @param {File | undefined} file */
function upload(file) {
  if (file)
    attempt(async () =>
      take((await ask(`read?${new URLSearchParams({ path: file.name })}`, file)).levels, null),
    );
}

async function follow() {
  const { source } = draft;
  const address = source && `file?${new URLSearchParams({ path: source.path, version: source.version })}`;
  const file = address && (await ask(address).catch(() => null));
  if (source && source === draft.source && file?.levels) {
    if (draft.isDirty)
      notify(`${source.path} has changed on disk. Open it again, or save your edits under another name.`);
    else take(file.levels, { path: source.path, version: file.version }, source.index);
  }
  setTimeout(follow, FOLLOW_EVERY_MS);
}

/** @param {string | null | undefined} known the file to save to, in place of asking */
async function save(known) {
  const path =
    known ??
    prompt("Save as", `${(draft.level.title ?? "level").toLowerCase().replace(/[^\p{L}\d]+/gu, "-")}.toml`);
  if (!path) return;
  const { level, source, origin } = draft;
  const { version } = await ask("file", {
    path,
    level,
    version: path === source?.path ? source.version : null,
  });
  Object.assign(origin, { source: { path, version, index: 0 }, clean: JSON.stringify(level) });
  draft.show(draft.level);
}

/**
 * @param {string} format
 * @param {string} route
 */
export function download(format, route) {
  attempt(async () => {
    const href = URL.createObjectURL(
      await (await send("export", { level: draft.level, format, route })).blob(),
    );
    Object.assign(document.createElement("a"), {
      href,
      download: `${draft.level.title ?? "level"}.${format}`,
    }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** Shows unsaved work if there is any, and else what the studio was started on. */
export async function begin() {
  const hasDraft = draft.restore();
  await attempt(async () => {
    const { only, level, bundled } = await ask("files");
    if (hasDraft) draft.show(draft.level);
    else draft.open(bundled.at(-1), null);
    if (only && !draft.isDirty) await openPath(only, level);
  });
  follow();
}

element("new").onclick = () =>
  draft.open({ map: ["@.......", ...Array(4).fill("........"), ".......$"], rules: draft.level.rules }, null);
element("open").onclick = () =>
  attempt(async () => {
    /** @type {{files: string[], bundled: Level[]}} */
    const { files, bundled } = await ask("files");
    offer([
      ["Your files", files.map((path) => [path, () => openPath(path)])],
      ["Bundled levels", bundled.map((level) => [level.title ?? "", () => draft.open(level, null)])],
    ]);
  });
element("save").onclick = () => attempt(() => save(draft.source?.path.match(/.*\.(toml|json)$/)?.[0]));
element("save-as").onclick = () => attempt(() => save(null));
element("generate").onclick = () => dialog("generate-dialog").showModal();
element("order").onsubmit = (event) => {
  event.preventDefault();
  const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
  const counts = ["gems", "keys", "arrows", "portal_pairs", "locks", "switches"];
  const request = {
    ...Object.fromEntries(counts.map((name) => [name, Number(form.get(name))])),
    width: draft.tiles[0].length,
    height: draft.tiles.length,
    rules: draft.rules,
    moves: { min: Number(form.get("min")), max: Number(form.get("max")) || undefined },
    unique: form.has("unique"),
    no_softlocks: form.has("no_softlocks"),
  };
  const seed = Math.floor(Math.random() * 1e9);
  attempt(async () => draft.open(await ask("generate", { request, seed }), null));
};
element("upload").onchange = () => {
  upload(element("upload").files?.[0]);
  element("upload").value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  upload(event.dataTransfer?.files[0]);
};
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (clipboardData && !(target instanceof HTMLInputElement))
    upload(clipboardData.files[0] ?? new File([clipboardData.getData("text")], "pasted"));
});
