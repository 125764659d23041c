// The draft on show, its undo history, and who is told when either changes.

import { element } from "./dom.js";
import { isUnsaved, keep, keepInTab, newDraft } from "./drafts.js";

/** @import {Draft, Level, Place} from "./types.js" */
/** @typedef {{past: Level[], future: Level[]}} History */

const MAX_STEPS = 500;
/** How long a stroke or a word may go on before the browser is given a copy. */
const KEEP_AFTER_MS = 250;

export const BLANK = { map: ["@.......", ...Array(4).fill("........"), ".......$"] };

/** @type {Map<string, History>} That of each draft which this page has shown. */
const histories = new Map();
/** @type {(() => void)[]} */
const listeners = [];
/** @type {unknown} What made the last step, while it may still add to it. */
let gesture = null;
/** @type {ReturnType<typeof setTimeout> | null} */
let keeping = null;
let isKept = true;

export const editor = {
  draft: newDraft(BLANK, BLANK, null),
  /** @type {History} */
  history: { past: [], future: [] },
  isPlaying: false,

  get level() {
    return this.draft.level;
  },

  /** @param {() => void} listener is called after every change */
  watch(listener) {
    listeners.push(listener);
  },

  /** @param {Draft} draft */
  open(draft) {
    finishKeeping();
    histories.set(this.draft.id, this.history);
    const past = draft.clean && isUnsaved(draft) ? [draft.clean] : [];
    [this.draft, this.history, gesture] = [draft, histories.get(draft.id) ?? { past, future: [] }, null];
    changed();
  },

  /**
   * @param {Level} level
   * @param {unknown} [by] a stroke, or the typing in a field: all its changes in a row are one step
   */
  change(level, by = null) {
    if (level === this.level) return;
    if (!by || by !== gesture) this.history.past = [...this.history.past.slice(1 - MAX_STEPS), this.level];
    [this.draft.level, this.history.future, gesture] = [level, [], by];
    changed();
  },

  /** Ends a stroke or a word, so that the next change is a step of its own. */
  endGesture() {
    gesture = null;
    finishKeeping();
  },

  /** @param {unknown} by a gesture, whose step is taken back for good */
  cancel(by) {
    if (by !== gesture) return;
    this.undo();
    this.history.future = [];
    changed();
  },

  undo() {
    travel(this.history.past, this.history.future);
  },

  redo() {
    travel(this.history.future, this.history.past);
  },

  /**
   * Records what a draft's file holds. The draft need no longer be on show.
   * @param {Draft} draft
   * @param {Level} clean
   * @param {Place} place
   */
  agree(draft, clean, place) {
    Object.assign(draft, { clean, place });
    if (draft !== this.draft) keep(draft);
    changed();
  },

  /** @param {boolean} isPlaying */
  setMode(isPlaying) {
    this.isPlaying = isPlaying;
    listeners.forEach((listener) => listener());
  },
};

/**
 * @param {Level[]} from
 * @param {Level[]} to
 */
function travel(from, to) {
  const level = from.pop();
  if (!level) return;
  to.push(editor.level);
  [editor.draft.level, gesture] = [level, null];
  changed();
}

function changed() {
  keeping ??= setTimeout(finishKeeping, KEEP_AFTER_MS);
  if (!gesture) finishKeeping();
  listeners.forEach((listener) => listener());
}

function finishKeeping() {
  if (keeping === null) return;
  clearTimeout(keeping);
  keeping = null;
  try {
    keep(editor.draft);
    keepInTab(editor.draft);
    isKept = true;
  } catch {
    isKept = !isUnsaved(editor.draft);
  }
  element("unkept").hidden = isKept;
}

/** @returns {boolean} whether the level on show may be left: it is safe, or the user gives it up */
export function mayLeave() {
  finishKeeping();
  return isKept || confirm("The browser cannot keep this level's unsaved changes. Give them up?");
}

addEventListener("pagehide", finishKeeping);
addEventListener("beforeunload", (event) => {
  finishKeeping();
  if (!isKept) event.preventDefault();
});
