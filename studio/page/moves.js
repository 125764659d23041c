// Moves as text: `U`, `DL`, or `2:R` where there are several walkers.

import { editor } from "./editor.js";
import { rulesOf } from "./level.js";

/** @type {Record<string, string>} */
const WAYS = { U: "up", D: "down", L: "left", R: "right" };

/**
 * @param {string} route one through the level on show
 * @returns {string[]}
 */
export function movesOf(route) {
  const isLetterEach = rulesOf(editor.level).directions === 4 && !route.includes(":");
  return route.match(isLetterEach ? /\S/g : /\S+/g) ?? [];
}

/**
 * "Go up and left" for `UL`, and "Walker 2 goes up" for `2:U`.
 * @param {string} move
 * @returns {string}
 */
export function moveInWords(move) {
  const [letters, walker] = move.split(":").reverse();
  const way = [...letters].map((letter) => WAYS[letter]).join(" and ");
  return walker ? `Walker ${walker} goes ${way}` : `Go ${way}`;
}
