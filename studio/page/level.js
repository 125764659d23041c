// Reading a level: its size, its rules and the tile of each cell.

import { setup } from "./backend.js";

/** @import {Cell, Level, Rules, Tile, TileTable} from "./types.js" */

/** Each side of a cell, with the step that crosses it. A side's opposite is its neighbour in this order. */
export const SIDES = /** @type {const} */ ([
  ["up", -1, 0],
  ["down", 1, 0],
  ["left", 0, -1],
  ["right", 0, 1],
]);

/** @type {Map<string, TileTable>} */
const interned = new Map();
/** @type {WeakMap<object, Map<string, TileTable>>} */
const legends = new WeakMap();

/**
 * The one object that stands for a tile, so that equal tiles are `===`.
 * @param {Tile} tile
 * @returns {TileTable}
 */
export function intern(tile) {
  const fields = typeof tile === "string" ? { tile } : tile;
  const key = JSON.stringify(fields, Object.keys(fields).sort());
  if (!interned.has(key)) interned.set(key, JSON.parse(key));
  return /** @type {TileTable} */ (interned.get(key));
}

/**
 * @param {Level} level
 * @returns {Map<string, TileTable>} the tile of each character, the default ones included
 */
export function legendOf({ legend = setup.legend }) {
  const known = legends.get(legend);
  if (known) return known;
  const entries = Object.entries({ ...setup.legend, ...legend });
  const tiles = new Map(entries.map(([character, tile]) => [character, intern(tile)]));
  legends.set(legend, tiles);
  return tiles;
}

/**
 * @param {Level} level
 * @param {number} row
 * @returns {TileTable[]} nothing past the map
 */
export function rowOf(level, row) {
  const legend = legendOf(level);
  return [...(level.map[row] ?? "")].map((character) => /** @type {TileTable} */ (legend.get(character)));
}

/**
 * @param {Level} level
 * @returns {Rules}
 */
export function rulesOf(level) {
  return { ...setup.rules, ...level.rules };
}

/**
 * @param {Level} level
 * @returns {{width: number, height: number}}
 */
export function sizeOf({ map }) {
  return { width: [...map[0]].length, height: map.length };
}

/**
 * @param {string} position `row:column`, from 1
 * @returns {Cell}
 */
export function cellAt(position) {
  const [row, column] = position.split(":").map(Number);
  return [row - 1, column - 1];
}

/**
 * Whether two levels are the same game, however each is spelled.
 * @param {Level} one
 * @param {Level} other
 * @returns {boolean}
 */
export function playsAlike(one, other) {
  const frame = (/** @type {Level} */ level) => JSON.stringify([rulesOf(level), sizeOf(level), level.start]);
  const isSameRow = (/** @type {string} */ text, /** @type {number} */ row) => {
    if (text === other.map[row] && one.legend === other.legend) return true;
    const theirs = rowOf(other, row);
    return rowOf(one, row).every((tile, column) => tile === theirs[column]);
  };
  return frame(one) === frame(other) && one.map.every(isSameRow);
}

/**
 * Whether two levels are held to the same check.
 * @param {Level} one
 * @param {Level} other
 * @returns {boolean}
 */
export function expectsAlike(one, other) {
  const expected = (/** @type {Level} */ { expect = {}, solution }) =>
    JSON.stringify([Object.entries(expect).sort(), solution]);
  return expected(one) === expected(other);
}

/**
 * @param {Level} one
 * @param {Level} other
 * @returns {boolean}
 */
export function isSameLevel(one, other) {
  return (
    one.title === other.title &&
    one.minimize === other.minimize &&
    one.meta === other.meta &&
    expectsAlike(one, other) &&
    playsAlike(one, other)
  );
}
