// Following the level's file: a change on disk comes to the page, unless that would cover unsaved work.

import { changeOf, readInFolder } from "./documents.js";
import { element, wordsOf } from "./dom.js";
import { isUnsaved, newDraft, ownDrafts } from "./drafts.js";
import { editor } from "./editor.js";
import { findLevel } from "./find-level.js";
import { isSameLevel, playsAlike } from "./level.js";

/** @import {Doc, Draft, Level} from "./types.js" */

const MIN_REST_MS = 400;
/** A large file is looked at less often: the rest is this many times as long as the last look. */
const REST_FACTOR = 5;
/** A look that took longer than a file can explain was held up by the server. */
const MAX_REST_MS = 2000;

/** @type {Doc | null} The followed file, as it was at the last look. */
let latest = null;
/** @type {{draft: Draft, doc: Doc, words: string} | null} What keeps the page from following it. */
let trouble = null;

/**
 * @param {Doc | null} doc
 * @returns {string}
 */
function sourceOf(doc) {
  if (!doc || doc.kind === "pasted") return "Not in a file";
  return `${doc.kind === "folder" ? "Following" : "From"} ${doc.name}`;
}

/** Says where the level is from, and which of its file's levels it is. */
export function drawSource() {
  const { draft } = editor;
  const { doc, index } = draft;
  const hasChanges = isUnsaved(draft);
  const count = doc?.levels.length ?? 1;
  element("source").textContent = `${sourceOf(doc)}${hasChanges ? ", with unsaved changes" : ""}`;
  element("save").classList.toggle("unsaved", hasChanges);
  const hasOtherWork = ownDrafts().some(({ id }) => id !== draft.id);
  element("drafts").classList.toggle("unsaved", hasOtherWork);
  element("revert").disabled = !hasChanges || !draft.clean;
  element("trouble").textContent = trouble?.draft === draft && trouble.doc === doc ? trouble.words : "";
  element("levels").hidden = count < 2;
  element("which-level").textContent = `Level ${index + 1} of ${count}`;
  element("previous-level").disabled = index === 0;
  element("next-level").disabled = index + 1 >= count;
}

/**
 * @param {Draft} draft
 * @param {Level} level what its file now has
 * @returns {boolean} whether that is news, rather than the level as it was opened or as it is on the page
 */
export function isUnseen(draft, level) {
  return ![draft.clean, draft.level].some((own) => own && isSameLevel(own, level));
}

/**
 * Deals with a level on show that cannot be found in its file any more.
 * @param {Doc} now
 * @returns {string} what the user is to know, or nothing
 */
function loseTrack(now) {
  const { draft } = editor;
  const { level, error } = now.levels[draft.index] ?? now.levels[0] ?? {};
  if (error) return error;
  if (isUnsaved(draft))
    return `${now.name} has changed on disk, and it is not clear which level is this one. Save to choose.`;
  if (!level || now.levels.length !== draft.doc?.levels.length)
    return `${now.name} no longer has this level as it was. Open the file again to choose one.`;
  editor.open(newDraft(level, level, now, draft.index));
  return "";
}

/**
 * Brings the draft on show into line with its file, where that loses nothing.
 * @param {Doc} now
 * @returns {string} why it cannot be, or nothing
 */
export function catchUp(now) {
  const { draft } = editor;
  if (!draft.doc || draft.doc === now) return "";
  const index = findLevel(draft.doc, draft.index, now);
  if (index === null) return loseTrack(now);
  const { level, error = "" } = now.levels[index];
  if (!level) return error;
  if (isUnseen(draft, level)) {
    if (isUnsaved(draft))
      return `${changeOf(draft.doc, now)}. Revert to take its version, or save to choose.`;
    // What may be another level gets no undo history, through which the old one could replace it.
    const isSameOne = (level.title && level.title === draft.level.title) || playsAlike(level, draft.level);
    if (isSameOne) editor.change(level);
    else editor.startOver(level);
  }
  editor.moveOn(draft, { doc: now, index, clean: level });
  return "";
}

async function look() {
  const { draft } = editor;
  const { doc } = draft;
  if (doc?.kind !== "folder") return;
  let words = "";
  try {
    latest = await readInFolder(doc.name, latest?.name === doc.name ? latest : doc);
    // The answer may be older than a save or another level.
    if (draft !== editor.draft || doc !== draft.doc) return;
    if (latest.version !== doc.version) words = catchUp(latest);
  } catch (error) {
    if (/** @type {Error} */ (error).cause !== "lost") words = wordsOf(error);
  }
  trouble = { draft, doc, words };
  drawSource();
}

export async function keepFollowing() {
  const started = performance.now();
  await look();
  const rest = REST_FACTOR * (performance.now() - started);
  setTimeout(keepFollowing, Math.min(Math.max(rest, MIN_REST_MS), MAX_REST_MS));
}

element("revert").onclick = () => editor.change(editor.draft.clean ?? editor.level);
