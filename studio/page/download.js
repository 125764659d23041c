// Saving where there is no folder to save in: the document is downloaded, with the edits to all its levels.

import { exported } from "./backend.js";
import { storeDoc } from "./document-store.js";
import { notationOf, readDropped } from "./documents.js";
import { make } from "./dom.js";
import { editsTo, take } from "./drafts.js";
import { editor } from "./editor.js";
import { fileStem, newFileRequest, withoutEnding } from "./new-file.js";
import { withoutIdleEntries } from "./paint.js";

/** @import {Doc, Draft, Level} from "./types.js" */
/** @typedef {Map<number, Level>} Edits The edited levels of a document, by their indexes. */
/** @typedef {{file: File, indexes: number[]}} Download With the index that each of its levels had in the document. */

/** How long a download is given to start. */
const DOWNLOAD_MS = 60_000;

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
 * @param {Doc} doc
 * @param {Draft} shown
 */
async function downloadWhole(doc, shown) {
  const drafts = (await editsTo(doc)).set(shown.index, shown);
  const edits = new Map([...drafts].map(([index, draft]) => [index, draft.level]));
  const { file, indexes } = await (doc.text ? editedInPlace(doc, edits) : convertedToList(doc, edits));
  const downloaded = await deliver(file);

  // Other levels may have been opened or edited meanwhile, and they move on too.
  const moving = new Map([[shown, shown.index]]);
  // Another tab's draft stays as it is, since all that is taken of it is a copy.
  for (const [index, draft] of await editsTo(doc)) moving.set(await take(draft), index);
  if (editor.draft.doc === doc) moving.set(editor.draft, editor.draft.index);
  for (const [draft, index] of moving) {
    const clean = edits.get(index) ?? draft.clean ?? draft.level;
    editor.moveOn(draft, { doc: downloaded, index: indexes.indexOf(index), clean });
  }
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
