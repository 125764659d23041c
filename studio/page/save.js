// Saving into the folder. Nothing that the page has not seen is replaced without asking.

import { folder, workspace } from "./backend.js";
import { changeOf, isSameFile, newDoc, readInFolder } from "./documents.js";
import { attempt, choice, dialog, element, form, make, offer, section, wordsOf } from "./dom.js";
import { downloadDoc } from "./download.js";
import { tidyDocs } from "./draft-store.js";
import { editor } from "./editor.js";
import { findLevel } from "./find-level.js";
import { isUnseen } from "./follow.js";
import { fileStem, newFileRequest, wholeFileRequest } from "./new-file.js";

/** @import {Doc, Draft, Folder} from "./types.js" */

const NOT_FOUND = 404;
const CONFLICT = 409;
const NATIVE_ENDING = /\.(toml|jsonl?)$/;
const CAN_MAKE_FILES = Boolean(folder) && !workspace.only;

/** Saves wait for each other, since each needs the version that the last one left. */
let saving = Promise.resolve();

/** @param {() => unknown} save */
function queue(save) {
  saving = saving.then(() => attempt(save));
}

/**
 * @param {string} label
 * @param {() => unknown} save
 * @returns {HTMLElement}
 */
function saveChoice(label, save) {
  return choice(label, () => queue(save));
}

/**
 * @param {unknown} error
 * @returns {Error}
 */
function notSaved(error) {
  return new Error(`Not saved: ${wordsOf(error)}`, { cause: error });
}

/**
 * @param {Draft} draft
 * @param {string} path
 * @param {object} request
 * @param {number} index where the level is to stand in the file
 */
async function write(draft, path, request, index) {
  const clean = draft.level;
  const contents = await /** @type {Folder} */ (folder).save(path, request);
  editor.moveOn(draft, { doc: newDoc("folder", contents), index, clean });
  tidyDocs();
}

/**
 * @param {unknown} error why a write was refused
 * @param {string} path
 * @param {Doc} [expected] what the file was taken to hold
 * @returns {Promise<Doc>} what it holds instead
 * @throws where that was not the reason
 */
async function unseenFile(error, path, expected) {
  const isConflict = /** @type {Error} */ (error).cause === CONFLICT;
  const theirs = isConflict ? await readInFolder(path, expected).catch(() => null) : null;
  if (!theirs || theirs === expected) throw notSaved(error);
  return theirs;
}

/**
 * @param {string} path
 * @returns {string}
 */
function formatOf(path) {
  return /\.jsonl?$/.test(path) ? "json" : "toml";
}

/**
 * Puts a draft in the place of one level of a file.
 * @param {Draft} draft
 * @param {Doc} doc
 * @param {number} index
 * @returns {Promise<void>}
 */
async function replace(draft, doc, index) {
  try {
    const { level, original } = newFileRequest(draft, formatOf(doc.name));
    // The only level of another file makes way for this one with its comments, as a new file would have it.
    const isWholeFile = original && doc.levels.length === 1 && !(draft.doc && isSameFile(draft.doc, doc));
    const place = isWholeFile ? { original } : { index };
    await write(draft, doc.name, { level, version: doc.version, ...place }, index);
  } catch (error) {
    if (/** @type {Error} */ (error).cause === NOT_FOUND) return askAboutMissingFile(draft, doc);
    const theirs = await unseenFile(error, doc.name, doc);
    const found = findLevel(doc, index, theirs);
    const theirLevel = found !== null && theirs.isNative && theirs.levels[found].level;
    // What has changed is another level of the file, or a comment.
    if (theirLevel && !isUnseen(draft, theirLevel)) return replace(draft, theirs, found);
    await askWhatToReplace(changeOf(doc, theirs), draft, theirs, found);
  }
}

/**
 * @param {Draft} draft
 * @param {string} path
 * @returns {Promise<void>}
 */
async function create(draft, path) {
  try {
    await write(draft, path, newFileRequest(draft, formatOf(path)), 0);
  } catch (error) {
    const theirs = await unseenFile(error, path);
    await askWhatToReplace(`${path} already exists`, draft, theirs, theirs.levels.length === 1 ? 0 : null);
  }
}

/**
 * @param {Draft} draft
 * @param {string} path a file's name that will not do
 * @returns {Promise<HTMLElement>} a way to save that touches no file
 */
async function copyChoice(draft, path) {
  if (!CAN_MAKE_FILES) return saveChoice("Download a copy", () => downloadDoc(draft));
  const taken = (await folder?.list()) ?? [];
  const [, stem, number = "1"] = path.match(/^(.*?)(?:-(\d{1,6}))?\.[^.]*$/) ?? ["", path];
  const numbered = (/** @type {number} */ own) => `${stem}-${own}.${formatOf(path)}`;
  let free = Number(number) + 1;
  while (taken.includes(numbered(free))) free++;
  return saveChoice(`Save as ${numbered(free)}`, () => create(draft, numbered(free)));
}

/**
 * @param {string} heading
 * @param {Draft} draft
 * @param {Doc} theirs
 * @param {number | null} found which of its levels is the draft's, if that is known
 */
async function askWhatToReplace(heading, draft, theirs, found) {
  const choices = [await copyChoice(draft, theirs.name)];
  const replacing = (/** @type {string} */ label, /** @type {number} */ index) =>
    theirs.isNative && theirs.levels[index].level
      ? [saveChoice(label, () => replace(draft, theirs, index))]
      : [];
  const anyLevel = () =>
    theirs.levels.flatMap(({ level }, index) =>
      replacing(`${index + 1}. ${level?.title ?? "Untitled"}`, index),
    );
  let words = "Your level is not saved yet.";
  if (found !== null) {
    choices.push(...replacing(`Replace the level in ${theirs.name}`, found));
    if (theirs.levels.length > 1) words += ` In the file it is now level ${found + 1}.`;
  }
  offer(
    heading,
    make("p", {}, words),
    make("div", { className: "row" }, ...choices),
    ...section("Or choose the level that it is to replace", found === null ? anyLevel() : []),
  );
}

/**
 * @param {Draft} draft
 * @param {Doc} doc
 */
async function askAboutMissingFile(draft, doc) {
  const choices = [await copyChoice(draft, doc.name)];
  const writeAgain = () =>
    write(draft, doc.name, wholeFileRequest(draft), draft.index).catch((error) => {
      throw notSaved(error);
    });
  if (doc === draft.doc && doc.text && NATIVE_ENDING.test(doc.name))
    choices.push(saveChoice(`Write all of ${doc.name} again`, writeAgain));
  const advice = CAN_MAKE_FILES ? " If the file was renamed, give its new name to Save as." : "";
  offer(
    `${doc.name} is no longer there`,
    make("p", {}, `Your level is not saved yet.${advice}`),
    make("div", { className: "row" }, ...choices),
  );
}

function askForName() {
  const field = element("file-name");
  field.value = `${fileStem(editor.draft)}.toml`;
  field.setCustomValidity("");
  dialog("save-dialog").showModal();
  field.select();
}

/**
 * @param {Draft} draft
 * @param {string} [path] the name that the user has given
 */
function save(draft, path) {
  const { doc } = draft;
  const isInOwnFile = doc?.kind === "folder" && doc.isNative && (path ?? doc.name) === doc.name;
  if (isInOwnFile) return replace(draft, doc, draft.index);
  if (path) return create(draft, path);
  return CAN_MAKE_FILES ? askForName() : downloadDoc(draft);
}

/**
 * @param {string} typed
 * @returns {string} the path within the studio's folder
 * @throws where it names no file there
 */
function pathOf(typed) {
  const slashed = (/** @type {string} */ path) => path.replaceAll("\\", "/").replace(/^\/\/\?\//, "");
  const inFolder = `${slashed(workspace.folder)}/`;
  const full = slashed(typed.trim());
  const path = (full.startsWith(inFolder) ? full.slice(inFolder.length) : full).replace(/^(\.\/)+/, "");
  if (/^(\/|~\/|\.\.\/|[a-z]:\/)/i.test(path))
    throw new Error(`The studio saves only within ${workspace.folder}. Give a name such as cellar.toml.`);
  if (/(^|\/)$/.test(path.replace(NATIVE_ENDING, "")))
    throw new Error("Give the file a name, such as cellar.toml.");
  return NATIVE_ENDING.test(path) ? path : `${path}.toml`;
}

form("save-form").onsubmit = (event) => {
  event.preventDefault();
  const { draft } = editor;
  try {
    const path = pathOf(element("file-name").value);
    queue(() => save(draft, path));
  } catch (error) {
    element("file-name").setCustomValidity(wordsOf(error));
    element("file-name").reportValidity();
  }
};
element("file-name").oninput = () => element("file-name").setCustomValidity("");
element("save").onclick = () => {
  const { draft } = editor;
  queue(() => save(draft));
};
element("save").textContent = folder ? "Save" : "Download";
element("save-as").onclick = askForName;
element("save-as").hidden = !CAN_MAKE_FILES;
