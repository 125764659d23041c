// Following the level's file: a change on disk comes to the page, unless that would cover unsaved work.

import { folder } from "./backend.js";
import { element, wordsOf } from "./dom.js";
import { isUnsaved } from "./drafts.js";
import { editor } from "./editor.js";
import { isSameLevel } from "./level.js";
import { placeIn } from "./open.js";

/** @import {Contents, Draft, Place} from "./types.js" */

const LOOK_EVERY_MS = 400;
/** A large file is looked at less often: the wait is at least this many times as long as the last look. */
const REST_FACTOR = 5;

/** @type {Contents | null} The followed file, as it was at the last look. */
let latest = null;
/** @type {{draft: Draft, version?: string, words: string} | null} What keeps the page from following it. */
let trouble = null;

/** Says where the level is from, and which of its file's levels it is. */
export function drawSource() {
  const { draft } = editor;
  const [{ place }, hasChanges] = [draft, isUnsaved(draft)];
  const from = !place
    ? "Not in a file"
    : place.kind === "folder"
      ? `Following ${place.name}`
      : `From ${place.name}`;
  element("source").textContent = `${from}${hasChanges ? ", with unsaved changes" : ""}`;
  element("revert").disabled = !hasChanges || !draft.clean;
  element("trouble").textContent =
    trouble?.draft === draft && trouble.version === place?.version ? trouble.words : "";
  element("levels").hidden = !place || place.count < 2;
  if (!place) return;
  element("which-level").textContent = `Level ${place.index + 1} of ${place.count}`;
  element("previous-level").disabled = place.index === 0;
  element("next-level").disabled = place.index + 1 >= place.count;
}

/**
 * Brings a draft into line with its file, where that loses nothing.
 * @param {Draft} draft
 * @param {Place} place
 * @param {Contents} contents
 * @returns {string} why it cannot be, or nothing
 */
function reconcile(draft, place, contents) {
  const [{ levels }, { clean }] = [contents, draft];
  // Levels may have been added or removed before it.
  const indexes = [place.index, ...levels.keys()];
  const index =
    (clean?.title ? indexes.find((own) => levels[own]?.level?.title === clean.title) : undefined) ??
    indexes.find((own) => clean && levels[own]?.level && isSameLevel(levels[own].level, clean)) ??
    place.index;
  const { level, error } = levels[index] ?? { error: levels[0]?.error };
  if (!level) return error ?? `${place.name} no longer has this level.`;
  const isKnown = [clean, draft.level].some((own) => own && isSameLevel(own, level));
  if (!isKnown && isUnsaved(draft))
    return `${place.name} has changed on disk. Revert to take its version, or save to choose.`;
  if (!isKnown) editor.change(level);
  editor.agree(draft, level, placeIn("folder", contents, index));
  return "";
}

async function look() {
  const { draft } = editor;
  const { place } = draft;
  if (!folder || place?.kind !== "folder") return;
  let words = "";
  try {
    const known = latest?.name === place.name ? latest : null;
    latest = (await folder.open(place.name, known?.version ?? place.version)) ?? known;
    // The answer may be older than a save or another level.
    if (draft !== editor.draft || place !== draft.place) return;
    if (latest && latest.version !== place.version) words = reconcile(draft, place, latest);
  } catch (error) {
    if (/** @type {Error} */ (error).cause !== "lost") words = wordsOf(error);
  }
  trouble = { draft, version: place.version, words };
  drawSource();
}

export async function keepFollowing() {
  const started = performance.now();
  await look();
  setTimeout(keepFollowing, Math.max(LOOK_EVERY_MS, REST_FACTOR * (performance.now() - started)));
}

element("revert").onclick = () => editor.change(editor.draft.clean ?? editor.level);
