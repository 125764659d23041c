// A document is a file of levels as the page has read it. It never changes: the edits to its levels are drafts,
// and a file that has been saved or has changed on disk is a new document, to which its drafts move on.

import { ask, folder, workspace } from "./backend.js";
import { isSameLevel } from "./level.js";
import { newId } from "./storage.js";

/** @import {Contents, Doc, DocSummary, Level} from "./types.js" */

export const MAX_BYTES = 8 << 20;

export const BUNDLED = newDoc("bundled", {
  name: "the bundled levels",
  levels: workspace.bundled.map((level) => ({ level })),
});

/**
 * @param {Doc["kind"]} kind
 * @param {Contents} contents
 * @returns {Doc}
 */
export function newDoc(kind, contents) {
  return { ...contents, id: newId(), kind, isNative: Boolean(contents.text) };
}

/**
 * Stands in for a document of which only one level is known.
 * @param {DocSummary} summary
 * @param {number} index
 * @param {Level | null} level
 * @returns {Doc}
 */
export function partialDoc({ count, ...summary }, index, level) {
  const levels = Array.from({ length: count }, (_, other) => (other === index && level ? { level } : {}));
  return { ...summary, levels, isPartial: true };
}

/**
 * Whether a document came from the same file as another, which is whole. A file in the folder is known by its name,
 * however it has changed, and one that was dropped by its content, whatever its name.
 * @param {Doc} doc
 * @param {Doc} whole
 * @returns {boolean}
 */
export function isSameFile(doc, whole) {
  if (doc === whole) return true;
  if (doc.kind !== whole.kind || doc.kind === "pasted") return false;
  if (doc.kind !== "dropped") return doc.name === whole.name;
  const isSameText = doc.isPartial ? doc.name === whole.name : doc.text === whole.text;
  if (!isSameText || doc.levels.length !== whole.levels.length) return false;
  return doc.levels.every(({ level }, index) => {
    const theirs = whole.levels[index].level;
    return level && theirs ? isSameLevel(level, theirs) : !level && (doc.isPartial || !theirs);
  });
}

/**
 * @param {Doc} before
 * @param {Doc} now
 * @returns {string} why a file in the folder no longer gives the levels that it gave
 */
export function changeOf(before, now) {
  const isSameText = now.text && now.text === before.text;
  return `${now.name} ${isSameText ? "is now read with other flags" : "has changed on disk"}`;
}

/**
 * @param {Doc} doc
 * @returns {"toml" | "json" | null} how its text is written, whatever it is called
 */
export function notationOf({ text }) {
  if (!text) return null;
  const isJson = /^\s*(```\w*\s*)?([[［]\s*)?[{｛]/.test(text);
  return isJson ? "json" : "toml";
}

/**
 * @param {string} name
 * @param {Doc | null} [known] that file as it was last read
 * @returns {Promise<Doc>} the very same where the file has not changed
 */
export async function readInFolder(name, known) {
  const contents = await folder?.open(name, known?.version);
  return contents ? newDoc("folder", contents) : /** @type {Doc} */ (known);
}

/**
 * @param {Doc} doc
 * @returns {Promise<Doc>} its file as it is now
 */
export async function latestOf(doc) {
  if (doc.kind === "folder") return readInFolder(doc.name, doc);
  if (doc.kind === "bundled") return BUNDLED;
  if (doc.isPartial) throw new Error(`Drop ${doc.name} on the page again for its other levels.`);
  return doc;
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read; drop files, not folders.`));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {File[]} files one of levels, with any tilesets and mapping
 * @param {string} [format]
 * @returns {Promise<Doc>}
 */
export async function readDropped(files, format) {
  // A tileset's pictures may well be dropped with it, but are of no use.
  const wanted = files.filter(({ type }) => files.length === 1 || !type.startsWith("image/"));
  if (wanted.reduce((bytes, { size }) => bytes + size, 0) > MAX_BYTES)
    throw new Error("That is past the studio's limit of 8 MiB; use the keymaze command for it.");
  const entries = await Promise.all(wanted.map(async (file) => [file.name, await inBase64(file)]));
  return newDoc("dropped", await ask("open", { files: Object.fromEntries(entries), format }));
}
