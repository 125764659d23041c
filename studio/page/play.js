// Playing the level. The page keeps only the moves; the library says what they come to.

import { answer } from "./answer.js";
import { ask, connection } from "./backend.js";
import { showLevel } from "./board.js";
import { counted, element, wordsOf } from "./dom.js";
import { editor } from "./editor.js";
import { playsAlike, rulesOf } from "./level.js";
import { moveInWords, movesOf } from "./moves.js";
import { positionAt } from "./viewport.js";
import {
  chooseNextWalker,
  chooseWalker,
  chooseWalkerNear,
  chosenWalker,
  removeWalkers,
  showWalkers,
} from "./walkers.js";

/** @import {Drag} from "./gestures.js" */
/** @import {Level} from "./types.js" */
/** @import {Game, Inventory} from "../generated.js" */

/** The CSS pixels from which a drag is a swipe. */
const SHORTEST_SWIPE = 20;
const ILLEGAL_MOVE = 409;

/** @type {Level | null} The level that is being played. */
let played = null;
/** @type {string[]} */
let moves = [];
/** @type {string[]} The route being stepped through. */
let script = [];
let status = "";
let remark = "";
let turn = Promise.resolve();
let advising = new AbortController();

export function drawProgress() {
  const par = answer.isStale ? undefined : answer.verdict?.moves;
  const outcome = status === "won" ? (moves.length === par ? "Won at par!" : "Won!") : remark;
  element("progress").textContent =
    `${counted(moves.length, "move")}${par === undefined ? "" : ` of par ${par}`}. ${outcome}`;
}

/**
 * @param {string} words
 * @param {boolean} [isOver] whether they say that the game cannot be won
 */
function say(words, isOver = false) {
  remark = words;
  element("progress").classList.toggle("fails", isOver);
  drawProgress();
}

/**
 * @param {Inventory} inventory
 * @returns {string}
 */
function heldInWords({ gems, keys, small_keys: smallKeys }) {
  const small = Object.entries(smallKeys).map(
    ([name, count]) => counted(count, "small key") + (name === "main" ? "" : ` "${name}"`),
  );
  const coloured = keys.length ? [`${keys.length === 1 ? "key" : "keys"} ${keys.join(" ")}`] : [];
  return [...(gems ? [counted(gems, "gem")] : []), ...coloured, ...small].join(", ") || "nothing";
}

/** @param {boolean} isAsked whether to give the best move, and not only to tell if the player is stuck */
async function advise(isAsked) {
  advising.abort();
  const { signal } = (advising = new AbortController());
  if (status !== "unfinished") return;
  if (isAsked) say("Looking for a hint…");
  try {
    const { moves_left: left, best_moves: best } = await ask(
      "advice",
      { level: played, route: moves.join(" ") },
      signal,
    );
    signal.throwIfAborted();
    if (left === null) say("Stuck: the level can no longer be won. Undo or restart.", true);
    else if (isAsked) say(`${moveInWords(best[0])}; ${left} to go.`);
  } catch (error) {
    if (isAsked && !signal.aborted) say(`No hint: ${wordsOf(error)}.`);
  }
}

/** @returns {boolean} whether the moves so far keep to the script, and it has more */
function hasNextStep() {
  return moves.length < script.length && moves.every((move, index) => move === script[index]);
}

/** The button stays for the whole game, so that no other takes its place under the pointer. */
function drawNextStep() {
  const button = element("next-step");
  if (!hasNextStep() && document.activeElement === button) element("board").focus({ preventScroll: true });
  button.hidden = !script.length;
  button.disabled = !hasNextStep();
}

/** @param {string[]} route */
async function show(route) {
  const level = played;
  if (!level) return;
  /** @type {Game} */
  const game = await ask("play", { level, route: route.join(" ") });
  if (level !== played) return;
  const isForward = route.length > moves.length;
  moves = route;
  status = game.status;
  showLevel(level, game.changed);
  showWalkers(game.walkers, isForward ? game.paths : [], namesWalkers());
  element("diagonal-keys").hidden = rulesOf(level).directions === 4;
  element("walker-keys").hidden = !namesWalkers();
  element("held").textContent = `Holding ${heldInWords(game.inventory)}`;
  drawNextStep();
  if (status === "lost") say(`Lost: ${game.reason}.`, true);
  else say("");
  advise(false);
}

/**
 * Moves are tried one after another, however fast they come. One that is not allowed changes nothing.
 * @param {() => string[]} nextRoute
 */
function queue(nextRoute) {
  turn = turn
    .then(() => show(nextRoute()))
    .catch((error) => void (error.cause === ILLEGAL_MOVE || say(wordsOf(error))));
}

/** @returns {boolean} whether a move is that of a chosen walker */
function namesWalkers() {
  const { walkers, crowd } = rulesOf(editor.level);
  return walkers !== 1 && crowd !== "tilt";
}

/** @param {string} letters */
function move(letters) {
  if (letters.length > 1 && rulesOf(editor.level).directions === 4) return;
  const word = namesWalkers() ? `${chosenWalker + 1}:${letters}` : letters;
  queue(() => [...moves, word]);
}

/** Starts a game where play has begun or the level has changed, and ends it where editing has. */
export function updateGame() {
  if (editor.isPlaying && played && playsAlike(played, editor.level)) return;
  advising.abort();
  if (played) removeWalkers();
  played = editor.isPlaying ? editor.level : null;
  moves = [];
  script = [];
  status = "";
  showLevel(editor.level);
  if (!played) return;
  say("");
  drawNextStep();
  queue(() => []);
}

/** @param {string} route is played a move at a time, at the player's word */
export function stepThrough(route) {
  editor.setMode(true);
  script = movesOf(route);
  // On a phone, the button that leads here lies far below the game.
  scrollTo(0, 0);
  queue(() => []);
}

/**
 * @param {PointerEvent} start
 * @returns {Drag} a swipe moves, and a tap picks a walker
 */
export function beginSwipe(start) {
  return {
    end({ clientX, clientY }) {
      const [right, down] = [clientX - start.clientX, clientY - start.clientY];
      const [shorter, longer] = [Math.abs(right), Math.abs(down)].sort((one, other) => one - other);
      const [vertical, horizontal] = [down < 0 ? "U" : "D", right < 0 ? "L" : "R"];
      if (longer < SHORTEST_SWIPE) chooseWalkerNear(positionAt(start));
      else if (rulesOf(editor.level).directions === 8 && shorter > longer / 2) move(vertical + horizontal);
      else move(Math.abs(down) > Math.abs(right) ? vertical : horizontal);
    },
  };
}

export const takeBack = () => queue(() => moves.slice(0, -1));
const restart = () => queue(() => []);
const hint = () => turn.then(() => advise(true));
const nextStep = () => queue(() => (hasNextStep() ? script.slice(0, moves.length + 1) : moves));

const MOVE_KEYS = {
  arrowup: "U",
  arrowdown: "D",
  arrowleft: "L",
  arrowright: "R",
  q: "UL",
  e: "UR",
  z: "DL",
  c: "DR",
};

/** @type {Record<string, () => void>} */
export const PLAYING_KEYS = {
  ...Object.fromEntries(Object.entries(MOVE_KEYS).map(([key, letters]) => [key, () => move(letters)])),
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map((number) => [number, () => chooseWalker(number - 1)]),
  ),
  w: chooseNextWalker,
  u: takeBack,
  r: restart,
  h: hint,
  n: nextStep,
};

element("take-back").onclick = takeBack;
element("restart").onclick = restart;
element("hint").onclick = hint;
element("next-step").onclick = nextStep;
connection.addEventListener("back", () => queue(() => moves));
