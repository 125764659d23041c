// A draft is one level of a document, with its edits. The browser keeps it for as long as it is unsaved.
//
// Only the tab that has claimed a draft changes or removes it. Any other works on a copy, which is kept
// as a draft of its own from its first edit on.

import { workspace } from "./backend.js";
import { CAN_SEE_TABS, claim, isWorkedOnHere, noteWork } from "./claims.js";
import { canBeReadAgain, storeDoc } from "./document-store.js";
import { isSameFile } from "./documents.js";
import { element } from "./dom.js";
import {
  draftOf,
  readRecord,
  readRecords,
  readShown,
  removeRecord,
  writeRecord,
  writeShown,
} from "./draft-store.js";
import { findLevel } from "./find-level.js";
import { isSameLevel } from "./level.js";
import { newId } from "./storage.js";

/** @import {Doc, Draft, Level} from "./types.js" */

/** @type {Map<string, Draft>} The unsaved drafts that this page has worked on, by their ids. */
const own = new Map();
/** @type {Set<string>} Those of them that the browser has failed to keep. */
const unkept = new Set();

/**
 * @param {Level} level
 * @param {Level | null} clean
 * @param {Doc | null} [doc]
 * @param {number} [index]
 * @returns {Draft}
 */
export function newDraft(level, clean, doc = null, index = 0) {
  return { id: newId(), level, clean, doc, index, editedAt: Date.now(), isCopy: false };
}

/**
 * @param {Draft} draft
 * @returns {boolean}
 */
export function isUnsaved({ level, clean }) {
  return !clean || !isSameLevel(level, clean);
}

/** @returns {Draft[]} the unsaved drafts that this page has worked on */
export function ownDrafts() {
  return [...own.values()];
}

/** @returns {boolean} whether closing the page would lose nothing */
export function isAllKept() {
  return unkept.size === 0;
}

/**
 * @param {string} id
 * @param {boolean} isKept
 */
function noteKept(id, isKept) {
  if (isKept) unkept.delete(id);
  else unkept.add(id);
  element("unkept").hidden = isAllKept();
}

/** @param {string} id */
function forget(id) {
  own.delete(id);
  removeRecord(id);
  noteWork(id, false);
  noteKept(id, true);
}

/**
 * Keeps a draft of this tab's while it is unsaved, and forgets it once it is saved.
 * @param {Draft} draft
 */
export function keep(draft) {
  const { id, doc } = draft;
  if (draft.isCopy || !isUnsaved(draft)) return forget(id);
  own.set(id, draft);
  claim(id);
  noteWork(id, true);
  noteKept(id, writeRecord(draft));
  if (!doc) return;
  storeDoc(doc).then((isStored) => {
    if (own.get(id) !== draft) return;
    if (!isStored && !canBeReadAgain(doc)) noteKept(id, false);
    // The record may be smaller now that it can refer to the document.
    else if (unkept.has(id)) noteKept(id, writeRecord(draft));
  });
}

/** @param {Draft} draft what this tab is to show again after a reload */
export function keepAsShown(draft) {
  keep(draft);
  writeShown(draft);
  if (draft.doc && !canBeReadAgain(draft.doc)) storeDoc(draft.doc);
}

/** @returns {Promise<Draft[]>} the newest first. Where the studio was started on one file, other files' are left out. */
export async function listDrafts() {
  const drafts = new Map();
  for (const record of readRecords()) if (!own.has(record.id)) drafts.set(record.id, await draftOf(record));
  const isInReach = (/** @type {Draft} */ { doc }) =>
    !workspace.only || doc?.kind !== "folder" || doc.name === workspace.only;
  const all = [...new Map([...drafts, ...own]).values()];
  return all.filter(isInReach).sort((one, other) => other.editedAt - one.editedAt);
}

/**
 * @param {Doc} doc
 * @returns {Promise<Map<number, Draft>>} the edits to each of its levels, by where the level is now.
 *   Where a level has several drafts it is this tab's, and else the newest.
 */
export async function editsTo(doc) {
  const drafts = await listDrafts();
  drafts.sort((one, other) => Number(isWorkedOnHere(other.id)) - Number(isWorkedOnHere(one.id)));
  const edits = new Map();
  for (const draft of drafts) {
    const index = draft.doc && isSameFile(draft.doc, doc) ? findLevel(draft.doc, draft.index, doc) : null;
    if (index !== null && !edits.has(index)) edits.set(index, draft);
  }
  return edits;
}

/**
 * @param {Draft} draft one that has been listed
 * @returns {Promise<Draft>} that draft for this tab to work on; or a copy, where it is another tab's
 */
export async function take(draft) {
  const isClaimed = own.has(draft.id) || (await claim(draft.id));
  const inUse = own.get(draft.id);
  if (inUse) return inUse;
  // Another tab may have gone on with it, and then closed.
  const isLatest = readRecord(draft.id)?.editedAt === draft.editedAt;
  return isClaimed && isLatest ? draft : { ...draft, id: newId(), isCopy: true };
}

/** @returns {Promise<Draft | null>} what this tab showed before it was reloaded */
export async function takeShown() {
  const record = readShown();
  if (!record) return null;
  const draft = await draftOf(record);
  // A duplicated tab has the same record as its source, so the id cannot simply be used again.
  return readRecord(draft.id) && isUnsaved(draft) ? take(draft) : { ...draft, id: newId() };
}

/** @param {Draft} draft */
export async function discard({ id }) {
  if (CAN_SEE_TABS && !(await claim(id)))
    throw new Error("That draft belongs to another tab. Discard it there, or close that tab first.");
  forget(id);
}
