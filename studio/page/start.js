// What the page shows first.

import { workspace } from "./backend.js";
import { BUNDLED, partialDoc, readInFolder } from "./documents.js";
import { attempt, dialog, notify } from "./dom.js";
import { tidyDocs } from "./draft-store.js";
import { listDrafts, newDraft, take, takeShown } from "./drafts.js";
import { BLANK, editor } from "./editor.js";
import { takeOverOldDrafts } from "./old-drafts.js";
import { openDoc, openLevel } from "./open.js";
import { newId } from "./storage.js";

const WANTED_LEVEL = workspace.title ?? workspace.level;

/** @param {string} name the file that the studio was started on */
async function openWantedLevel(name) {
  const doc = await readInFolder(name);
  if (WANTED_LEVEL === null) return openDoc(doc);
  const numbered =
    workspace.title === null ? doc.levels.findIndex((_, index) => String(index + 1) === WANTED_LEVEL) : -1;
  const index = numbered < 0 ? doc.levels.findIndex(({ level }) => level?.title === WANTED_LEVEL) : numbered;
  if (index < 0) throw new Error(`${name} has no level "${WANTED_LEVEL}".`);
  await openLevel(doc, index);
}

/** @param {string} name */
async function openOnlyFile(name) {
  const blank = editor.draft;
  await attempt(() => openWantedLevel(name));
  if (editor.draft !== blank) return;
  if (dialog("offer").open || WANTED_LEVEL !== null) return editor.setMode(false);
  // A file that cannot be opened yet is followed all the same, and that says what is wrong with it.
  notify("");
  const kept = (await listDrafts()).find(({ doc }) => doc?.kind === "folder");
  const unread = partialDoc({ id: newId(), kind: "folder", name, isNative: false, count: 1 }, 0, null);
  editor.open(kept ? await take(kept) : newDraft(BLANK, BLANK, unread));
}

/** Opens what this tab had open; or else the studio's one file, the newest draft, or a bundled level. */
export async function start() {
  await attempt(takeOverOldDrafts);
  tidyDocs();
  const shown = await takeShown();
  if (shown) return editor.open(shown);
  if (workspace.only) return openOnlyFile(workspace.only);
  const [newest] = await listDrafts();
  if (newest) return editor.open(await take(newest));
  await openLevel(BUNDLED, BUNDLED.levels.length - 1);
}
