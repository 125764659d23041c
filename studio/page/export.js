// Exports of the level and of its picture.

import { answer } from "./answer.js";
import { ask, exported, folder } from "./backend.js";
import { choice, element, notify, offer, section } from "./dom.js";
import { download, levelFile } from "./download.js";
import { editor } from "./editor.js";
import { fileStem } from "./new-file.js";

/** @import {Report} from "./types.js" */

/** @returns {Report | undefined} that of the level on show, if it has arrived */
function knownVerdict() {
  return answer.isStale ? undefined : answer.verdict;
}

/** @param {string} format */
async function exportLevel(format) {
  const file = await levelFile(editor.draft, format);
  download(file, file.name);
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
async function exportPicture(format) {
  const { level } = editor;
  const name = `${fileStem(editor.draft)}.${format}`;
  /** @type {Report} */
  const { solution: route = "", status } = knownVerdict() ?? (await ask("solve", { level }));
  if (format === "gif" && !route) throw new Error("A GIF needs a route, and none was found. Export a PNG.");
  const file = await exported({ level, route, format: format === "png" ? "svg" : format });
  download(format === "png" ? await asPng(file) : file, name);
  if (status === "limit" && !route) notify("The picture has no route, since none was found in time.");
}

element("export").onclick = () => {
  const verdict = knownVerdict();
  // Only the server can make a GIF, and only of a route.
  const mayBeGif = folder && (!verdict || verdict.solution);
  const pictures = ["svg", "png", ...(mayBeGif ? ["gif"] : [])];
  offer(
    "Export",
    ...section(
      "The level",
      ["toml", "json"].map((format) => choice(format, () => exportLevel(format))),
    ),
    ...section(
      "Its picture",
      pictures.map((format) => choice(format, () => exportPicture(format))),
    ),
  );
};
