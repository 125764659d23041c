// Pointers on the board. The wheel, the middle button and two fingers move the view; any other drag is handed on.

import { element } from "./dom.js";
import { isStrayClick } from "./double-clicks.js";
import { pan, zoom } from "./viewport.js";

/** @import {Point} from "./viewport.js" */
/**
 * What a drag does. It is cancelled where it turns out to be a pinch, or the browser takes it for scrolling.
 * @typedef {{move?: (point: Point) => void, end?: (point: Point) => void, cancel?: () => void}} Drag
 */

/** The CSS pixels that a tap may stray. */
const TAP_SLACK = 10;
/** The pixels of a wheel's turn that double the zoom, and those in one of its lines. A pinch on a touchpad is finer. */
const WHEEL_PER_DOUBLING = 300;
const PINCH_PER_DOUBLING = 70;
const WHEEL_LINE = 33;

const board = element("board");

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

/**
 * @param {Point} start
 * @param {() => void} [tap] what it does if it goes nowhere
 * @returns {Drag} one that pans
 */
export function panning(start, tap) {
  let [last, hasMoved] = [start, false];
  return {
    move(point) {
      hasMoved ||= distance(start, point) > TAP_SLACK;
      if (!hasMoved) return;
      pan(point.clientX - last.clientX, point.clientY - last.clientY);
      last = point;
    },
    end: () => hasMoved || tap?.(),
  };
}

/**
 * @param {Point} from one finger's last place
 * @param {Point} to
 * @param {Point} other the second finger
 */
function pinch(from, to, other) {
  pan((to.clientX - from.clientX) / 2, (to.clientY - from.clientY) / 2);
  const middle = { clientX: (to.clientX + other.clientX) / 2, clientY: (to.clientY + other.clientY) / 2 };
  zoom(distance(to, other) / Math.max(1, distance(from, other)), middle);
}

/** @param {(event: PointerEvent) => Drag | null} begin */
export function handleDrags(begin) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Drag | null} */
  let drag = null;

  board.onpointerdown = (event) => {
    if (isStrayClick(event)) return;
    board.setPointerCapture(event.pointerId);
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    drag?.cancel?.();
    drag = pointers.size > 1 ? null : event.button === 1 ? panning(event) : begin(event);
  };
  // A slow double click is known only now, when the browser has counted it.
  board.onmousedown = (event) => {
    if (!isStrayClick(event)) return;
    drag?.cancel?.();
    drag = null;
  };
  board.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((point) => point !== last);
    pointers.set(event.pointerId, event);
    if (other) pinch(last, event, other);
    else drag?.move?.(event);
  };
  board.onpointerup = board.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (event.type === "pointerup") drag?.end?.(event);
    else drag?.cancel?.();
    drag = null;
  };
}

// The right button opens no menu, and on Linux the middle one pastes nothing.
for (const type of ["contextmenu", "mouseup", "auxclick"])
  board.addEventListener(type, (event) => event.preventDefault());
board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    const [right, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.shiftKey || Math.abs(right) > Math.abs(down)) pan(-right, -down);
    else zoom(2 ** (-down / (event.ctrlKey ? PINCH_PER_DOUBLING : WHEEL_PER_DOUBLING)), event);
  },
  { passive: false },
);
// Else Chrome takes a quick swipe for a fling, and spends the next tap on stopping it.
board.addEventListener(
  "touchmove",
  (event) => getComputedStyle(board).touchAction === "none" && event.preventDefault(),
  { passive: false },
);
