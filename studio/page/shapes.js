// The cells that each drawing tool covers.

import { SIDES, rowOf, sizeOf } from "./level.js";

/** @import {Cell, Level} from "./types.js" */

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function line([top, left], [bottom, right]) {
  const steps = Math.max(Math.abs(bottom - top), Math.abs(right - left));
  const along = (/** @type {number} */ start, /** @type {number} */ end, /** @type {number} */ step) =>
    Math.round(start + ((end - start) * step) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, step) => [along(top, bottom, step), along(left, right, step)]);
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]} the outline of the rectangle with these corners
 */
export function frame(from, to) {
  /** @type {Cell[]} */
  const corners = [
    [from[0], to[1]],
    [to[0], from[1]],
  ];
  return corners.flatMap((corner) => [...line(from, corner), ...line(corner, to)]);
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
export function rectangle(from, to) {
  return line(from, [to[0], from[1]]).flatMap((start) => line(start, [start[0], to[1]]));
}

/**
 * @param {Level} level
 * @param {Cell} start
 * @returns {Cell[]} the cells that are joined to it, side by side, by its own tile
 */
export function region(level, start) {
  const { width } = sizeOf(level);
  const rows = level.map.map((_, row) => rowOf(level, row));
  const [tile, cells] = [rows[start[0]][start[1]], [start]];
  const isReached = new Uint8Array(width * rows.length);
  isReached[start[0] * width + start[1]] = 1;
  for (const [row, column] of cells) {
    for (const [, down, right] of SIDES) {
      const [y, x] = [row + down, column + right];
      if (rows[y]?.[x] === tile && !isReached[y * width + x]) {
        isReached[y * width + x] = 1;
        cells.push([y, x]);
      }
    }
  }
  return cells;
}
