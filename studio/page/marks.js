// The board's top layer: routes, softlocks, what is to blame, and the links between warps.

import { oncePerFrame } from "./dom.js";
import { view, watchView } from "./viewport.js";

/** @import {Cell} from "./types.js" */
/**
 * @typedef {object} Marks
 * @property {Cell[][]} [route] The cells of each move of a best route.
 * @property {Cell[][]} [fatalRoute] Those of a route into a softlock.
 * @property {{at: Cell, always: boolean}[]} [stuck]
 * @property {{at: Cell, move: string}[]} [fatalMoves]
 * @property {Cell[]} [stops] Where the walker can come to rest in a level that cannot be won.
 * @property {Cell[]} [blamed]
 * @property {Cell[]} [proposed] The cells of a fix.
 * @property {boolean} [isStale]
 */

const COLOURS = {
  route: "#d6336c",
  fatal: "#b45309",
  link: "#6d3fc0",
  blame: "#e03131",
  fix: "#13804a",
  stop: "#1c64d1",
};
/** The CSS pixels that a cell needs for signs and numbers to be read on it. */
const LEGIBLE_CELL = 22;
/** With more moves than this, only the ends of slides are numbered. */
const MANY_MOVES = 25;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("marks"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {Marks} */
let marks = {};
/** @type {[Cell, Cell][]} */
let links = [];
/** @type {Cell | null} */
let hiddenStart = null;

/** @param {Cell} cell */
function isVisible([row, column]) {
  const [x, y] = [view.left + column * view.cell, view.top + row * view.cell];
  return x > -view.cell && y > -view.cell && x < view.width && y < view.height;
}

/**
 * Strokes the present path, no thinner than a CSS pixel.
 * @param {string} colour
 * @param {number} width in cells
 * @param {number[]} [dashes]
 */
function stroke(colour, width, dashes = []) {
  const lineWidth = Math.max(width, devicePixelRatio / view.cell);
  Object.assign(context, { strokeStyle: colour, lineWidth, lineJoin: "bevel" });
  context.setLineDash(view.cell < LEGIBLE_CELL / 2 ? [] : dashes);
  context.stroke();
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} colour that of the disc behind it
 */
function badge(text, x, y, colour) {
  context.beginPath();
  context.arc(x, y, 0.18, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
  context.save();
  context.resetTransform();
  const font = `bold ${view.cell * 0.25}px system-ui, sans-serif`;
  Object.assign(context, { font, fillStyle: "#fff", textAlign: "center", textBaseline: "middle" });
  context.fillText(text, view.left + x * view.cell, view.top + (y + 0.015) * view.cell, view.cell * 0.32);
  context.restore();
}

/**
 * Begins a path along a route. It breaks where the walker goes through a portal or round the edge.
 * @param {Cell[][]} moves
 * @param {number} offset from the top left of each cell
 */
function trace(moves, offset) {
  context.beginPath();
  /** @type {Cell | null} */
  let pen = null;
  for (const path of moves) {
    path.forEach((to, index) => {
      const from = path[index - 1];
      if (!from || isJump(from, to) || !(isVisible(from) || isVisible(to))) return;
      if (pen?.[0] !== from[0] || pen[1] !== from[1]) context.moveTo(from[1] + offset, from[0] + offset);
      context.lineTo(to[1] + offset, to[0] + offset);
      pen = to;
    });
  }
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {boolean} whether they are not neighbours
 */
export function isJump(from, to) {
  return Math.max(Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1])) > 1;
}

/** @param {Cell[][]} moves */
function numberStops(moves) {
  /** @type {Map<string, number>} */
  const visits = new Map();
  moves.forEach((path, index) => {
    const stop = path[path.length - 1];
    if (!isVisible(stop) || (path.length < 3 && moves.length > MANY_MOVES)) return;
    const earlier = visits.get(String(stop)) ?? 0;
    visits.set(String(stop), earlier + 1);
    if (earlier > 3) return;
    badge(
      String(index + 1),
      stop[1] + 0.8 - 0.6 * (earlier % 2),
      stop[0] + 0.2 + 0.6 * (earlier >> 1),
      COLOURS.route,
    );
  });
}

/**
 * Fills cells, a run in a row at a time.
 * @param {Cell[]} cells in reading order
 * @param {string} colour
 */
function shade(cells, colour) {
  context.fillStyle = colour;
  let first = 0;
  cells.forEach(([row, column], index) => {
    if (cells[index + 1]?.[0] === row && cells[index + 1][1] === column + 1) return;
    context.fillRect(cells[first][1], row, index + 1 - first, 1);
    first = index + 1;
  });
}

/**
 * @param {Cell[]} cells
 * @param {string} colour
 * @param {number[]} [dashes]
 */
function ring(cells, colour, dashes) {
  const radius = Math.max(0.46, (6 * devicePixelRatio) / view.cell);
  for (const [row, column] of cells.filter(isVisible)) {
    context.beginPath();
    context.arc(column + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
    stroke(colour, radius / 5, dashes);
  }
}

/**
 * Fills an arrowhead whose tip is at a point.
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @param {string} colour
 */
function arrowhead(x, y, angle, colour) {
  context.beginPath();
  context.moveTo(x, y);
  for (const spread of [-0.55, 0.55])
    context.lineTo(x - 0.26 * Math.cos(angle + spread), y - 0.26 * Math.sin(angle + spread));
  context.fillStyle = colour;
  context.fill();
}

/** @param {[Cell, Cell]} link is drawn as a bow, so that the way back lies beside it */
function drawLink([[fromRow, fromColumn], [toRow, toColumn]]) {
  const [down, right] = [toRow - fromRow, toColumn - fromColumn];
  if (!down && !right) return;
  const [x, y] = [fromColumn + 0.5 + right / 2 + down / 6, fromRow + 0.5 + down / 2 - right / 6];
  const rim = (/** @type {number} */ row, /** @type {number} */ column) => {
    const angle = Math.atan2(row + 0.5 - y, column + 0.5 - x);
    return { x: column + 0.5 - 0.4 * Math.cos(angle), y: row + 0.5 - 0.4 * Math.sin(angle), angle };
  };
  const [start, end] = [rim(fromRow, fromColumn), rim(toRow, toColumn)];
  context.beginPath();
  context.moveTo(start.x, start.y);
  context.quadraticCurveTo(x, y, end.x, end.y);
  stroke(COLOURS.link, 0.05, [0.14, 0.1]);
  arrowhead(end.x, end.y, end.angle, COLOURS.link);
}

/** What can be read only on cells that are large enough. */
function drawSigns() {
  const { route = [], stuck = [], fatalMoves = [] } = marks;
  for (const { at, always } of stuck)
    if (isVisible(at)) badge(always ? "×" : "?", at[1] + 0.2, at[0] + 0.8, "#5c1a00");
  for (const { at, move } of fatalMoves.filter(({ at }) => isVisible(at))) {
    const towards = (/** @type {string} */ more, /** @type {string} */ less) =>
      +move.includes(more) - +move.includes(less);
    const [down, right] = [towards("D", "U"), towards("R", "L")];
    arrowhead(at[1] + 0.5 + right * 0.52, at[0] + 0.5 + down * 0.52, Math.atan2(down, right), COLOURS.fatal);
  }
  numberStops(route);
}

const redraw = oncePerFrame(() => {
  const { route = [], fatalRoute = [], stuck = [], stops = [], blamed = [], proposed = [], isStale } = marks;
  if (canvas.width !== view.width || canvas.height !== view.height)
    [canvas.width, canvas.height] = [view.width, view.height];
  context.reset();
  context.setTransform(view.cell, 0, 0, view.cell, view.left, view.top);
  links.forEach(drawLink);
  ring(hiddenStart ? [hiddenStart] : [], "#fff", [0.08, 0.1]);

  context.globalAlpha = isStale ? 0.3 : 1;
  shade(stops, `${COLOURS.stop}30`);
  shade(
    stuck.flatMap(({ at, always }) => (always ? [] : [at])),
    "#f59f0030",
  );
  shade(
    stuck.flatMap(({ at, always }) => (always ? [at] : [])),
    "#5c1a0055",
  );
  trace(fatalRoute, 0.62);
  stroke(COLOURS.fatal, 0.07, [0.16, 0.1]);
  trace(route, 0.5);
  stroke(COLOURS.route, 0.08);
  if (view.cell >= LEGIBLE_CELL * devicePixelRatio) drawSigns();
  ring(blamed, COLOURS.blame);
  ring(proposed, COLOURS.fix);
});

/** @param {Marks} newMarks */
export function showMarks(newMarks) {
  marks = newMarks;
  redraw();
}

/**
 * @param {[Cell, Cell][]} newLinks
 * @param {Cell | null} start one that no tile shows
 */
export function showLinks(newLinks, start) {
  if (String([newLinks, start]) === String([links, hiddenStart])) return;
  [links, hiddenStart] = [newLinks, start];
  redraw();
}

watchView(redraw);
