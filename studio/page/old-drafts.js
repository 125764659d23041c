// Takes over the unsaved work that earlier releases kept in the browser.
//
// 0.1 had one entry for each way of starting the studio, with the level on show and the last steps of the undo
// history. Those steps may hold the unsaved edits of other levels.
// 0.2 had an entry for each draft and one for the tab, each with its file's text if that was short.

import { workspace } from "./backend.js";
import { storeDoc } from "./document-store.js";
import { partialDoc, readDropped } from "./documents.js";
import { STARTED_ON, readRecords, writeRecord, writeShown } from "./draft-store.js";
import { isUnsaved, newDraft } from "./drafts.js";
import { isSameLevel } from "./level.js";
import { keysWith, newId, readEntry, writeEntry } from "./storage.js";

/** @import {StorageName} from "./storage.js" */
/** @import {Doc, Draft, Level} from "./types.js" */
/** @typedef {{level: Level, origin: {source: {path: string, index: number} | null, clean: string}}} Step Of 0.1. */
/** @typedef {{kind: Doc["kind"], name: string, index: number, count: number, isNative: boolean, text?: string}} Place Of 0.2. */

const FOLDER = JSON.stringify(workspace.folder);

/**
 * @param {Step} step
 * @returns {Draft}
 */
function draftOfStep({ level, origin }) {
  if (!origin.source) return newDraft(level, null);
  const { path: name, index } = origin.source;
  const clean = JSON.parse(origin.clean);
  const isNative = /\.(toml|json)$/.test(name);
  const doc = partialDoc({ id: newId(), kind: "folder", name, isNative, count: index + 1 }, index, clean);
  return newDraft(level, clean, doc, index);
}

/**
 * @param {Step & {past: Step[]}} entry
 * @returns {Promise<Draft[]>} the last state of each level that was edited, and last of all the level on show
 */
async function draftsOfFirstRelease(entry) {
  const steps = [...entry.past, entry];
  const originOf = (/** @type {Step | undefined} */ step) =>
    `${step?.origin.source?.path} ${step?.origin.clean}`;
  const isWorthKeeping = (/** @type {Step} */ step, /** @type {number} */ index) =>
    step === entry ||
    (originOf(step) !== originOf(steps[index + 1]) && JSON.stringify(step.level) !== step.origin.clean);
  return steps.filter(isWorthKeeping).map(draftOfStep);
}

/**
 * @param {Place} place
 * @param {Level | null} clean
 * @returns {Promise<Doc>}
 */
async function docAt({ kind, name, index, count, isNative, text }, clean) {
  if (kind === "dropped" && text) {
    const doc = await readDropped([new File([text], name)]);
    const level = doc.levels[index]?.level;
    if (level && clean && isSameLevel(level, clean) && (await storeDoc(doc))) return doc;
  }
  return partialDoc({ id: newId(), kind, name, isNative, count }, index, clean);
}

/**
 * @param {{level: Level, clean: Level | null, place: Place | null, editedAt: number}} entry
 * @returns {Promise<Draft[]>}
 */
async function draftsOfSecondRelease({ level, clean, place, editedAt }) {
  const doc = place && (await docAt(place, clean));
  return [{ ...newDraft(level, clean, doc, place?.index), editedAt }];
}

/**
 * Keeps an unsaved draft, unless the same work is kept already. It then takes on that one's identity.
 * @param {Draft} draft
 * @returns {boolean} whether it is safe
 */
function adopt(draft) {
  if (!isUnsaved(draft)) return true;
  const twin = readRecords().find(
    ({ doc, index, level }) =>
      doc?.name === draft.doc?.name && index === draft.index && isSameLevel(level, draft.level),
  );
  if (twin) Object.assign(draft, { id: twin.id, editedAt: twin.editedAt });
  return Boolean(twin) || writeRecord(draft);
}

/**
 * @param {StorageName} storage
 * @param {string} prefix
 * @param {(entry: any) => Promise<Draft[]>} draftsOf
 */
async function takeOver(storage, prefix, draftsOf) {
  for (const key of keysWith(storage, prefix)) {
    const entry = readEntry(storage, key);
    if (!entry?.level) continue;
    const drafts = await draftsOf(entry);
    // The old entry makes room for the new ones, and comes back unless all of them are kept.
    writeEntry(storage, key, null);
    if (!drafts.every(adopt)) writeEntry(storage, key, entry);
    if (key.endsWith(STARTED_ON)) writeShown(drafts[drafts.length - 1]);
  }
}

export async function takeOverOldDrafts() {
  await takeOver("localStorage", `[${FOLDER},`, draftsOfFirstRelease);
  await takeOver("sessionStorage", `[${FOLDER},`, draftsOfFirstRelease);
  await takeOver("localStorage", `keymaze draft ${FOLDER} `, draftsOfSecondRelease);
  await takeOver("sessionStorage", `keymaze tab [${FOLDER},`, draftsOfSecondRelease);
}
