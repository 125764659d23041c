// Saving into the folder. Nothing that the page has not seen is replaced without asking.

import { folder, workspace } from "./backend.js";
import { attempt, choice, dialog, element, form, make, offer } from "./dom.js";
import { editor } from "./editor.js";
import { downloadFile, fileStem, newFileRequest } from "./export.js";
import { isSameLevel } from "./level.js";

/** @import {Draft} from "./types.js" */

const CONFLICT = 409;

/** Saves wait for each other, since each needs the version that the last one left. */
let saving = Promise.resolve();

/** @param {() => unknown} save */
function queue(save) {
  saving = saving.then(() => attempt(save));
}

/**
 * @param {Draft} draft
 * @param {string} path
 * @param {{version?: string, index: number}} [over] the level that it replaces
 * @returns {Promise<void>}
 */
async function write(draft, path, over) {
  if (!folder) return;
  const { level } = draft;
  try {
    const { version, text, count } = await folder.save({ ...newFileRequest(draft, path), path, ...over });
    const index = Math.min(over?.index ?? 0, count - 1);
    editor.agree(draft, level, { kind: "folder", name: path, index, count, isNative: true, version, text });
  } catch (error) {
    const { cause, message } = /** @type {Error} */ (error);
    const theirs = cause === CONFLICT ? await folder.open(path, over?.version).catch(() => null) : null;
    if (!theirs) throw new Error(`Not saved: ${message}`, { cause: error });
    const index = over?.index ?? (theirs.levels.length === 1 ? 0 : -1);
    const theirLevel = theirs.text ? theirs.levels[index]?.level : undefined;
    const replacing = theirLevel ? { version: theirs.version, index } : null;
    // What has changed is another level of the file, or a comment.
    if (over && replacing && theirLevel && draft.clean && isSameLevel(theirLevel, draft.clean))
      return write(draft, path, replacing);
    await offerWayOut(draft, path, over ? "has changed on disk" : "already exists", replacing);
  }
}

/**
 * @param {Draft} draft
 * @param {string} path
 * @param {string} trouble
 * @param {{version?: string, index: number} | null} replacing what the level could take the place of
 */
async function offerWayOut(draft, path, trouble, replacing) {
  const taken = (await folder?.list()) ?? [];
  const [, stem, number = "1", ending] = path.match(/^(.*?)(?:-(\d{1,6}))?(\.[^.]*)$/) ?? ["", path];
  const numbered = (/** @type {number} */ own) => `${stem}-${own}${ending === ".json" ? ending : ".toml"}`;
  let free = Number(number) + 1;
  while (taken.includes(numbered(free))) free++;
  const choices = [
    workspace.only
      ? choice("Download a copy", downloadFile)
      : choice(`Save as ${numbered(free)}`, () => queue(() => write(draft, numbered(free)))),
    ...(replacing
      ? [choice(`Replace the level in ${path}`, () => queue(() => write(draft, path, replacing)))]
      : []),
  ];
  offer(
    `${path} ${trouble}`,
    make("p", {}, "Your level is not saved yet."),
    make("div", { className: "row" }, ...choices),
  );
}

function askForName() {
  element("file-name").value = `${fileStem(editor.draft)}.toml`;
  dialog("save-dialog").showModal();
  element("file-name").select();
}

function save() {
  const { draft } = editor;
  const { place } = draft;
  if (place?.kind === "folder" && place.isNative)
    return write(draft, place.name, { version: place.version, index: place.index });
  return folder && !workspace.only ? askForName() : downloadFile();
}

form("save-form").onsubmit = (event) => {
  event.preventDefault();
  const [{ draft }, typed] = [
    editor,
    element("file-name")
      .value.trim()
      .replace(/^(\.\/)+/, ""),
  ];
  const path = /\.(toml|json)$/.test(typed) ? typed : `${typed}.toml`;
  const isOwn = draft.place?.kind === "folder" && draft.place.name === path && draft.place.isNative;
  queue(isOwn ? save : () => write(draft, path));
};
element("save").onclick = () => queue(save);
element("save").textContent = folder ? "Save" : "Download";
element("save-as").onclick = askForName;
element("save-as").hidden = !folder || Boolean(workspace.only);
