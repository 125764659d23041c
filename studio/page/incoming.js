// What the user brings to the page: files that are chosen or dropped, and whatever is pasted.

import { storeDoc } from "./document-store.js";
import { readDropped } from "./documents.js";
import { attempt, choice, element, make, offer, section } from "./dom.js";
import { newDraft } from "./drafts.js";
import { editor } from "./editor.js";
import { openDoc } from "./open.js";
import { hasLink, playLink } from "./share.js";

/** @import {Doc} from "./types.js" */

/**
 * Has the user name the format, where what was brought fits more than one.
 * @param {Doc} doc
 * @param {(format: string) => Promise<void>} openAs
 * @returns {boolean} whether it does
 */
function askForFormat({ levels }, openAs) {
  const { error = "", formats = [] } = levels[0] ?? {};
  if (!formats.length) return false;
  const choices = formats.map((format) => choice(format, () => openAs(format)));
  offer("Which format is it?", make("p", {}, error), ...section("Read it as", choices));
  return true;
}

/**
 * @param {File[]} files
 * @param {string} [format]
 * @returns {Promise<void>}
 */
async function openFiles(files, format) {
  const doc = await readDropped(files, format);
  if (askForFormat(doc, (chosen) => openFiles(files, chosen))) return;
  // It must be kept before its first edit, which a reload may follow at once.
  await storeDoc(doc);
  await openDoc(doc);
}

/**
 * @param {string} text
 * @param {string} [format]
 * @returns {Promise<void>}
 */
async function openPasted(text, format) {
  const read = await readDropped([new File([text], "pasted")], format);
  // A level may mention a link, in a comment or in its `meta`.
  if (hasLink(text) && !read.levels.some(({ level }) => level)) return playLink(text);
  if (askForFormat(read, (chosen) => openPasted(text, chosen))) return;
  const onlyLevel = read.levels.length === 1 ? read.levels[0].level : undefined;
  /** @type {Doc} */
  const doc = onlyLevel ? { ...read, kind: "pasted" } : read;
  await storeDoc(doc);
  if (onlyLevel) editor.open(newDraft(onlyLevel, null, doc));
  else await openDoc(doc);
}

element("upload").onchange = () => {
  const files = [...(element("upload").files ?? [])];
  element("upload").value = "";
  if (files.length) attempt(() => openFiles(files));
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length) attempt(() => openFiles(files));
};
document.addEventListener("paste", ({ target, clipboardData }) => {
  const isInField = target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
  if (!clipboardData || isInField) return;
  const files = [...clipboardData.files];
  const text = clipboardData.getData("text");
  // A spreadsheet gives its cells both as text and as a picture.
  const hasFiles = files.some(({ type }) => !text || !type.startsWith("image/"));
  attempt(() => (hasFiles ? openFiles(files) : openPasted(text)));
});
