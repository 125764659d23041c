// The walkers on the board during a game, and which of several is chosen.

import { setup } from "./backend.js";
import { element, make } from "./dom.js";
import { isJump } from "./routes.js";
import { imageAddress } from "./sprites.js";
import { closeIn, reveal } from "./viewport.js";

/** @import {Cell} from "./types.js" */

const MS_PER_CELL = 45;
const LONGEST_SLIDE_MS = 700;
/** The part of the board that stays in sight on each side of the chosen walker. */
const CLEARANCE = 0.3;

/** @type {Cell[]} */
let places = [];
let restoreView = () => {};

/** The index of the walker that the next move is for. */
export let chosenWalker = 0;

/** @param {Cell} cell */
function translation([row, column]) {
  return `${column * 100}% ${row * 100}%`;
}

/** @param {number} index nothing happens if there is no such walker */
export function chooseWalker(index) {
  if (!places[index]) return;
  chosenWalker = index;
  [...element("walkers").children].forEach((image, own) =>
    image.classList.toggle("is-chosen", places.length > 1 && own === index),
  );
  [...element("walker-buttons").children].forEach(
    (button, own) => (button.ariaPressed = String(own === index)),
  );
  reveal(places[index], CLEARANCE);
}

/** @param {number[]} position a walker on the cell there, or else beside it, is chosen */
export function chooseWalkerNear([y, x]) {
  const distances = places.map(([row, column]) => Math.hypot(row + 0.5 - y, column + 0.5 - x));
  if (Math.min(...distances) < 1.5) chooseWalker(distances.indexOf(Math.min(...distances)));
}

/** Takes the walkers off the board, and stops following them. */
export function removeWalkers() {
  places = [];
  chosenWalker = 0;
  element("walkers").replaceChildren();
  element("walker-buttons").replaceChildren();
  restoreView();
  restoreView = () => {};
}

/**
 * @param {Cell[]} cells where each walker is
 * @param {number} mover the one that is chosen from now on
 * @param {Cell[]} path the cells that it has just slid over
 */
export function showWalkers(cells, mover, path) {
  if (cells.length !== places.length) {
    const drawings = cells.length === 1 ? [setup.walker] : setup.walkers.slice(0, cells.length);
    const image = (/** @type {string} */ drawing, /** @type {number} */ index) =>
      make("img", { src: imageAddress(drawing), alt: `Walker ${index + 1}`, draggable: false });
    const button = (/** @type {unknown} */ _, /** @type {number} */ index) =>
      make(
        "button",
        { ariaLabel: `Walker ${index + 1}`, onclick: () => chooseWalker(index) },
        String(index + 1),
      );
    element("walkers").replaceChildren(...drawings.map(image));
    element("walker-buttons").replaceChildren(...(cells.length > 1 ? cells.map(button) : []));
    restoreView = closeIn(cells[0]);
  }
  places = cells;
  const images = element("walkers").querySelectorAll("img");
  images.forEach((image, index) => (image.style.translate = translation(cells[index])));
  chooseWalker(cells[mover] ? mover : 0);
  if (
    path.length < 2 ||
    path.length > LONGEST_SLIDE_MS ||
    matchMedia("(prefers-reduced-motion: reduce)").matches
  )
    return;
  const frames = path.map((cell, index) => ({
    translate: translation(cell),
    easing: isJump(cell, path[index + 1] ?? cell) ? "steps(1)" : "linear",
  }));
  images[mover].animate(frames, Math.min(MS_PER_CELL * path.length, LONGEST_SLIDE_MS));
}
