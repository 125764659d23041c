// The board's top layer: the answer's routes, softlocks and blame, over the level's own scenery.

import { oncePerFrame } from "./dom.js";
import * as pen from "./pen.js";
import { angleOf, drawMove, drawRoute, numberStops } from "./routes.js";
import { drawScenery } from "./scenery.js";
import { watchView } from "./viewport.js";

/** @import {Scenery} from "./scenery.js" */
/** @import {Cell} from "./types.js" */
/** @import {Path} from "../generated.js" */
/**
 * @typedef {object} Marks
 * @property {Path[][]} [route] The paths of each move of a best route.
 * @property {number[]} [numbered] Those of its moves that matter.
 * @property {{paths: Path[], move: string}} [fatalMove] The last move of the quickest route into a softlock.
 * @property {Cell | null} [fatalBlock] Where that move leaves a block.
 * @property {Path[][]} [approach] The moves that lead up to it.
 * @property {{at: Cell, move: string}[]} [fatalMoves]
 * @property {Cell[]} [blockTraps] Where a block is lost.
 * @property {Cell[]} [alwaysStuck]
 * @property {Cell[]} [sometimesStuck]
 * @property {Cell[]} [stops] Where the walker can come to rest in a level that cannot be won.
 * @property {Cell[]} [blamed]
 * @property {Cell[]} [proposed] The cells of a fix.
 * @property {boolean} [isStale]
 */

/** Each walker's route has its colour, as in a picture. */
const WALKER_COLOURS = [
  "#d6336c",
  "#1c64d1",
  "#13804a",
  "#8a4bd0",
  "#b4500a",
  "#0b7a85",
  "#6b6b12",
  "#5a6275",
];
const COLOURS = {
  fatal: "#a34a06",
  stuck: "#5c1a00",
  risk: "#f59f00",
  blame: "#e03131",
  fix: "#13804a",
  stop: "#1c64d1",
};

/** @type {Marks} */
let marks = {};
/** @type {Scenery | null} */
let scenery = null;

/** @param {Marks} marks */
function drawShades({ stops = [], sometimesStuck = [], alwaysStuck = [], blockTraps = [] }) {
  pen.shade(stops, `${COLOURS.stop}30`);
  pen.shade(sometimesStuck, `${COLOURS.risk}30`);
  pen.shade(alwaysStuck, `${COLOURS.stuck}55`);
  pen.shade(blockTraps, `${COLOURS.fatal}22`);
}

/** @param {Cell} cell gets the dashed outline of a block */
function outlineBlock([row, column]) {
  pen.context.beginPath();
  pen.context.rect(column + 0.15, row + 0.15, 0.7, 0.7);
  pen.stroke(COLOURS.fatal, 0.05, [0.12, 0.08]);
}

/** @param {Cell} cell gets a small block that is crossed out */
function markTrap([row, column]) {
  const { context } = pen;
  const side = 0.2;
  const [left, top] = [column + 0.09, row + 0.09];
  context.beginPath();
  context.rect(left, top, side, side);
  context.lineTo(left + side, top + side);
  context.moveTo(left + side, top);
  context.lineTo(left, top + side);
  pen.stroke(COLOURS.fatal, 0.02);
}

/**
 * What can be read only on cells that are large enough.
 * @param {Marks} marks
 */
function drawSigns({ route = [], numbered = [], alwaysStuck = [], blockTraps = [], fatalMoves = [] }) {
  blockTraps.filter(pen.isVisible).forEach(markTrap);
  for (const [row, column] of alwaysStuck.filter(pen.isVisible))
    pen.badge("×", { x: column + 0.19, y: row + 0.81 }, COLOURS.stuck);
  for (const { at, move } of fatalMoves.filter(({ at }) => pen.isVisible(at))) {
    const angle = angleOf(move);
    pen.arrowhead(pen.moved(pen.middleOf(at), angle, 0.52), angle, COLOURS.fatal);
  }
  numberStops(route, numbered, WALKER_COLOURS);
}

const redraw = oncePerFrame(() => {
  const { route = [], approach = [], fatalMove, fatalBlock, blamed = [], proposed = [] } = marks;
  pen.clear();
  if (scenery) drawScenery(scenery);

  pen.context.globalAlpha = marks.isStale ? 0.3 : 1;
  drawShades(marks);
  drawRoute(route, WALKER_COLOURS);
  drawRoute(approach, [COLOURS.fatal], [0.16, 0.1]);
  if (fatalBlock) outlineBlock(fatalBlock);
  fatalMove?.paths.forEach(({ cells }) => drawMove(cells, fatalMove.move, COLOURS.fatal));
  const unmarked = blamed.filter((cell) => String(cell) !== String(fatalBlock));
  pen.ring(unmarked, COLOURS.blame);
  if (pen.isLegible()) drawSigns(marks);
  pen.ring(proposed, COLOURS.fix);
});

/** @param {Marks} newMarks */
export function showMarks(newMarks) {
  marks = newMarks;
  redraw();
}

/** @param {Scenery} newScenery */
export function showScenery(newScenery) {
  if (JSON.stringify(newScenery) === JSON.stringify(scenery)) return;
  scenery = newScenery;
  redraw();
}

watchView(redraw);
