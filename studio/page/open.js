// Opening levels: from the folder, from what is dropped or pasted, from the bundled ones, and from drafts.

import { ask, folder, workspace } from "./backend.js";
import { attempt, choice, counted, dialog, element, make, offer, section } from "./dom.js";
import { discard, listDrafts, newDraft } from "./drafts.js";
import { BLANK, editor, mayLeave } from "./editor.js";
import { isSameLevel, rulesOf, sizeOf } from "./level.js";

/** @import {Contents, Draft, Level, Place} from "./types.js" */

export const MAX_BYTES = 8 << 20;

/** @type {Contents} */
export const BUNDLED = { name: "the bundled levels", levels: workspace.bundled.map((level) => ({ level })) };

/** @type {Map<string, Contents>} The files that were dropped on this page, by name. */
export const dropped = new Map();

/**
 * @param {Place["kind"]} kind
 * @param {Contents} contents
 * @param {number} index
 * @returns {Place}
 */
export function placeIn(kind, { name, levels, text, version }, index) {
  return {
    kind,
    name,
    index,
    count: levels.length,
    isNative: Boolean(text),
    version,
    text: text ?? undefined,
  };
}

/** @param {Draft} draft */
function show(draft) {
  if (mayLeave())
    editor.open(
      draft.id === editor.draft.id && draft.editedAt <= editor.draft.editedAt ? editor.draft : draft,
    );
}

/** @param {Level} level one that exists nowhere else, and so is a draft from the start */
export function openUnsaved(level) {
  show(newDraft(level, null, null));
}

/**
 * Opens one level of a file, with its unsaved changes if it has any.
 * @param {Place["kind"]} kind
 * @param {Contents} contents
 * @param {number} index
 */
export function openLevel(kind, contents, index) {
  const { level, error = `${contents.name} holds no such level` } = contents.levels[index] ?? {};
  if (!level) throw new Error(error);
  const isItsDraft = (/** @type {Draft} */ { place, clean }) => {
    if (!clean || place?.kind !== kind || place.name !== contents.name || place.index !== index) return false;
    // A file in the folder may have changed since, and is still the same file.
    return kind === "folder"
      ? contents.levels.length === 1 || clean.title === level.title
      : isSameLevel(clean, level);
  };
  show(listDrafts().find(isItsDraft) ?? newDraft(level, level, placeIn(kind, contents, index)));
}

/**
 * @param {Place["kind"]} kind
 * @param {Contents} contents
 * @returns {HTMLElement[]} a button for each level
 */
function levelChoices(kind, contents) {
  const { place } = editor.draft;
  return contents.levels.map(({ level }, index) => {
    const button = choice(level?.title ?? `Level ${index + 1}`, () => openLevel(kind, contents, index));
    if (place?.kind === kind && place.name === contents.name && place.index === index)
      button.ariaCurrent = "true";
    return button;
  });
}

/**
 * Opens a file's only level, or lists its many.
 * @param {Place["kind"]} kind
 * @param {Contents} contents
 */
export function openContents(kind, contents) {
  const count = counted(contents.levels.length, "level");
  if (contents.levels.length <= 1) return openLevel(kind, contents, 0);
  const heading = contents.has_more
    ? `The first ${count}. The file has more; split it to open the rest.`
    : count;
  offer(contents.name, ...section(heading, levelChoices(kind, contents)));
}

/**
 * @param {Pick<Place, "kind" | "name">} place
 * @returns {Promise<Contents>}
 */
export async function contentsAt({ kind, name }) {
  const contents =
    kind === "bundled" ? BUNDLED : kind === "dropped" ? dropped.get(name) : await folder?.open(name);
  if (!contents) throw new Error(`Drop ${name} on the page again for its other levels.`);
  return contents;
}

/**
 * @param {File[]} files one of levels, with any tilesets and mapping
 * @returns {Promise<Contents>}
 */
export async function read(files) {
  // A tileset's pictures may well be dropped with it, but are of no use.
  const wanted = files.filter(({ type }) => files.length === 1 || !type.startsWith("image/"));
  if (wanted.reduce((bytes, { size }) => bytes + size, 0) > MAX_BYTES)
    throw new Error("That is past the studio's limit of 8 MiB; use the keymaze command for it.");
  const inBase64 = (/** @type {File} */ file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve([file.name, String(reader.result).split("base64,")[1] ?? ""]);
      reader.onerror = () => reject(new Error(`${file.name} cannot be read; drop files, not folders.`));
      reader.readAsDataURL(file);
    });
  return ask("open", { files: Object.fromEntries(await Promise.all(wanted.map(inBase64))) });
}

/** @param {File[]} files */
async function openFiles(files) {
  const contents = await read(files);
  dropped.set(contents.name, contents);
  openContents("dropped", contents);
}

/** @param {string} text */
async function openPasted(text) {
  const contents = await read([new File([text], "pasted")]);
  const { level } = contents.levels[0] ?? {};
  dropped.set(contents.name, contents);
  if (!level || contents.levels.length > 1) return openContents("dropped", contents);
  openUnsaved(level);
}

/** @param {number} step 1 for the next level of the file that can be opened, and -1 for the one before */
async function turnTo(step) {
  const { place } = editor.draft;
  if (!place) return;
  const contents = await contentsAt(place);
  let index = place.index + step;
  while (contents.levels[index]?.error && contents.levels[index + step]) index += step;
  openLevel(place.kind, contents, index);
}

/**
 * @param {Draft} draft
 * @returns {HTMLElement}
 */
function draftRow(draft) {
  const { level, place, editedAt } = draft;
  const [title, { width, height }] = [level.title ?? "Untitled level", sizeOf(level)];
  const from = place
    ? `${place.name}${place.count > 1 ? `, level ${place.index + 1}` : ""}`
    : "not in a file";
  const when = new Date(editedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const giveUp = () => {
    if (!confirm(`Discard the unsaved work on "${title}"?`)) return;
    discard(draft);
    if (draft.id === editor.draft.id)
      editor.open(newDraft(draft.clean ?? BLANK, draft.clean ?? BLANK, place));
    offerDrafts();
  };
  const about = make("span", { className: "quiet" }, `${width} × ${height}, ${from}, ${when}`);
  return make(
    "li",
    {},
    choice(title, () => show(draft)),
    about,
    choice("Discard", giveUp),
  );
}

function offerDrafts() {
  const rows = listDrafts().map(draftRow);
  const words = rows.length
    ? "This browser keeps each until it is saved or discarded."
    : "There is no unsaved work.";
  offer("Drafts", make("p", { className: "quiet" }, words), make("ul", { id: "draft-list" }, ...rows));
}

async function offerLevels() {
  const paths = (await folder?.list()) ?? [];
  const openPath = async (/** @type {string} */ name) =>
    openContents("folder", await contentsAt({ kind: "folder", name }));
  const files = paths.map((path) => choice(path, () => openPath(path)));
  element("open-choices").replaceChildren(
    ...section("Your files", files),
    ...section("Bundled levels", levelChoices("bundled", BUNDLED)),
  );
  dialog("open-dialog").showModal();
}

element("new").onclick = () => {
  const level = { ...BLANK, rules: { ground: rulesOf(editor.level).ground } };
  attempt(() => show(newDraft(level, level, null)));
};
element("open").onclick = () => attempt(offerLevels);
element("drafts").onclick = () => attempt(offerDrafts);
element("previous-level").onclick = () => attempt(() => turnTo(-1));
element("next-level").onclick = () => attempt(() => turnTo(1));
element("which-level").onclick = () => {
  const { place } = editor.draft;
  if (place) attempt(async () => openContents(place.kind, await contentsAt(place)));
};
element("upload").onchange = () => {
  const files = [...(element("upload").files ?? [])];
  element("upload").value = "";
  if (files.length) attempt(() => openFiles(files));
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length) attempt(() => openFiles(files));
};
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (!clipboardData || (target instanceof HTMLInputElement && ["text", "number"].includes(target.type)))
    return;
  const [files, text] = [[...clipboardData.files], clipboardData.getData("text")];
  attempt(() => (files.length ? openFiles(files) : openPasted(text)));
});
