// Playing the level. The page keeps only the moves; the server says what they come to.

import { drawTiles, drawWalkers, element, isPlaying } from "./board.js";
import { draft } from "./draft.js";
import { ask, wordsOf } from "./server.js";

/** @import {Cell, Tile} from "./server.js" */

/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
  q: "UL",
  e: "UR",
  z: "DL",
  c: "DR",
};
/** @type {Record<string, string>} */
const WORDS = { U: "up", D: "down", L: "left", R: "right" };

/** @type {string[]} */
let moves = [];
/** @type {string[]} The route being stepped through. */
let script = [];
let walker = 0;
/** @type {number | undefined} */
let par;
/** The last remark on the game. */
let standing = "";
let turn = Promise.resolve();
let advising = new AbortController();

export const game = {
  /** @param {number | undefined} moves */
  setPar(moves) {
    par = moves;
    say(standing);
  },

  /** @param {string} [route] one to step through */
  start(route = "") {
    script = route.match(draft.rules.directions === 4 && draft.rules.walkers === 1 ? /./g : /\S+/g) ?? [];
    walker = 0;
    queue(() => []);
  },

  /**
   * @param {string} key
   * @returns {boolean} whether it means anything in a game
   */
  press(key) {
    const button = { u: "back", r: "restart", h: "hint", n: "next" }[key];
    if (button) element(button).click();
    else if (KEYS[key]) this.move(KEYS[key]);
    else if (Number(key) >= 1 && Number(key) <= Number(draft.rules.walkers)) walker = Number(key) - 1;
    else return false;
    return true;
  },

  /** @param {string} letters */
  move(letters) {
    if (letters.length > 1 && draft.rules.directions === 4) return;
    const word = draft.rules.walkers === 1 ? letters : `${walker + 1}:${letters}`;
    queue(() => [...moves, word]);
  },

  /**
   * @param {number} right
   * @param {number} down
   */
  swipe(right, down) {
    const [wide, tall] = [Math.abs(right), Math.abs(down)];
    const [vertical, horizontal] = [down < 0 ? "U" : "D", right < 0 ? "L" : "R"];
    const isDiagonal = draft.rules.directions === 8 && Math.min(wide, tall) > Math.max(wide, tall) / 2;
    if (Math.max(wide, tall) > 20)
      this.move(isDiagonal ? vertical + horizontal : tall > wide ? vertical : horizontal);
  },
};

/**
 * Moves are tried one after another, however fast they come.
 * @param {() => string[]} next
 */
function queue(next) {
  turn = turn
    .then(() => show(next()))
    .catch((error) => {
      // A move that is not allowed changes nothing.
      if (error.cause !== 409) say(wordsOf(error));
    });
}

/** @param {string} remark */
function say(remark) {
  standing = remark;
  const count = `${moves.length} ${moves.length === 1 ? "move" : "moves"}`;
  element("progress").textContent = `${count}${par === undefined ? "" : ` of par ${par}`}. ${remark}`;
}

/** @param {string[]} route */
async function show(route) {
  /** @type {{status: string, reason: string, walkers: Cell[], path: Cell[], changed: {at: Cell, tile: Tile}[]}} */
  const state = await ask("play", { level: draft.level, route: route.join(" ") });
  if (!isPlaying()) return;
  const [tiles, isForward] = [draft.tiles, route.length > moves.length];
  moves = route;
  state.changed.forEach(({ at: [row, column], tile }) => (tiles[row][column] = tile));
  drawWalkers(state.walkers, (parseInt(moves.at(-1) ?? "") || 1) - 1, isForward ? state.path : []);
  await drawTiles(tiles, draft.rules.ground);
  const isOver = moves.length >= script.length || moves.some((word, index) => word !== script[index]);
  if (isOver && document.activeElement === element("next")) element("board").focus();
  element("next").hidden = isOver;
  advising.abort();
  say(
    { won: moves.length === par ? "Won at par!" : "Won!", lost: `Lost: ${state.reason}.` }[state.status] ??
      "",
  );
  if (state.status === "unfinished") advise(false);
}

/**
 * "Go up and left" for `UL`, and "Walker 2 goes up" for `2:U`.
 * @param {string} move
 */
function inWords(move) {
  const [letters, walker] = move.split(":").reverse();
  const way = [...letters].map((letter) => WORDS[letter]).join(" and ");
  return walker ? `Walker ${walker} goes ${way}` : `Go ${way}`;
}

/** @param {boolean} isAsked */
async function advise(isAsked) {
  advising.abort();
  const { signal } = (advising = new AbortController());
  try {
    const advice = await ask("advice", { level: draft.level, route: moves.join(" ") }, signal);
    const { moves_left: left, best_moves: best } = advice;
    if (left === null) say("Stuck: the level can no longer be won. Undo or restart.");
    else if (isAsked && left) say(`${inWords(best[0])}; ${left} to go.`);
  } catch (error) {
    if (isAsked && !signal.aborted) say(`No hint: ${wordsOf(error)}`);
  }
}

element("back").onclick = () => queue(() => moves.slice(0, -1));
element("restart").onclick = () => queue(() => []);
element("next").onclick = () =>
  queue(() => (element("next").hidden ? moves : script.slice(0, moves.length + 1)));
element("hint").onclick = () => turn.then(() => advise(true));
