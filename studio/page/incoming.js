// What the user brings to the page: files that are chosen or dropped, and whatever is pasted.

import { storeDoc } from "./document-store.js";
import { readDropped } from "./documents.js";
import { attempt, element } from "./dom.js";
import { newDraft } from "./drafts.js";
import { editor } from "./editor.js";
import { openDoc } from "./open.js";
import { isLink, playLink } from "./share.js";

/** @import {Doc} from "./types.js" */

/** @param {File[]} files */
async function openFiles(files) {
  const doc = await readDropped(files);
  // It must be kept before its first edit, which a reload may follow at once.
  await storeDoc(doc);
  await openDoc(doc);
}

/** @param {string} text */
async function openPasted(text) {
  if (isLink(text)) return playLink(text);
  const read = await readDropped([new File([text], "pasted")]);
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
