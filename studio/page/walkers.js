// The walkers on the board during a game, and which of several is chosen.

import { element, make } from "./dom.js";
import { isJump } from "./routes.js";
import { imageAddress } from "./sprites.js";
import { closeIn, reveal } from "./viewport.js";

/** @import {Cell} from "./types.js" */
/** @import {Path, Walker} from "../generated.js" */

const MS_PER_CELL = 45;
const LONGEST_SLIDE_MS = 700;
/** The part of the board that stays in sight on each side of the chosen walker. */
const CLEARANCE = 0.3;
/** What is said of a walker, by what an exit does to it. */
const PARTS = { leave: "", ignore: ", which ignores exits", lose: ", which loses at an exit" };

/** @type {Walker[]} */
let walkers = [];
let hasChoice = false;
let restoreView = () => {};

/** The index of the walker that the next move is for. */
export let chosenWalker = 0;

/** @param {Cell} cell */
function translation([row, column]) {
  return `${column * 100}% ${row * 100}%`;
}

/** @param {number} index nothing happens if there is no such walker on the board */
export function chooseWalker(index) {
  if (!walkers[index] || walkers[index].has_left) return;
  chosenWalker = index;
  [...element("walkers").children].forEach((image, own) =>
    image.classList.toggle("is-chosen", hasChoice && own === index),
  );
  [...element("walker-buttons").children].forEach(
    (button, own) => (button.ariaPressed = String(own === index)),
  );
  reveal(walkers[index].at, CLEARANCE);
}

export function chooseNextWalker() {
  const later = walkers.map((_, steps) => (chosenWalker + 1 + steps) % walkers.length);
  chooseWalker(later.find((index) => !walkers[index].has_left) ?? 0);
}

/** @param {number[]} position a walker on the cell there, or else beside it, is chosen */
export function chooseWalkerNear([y, x]) {
  const distances = walkers.map(({ at: [row, column], has_left: hasLeft }) =>
    hasLeft ? Infinity : Math.hypot(row + 0.5 - y, column + 0.5 - x),
  );
  if (Math.min(...distances) < 1.5) chooseWalker(distances.indexOf(Math.min(...distances)));
}

/** Takes the walkers off the board, and stops following them. */
export function removeWalkers() {
  walkers = [];
  chosenWalker = 0;
  element("walkers").replaceChildren();
  element("walker-buttons").replaceChildren();
  restoreView();
  restoreView = () => {};
}

/** Puts the walkers on the board, with the first that must leave as the chosen one. */
function addWalkers() {
  const nameOf = (/** @type {number} */ index) => `Walker ${index + 1}${PARTS[walkers[index].at_exit]}`;
  const images = walkers.map(({ drawing }, index) =>
    make("img", { src: imageAddress(drawing), alt: nameOf(index), draggable: false }),
  );
  const buttons = walkers.map((_, index) =>
    make(
      "button",
      { ariaLabel: nameOf(index), title: nameOf(index), onclick: () => chooseWalker(index) },
      String(index + 1),
    ),
  );
  element("walkers").replaceChildren(...images);
  element("walker-buttons").replaceChildren(...(hasChoice ? buttons : []));
  chosenWalker = walkers.findIndex((walker) => walker.at_exit === "leave");
  restoreView = closeIn(walkers[chosenWalker].at);
}

/**
 * @param {HTMLElement} image
 * @param {Cell[]} cells
 */
function slide(image, cells) {
  const isWelcome = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (cells.length < 2 || cells.length > LONGEST_SLIDE_MS || !isWelcome) return;
  const frames = cells.map((cell, index) => ({
    translate: translation(cell),
    // One that leaves is seen until it gets there.
    visibility: "visible",
    easing: isJump(cell, cells[index + 1] ?? cell) ? "steps(1)" : "linear",
  }));
  image.animate(frames, Math.min(MS_PER_CELL * cells.length, LONGEST_SLIDE_MS));
}

/**
 * @param {Walker[]} now
 * @param {Path[]} paths those of the move just made, whose walker is chosen from now on
 * @param {boolean} areChosen whether a move is that of one walker among several
 */
export function showWalkers(now, paths, areChosen) {
  const areNew = now.length !== walkers.length;
  [walkers, hasChoice] = [now, areChosen];
  if (areNew) addWalkers();
  const images = element("walkers").querySelectorAll("img");
  images.forEach(({ style }, index) => {
    style.translate = translation(walkers[index].at);
    style.visibility = walkers[index].has_left ? "hidden" : "";
  });
  element("walker-buttons")
    .querySelectorAll("button")
    .forEach((button, index) => (button.disabled = walkers[index].has_left));
  chooseWalker(hasChoice ? (paths[0]?.walker ?? chosenWalker) : chosenWalker);
  if (walkers[chosenWalker].has_left) chooseNextWalker();
  paths.forEach(({ walker, cells }) => slide(images[walker], cells));
}
