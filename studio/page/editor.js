// The draft on show, its undo history, and who is told when either changes.

import { isAllKept, isUnsaved, keep, keepAsShown, newDraft } from "./drafts.js";

/** @import {Doc, Draft, Level} from "./types.js" */
/** @typedef {{past: Level[], future: Level[]}} History */

const MAX_STEPS = 500;
/** How long a stroke or a word may go on before the browser is given a copy. */
const KEEP_AFTER_MS = 250;

export const BLANK = { map: ["@.......", ...Array(4).fill("........"), ".......$"] };

/** @type {WeakMap<Draft, History>} That of each draft which this page has shown. */
const histories = new WeakMap();
/** @type {(() => void)[]} */
const listeners = [];
/** @type {{by: unknown, before: History} | null} What made the last step, while it may still add to it. */
let gesture = null;
/** @type {ReturnType<typeof setTimeout> | null} */
let keeping = null;

export const editor = {
  draft: newDraft(BLANK, BLANK),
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

  /** @param {Draft} draft a new one, or one that this tab has taken */
  open(draft) {
    this.endGesture();
    histories.set(this.draft, this.history);
    const past = draft.clean && isUnsaved(draft) ? [draft.clean] : [];
    this.history = histories.get(draft) ?? { past, future: [] };
    this.draft = draft;
    changed();
  },

  /**
   * @param {Level} level
   * @param {unknown} [by] a stroke, or the typing in a field: all its changes in a row are one step
   */
  change(level, by = null) {
    if (level === this.level) return;
    if (!by || by !== gesture?.by) {
      gesture = by ? { by, before: this.history } : null;
      this.history = { past: [...this.history.past.slice(1 - MAX_STEPS), this.level], future: [] };
    }
    setLevel(level);
  },

  /** @param {Level} level one from which there is no way back to those before it */
  startOver(level) {
    gesture = null;
    this.history = { past: [], future: [] };
    setLevel(level);
  },

  /** Ends a stroke or a word, so that the next change is a step of its own. */
  endGesture() {
    gesture = null;
    finishKeeping();
  },

  /** @param {unknown} by a gesture, which is taken back as if it had never begun: what could be redone still can */
  cancel(by) {
    if (!gesture || by !== gesture.by) return;
    const level = /** @type {Level} */ (this.history.past.at(-1));
    this.history = gesture.before;
    gesture = null;
    setLevel(level);
  },

  undo() {
    travel(this.history.past, this.history.future);
  },

  redo() {
    travel(this.history.future, this.history.past);
  },

  /**
   * Moves a draft on to the document that its file now is. The draft need no longer be on show.
   * @param {Draft} draft
   * @param {{doc: Doc, index: number, clean: Level}} place with the level that stands there
   */
  moveOn(draft, place) {
    Object.assign(draft, place);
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
  gesture = null;
  setLevel(level);
}

/** @param {Level} level */
function setLevel(level) {
  const editedAt = Math.max(Date.now(), editor.draft.editedAt + 1);
  Object.assign(editor.draft, { level, editedAt, isCopy: false });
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
  keepAsShown(editor.draft);
}

addEventListener("pagehide", finishKeeping);
addEventListener("beforeunload", (event) => {
  finishKeeping();
  if (!isAllKept()) event.preventDefault();
});
