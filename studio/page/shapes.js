// The cells that each drawing tool covers.

import { rowOf } from "./level.js";

/** @import {Cell, Level, TileTable} from "./types.js" */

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
  /** @type {(TileTable | null)[][]} A cell is struck out once it is reached. */
  const rows = level.map.map((_, row) => rowOf(level, row));
  const tile = rows[start[0]][start[1]];
  /** @type {Cell[]} */
  const cells = [];
  const reach = (/** @type {number} */ row, /** @type {number} */ column) => {
    if (row < 0 || row === rows.length || rows[row][column] !== tile) return;
    rows[row][column] = null;
    cells.push([row, column]);
  };
  reach(start[0], start[1]);
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    reach(cell[0] - 1, cell[1]);
    reach(cell[0] + 1, cell[1]);
    reach(cell[0], cell[1] - 1);
    reach(cell[0], cell[1] + 1);
  }
  return cells;
}
