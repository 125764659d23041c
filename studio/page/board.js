// Puts a level on the board, with whatever a game has changed in it.

import { connection } from "./backend.js";
import { redrawAllCells, showCells } from "./cells.js";
import { cellAt, intern, rowOf, rulesOf, sizeOf } from "./level.js";
import { showLinks } from "./marks.js";
import { forgetRequests, loadDrawings, namesOf } from "./sprites.js";
import { setLevelSize } from "./viewport.js";

/** @import {Cell, Level, Tile, TileTable} from "./types.js" */
/** @typedef {{text: string, cells: TileTable[], tiles: Set<TileTable>}} Row */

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
 * @param {Level} level
 * @param {{at: Cell, tile: Tile}[]} [changed]
 */
export function showLevel(level, changed = []) {
  const known = level.legend === shown.legend ? rows : [];
  rows = level.map.map((text, row) => {
    if (known[row]?.text === text) return known[row];
    const cells = rowOf(level, row);
    return { text, cells, tiles: new Set(cells) };
  });
  shown = level;
  const tiles = new Set(rows.flatMap((row) => [...row.tiles]));
  names = namesOf(tiles);

  const cells = rows.map((row) => row.cells);
  for (const {
    at: [row, column],
    tile,
  } of changed) {
    if (cells[row] === rows[row].cells) cells[row] = [...cells[row]];
    tiles.add((cells[row][column] = intern(tile)));
  }
  const { width, height } = sizeOf(level);
  setLevelSize(width, height);
  showCells(cells, tiles);
  showLinks(links(), level.start ? cellAt(level.start) : null);
  loadAgain = () => loadDrawings(tiles, names, rulesOf(level).ground, redrawAllCells);
  loadAgain();
}

connection.addEventListener("back", () => {
  forgetRequests();
  loadAgain();
});
