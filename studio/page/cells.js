// The board's bottom layer: the tiles, and the thin walls between them.
//
// Pixels are copied from sprites into one image. So an edit costs the cells that it changes, and a new view
// costs the board's pixels, however many cells those show.

import { oncePerFrame } from "./dom.js";
import { SIDES } from "./level.js";
import { makeSprite, readySprite } from "./sprites.js";
import { view, watchView } from "./viewport.js";

/** @import {TileTable} from "./types.js" */

/** The time in one frame that may go into making sprites. The rest are made in the next. */
const SPRITE_BUDGET_MS = 20;
/** The part of a cell that its half of a thin wall takes. */
const THIN_WALL = 1 / 14;
const THIN_WALL_PIXEL = new Uint32Array(Uint8Array.of(0x33, 0x3c, 0x52, 0xff).buffer)[0];

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("cells"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

let image = new ImageData(1, 1);
let pixels = new Uint32Array(image.data.buffer);
/** @type {TileTable[][]} */
let rows = [];
/** @type {TileTable[][] | null} What the image shows; null where all of it is out of date. */
let drawn = null;
let tiles = /** @type {Set<TileTable>} */ (new Set());

/**
 * Fills a box of a cell, as far as it is in sight.
 * @param {number} row
 * @param {number} column
 * @param {Uint32Array | null} sprite null for the colour of a thin wall
 * @param {number[]} box its top, bottom, left and right within the cell
 */
function fill(row, column, sprite, box) {
  const { cell, width, height } = view;
  const [top, left] = [view.top + row * cell, view.left + column * cell];
  const [firstX, endX] = [Math.max(box[2], -left), Math.min(box[3], width - left)];
  for (let y = Math.max(box[0], -top), endY = Math.min(box[1], height - top); y < endY; y++) {
    const [from, to] = [y * cell, (top + y) * width + left];
    for (let x = firstX; x < endX; x++) pixels[to + x] = sprite ? sprite[from + x] : THIN_WALL_PIXEL;
  }
}

/** @returns {(row: number, column: number) => void} a function that draws a cell at the present zoom */
function cellDrawer() {
  const { cell } = view;
  const thin = Math.max(1, Math.round(cell * THIN_WALL));
  const whole = [0, cell, 0, cell];
  const strips = [
    whole.with(1, thin),
    whole.with(0, cell - thin),
    whole.with(3, thin),
    whole.with(2, cell - thin),
  ];
  const hasThinWalls = [...tiles].some(({ walls }) => walls);
  return (row, column) => {
    const tile = rows[row][column];
    const sprite = readySprite(tile, cell);
    if (sprite) fill(row, column, sprite, whole);
    for (let side = 0; hasThinWalls && side < SIDES.length; side++) {
      const [name, down, right] = SIDES[side];
      const neighbour = rows[row + down]?.[column + right];
      if (tile.walls?.includes(name) || neighbour?.walls?.includes(SIDES[side ^ 1][0]))
        fill(row, column, null, strips[side]);
    }
  };
}

/** @returns {boolean} whether there was time for all that are lacking */
function makeSprites() {
  const deadline = performance.now() + SPRITE_BUDGET_MS;
  for (const tile of tiles) {
    if (performance.now() > deadline) return false;
    if (!readySprite(tile, view.cell)) makeSprite(tile, view.cell);
  }
  return true;
}

function drawAll() {
  if (image.width !== view.width || image.height !== view.height) {
    image = new ImageData((canvas.width = view.width), (canvas.height = view.height));
    pixels = new Uint32Array(image.data.buffer);
  }
  pixels.fill(0);
  const [drawCell, { top, bottom, left, right }] = [cellDrawer(), view.visible];
  for (let row = top; row < bottom; row++)
    for (let column = left; column < right; column++) drawCell(row, column);
  context.putImageData(image, 0, 0);
}

/** @param {TileTable[][]} before */
function drawChanges(before) {
  const [drawCell, { cell }] = [cellDrawer(), view];
  rows.forEach((now, row) => {
    if (now === before[row]) return;
    const differs = (/** @type {TileTable} */ tile, /** @type {number} */ column) =>
      tile !== before[row][column];
    const [first, last] = [now.findIndex(differs), now.findLastIndex(differs)];
    if (first < 0) return;
    for (let column = first; column <= last; column++) {
      if (!differs(now[column], column)) continue;
      drawCell(row, column);
      if (now[column].walls || before[row][column].walls)
        for (const [, down, right] of SIDES)
          if (rows[row + down]?.[column + right]) drawCell(row + down, column + right);
    }
    const [x, y] = [view.left + (first - 1) * cell, view.top + (row - 1) * cell];
    context.putImageData(image, 0, 0, x, y, (last - first + 3) * cell, 3 * cell);
  });
}

const redraw = oncePerFrame(() => {
  if (!rows.length) return;
  const isComplete = makeSprites();
  if (drawn) drawChanges(drawn);
  else drawAll();
  drawn = rows;
  if (!isComplete) redrawAllCells();
});

export function redrawAllCells() {
  drawn = null;
  redraw();
}

/**
 * @param {TileTable[][]} newRows a row that has not changed is the same array as before
 * @param {Set<TileTable>} newTiles all that they hold
 */
export function showCells(newRows, newTiles) {
  [rows, tiles] = [newRows, newTiles];
  redraw();
}

watchView(redrawAllCells);
