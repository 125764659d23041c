// A route on the board. Its line keeps to the right, so that the way back lies beside the way there.

import { arrowhead, badge, context, isLegible, isVisible, middleOf, moved, pixels, stroke } from "./pen.js";

/** @import {Spot} from "./pen.js" */
/** @import {Cell} from "./types.js" */
/** @import {Path} from "../generated.js" */
/**
 * From a cell to its neighbour. It `follows` the step before unless the walker has jumped or is out of sight.
 * @typedef {{from: Cell, to: Cell, angle: number, follows: boolean}} Step
 */

/** How far to the right of a cell's middle the line runs. */
const LANE = 0.11;
/** The steps of a straight line from one arrowhead to the next. */
const ARROWHEAD_EVERY = 3;
/** Where in a cell its first stops are numbered. */
const CORNERS = [
  { x: 0.81, y: 0.19 },
  { x: 0.81, y: 0.81 },
  { x: 0.19, y: 0.81 },
  { x: 0.19, y: 0.19 },
];

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {boolean} whether they are not neighbours
 */
export function isJump(from, to) {
  return Math.max(Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1])) > 1;
}

/**
 * @param {string} move such as `U` or `DL`
 * @returns {number} clockwise from the right
 */
export function angleOf(move) {
  const down = Number(move.includes("D")) - Number(move.includes("U"));
  const right = Number(move.includes("R")) - Number(move.includes("L"));
  return Math.atan2(down, right);
}

/**
 * @param {Cell[][]} paths the cells of each move
 * @returns {Step[]} those in sight
 */
function stepsOf(paths) {
  /** @type {Step[]} */
  const steps = [];
  for (const path of paths) {
    path.forEach((to, index) => {
      const from = path[index - 1];
      if (!from || isJump(from, to) || !(isVisible(from) || isVisible(to))) return;
      const last = steps.at(-1)?.to;
      const follows = last?.[0] === from[0] && last[1] === from[1];
      steps.push({ from, to, angle: Math.atan2(to[0] - from[0], to[1] - from[1]), follows });
    });
  }
  return steps;
}

/**
 * @param {Cell} cell one end of the step
 * @param {Step} step
 * @param {Step} [other] the step that joins it there
 * @returns {Spot} where the step's lane passes the cell's middle, or meets the other's lane
 */
function lanePoint(cell, { angle }, other) {
  const point = moved(middleOf(cell), angle + Math.PI / 2, LANE);
  if (!other) return point;
  const turn = other.angle - angle;
  const isSharp = Math.cos(turn) < -0.1;
  return isSharp ? point : moved(point, angle, -LANE * Math.tan(turn / 2));
}

/** @param {Step[]} steps become the present path */
function trace(steps) {
  context.beginPath();
  steps.forEach((step, index) => {
    const next = steps[index + 1];
    const start = lanePoint(step.from, step, step.follows ? steps[index - 1] : undefined);
    const end = lanePoint(step.to, step, next?.follows ? next : undefined);
    if (step.follows) context.lineTo(start.x, start.y);
    else context.moveTo(start.x, start.y);
    context.lineTo(end.x, end.y);
  });
}

/**
 * @param {Path[][]} moves
 * @param {string[]} colours those of the walkers, over and over
 * @param {number[]} [dashes]
 */
export function drawRoute(moves, colours, dashes) {
  const paths = moves.flat();
  for (const walker of new Set(paths.map((path) => path.walker))) {
    const own = paths.filter((path) => path.walker === walker).map(({ cells }) => cells);
    drawLine(stepsOf(own), colours[walker % colours.length], dashes);
  }
}

/**
 * @param {Step[]} steps
 * @param {string} colour
 * @param {number[]} [dashes]
 */
function drawLine(steps, colour, dashes) {
  trace(steps);
  stroke(colour, 0.055, dashes);
  if (!isLegible()) return;
  let straight = 0;
  steps.forEach((step, index) => {
    straight = step.follows && step.angle === steps[index - 1].angle ? straight + 1 : 0;
    if (straight % ARROWHEAD_EVERY) return;
    arrowhead(moved(lanePoint(step.from, step), step.angle, 0.6), step.angle, colour, 0.2);
  });
}

/**
 * Draws one move as a bold arrow.
 * @param {Cell[]} path
 * @param {string} move its letters, which give the way where the walker only kicks or jumps
 * @param {string} colour
 */
export function drawMove(path, move, colour) {
  const steps = stepsOf([path]);
  const last = steps.at(-1);
  const angle = last?.angle ?? angleOf(move);
  const length = Math.max(0.4, pixels(12));
  const tip = last ? middleOf(last.to) : moved(middleOf(path[0]), angle, 0.7);
  const lines = steps.map(({ from, to }) => [middleOf(from), middleOf(to)]);
  lines.splice(-1, 1, [middleOf(last?.from ?? path[0]), moved(tip, angle, -length / 2)]);
  context.beginPath();
  for (const [from, to] of lines) {
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
  }
  context.lineCap = "round";
  stroke("#fff", length / 2.7);
  stroke(colour, length / 4.5);
  context.lineCap = "butt";
  arrowhead(moved(tip, angle, length / 3), angle, "#fff", 1.3 * length);
  arrowhead(moved(tip, angle, length / 6), angle, colour, length);
}

/**
 * @param {Path[][]} moves
 * @param {number[]} numbers those of the moves that matter, from 1
 * @param {string[]} colours those of the walkers, over and over
 */
export function numberStops(moves, numbers, colours) {
  /** @type {Map<string, number>} */
  const visits = new Map();
  for (const number of numbers) {
    for (const { walker, cells } of moves[number - 1] ?? []) {
      const stop = cells[cells.length - 1];
      const earlier = visits.get(String(stop)) ?? 0;
      visits.set(String(stop), earlier + 1);
      const corner = CORNERS[earlier];
      if (corner && isVisible(stop))
        badge(
          String(number),
          { x: stop[1] + corner.x, y: stop[0] + corner.y },
          colours[walker % colours.length],
        );
    }
  }
}
