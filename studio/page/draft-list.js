// The dialog that lists all unsaved work.

import { isWorkedOnHere } from "./claims.js";
import { attempt, choice, element, make, offer } from "./dom.js";
import { discard, listDrafts, newDraft, take } from "./drafts.js";
import { BLANK, editor } from "./editor.js";
import { sizeOf } from "./level.js";

/** @import {Draft} from "./types.js" */

/**
 * @param {Draft} draft
 * @returns {string}
 */
function describe({ id, level, doc, index, editedAt }) {
  const { width, height } = sizeOf(level);
  const file = doc && doc.kind !== "pasted" ? doc.name : "not in a file";
  const from = doc && doc.levels.length > 1 ? `${file}, level ${index + 1}` : file;
  const when = new Date(editedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
  return `${width} × ${height}, ${from}, ${when}${isWorkedOnHere(id) ? ", in this tab" : ""}`;
}

/**
 * @param {Draft} draft
 * @returns {HTMLElement}
 */
function draftRow(draft) {
  const title = draft.level.title ?? "Untitled level";
  const giveUp = async () => {
    if (!confirm(`Discard the unsaved work on "${title}"?`)) return;
    await discard(draft);
    const { id, clean, doc, index } = editor.draft;
    if (id === draft.id) editor.open(clean ? newDraft(clean, clean, doc, index) : newDraft(BLANK, BLANK));
    await offerDrafts();
  };
  return make(
    "li",
    {},
    choice(title, async () => editor.open(await take(draft))),
    make("span", { className: "quiet" }, describe(draft)),
    choice("Discard", giveUp),
  );
}

async function offerDrafts() {
  editor.endGesture();
  const rows = (await listDrafts()).map(draftRow);
  const words = rows.length
    ? "This browser keeps each until it is saved or discarded."
    : "There is no unsaved work.";
  offer("Drafts", make("p", { className: "quiet" }, words), make("ul", { id: "draft-list" }, ...rows));
}

element("drafts").onclick = () => attempt(offerDrafts);
