// Puts a level on the board, with whatever a game has changed in it.

import { connection } from "./backend.js";
import { redrawAllCells, showCells } from "./cells.js";
import { cellAt, intern, rowOf, rulesOf, sizeOf } from "./level.js";
import { showScenery } from "./marks.js";
import { isStart } from "./paint.js";
import { forgetRequests, loadDrawings, namesOf } from "./sprites.js";
import { setLevelSize } from "./viewport.js";

/** @import {Cell, Level, Tile, TileTable} from "./types.js" */
/** @typedef {{text: string, cells: TileTable[], tiles: Set<TileTable>}} Row */
/** @typedef {{at: Cell, tile: Tile}} Change */

/** @type {Level} */
let shown = { map: [] };
/** @type {Row[]} The level's own rows. Only those whose text changes are worked out again. */
let rows = [];
let loadAgain = () => {};

/** The names in the level on show. */
export let names = /** @type {string[]} */ ([]);

/** @returns {[Cell, Cell][]} each warp, with the one that it leads to */
function links() {
  const warps = rows.flatMap(({ cells, tiles }, row) =>
    [...tiles].filter(({ tile }) => tile === "warp").map((warp) => ({ warp, row, cells })),
  );
  const places = new Map(
    warps.map(({ warp, row, cells }) => [warp.name, /** @type {Cell} */ ([row, cells.indexOf(warp)])]),
  );
  return warps.flatMap(({ warp, row, cells }) => {
    const to = places.get(warp.to);
    return to
      ? cells.flatMap((tile, column) =>
          tile === warp ? [/** @type {[Cell, Cell]} */ ([[row, column], to])] : [],
        )
      : [];
  });
}

/**
 * @param {Row[]} among
 * @param {(tile: TileTable) => unknown} isWanted
 * @returns {Cell[]}
 */
function cellsWhere(among, isWanted) {
  return among.flatMap(({ cells, tiles }, row) => {
    if (![...tiles].some(isWanted)) return [];
    return cells.flatMap((tile, column) => (isWanted(tile) ? [/** @type {Cell} */ ([row, column])] : []));
  });
}

/**
 * @param {Change[]} changes
 * @returns {Row[]} the level's rows, with copies in place of those that change
 */
function rowsAfter(changes) {
  const after = [...rows];
  for (const { at, tile } of changes) {
    const [row, column] = at;
    const own = rows[row];
    if (after[row] === own) after[row] = { ...own, cells: [...own.cells], tiles: new Set(own.tiles) };
    after[row].cells[column] = intern(tile);
    after[row].tiles.add(intern(tile));
  }
  return after;
}

/**
 * @param {Level} level
 * @param {Change[]} [changes] given during a game
 */
export function showLevel(level, changes) {
  const known = level.legend === shown.legend ? rows : [];
  rows = level.map.map((text, row) => {
    if (known[row]?.text === text) return known[row];
    const cells = rowOf(level, row);
    return { text, cells, tiles: new Set(cells) };
  });
  shown = level;
  const current = rowsAfter(changes ?? []);
  const tiles = new Set(current.flatMap((row) => [...row.tiles]));
  names = namesOf(rows.flatMap((row) => [...row.tiles]));

  const { width, height } = sizeOf(level);
  setLevelSize(width, height);
  const cells = current.map((row) => row.cells);
  showCells(cells, tiles);
  showScenery({
    edge: String(rulesOf(level).edge),
    links: links(),
    hiddenStarts: level.start ? [cellAt(level.start)] : [],
    starts: changes ? [] : cellsWhere(current, isStart),
    exits: cellsWhere(current, ({ tile }) => tile === "exit"),
    gems: cellsWhere(current, ({ tile }) => tile === "gem"),
  });
  loadAgain = () => loadDrawings(tiles, names, rulesOf(level).ground, redrawAllCells);
  loadAgain();
}

connection.addEventListener("back", () => {
  forgetRequests();
  loadAgain();
});
