// Unsaved work, kept by the browser: an entry for each draft, and one for what this tab has open.
//
// Tabs share the entries. A tab replaces or removes one only while it is as that tab last saw it, and else
// goes on under a new id, so that no tab undoes the work of another.

import { workspace } from "./backend.js";
import { isSameLevel } from "./level.js";

/** @import {Draft, Level, Place} from "./types.js" */

/** A browser keeps about 5 MB for a site, so a longer file's text is not kept with its draft. */
const MAX_KEPT_TEXT = 100_000;

const PREFIX = `keymaze draft ${JSON.stringify(workspace.folder)} `;
const OPEN_IN_TAB = `keymaze tab ${JSON.stringify([workspace.folder, workspace.only, workspace.title ?? workspace.level])}`;

/**
 * @param {Level} level
 * @param {Level | null} clean
 * @param {Place | null} place
 * @returns {Draft}
 */
export function newDraft(level, clean, place) {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), level, clean, place, editedAt: 0 };
}

/**
 * @param {Draft} draft
 * @returns {boolean}
 */
export function isUnsaved({ level, clean }) {
  return !clean || !isSameLevel(level, clean);
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @returns {[string, any][]} its entries, but for those that are not JSON; none where the browser forbids it
 */
export function entriesOf(storage) {
  /** @type {<T>(read: () => T[]) => T[]} */
  const orNone = (read) => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  const keys = orNone(() => Object.keys(window[storage]));
  return keys.flatMap((key) =>
    orNone(() => [/** @type {[string, any]} */ ([key, JSON.parse(window[storage][key])])]),
  );
}

/** @returns {Draft[]} the newest first. Where the studio was started on one file, other files' are left out. */
export function listDrafts() {
  /** @type {Draft[]} */
  const all = entriesOf("localStorage").flatMap(([key, draft]) =>
    key.startsWith(PREFIX) && draft?.level ? [draft] : [],
  );
  const drafts = all.filter(
    ({ place }) => !workspace.only || place?.kind !== "folder" || place.name === workspace.only,
  );
  return drafts.sort((one, other) => other.editedAt - one.editedAt);
}

/** @returns {Draft | undefined} what this tab had open before it was reloaded */
export function openInTab() {
  return entriesOf("sessionStorage").find(([key]) => key === OPEN_IN_TAB)?.[1];
}

/**
 * @param {Draft} draft
 * @returns {string}
 */
function textOf(draft) {
  const { place } = draft;
  const isLong = place?.text && place.text.length > MAX_KEPT_TEXT;
  return JSON.stringify(isLong ? { ...draft, place: { ...place, text: undefined } } : draft);
}

/**
 * Keeps a draft while it is unsaved, and forgets it once it is saved. Its `id` and `editedAt` may change.
 * @param {Draft} draft
 * @throws where the browser is full, or keeps nothing
 */
export function keep(draft) {
  /** @type {Draft | null} */
  const kept = JSON.parse(localStorage.getItem(PREFIX + draft.id) ?? "null");
  const isOwn = !kept || kept.editedAt === draft.editedAt;
  if (!isOwn) draft.id = newDraft(draft.level, null, null).id;
  if (isUnsaved(draft)) {
    const isEdited = !kept || !isOwn || !isSameLevel(kept.level, draft.level);
    const editedAt = isEdited ? Math.max(Date.now(), draft.editedAt + 1) : draft.editedAt;
    localStorage.setItem(PREFIX + draft.id, textOf({ ...draft, editedAt }));
    draft.editedAt = editedAt;
  } else localStorage.removeItem(PREFIX + draft.id);
}

/**
 * @param {Draft} draft what this tab is to open again after a reload
 * @throws as `keep` does
 */
export function keepInTab(draft) {
  sessionStorage.setItem(OPEN_IN_TAB, textOf(draft));
}

/** @param {Draft} draft */
export function discard(draft) {
  localStorage.removeItem(PREFIX + draft.id);
}
