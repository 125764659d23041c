// What the page shows first.

import { workspace } from "./backend.js";
import { attempt, dialog, notify } from "./dom.js";
import { listDrafts, newDraft, openInTab } from "./drafts.js";
import { BLANK, editor } from "./editor.js";
import { takeOverOldDrafts } from "./first-release-drafts.js";
import { BUNDLED, contentsAt, openContents, openLevel } from "./open.js";

/** @param {string} name the file that the studio was started on */
async function openOnlyFile(name) {
  const contents = await contentsAt({ kind: "folder", name });
  const wanted = workspace.title ?? workspace.level;
  if (wanted === null) return openContents("folder", contents);
  const numbered =
    workspace.title === null ? contents.levels.findIndex((_, index) => String(index + 1) === wanted) : -1;
  const index = numbered < 0 ? contents.levels.findIndex(({ level }) => level?.title === wanted) : numbered;
  if (index < 0) throw new Error(`${name} has no level "${wanted}".`);
  openLevel("folder", contents, index);
}

/** Opens what this tab had open; or else the studio's one file, the newest draft, or a bundled level. */
export async function start() {
  await attempt(takeOverOldDrafts);
  const { only } = workspace;
  const draft = openInTab() ?? (only ? undefined : listDrafts()[0]);
  if (draft) return editor.open(draft);
  if (!only) return openLevel("bundled", BUNDLED, BUNDLED.levels.length - 1);

  const blank = editor.draft;
  await attempt(() => openOnlyFile(only));
  if (editor.draft !== blank) return;
  if (dialog("offer").open || (workspace.title ?? workspace.level) !== null) return editor.setMode(false);
  // A file that cannot be opened yet is followed all the same, and that says what is wrong with it.
  notify("");
  const kept = listDrafts().find(({ place }) => place?.kind === "folder");
  editor.open(
    kept ??
      newDraft(BLANK, BLANK, {
        kind: "folder",
        name: only,
        index: 0,
        count: 1,
        isNative: false,
        version: "",
      }),
  );
}
