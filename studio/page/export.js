// Downloads of the level and of its picture.

import { answer } from "./answer.js";
import { exported, folder } from "./backend.js";
import { choice, element, make, offer, section } from "./dom.js";
import { editor } from "./editor.js";
import { dropped } from "./open.js";
import { withoutIdleEntries } from "./paint.js";

/** @import {Draft} from "./types.js" */

/** How long a download is given to start. */
const DOWNLOAD_MS = 60_000;

/**
 * @param {Draft} draft
 * @returns {string} a name for its file, without an ending
 */
export function fileStem({ level, place }) {
  const own = place?.kind !== "bundled" && place?.count === 1 && place.name.replace(/\.[^./]*$/, "");
  return (
    own ||
    (level.title ?? "")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ||
    "level"
  );
}

/**
 * @param {Draft} draft
 * @param {string} name
 * @returns {object} the request for a new file of that name. It keeps the comments of the level's own, if it can.
 */
export function newFileRequest({ level, clean, place }, name) {
  const isCopy = place?.text && place.count === 1 && place.name.split(".").pop() === name.split(".").pop();
  return { level: withoutIdleEntries(level, clean), original: isCopy ? place : undefined };
}

/**
 * @param {Blob} file
 * @param {string} name
 */
function download(file, name) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {string} format */
async function downloadLevel(format) {
  const name = `${fileStem(editor.draft)}.${format}`;
  download(await exported({ ...newFileRequest(editor.draft, name), format }), name);
}

/** Downloads the file that the level was dropped in, with its edits; or else a new one. */
export async function downloadFile() {
  const { level, place } = editor.draft;
  const contents = dropped.get(place?.name ?? "");
  const text = contents?.text ?? place?.text;
  if (place?.kind !== "dropped" || !text) return downloadLevel("toml");
  const file = await exported({ level, format: "toml", original: { ...place, text } });
  download(file, place.name);
  // The next download of a file of many is to hold this level's edits too.
  if (contents) contents.text = await file.text();
}

/**
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
async function asPng(svg) {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(await svg.text())}`,
  });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/** @param {string} format */
async function downloadPicture(format) {
  const route = (!answer.isStale && answer.verdict?.solution) || "";
  const file = await exported({ level: editor.level, route, format: format === "png" ? "svg" : format });
  download(format === "png" ? await asPng(file) : file, `${fileStem(editor.draft)}.${format}`);
}

element("export").onclick = () => {
  // Only the server can make a GIF, and only of a route.
  const pictures = ["svg", "png", ...(folder && answer.verdict?.solution ? ["gif"] : [])];
  offer(
    "Export",
    ...section(
      "The level",
      ["toml", "json"].map((format) => choice(format, () => downloadLevel(format))),
    ),
    ...section(
      "Its picture",
      pictures.map((format) => choice(format, () => downloadPicture(format))),
    ),
  );
};
