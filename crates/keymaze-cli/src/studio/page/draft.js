// The level being edited, its history, and the copy that survives a reload.

import { setup } from "./server.js";

/** @import {Cell, Level, Tile, TileTable} from "./server.js" */
/** @typedef {{path: string, version: string, index: number}} Source A level's file, as it was when they agreed. */
/**
 * @typedef {object} Origin
 * @property {Source | null} source
 * @property {string} clean The level as it was opened or saved.
 * @property {string} [seen] The file's version at the last look, where the page could not follow it.
 * @property {string} [trouble] Why not.
 */
/** @typedef {{level: Level, origin: Origin}} Step Undoing the opening of a level goes back to its file too. */

const KEPT_STEPS = 10;
const SPARE = "();|ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ";

/**
 * @param {Tile} tile
 * @returns {TileTable}
 */
export function table(tile) {
  return typeof tile === "string" ? { tile } : tile;
}

/**
 * A text that is the same for equal tiles.
 * @param {Tile} tile
 * @returns {string}
 */
export function identity(tile) {
  const fields = table(tile);
  return JSON.stringify(fields, Object.keys(fields).sort());
}

export const draft = {
  /** @type {Level} */
  level: { map: ["@.$"] },
  /** @type {Origin} */
  origin: { source: null, clean: "" },
  /** @type {Step[]} */
  past: [],
  /** @type {Step[]} */
  future: [],
  /** The name under which the browser keeps it, and what this tab has left there. */
  store: { name: "", unsaved: "" },
  /** Called after every change. */
  changed() {},

  get source() {
    return this.origin.source;
  },

  get isDirty() {
    return JSON.stringify(this.level) !== this.origin.clean;
  },

  get rules() {
    return { ...setup.rules, ...this.level.rules };
  },

  /** @returns {Tile[][]} */
  get tiles() {
    const legend = { ...setup.legend, ...this.level.legend };
    return this.level.map.map((row) => [...row].map((character) => legend[character]));
  },

  /**
   * @param {Level} level
   * @param {boolean} [isNewStep] false to join the last step of the history, as the rest of a stroke does
   */
  set(level, isNewStep = true) {
    if (isNewStep) this.past = [...this.past.slice(-499), { level: this.level, origin: this.origin }];
    this.future = [];
    this.show(level);
  },

  /** @param {Level} level */
  show(level) {
    this.level = level;
    this.keep();
    this.changed();
  },

  /**
   * @param {Level} level
   * @param {Source | null} source
   */
  open(level, source) {
    if (this.origin.clean) this.past.push({ level: this.level, origin: this.origin });
    this.origin = { source, clean: JSON.stringify(level) };
    this.set(level, false);
  },

  /**
   * Takes a newer version of the level from its file, in place of this step.
   * @param {Level} level
   * @param {Source} source
   */
  refresh(level, source) {
    this.origin = { source, clean: JSON.stringify(level) };
    this.show(level);
  },

  /** Each tab keeps its own last steps. Unsaved work is also kept for a new tab, until it is saved. */
  keep() {
    const { level, origin, store } = this;
    const text = JSON.stringify({ level, origin, past: this.past.slice(-KEPT_STEPS) });
    try {
      sessionStorage.setItem(store.name, text);
      if (this.isDirty) localStorage.setItem(store.name, (store.unsaved = text));
      else if (localStorage.getItem(store.name) === store.unsaved) localStorage.removeItem(store.name);
    } catch {
      // A browser that keeps nothing can still edit.
    }
  },

  /**
   * @param {string} name
   * @returns {boolean} whether there was a level to take up again
   */
  restore(name) {
    this.store.name = name;
    try {
      const { level, origin, past } = JSON.parse(
        sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "",
      );
      Object.assign(this, { level, origin, past });
      return true;
    } catch {
      return false;
    }
  },

  /** @param {boolean} isUndo */
  travel(isUndo) {
    const [from, to] = isUndo ? [this.past, this.future] : [this.future, this.past];
    const step = from.pop();
    if (!step) return;
    to.push({ level: this.level, origin: this.origin });
    this.origin = step.origin;
    this.show(step.level);
  },

  /**
   * Changes the tile of a cell. A lone walker's start moves there.
   * @param {Cell} cell
   * @param {(old: Tile) => Tile} change
   * @param {boolean} isNewStep
   * @returns {boolean} whether anything changed
   */
  paint([row, column], change, isNewStep) {
    const [level, tiles] = [structuredClone(this.level), this.tiles];
    const tile = change(tiles[row][column]);
    if (identity(tiles[row][column]) === identity(tile)) return false;
    const moves = isStart(tile) && this.rules.walkers === 1;
    level.map = level.map.map((text, y) =>
      [...text]
        .map((old, x) => {
          if (y === row && x === column) return characterFor(level, tile);
          return moves && isStart(tiles[y][x]) ? characterFor(level, withoutStart(tiles[y][x])) : old;
        })
        .join(""),
    );
    this.set(level, isNewStep);
    return true;
  },

  /**
   * @param {number} width
   * @param {number} height
   * @param {Level["rules"]} rules
   */
  reshape(width, height, rules) {
    const level = structuredClone({ ...this.level, rules });
    const [ground, rows] = [characterFor(level, "ground"), level.map.map((row) => [...row])];
    level.map = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => rows[y]?.[x] ?? ground).join(""),
    );
    this.set(level);
  },
};

/** @param {Tile} tile */
function isStart(tile) {
  return table(tile).tile === "start" || Boolean(table(tile).start);
}

/**
 * @param {Tile} tile
 * @returns {TileTable} what is left of it when the start moves away
 */
function withoutStart(tile) {
  const { ground, ...rest } = table(tile);
  return rest.start ? { ...rest, ground, start: undefined } : { ...rest, tile: ground ?? "ground" };
}

/**
 * The character of a tile in a level, which gains an entry in its legend if it has none.
 * @param {Level} level
 * @param {Tile} tile
 * @returns {string}
 */
function characterFor(level, tile) {
  const legend = { ...setup.legend, ...level.legend };
  const known = Object.keys(legend).find((character) => identity(legend[character]) === identity(tile));
  if (known) return known;
  let spare = [...SPARE].find((character) => !(character in legend)) ?? "";
  for (let code = 0x4e00; !spare || spare in legend; code++) spare = String.fromCodePoint(code);
  level.legend = { ...level.legend, [spare]: tile };
  return spare;
}
