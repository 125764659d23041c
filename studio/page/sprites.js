// The pixels of each tile, from the same drawings as `keymaze render` uses.

import { ask } from "./backend.js";

/** @import {Rules, TileTable} from "./types.js" */

/** The most tiles in one request, and so the most images that are decoded at once. */
const BATCH = 64;

const scratch = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/** The ground and the names that the drawings are for. A name's letters depend on the other names. */
let style = { ground: /** @type {Rules["ground"]} */ (""), names: /** @type {string[]} */ ([]) };
/** @type {Set<TileTable>} Those that have been asked for in that style. */
let requested = new Set();
/** @type {Map<TileTable, HTMLImageElement | null>} Null where the library could not be reached. */
const images = new Map();
/** @type {Map<TileTable, Uint32Array>} */
const sprites = new Map();

/**
 * As an image, nothing in a drawing can run or reach the page.
 * @param {string} fragment
 * @returns {string}
 */
export function imageAddress(fragment) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" viewBox="0 0 32 32">${fragment}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/**
 * @param {Iterable<TileTable>} tiles
 * @returns {string[]} their names, in an order that does not depend on where they lie
 */
export function namesOf(tiles) {
  const names = new Set(
    [...tiles].flatMap(({ name, to, block }) => [name, to, block].filter((text) => typeof text === "string")),
  );
  return [...names].sort((one, other) => one.localeCompare(other, "en"));
}

/**
 * Gets the drawings that are lacking. Until one comes, any older one stands in for it.
 * @param {Set<TileTable>} tiles all that are on the board
 * @param {string[]} names
 * @param {Rules["ground"]} ground
 * @param {() => void} arrived is called after each batch
 */
export async function loadDrawings(tiles, names, ground, arrived) {
  if (JSON.stringify(style) !== JSON.stringify({ ground, names }))
    [style, requested] = [{ ground, names }, new Set()];
  const [ownStyle, lacking] = [style, [...tiles].filter((tile) => !requested.has(tile))];
  lacking.forEach((tile) => requested.add(tile));
  while (lacking.length && style === ownStyle) {
    const batch = lacking.splice(0, BATCH);
    // Thin walls lie between cells, so the board draws them.
    const request = { ...style, tiles: batch.map((tile) => ({ ...tile, walls: undefined })) };
    /** @type {string[]} */
    const fragments = await ask("tiles", request).catch(() => []);
    const loaded = fragments.map((fragment) => Object.assign(new Image(), { src: imageAddress(fragment) }));
    await Promise.allSettled(loaded.map((image) => image.decode()));
    if (style !== ownStyle) return;
    batch.forEach((tile, index) => {
      images.set(tile, loaded[index] ?? images.get(tile) ?? null);
      sprites.delete(tile);
    });
    arrived();
  }
}

/** Has every drawing asked for anew. */
export function forgetRequests() {
  style = { ground: "", names: [] };
}

/**
 * @param {TileTable} tile
 * @param {number} size
 * @returns {Uint32Array | undefined} its pixels, row by row, if they are at hand
 */
export function readySprite(tile, size) {
  const sprite = sprites.get(tile);
  return sprite?.length === size * size ? sprite : undefined;
}

/**
 * Turns a tile's drawing into pixels, if it has come. Where it cannot be had, the tile's word is shown.
 * @param {TileTable} tile
 * @param {number} size
 */
export function makeSprite(tile, size) {
  const image = images.get(tile);
  if (image === undefined) return;
  scratch.canvas.width = scratch.canvas.height = size;
  if (image) scratch.drawImage(image, 0, 0, size, size);
  else {
    scratch.fillStyle = "#8791a6";
    scratch.fillRect(0, 0, size, size);
    Object.assign(scratch, { fillStyle: "#000", font: `${size / 3}px sans-serif`, textAlign: "center" });
    scratch.fillText(tile.tile, size / 2, size * 0.6, size);
  }
  sprites.set(tile, new Uint32Array(scratch.getImageData(0, 0, size, size).data.buffer));
}
