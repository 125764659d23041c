// Opening, following, saving, generating and exporting levels.

import { element } from "./board.js";
import { draft } from "./draft.js";
import { ask, send, wordsOf } from "./server.js";

/** @import {Level} from "./server.js" */
/** @typedef {{level?: Level, error?: string}} Entry */

const FOLLOW_EVERY_MS = 400;
const BLANK = ["@.......", ...Array(4).fill("........"), ".......$"];
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

/** Whether the studio was started on one file, and so may write no other. */
let isConfined = false;
let saving = Promise.resolve();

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

/**
 * @param {"open" | "export"} purpose
 * @param {[string, [string, () => Promise<unknown> | void][]][]} sections each with a heading and its buttons
 */
function offer(purpose, sections) {
  const make = (/** @type {string} */ tag, /** @type {object} */ fields) =>
    Object.assign(document.createElement(tag), fields);
  const nodes = sections
    .filter(([, choices]) => choices.length)
    .flatMap(([heading, choices]) => [
      make("h3", { textContent: heading }),
      ...choices.map(([textContent, work]) => make("button", { textContent, onclick: () => attempt(work) })),
    ]);
  element(`${purpose}-choices`).replaceChildren(...nodes);
  dialog(`${purpose}-dialog`).showModal();
}

/**
 * @param {Entry[]} entries
 * @param {{path: string, version: string} | null} file
 * @param {number} [index] the level to take, in place of asking
 */
function take(entries, file, index = entries.length > 1 ? undefined : 0) {
  if (index === undefined) {
    offer("open", [
      [
        "Levels in this file",
        entries.map(({ level }, i) => [level?.title ?? `Level ${i + 1}`, () => take(entries, file, i)]),
      ],
    ]);
    return;
  }
  const { level, error = "It holds no level." } = entries[index] ?? {};
  if (!level) throw new Error(error);
  draft.open(level, file && { ...file, index });
}

/**
 * @param {string} path
 * @param {string | null} [wanted] the number or else the title of the level to take, in place of asking
 * @param {boolean} [isTitle] whether `wanted` is never a number
 */
async function openPath(path, wanted, isTitle) {
  /** @type {{levels: Entry[], version: string}} */
  const { levels, version } = await ask(`file?${new URLSearchParams({ path })}`);
  const numbered = isTitle ? -1 : levels.findIndex((_, i) => String(i + 1) === wanted);
  const index = numbered < 0 ? levels.findIndex(({ level }) => wanted && level?.title === wanted) : numbered;
  if (wanted && index < 0) throw new Error(`${path} has no level "${wanted}".`);
  take(levels, { path, version }, index < 0 ? undefined : index);
}

/** @param {File | undefined} file */
function upload(file) {
  if (file)
    attempt(async () =>
      take((await ask(`read?${new URLSearchParams({ path: file.name })}`, file)).levels, null),
    );
}

/** Says where the level is from, and what keeps the page from following that file. */
export function drawSource() {
  const { source, trouble = "" } = draft.origin;
  const place = source ? `Following ${source.path}` : "Not in a file";
  element("source").textContent = `${place}${draft.isDirty ? ", with unsaved changes" : ""}`;
  element("trouble").textContent = trouble;
}

async function follow() {
  const { origin } = draft;
  const { source } = origin;
  if (!source) return;
  const address = `file?${new URLSearchParams({ path: source.path, version: origin.seen ?? source.version })}`;
  /** @type {{levels: Entry[] | null, version: string}} */
  const { levels, version } = await ask(address).catch((error) => ({
    levels: [{ error: wordsOf(error) }],
    version: "",
  }));
  await saving;
  if (!levels || origin !== draft.origin || source !== origin.source) return;
  const titled = levels.findIndex(({ level }) => level?.title && level.title === draft.level.title);
  const index =
    titled < 0 || levels[source.index]?.level?.title === draft.level.title ? source.index : titled;
  const { level: found, error = `${source.path} no longer has this level.` } = levels[index] ?? {
    error: levels[0]?.error,
  };
  if (found && !draft.isDirty) {
    notify("");
    return draft.refresh(found, { path: source.path, version, index });
  }
  const changed = `${source.path} has changed on disk. Open it again, or export your edits.`;
  Object.assign(origin, {
    seen: version,
    trouble: version && version === source.version ? "" : found ? changed : error,
  });
  drawSource();
}

/** @param {string | null | undefined} known the file to save to, in place of asking */
async function save(known) {
  if (isConfined && !known) return download("toml", "");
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
  Object.assign(origin, {
    source: { path, version, index: 0 },
    clean: JSON.stringify(level),
    seen: version,
    trouble: "",
  });
  draft.show(draft.level);
}

/** @param {() => string} route gives the route to draw */
export function offerExports(route) {
  const choices = (/** @type {string[]} */ formats) =>
    formats.map((format) => /** @type {[string, () => void]} */ ([format, () => download(format, route())]));
  offer("export", [
    ["The level", choices(["toml", "json"])],
    ["Its picture", choices(["svg", "png", "gif"])],
  ]);
}

/**
 * @param {string} format
 * @param {string} route
 */
function download(format, route) {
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
  const { folder, only, level: numberOrTitle, title, bundled } = await ask("files");
  const level = title ?? numberOrTitle;
  element("save-as").hidden = isConfined = Boolean(only);
  if (draft.restore(JSON.stringify([folder, only, level]))) draft.show(draft.level);
  else if (!only) draft.open(bundled.at(-1), null);
  if (only && !draft.origin.clean) await attempt(() => openPath(only, level, title !== null));
  // A file that cannot be opened yet is followed all the same.
  if (!draft.origin.clean) {
    const isFollowed = !dialog("open-dialog").open && !level;
    draft.open({ map: BLANK }, isFollowed ? { path: only, version: "", index: 0 } : null);
    if (isFollowed) notify("");
  }
  const keepFollowing = () => follow().finally(() => setTimeout(keepFollowing, FOLLOW_EVERY_MS));
  keepFollowing();
}

/** @param {() => string | null | undefined} known */
function queueSave(known) {
  saving = saving.then(() => attempt(() => save(known())));
}

element("new").onclick = () => draft.open({ map: BLANK, rules: { ...draft.level.rules, gems: "all" } }, null);
element("open").onclick = () =>
  attempt(async () => {
    /** @type {{files: string[], bundled: Level[]}} */
    const { files, bundled } = await ask("files");
    offer("open", [
      ["Your files", files.map((path) => [path, () => openPath(path)])],
      ["Bundled levels", bundled.map((level) => [level.title ?? "", () => draft.open(level, null)])],
    ]);
  });
element("save").onclick = () => queueSave(() => draft.source?.path.match(/.*\.(toml|json)$/)?.[0]);
element("save-as").onclick = () => queueSave(() => null);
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
