// A draft as a file of its own: what to call it, and what to ask the library for.

import { notationOf } from "./documents.js";
import { withoutIdleEntries } from "./paint.js";

/** @import {Draft, Level} from "./types.js" */
/** @typedef {{level: Level, original?: {name: string, text: string, index: number}}} FileRequest */

/**
 * @param {string} name
 * @returns {string}
 */
export function withoutEnding(name) {
  return name.replace(/\.[^./]*$/, "");
}

/**
 * @param {Draft} draft
 * @returns {string} a name for its file, without an ending
 */
export function fileStem({ level, doc }) {
  const hasOwnFile = (doc?.kind === "folder" || doc?.kind === "dropped") && doc.levels.length === 1;
  const titleWords = level.title?.toLowerCase().match(/[\p{L}\d]+/gu);
  return (hasOwnFile && withoutEnding(doc.name)) || titleWords?.join("-") || "level";
}

/**
 * @param {Draft} draft
 * @returns {FileRequest} for the whole of its document, with this level's edits
 */
export function wholeFileRequest({ level, clean, doc, index }) {
  const original = doc?.text ? { name: doc.name, text: doc.text, index } : undefined;
  return { level: withoutIdleEntries(level, clean), original };
}

/**
 * @param {Draft} draft
 * @param {string} format `toml` or `json`
 * @returns {FileRequest} for this level alone. It keeps the comments of the level's own text, if it can.
 */
export function newFileRequest(draft, format) {
  const { level, original } = wholeFileRequest(draft);
  const isCopy = draft.doc?.levels.length === 1 && notationOf(draft.doc) === format;
  return isCopy ? { level, original } : { level };
}
