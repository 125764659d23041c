// Which part of the level is in sight: zoom and pan. Lengths are in the screen's own pixels, and a cell is a
// whole number of them, so that its sides are sharp.

import { element } from "./dom.js";

/** @import {Cell} from "./types.js" */
/** @typedef {{clientX: number, clientY: number}} Point */

/** In CSS pixels. The margin has room for the rim. */
export const MARGIN = 10;
const SMALLEST_CLEAR_CELL = 14;
const FOLLOWED_CELL = 28;
const LARGEST_FITTED_CELL = 72;
const LARGEST_CELL = 128;

const board = element("board");
/** @type {(() => void)[]} */
const listeners = [];
/** The size of a cell before it is rounded, so that small turns of a wheel add up; null to fit the level. */
let wantedSize = /** @type {number | null} */ (null);

export const view = {
  /** Of the board. */
  width: 1,
  height: 1,
  /** Of the level. */
  columns: 1,
  rows: 1,
  cell: 1,
  /** Where the level's top left corner lies on the board. */
  left: 0,
  top: 0,

  get isZoomed() {
    return wantedSize !== null;
  },

  /** Whether one tile cannot be told from another at a glance. */
  get isTiny() {
    return this.cell < SMALLEST_CLEAR_CELL * devicePixelRatio;
  },

  /** @returns {{top: number, bottom: number, left: number, right: number}} in cells; the ends are excluded */
  get visible() {
    const { cell } = this;
    return {
      top: Math.max(0, Math.floor(-this.top / cell)),
      bottom: Math.min(this.rows, Math.ceil((this.height - this.top) / cell)),
      left: Math.max(0, Math.floor(-this.left / cell)),
      right: Math.min(this.columns, Math.ceil((this.width - this.left) / cell)),
    };
  },
};

/** @param {() => void} listener is called whenever the view changes */
export function watchView(listener) {
  listeners.push(listener);
}

function fittedSize() {
  const room = (/** @type {number} */ length) => length - 2 * MARGIN * devicePixelRatio;
  const size = Math.min(room(view.width) / view.columns, room(view.height) / view.rows);
  return Math.max(1, Math.floor(Math.min(size, LARGEST_FITTED_CELL * devicePixelRatio)));
}

/**
 * Puts the level's corner as near to a place as leaves no needless gap.
 * @param {number} left
 * @param {number} top
 */
function place(left, top) {
  const margin = MARGIN * devicePixelRatio;
  const within = (/** @type {number} */ wanted, /** @type {number} */ spare) =>
    Math.round(spare >= 2 * margin ? spare / 2 : Math.max(spare - margin, Math.min(wanted, margin)));
  view.cell = wantedSize === null ? fittedSize() : Math.round(wantedSize);
  view.left = within(left, view.width - view.columns * view.cell);
  view.top = within(top, view.height - view.rows * view.cell);
  const lengths = { left: view.left, top: view.top, cell: view.cell };
  for (const [name, pixels] of Object.entries(lengths))
    board.style.setProperty(`--${name}`, `${pixels / devicePixelRatio}px`);
  board.style.setProperty("--columns", String(view.columns));
  board.style.setProperty("--rows", String(view.rows));
  board.classList.toggle("is-zoomed", view.isZoomed);
  board.classList.toggle("is-tiny", view.isTiny);
  listeners.forEach((listener) => listener());
}

export function fit() {
  wantedSize = null;
  place(0, 0);
}

/**
 * @param {number} columns
 * @param {number} rows
 */
export function setLevelSize(columns, rows) {
  if (columns === view.columns && rows === view.rows) return;
  Object.assign(view, { columns, rows });
  fit();
}

/**
 * @param {Point} point
 * @returns {[number, number]} the row and the column there, with their fractions
 */
export function positionAt({ clientX, clientY }) {
  const box = board.getBoundingClientRect();
  return [
    ((clientY - box.top) * devicePixelRatio - view.top) / view.cell,
    ((clientX - box.left) * devicePixelRatio - view.left) / view.cell,
  ];
}

/**
 * @param {number} factor
 * @param {Point} [point] what stays where it is; by default the middle of the board
 */
export function zoom(factor, point) {
  const box = board.getBoundingClientRect();
  const [row, column] = positionAt(
    point ?? { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 },
  );
  const size = Math.min((wantedSize ?? view.cell) * factor, LARGEST_CELL * devicePixelRatio);
  if (size <= fittedSize()) return fit();
  wantedSize = size;
  const growth = Math.round(size) - view.cell;
  place(view.left - column * growth, view.top - row * growth);
}

/**
 * @param {number} right in CSS pixels
 * @param {number} down
 */
export function pan(right, down) {
  place(view.left + right * devicePixelRatio, view.top + down * devicePixelRatio);
}

/**
 * Brings a cell into sight, with its neighbours.
 * @param {Cell} cell
 * @param {number} [clearance] the part of the board that is to lie on each side of it, up to a half
 */
export function reveal([row, column], clearance = 0) {
  if (!view.isZoomed) return;
  const { cell } = view;
  const showing = (
    /** @type {number} */ corner,
    /** @type {number} */ index,
    /** @type {number} */ length,
  ) => {
    const gap = Math.max(cell, clearance * (length - cell));
    return Math.max(gap - index * cell, Math.min(corner, length - gap - (index + 1) * cell));
  };
  place(showing(view.left, column, view.width), showing(view.top, row, view.height));
}

/**
 * Zooms in on a cell, if the cells are tiny.
 * @param {Cell} cell
 * @returns {() => void} a function that brings back the view as it was
 */
export function closeIn(cell) {
  measure();
  if (!view.isTiny) return () => {};
  const before = { ...view, wantedSize };
  wantedSize = FOLLOWED_CELL * devicePixelRatio;
  place(0, 0);
  reveal(cell, 0.5);
  return () => {
    wantedSize = before.wantedSize;
    place(before.left, before.top);
  };
}

function measure() {
  view.width = Math.max(1, Math.round(board.clientWidth * devicePixelRatio));
  view.height = Math.max(1, Math.round(board.clientHeight * devicePixelRatio));
  place(view.left, view.top);
}

new ResizeObserver(measure).observe(board);
