// Edits of a map. Each gives a new level, which shares the rows that it leaves alone.

import { intern, legendOf, rowOf, rulesOf } from "./level.js";

/** @import {Cell, Level, Tile, TileTable} from "./types.js" */
/** @typedef {(old: TileTable) => Tile} Brush */

/** Characters for new entries in a legend. None has a default meaning, or needs an escape in a file. */
const SPARE = "();|[]{}ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ";
const FIRST_IDEOGRAPH = 0x4e00;
const MAX_WALKERS = 32;

/**
 * The character for a tile: the level's own before a default one, or else a new one.
 * @param {Level} level
 * @param {TileTable} tile
 * @returns {[string, Level]} with the level whose legend has it
 */
function spell(level, tile) {
  const legend = legendOf(level);
  const isInUse = (/** @type {string} */ character) => level.map.some((row) => row.includes(character));
  const fitting = [...Object.keys(level.legend ?? {}), ...legend.keys()].filter(
    (key) => legend.get(key) === tile,
  );
  if (fitting.length) return [fitting.find(isInUse) ?? fitting[0], level];

  const initial = tile.name?.match(/^[a-uw-z]/i)?.[0] ?? "";
  const letter = { key: initial.toLowerCase(), door: initial.toUpperCase() }[tile.tile];
  const isLetterFree = letter && !isInUse(letter) && !level.legend?.[letter];
  let spare = isLetterFree ? letter : [...SPARE].find((character) => !legend.has(character));
  for (let code = FIRST_IDEOGRAPH; !spare; code++)
    if (!legend.has(String.fromCodePoint(code))) spare = String.fromCodePoint(code);
  return [spare, { ...level, legend: { ...level.legend, [spare]: tile } }];
}

/**
 * @param {Level} level
 * @param {Cell[]} cells those past the map are passed over
 * @param {Brush} brush
 * @returns {Level} the very same where nothing changes
 */
function repainted(level, cells, brush) {
  /** @type {Map<string, string>} What becomes of each character. */
  const becomes = new Map();
  /** @type {string[][]} */
  const rows = [];
  let [spelled, hasChanged] = [level, false];
  // Taking a cell apart as an object is several times as fast, and a fill may have 40,000.
  for (const { 0: row, 1: column } of cells) {
    const characters = level.map[row] && (rows[row] ??= [...level.map[row]]);
    const old = characters?.[column];
    if (!characters || !old) continue;
    let character = becomes.get(old);
    if (!character) {
      const before = /** @type {TileTable} */ (legendOf(spelled).get(old));
      const tile = intern(brush(before));
      [character, spelled] = tile === before ? [old, spelled] : spell(spelled, tile);
      becomes.set(old, character);
    }
    hasChanged ||= character !== old;
    characters[column] = character;
  }
  return hasChanged ? { ...spelled, map: level.map.map((text, row) => rows[row]?.join("") ?? text) } : level;
}

/** @param {TileTable} tile */
export function isStart(tile) {
  return tile.tile === "start" || Boolean(tile.start);
}

/** @type {Brush} What is left of a tile when the start moves away. */
function withoutStart(tile) {
  const { ground, ...rest } = tile;
  if (tile.start) return { ...tile, start: undefined, at_exit: undefined };
  return isStart(tile) ? { ...rest, tile: ground ?? "ground", at_exit: undefined } : tile;
}

/**
 * @param {Level} level
 * @returns {string[]} its characters that have a start
 */
function startCharacters(level) {
  return [...legendOf(level)].filter(([, tile]) => isStart(tile)).map(([character]) => character);
}

/** @param {Level} level */
function countStarts(level) {
  const cells = level.map.join("");
  return startCharacters(level).reduce((count, start) => count + cells.split(start).length - 1, 0);
}

/**
 * @param {Level} before
 * @param {Level} after
 * @returns {Level} that one, with the rule `walkers` in step with any starts that have come or gone
 */
function withWalkersCounted(before, after) {
  const walkers = countStarts(after);
  const isSettable = walkers !== countStarts(before) && walkers >= 1 && walkers <= MAX_WALKERS;
  return isSettable ? { ...after, rules: { ...after.rules, walkers } } : after;
}

/**
 * Paints cells. A lone walker's start moves to the last of them, and any other start adds a walker.
 * @param {Level} level
 * @param {Cell[]} cells
 * @param {Brush} brush
 * @returns {Level} the very same where nothing changes
 */
export function painted(level, cells, brush) {
  const sample = intern(brush(intern("ground")));
  const placesStart = isStart(sample);
  const hitsStart = level.start && cells.some(([row, column]) => level.start === `${row + 1}:${column + 1}`);
  const shown = level.start && (placesStart || hitsStart) ? { ...level, start: undefined } : level;
  if (rulesOf(level).walkers !== 1 || sample.at_exit)
    return withWalkersCounted(shown, repainted(shown, cells, brush));
  if (!placesStart) return repainted(shown, cells, brush);

  const [row, column] = cells.at(-1) ?? [];
  if (row === undefined || column === undefined || !rowOf(level, row)[column]) return level;
  const starts = startCharacters(level);
  const others = level.map.flatMap((text, y) =>
    starts.some((start) => text.includes(start))
      ? [...text].flatMap((_, x) => (y === row && x === column ? [] : [/** @type {Cell} */ ([y, x])]))
      : [],
  );
  return repainted(repainted(shown, others, withoutStart), [[row, column]], brush);
}

/**
 * Cuts the map, or pads it with ground, at its right and its bottom.
 * @param {Level} level
 * @param {number} width
 * @param {number} height
 * @returns {Level}
 */
export function resized(level, width, height) {
  const [ground, spelled] = spell(level, intern("ground"));
  const fitted = (/** @type {string} */ row) => [...row, ...ground.repeat(width)].slice(0, width).join("");
  return { ...spelled, map: Array.from({ length: height }, (_, row) => fitted(level.map[row] ?? "")) };
}

/**
 * Drops the legend's entries that painting has added and that no cell uses any more.
 * @param {Level} level
 * @param {Level | null} original
 * @returns {Level}
 */
export function withoutIdleEntries(level, original) {
  const used = new Set(level.map.join(""));
  const entries = Object.entries(level.legend ?? {});
  const kept = entries.filter(([character]) => used.has(character) || original?.legend?.[character]);
  return { ...level, legend: Object.fromEntries(kept) };
}
