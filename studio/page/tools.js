// Drawing on the board: the tools, by pointer and by keyboard.

import { brushOf, faultOfBrush, thinWall } from "./brushes.js";
import { element } from "./dom.js";
import { editor } from "./editor.js";
import { refuse, withdrawRefusal } from "./fields.js";
import { panning } from "./gestures.js";
import { SIDES, rowOf, sizeOf } from "./level.js";
import { painted } from "./paint.js";
import { chosen, shiftBrush } from "./palette.js";
import { frame, line, rectangle, region } from "./shapes.js";
import { positionAt, reveal } from "./viewport.js";

/** @import {Drag} from "./gestures.js" */
/** @import {Cell, Level} from "./types.js" */
/** @typedef {(level: Level, cells: Cell[]) => Level} Ink */
/** @typedef {{extend: (to: Cell) => void, cancel: () => void}} Stroke */

/** @type {Record<string, (from: Cell, to: Cell) => Cell[]>} */
const SHAPES = { line, frame, rectangle };

const board = element("board");
let tool = "";
/** @type {Cell} */
let cursor = [0, 0];
/** @type {Stroke | null} A shape that the keyboard has begun. */
let openShape = null;

/**
 * @param {number[]} position
 * @returns {Cell} the nearest cell of the map
 */
function nearestCell([row, column]) {
  const { width, height } = sizeOf(editor.level);
  const within = (/** @type {number} */ index, /** @type {number} */ length) =>
    Math.max(0, Math.min(Math.floor(index), length - 1));
  return [within(row, height), within(column, width)];
}

export function drawCursor() {
  const [row, column] = (cursor = nearestCell(cursor));
  const { tile, name } = rowOf(editor.level, row)[column];
  element("cursor").style.translate = `${column * 100}% ${row * 100}%`;
  element("under-cursor").textContent =
    `${tile}${name === undefined ? "" : ` "${name}"`} at ${row + 1}:${column + 1}`;
}

/**
 * Thin walls go on the side that is chosen, or else nearest. A stroke that begins on one takes them away.
 * @param {number[]} position
 * @returns {Ink}
 */
function thinWallInk([y, x]) {
  const distances = [y % 1, 1 - (y % 1), x % 1, 1 - (x % 1)];
  const named = SIDES.findIndex(([name]) => name === element("side").value);
  const index = named < 0 ? distances.lastIndexOf(Math.min(...distances)) : named;
  const [[side, down, right], [facing]] = [SIDES[index], SIDES[index ^ 1]];
  const [row, column] = nearestCell([y, x]);
  const isThere =
    rowOf(editor.level, row)[column].walls?.includes(side) ||
    rowOf(editor.level, row + down)[column + right]?.walls?.includes(facing);
  if (!isThere) return (level, cells) => painted(level, cells, thinWall(side, true));
  return (level, cells) => {
    const beyond = cells.map(([row, column]) => /** @type {Cell} */ ([row + down, column + right]));
    return painted(painted(level, cells, thinWall(side, false)), beyond, thinWall(facing, false));
  };
}

/**
 * Paints the first cell of a stroke, or with the fill tool all its region.
 * @param {number[]} position
 * @param {string} word the brush
 * @returns {Stroke}
 */
function beginStroke(position, word) {
  const before = editor.level;
  const first = nearestCell(position);
  const shape = SHAPES[tool];
  const brush = brushOf(word);
  /** @type {Ink} */
  const ink = word === "thin-wall" ? thinWallInk(position) : (level, cells) => painted(level, cells, brush);
  let last = first;
  let own = before;
  /** @param {Level} level */
  const show = (level) => editor.change((own = level), stroke);
  const stroke = {
    /** @param {Cell} to */
    extend(to) {
      // An undo, or another level, ends the stroke.
      if (String(to) === String(last) || editor.level !== own) return;
      // A fast pointer skips cells, so a pencil draws the line from its last one.
      const level = shape ? ink(before, shape(first, to)) : ink(own, line(last, to));
      cursor = last = to;
      show(level);
      drawCursor();
    },
    cancel: () => editor.cancel(stroke),
  };
  cursor = first;
  show(ink(before, tool === "fill" ? region(before, first) : [first]));
  drawCursor();
  return stroke;
}

/**
 * @param {number[]} position
 * @param {string} word
 */
function dab(position, word) {
  beginStroke(position, word);
  editor.endGesture();
}

/**
 * @param {string} word
 * @returns {boolean} whether the brush's fields are sound. If they are not, the user is told.
 */
function mayPaint(word) {
  const fault = faultOfBrush(word);
  if (fault) refuse(`Nothing is painted. ${fault}`);
  else withdrawRefusal();
  return !fault;
}

/**
 * A finger paints nothing until it leaves its cell or is lifted, since it may be the first of a pinch.
 * @param {PointerEvent} event
 * @param {string} word
 * @returns {Drag}
 */
function stroking(event, word) {
  const position = positionAt(event);
  let stroke = event.pointerType === "touch" ? null : beginStroke(position, word);
  return {
    move(point) {
      const cell = nearestCell(positionAt(point));
      if (String(cell) !== String(nearestCell(position))) stroke ??= beginStroke(position, word);
      stroke?.extend(cell);
    },
    end: () => (stroke ? editor.endGesture() : dab(position, word)),
    cancel: () => stroke?.cancel(),
  };
}

/**
 * @param {PointerEvent} event
 * @returns {Drag | null}
 */
export function beginDrawing(event) {
  const before = JSON.stringify(sizeOf(editor.level));
  // Leaving a field applies it. If that resizes the map, the pointer is no longer on the cell that was meant.
  board.focus({ preventScroll: true });
  if (JSON.stringify(sizeOf(editor.level)) !== before) return null;
  openShape = null;
  const position = positionAt(event);
  const word = event.button === 2 ? "eraser" : chosen;
  if (String(nearestCell(position)) !== String(position.map(Math.floor))) return panning(event);
  if (tool === "tap" || tool === "fill") return panning(event, () => mayPaint(word) && dab(position, word));
  return mayPaint(word) ? stroking(event, word) : null;
}

/**
 * @param {number} down
 * @param {number} right
 */
function moveCursor(down, right) {
  cursor = nearestCell([cursor[0] + down, cursor[1] + right]);
  openShape?.extend(cursor);
  drawCursor();
  reveal(cursor);
}

/** @param {string} word */
function paintAtCursor(word) {
  const middle = cursor.map((index) => index + 0.5);
  if (openShape) return endShape();
  if (!mayPaint(word)) return;
  if (SHAPES[tool]) openShape = beginStroke(middle, word);
  else dab(middle, word);
}

function endShape() {
  openShape = null;
  editor.endGesture();
}

/** @param {string} name */
function chooseTool(name) {
  board.dataset.tool = tool = name;
  endShape();
  for (const button of element("tools").querySelectorAll("button"))
    button.ariaPressed = String(button.value === name);
}

/** @type {Record<string, () => void>} */
export const EDITING_KEYS = {
  arrowup: () => moveCursor(-1, 0),
  arrowdown: () => moveCursor(1, 0),
  arrowleft: () => moveCursor(0, -1),
  arrowright: () => moveCursor(0, 1),
  " ": () => paintAtCursor(chosen),
  delete: () => paintAtCursor("eraser"),
  backspace: () => paintAtCursor("eraser"),
  escape() {
    openShape?.cancel();
    endShape();
  },
  "[": () => shiftBrush(-1),
  "]": () => shiftBrush(1),
};

for (const button of element("tools").querySelectorAll("button")) {
  button.onclick = EDITING_KEYS[button.dataset.key ?? ""] = () => chooseTool(button.value);
}
// Under a finger, a drag is far more often meant to scroll than to paint.
chooseTool(matchMedia("(pointer: coarse)").matches ? "tap" : "pencil");
