// Opening a level of a document, and choosing one: from the folder, the bundled levels, or the file on show.

import { folder } from "./backend.js";
import { BUNDLED, isSameFile, latestOf, readInFolder } from "./documents.js";
import { attempt, choice, counted, dialog, element, offer, section } from "./dom.js";
import { editsTo, newDraft, take } from "./drafts.js";
import { BLANK, editor } from "./editor.js";
import { findLevel } from "./find-level.js";
import { catchUp } from "./follow.js";
import { rulesOf } from "./level.js";

/** @import {Doc, Level} from "./types.js" */

/** @param {Level} level one that exists nowhere else, and so is a draft from the start */
export function openUnsaved(level) {
  editor.open(newDraft(level, null));
}

/**
 * Opens one level of a document, with its unsaved changes if it has any.
 * @param {Doc} doc
 * @param {number} index
 */
export async function openLevel(doc, index) {
  const { level, error = `${doc.name} holds no such level` } = doc.levels[index] ?? {};
  if (!level) throw new Error(error);
  const edited = (await editsTo(doc)).get(index);
  if (!edited) return editor.open(newDraft(level, level, doc, index));
  editor.open(await take(edited));
  catchUp(doc);
}

/**
 * @param {Doc} doc
 * @returns {number | null} which of its levels is on show
 */
function indexOnShow(doc) {
  const { draft } = editor;
  return draft.doc && isSameFile(draft.doc, doc) ? findLevel(draft.doc, draft.index, doc) : null;
}

/**
 * @param {Doc} doc
 * @returns {Promise<HTMLElement[]>} a button for each level
 */
async function levelChoices(doc) {
  const current = indexOnShow(doc);
  const edits = await editsTo(doc);
  return doc.levels.map(({ level }, index) => {
    const button = choice(level?.title ?? `Level ${index + 1}`, () => openLevel(doc, index));
    if (index === current) button.ariaCurrent = "true";
    if (edits.has(index)) Object.assign(button, { className: "unsaved", title: "Has unsaved changes" });
    return button;
  });
}

/**
 * Opens a document's only level, or lists its many.
 * @param {Doc} doc
 */
export async function openDoc(doc) {
  if (doc.levels.length <= 1) return openLevel(doc, 0);
  const count = counted(doc.levels.length, "level");
  const heading = doc.has_more ? `The first ${count}. The file has more; split it to open the rest.` : count;
  offer(doc.name, ...section(heading, await levelChoices(doc)));
}

/** @param {number} step 1 for the next level of the file that can be opened, and -1 for the one before */
async function turnTo(step) {
  if (!editor.draft.doc) return;
  const doc = await latestOf(editor.draft.doc);
  const current = indexOnShow(doc);
  if (current === null) return openDoc(doc);
  let index = current + step;
  while (doc.levels[index]?.error && doc.levels[index + step]) index += step;
  await openLevel(doc, index);
}

async function offerLevels() {
  const paths = (await folder?.list()) ?? [];
  const files = paths.map((path) => choice(path, async () => openDoc(await readInFolder(path))));
  element("open-choices").replaceChildren(
    ...section("Your files", files),
    ...section("Bundled levels", await levelChoices(BUNDLED)),
  );
  dialog("open-dialog").showModal();
}

element("new").onclick = () => {
  const level = { ...BLANK, rules: { ground: rulesOf(editor.level).ground } };
  attempt(() => editor.open(newDraft(level, level)));
};
element("open").onclick = () => attempt(offerLevels);
element("previous-level").onclick = () => attempt(() => turnTo(-1));
element("next-level").onclick = () => attempt(() => turnTo(1));
element("which-level").onclick = () => {
  const { doc } = editor.draft;
  if (doc) attempt(async () => openDoc(await latestOf(doc)));
};
