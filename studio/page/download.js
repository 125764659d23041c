// Saving where there is no folder to save in: the document is downloaded, with the edits to all its levels.

import { exported } from "./backend.js";
import { storeDoc } from "./document-store.js";
import { isSameFile, notationOf, readDropped } from "./documents.js";
import { counted, make, notify } from "./dom.js";
import { editsTo, isUnsaved, ownDrafts, take } from "./drafts.js";
import { editor } from "./editor.js";
import { isSameLevel } from "./level.js";
import { fileStem, newFileRequest, withoutEnding } from "./new-file.js";
import { withoutIdleEntries } from "./paint.js";

/** @import {Doc, Draft, Level} from "./types.js" */
/** @typedef {Map<number, Level>} Edits The edited levels of a document, by their indexes. */
/** @typedef {{file: File, indexes: number[]}} Download With the index that each of its levels had in the document. */
/** @typedef {{doc: Doc, downloaded: Doc, edits: Edits, indexes: number[]}} Delivery What a document has become. */

/** How long a download is given to start. */
const DOWNLOAD_MS = 60_000;

/** They hear of each download, so that their next one holds its edits too. */
const otherTabs = new BroadcastChannel("keymaze downloads");

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * @param {Draft} draft
 * @param {string} format `toml` or `json`
 * @returns {Promise<File>} its level alone
 */
export async function levelFile(draft, format) {
  const name = `${fileStem(draft)}.${format}`.replace(/.*\//, "");
  return new File([await exported({ ...newFileRequest(draft, format), format })], name);
}

/**
 * @param {Doc} doc a native one
 * @param {Edits} edits
 * @returns {Promise<Download>} its own text, edited
 */
async function editedInPlace(doc, edits) {
  const format = notationOf(doc);
  // Unlike `Blob.text`, this keeps a byte-order mark.
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = doc.text ?? "";
  for (const [index, level] of edits) {
    const edited = await exported({ level, format, original: { name: doc.name, text, index } });
    text = decoder.decode(await edited.arrayBuffer());
  }
  const name = doc.name.includes(".") ? doc.name : `${doc.name}.${format}`;
  return { file: new File([text], name), indexes: [...doc.levels.keys()] };
}

/**
 * @param {Doc} doc one in a format that is not written
 * @param {Edits} edits
 * @returns {Promise<Download>} all the levels that could be read, as a native list
 */
async function convertedToList(doc, edits) {
  const lines = [];
  const indexes = [];
  for (const [index, { level: clean }] of doc.levels.entries()) {
    if (!clean) continue;
    const level = withoutIdleEntries(edits.get(index) ?? clean, clean);
    const json = await exported({ level, format: "json" });
    lines.push((await json.text()).trim());
    indexes.push(index);
  }
  return { file: new File([`[\n${lines.join(",\n")}\n]\n`], `${withoutEnding(doc.name)}.json`), indexes };
}

/**
 * @param {File} file
 * @returns {Promise<Doc>} the document that it is, once it has been downloaded
 */
async function deliver(file) {
  download(file, file.name);
  const doc = await readDropped([file]);
  await storeDoc(doc);
  return doc;
}

/**
 * Has this tab's work on a document go on from the file that was downloaded.
 * @param {Delivery} delivery
 * @param {Draft[]} [taken] drafts that the tab has only just taken
 */
function goOnFrom({ doc, downloaded, edits, indexes }, taken = []) {
  for (const draft of new Set([...taken, ...ownDrafts(), editor.draft])) {
    if (!draft.doc || !isSameFile(draft.doc, doc)) continue;
    const clean = edits.get(draft.index) ?? draft.clean ?? draft.level;
    if (draft === editor.draft && !isUnsaved(draft) && !isSameLevel(draft.level, clean)) editor.change(clean);
    editor.moveOn(draft, { doc: downloaded, index: indexes.indexOf(draft.index), clean });
  }
}

/**
 * @param {Doc} doc
 * @param {number} count how many of its levels a download holds
 * @returns {string} what that lacks, or nothing
 */
function leftOutOf({ name, levels, has_more: hasMore }, count) {
  const unread = levels.length - count;
  const parts = [
    unread && `${counted(unread, "level")} that could not be read`,
    hasMore && `the levels after the first ${levels.length.toLocaleString("en")}`,
  ].filter(Boolean);
  return parts.length ? `The download lacks ${parts.join(", and ")}, so keep ${name}.` : "";
}

/**
 * @param {Doc} doc
 * @param {Draft} shown
 */
async function downloadWhole(doc, shown) {
  const drafts = (await editsTo(doc)).set(shown.index, shown);
  const edits = new Map([...drafts].map(([index, draft]) => [index, draft.level]));
  const { file, indexes } = await (doc.text ? editedInPlace(doc, edits) : convertedToList(doc, edits));
  const delivery = { doc, downloaded: await deliver(file), edits, indexes };
  if (!doc.text) notify(leftOutOf(doc, indexes.length));

  // Other levels may have been edited meanwhile, and they move on too.
  const taken = await Promise.all([...(await editsTo(doc)).values()].map(take));
  goOnFrom(delivery, [shown, ...taken]);
  otherTabs.postMessage(delivery);
}

/**
 * Downloads a draft's document, which from then on is the file that was downloaded.
 * @param {Draft} draft
 */
export async function downloadDoc(draft) {
  const { doc, level } = draft;
  if (doc?.kind === "dropped" && !doc.isPartial && (doc.text || doc.levels.length > 1))
    return downloadWhole(doc, draft);
  const file = await levelFile(draft, "toml");
  // A file in the folder is still followed, and still lacks the edits.
  if (doc?.kind === "folder") download(file, file.name);
  else editor.moveOn(draft, { doc: await deliver(file), index: 0, clean: level });
}

otherTabs.onmessage = (/** @type {MessageEvent<Delivery>} */ { data }) => goOnFrom(data);
