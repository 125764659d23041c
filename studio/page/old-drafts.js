// Takes over the unsaved work that keymaze 0.1 kept in the browser.
//
// It had one entry for each way of starting the studio, named by the JSON of `[folder, file, level]`, with the
// level on show and the last steps of the undo history. Those steps may hold the unsaved edits of other levels.

import { workspace } from "./backend.js";
import { entriesOf, isUnsaved, keep, keepInTab, listDrafts, newDraft } from "./drafts.js";
import { isSameLevel } from "./level.js";

/** @import {Draft, Level} from "./types.js" */
/** @typedef {{level: Level, origin: {source: {path: string, version: string, index: number} | null, clean: string}}} Step */

/**
 * @param {Step} step
 * @returns {Draft}
 */
function draftOf({ level, origin: { source, clean } }) {
  if (!source) return newDraft(level, null, null);
  const { path: name, version, index } = source;
  const isNative = /\.(toml|json)$/.test(name);
  return newDraft(level, JSON.parse(clean), {
    kind: "folder",
    name,
    version,
    index,
    count: index + 1,
    isNative,
  });
}

/**
 * @param {Step & {past: Step[]}} entry
 * @returns {Draft[]} the last state of each level that was edited, and last of all the level on show
 */
function draftsIn(entry) {
  const steps = [...entry.past, entry];
  const originOf = (/** @type {Step | undefined} */ step) =>
    `${step?.origin.source?.path} ${step?.origin.clean}`;
  const isWorthKeeping = (/** @type {Step} */ step, /** @type {number} */ index) =>
    step === entry ||
    (originOf(step) !== originOf(steps[index + 1]) && JSON.stringify(step.level) !== step.origin.clean);
  return steps.filter(isWorthKeeping).map(draftOf);
}

/** An entry is removed only once all that it holds is kept anew. */
export function takeOverOldDrafts() {
  const { folder, only, title, level } = workspace;
  for (const storage of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    for (const [key, entry] of entriesOf(storage)) {
      if (!key.startsWith(`[${JSON.stringify(folder)},`) || !entry?.origin) continue;
      const drafts = draftsIn(entry).map((draft) => {
        const twin = listDrafts().find(
          (kept) => kept.place?.name === draft.place?.name && isSameLevel(kept.level, draft.level),
        );
        if (!twin && isUnsaved(draft)) keep(draft);
        return twin ?? draft;
      });
      if (key === JSON.stringify([folder, only, title ?? level])) keepInTab(drafts[drafts.length - 1]);
      window[storage].removeItem(key);
    }
  }
}
