// Drawing on the board's top layer. Lengths are in cells, from the level's top left corner.

import { view } from "./viewport.js";

/** @import {Cell} from "./types.js" */
/** @typedef {{x: number, y: number}} Spot */

/** The CSS pixels that a cell needs for signs and numbers to be read on it. */
const LEGIBLE_CELL = 22;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("marks"));
export const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** Empties the layer, and fits it to the view. */
export function clear() {
  if (canvas.width !== view.width) canvas.width = view.width;
  if (canvas.height !== view.height) canvas.height = view.height;
  context.reset();
  context.setTransform(view.cell, 0, 0, view.cell, view.left, view.top);
}

/**
 * @param {number} count of CSS pixels
 * @returns {number} that length in cells
 */
export function pixels(count) {
  return (count * devicePixelRatio) / view.cell;
}

/** @returns {boolean} whether the cells are large enough for signs and numbers */
export function isLegible() {
  return pixels(LEGIBLE_CELL) <= 1;
}

/** @param {Cell} cell */
export function isVisible([row, column]) {
  const x = view.left + column * view.cell;
  const y = view.top + row * view.cell;
  return x > -view.cell && y > -view.cell && x < view.width && y < view.height;
}

/**
 * @param {Cell} cell
 * @returns {Spot}
 */
export function middleOf([row, column]) {
  return { x: column + 0.5, y: row + 0.5 };
}

/**
 * @param {Spot} spot
 * @param {number} angle clockwise from the right
 * @param {number} length
 * @returns {Spot}
 */
export function moved({ x, y }, angle, length) {
  return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
}

/**
 * Strokes the present path, thickly enough to be seen at any zoom.
 * @param {string} colour
 * @param {number} width
 * @param {number[]} [dashes]
 */
export function stroke(colour, width, dashes = []) {
  context.strokeStyle = colour;
  context.lineWidth = Math.max(width, pixels(1.5));
  context.lineJoin = "round";
  context.setLineDash(pixels(LEGIBLE_CELL / 2) > 1 ? [] : dashes);
  context.stroke();
}

/**
 * @param {string} text
 * @param {Spot} middle
 * @param {string} colour that of the disc behind it
 */
export function badge(text, { x, y }, colour) {
  const radius = Math.max(0.16, pixels(6));
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
  const size = radius * view.cell;
  context.save();
  context.resetTransform();
  const font = `bold ${1.35 * size}px system-ui, sans-serif`;
  Object.assign(context, { font, fillStyle: "#fff", textAlign: "center", textBaseline: "middle" });
  context.fillText(text, view.left + x * view.cell, view.top + y * view.cell + size / 12, 1.7 * size);
  context.restore();
}

/**
 * Fills cells, a run in a row at a time.
 * @param {Cell[]} cells in reading order
 * @param {string} colour
 */
export function shade(cells, colour) {
  context.fillStyle = colour;
  let first = 0;
  cells.forEach(([row, column], index) => {
    if (cells[index + 1]?.[0] === row && cells[index + 1][1] === column + 1) return;
    context.fillRect(cells[first][1], row, index + 1 - first, 1);
    first = index + 1;
  });
}

/**
 * Rings cells. On small ones the ring is wider than the cell, and has a white border.
 * @param {Cell[]} cells
 * @param {string} colour
 * @param {number[]} [dashes]
 */
export function ring(cells, colour, dashes) {
  const radius = Math.max(0.46, pixels(9));
  for (const { x, y } of cells.filter(isVisible).map(middleOf)) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    if (radius > 0.5) stroke("#fff", pixels(5.5));
    stroke(colour, Math.max(0.06, pixels(2.5)), dashes);
  }
}

/**
 * @param {Spot} tip
 * @param {number} angle
 * @param {string} colour
 * @param {number} [length]
 */
export function arrowhead(tip, angle, colour, length = 0.26) {
  context.beginPath();
  context.moveTo(tip.x, tip.y);
  for (const spread of [-0.55, 0.55]) {
    const { x, y } = moved(tip, angle + spread, -length);
    context.lineTo(x, y);
  }
  context.fillStyle = colour;
  context.fill();
}
