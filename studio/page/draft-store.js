// Drafts as the browser keeps them: a record for each that is unsaved, and one for what this tab shows.
// They lie in web storage, which unlike IndexedDB can still be written as the page closes.

import { workspace } from "./backend.js";
import { isInStore, loadDoc, removeIdleDocs } from "./document-store.js";
import { partialDoc } from "./documents.js";
import { keysWith, readEntry, writeEntry } from "./storage.js";

/** @import {DocSummary, Draft, Level} from "./types.js" */
/** @typedef {Omit<Draft, "doc"> & {doc: DocSummary | null}} DraftRecord */

/** A level's `meta` may be of any length. A longer one than this is left in the document, which has room. */
const MAX_META = 10_000;
/** Stands for such a `meta`. No real one is empty, since it is JSON. */
const META_IN_DOC = "";

const OF_ANY_FOLDER = "keymaze edits ";
const OF_THIS_FOLDER = `${OF_ANY_FOLDER}${JSON.stringify(workspace.folder)} `;

/** Tells apart the ways in which a studio can be started. */
export const STARTED_ON = JSON.stringify([
  workspace.folder,
  workspace.only,
  workspace.title ?? workspace.level,
]);
const SHOWN = `keymaze shown ${STARTED_ON}`;

/**
 * @param {Draft} draft
 * @param {string} old
 * @param {string | undefined} meta
 * @returns {Draft} with that `meta` wherever it had the `old` one
 */
function withMeta(draft, old, meta) {
  const swapped = (/** @type {Level} */ level) => (level.meta === old ? { ...level, meta } : level);
  return { ...draft, level: swapped(draft.level), clean: draft.clean && swapped(draft.clean) };
}

/**
 * @param {Draft} draft
 * @returns {DraftRecord}
 */
function recordOf(draft) {
  if (!draft.doc) return { ...draft, doc: null };
  const { id, kind, name, isNative, levels } = draft.doc;
  const meta = levels[draft.index]?.level?.meta ?? "";
  const light = meta.length > MAX_META && isInStore(draft.doc) ? withMeta(draft, meta, META_IN_DOC) : draft;
  return { ...light, doc: { id, kind, name, isNative, count: levels.length } };
}

/**
 * @param {DraftRecord} record
 * @returns {Promise<Draft>} whole even where its document has been lost
 */
export async function draftOf(record) {
  const { doc: summary, index } = record;
  const doc = summary && (await loadDoc(summary.id));
  const draft = withMeta({ ...record, doc: null }, META_IN_DOC, doc?.levels[index]?.level?.meta);
  return { ...draft, doc: doc ?? (summary && partialDoc(summary, index, draft.clean)) };
}

/**
 * @param {string} [prefix]
 * @returns {DraftRecord[]}
 */
export function readRecords(prefix = OF_THIS_FOLDER) {
  const entries = keysWith("localStorage", prefix).map((key) => readEntry("localStorage", key));
  return entries.filter((record) => record?.level);
}

/**
 * @param {string} id
 * @returns {DraftRecord | null}
 */
export function readRecord(id) {
  return readEntry("localStorage", OF_THIS_FOLDER + id);
}

/**
 * @param {Draft} draft
 * @returns {boolean} whether the browser has kept it
 */
export function writeRecord(draft) {
  return writeEntry("localStorage", OF_THIS_FOLDER + draft.id, recordOf(draft));
}

/** @param {string} id */
export function removeRecord(id) {
  writeEntry("localStorage", OF_THIS_FOLDER + id, null);
}

/** @returns {DraftRecord | null} what this tab showed before it was reloaded */
export function readShown() {
  return readEntry("sessionStorage", SHOWN);
}

/** @param {Draft} draft */
export function writeShown(draft) {
  if (!writeEntry("sessionStorage", SHOWN, recordOf(draft))) writeEntry("sessionStorage", SHOWN, null);
}

/** Frees the room of the documents that are no longer needed. */
export function tidyDocs() {
  const records = () => [...readRecords(OF_ANY_FOLDER), readShown()];
  return removeIdleDocs(() => new Set(records().map((record) => record?.doc?.id)));
}
