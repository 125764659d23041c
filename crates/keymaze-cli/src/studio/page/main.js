// The editor: strokes, keys and rules.

import { analyze, drawReport, report } from "./answer.js";
import { drawTiles, element, isPlaying } from "./board.js";
import { brush, drawBrushes, eraser, shiftBrush } from "./brushes.js";
import { draft, table } from "./draft.js";
import { begin, drawSource, notify, offerExports } from "./files.js";
import { game } from "./play.js";
import { wordsOf } from "./server.js";

/** @import {Brush} from "./brushes.js" */
/** @import {Cell} from "./server.js" */

const board = element("board");
const rules = /** @type {HTMLFormElement} */ (document.getElementById("rules"));

/** @type {Cell} */
let cursor = [0, 0];
/** @type {{x: number, y: number, tool: Brush, hasPainted: boolean} | null} */
let stroke = null;

draft.changed = () => {
  const { tiles, level } = draft;
  Object.entries({ ...draft.rules, width: tiles[0].length, height: tiles.length }).forEach(
    ([name, value]) => (rules[name].value = value),
  );
  element("title").value = level.title ?? "";
  drawSource();
  [element("undo").disabled, element("redo").disabled] = [!draft.past.length, !draft.future.length];
  analyze();
  if (isPlaying()) game.start();
  Promise.all([drawTiles(tiles, draft.rules.ground), drawBrushes()]).then(
    () => moveCursor(0, 0),
    (error) => notify(wordsOf(error)),
  );
};

/**
 * @param {boolean} plays
 * @param {string | null} [route] one to step through
 */
function setMode(plays, route) {
  document.body.classList.toggle("is-playing", plays);
  [element("play").ariaPressed, element("edit").ariaPressed] = [String(plays), String(!plays)];
  if (plays) game.start(route ?? "");
  else draft.changed();
  moveCursor(0, 0);
  board.focus();
}

/**
 * @param {number} down
 * @param {number} right
 */
function moveCursor(down, right) {
  const { tiles } = draft;
  const within = (/** @type {number} */ index, /** @type {number} */ length) =>
    Math.max(0, Math.min(index, length - 1));
  cursor = [within(cursor[0] + down, tiles.length), within(cursor[1] + right, tiles[0].length)];
  board.querySelector(".cursor")?.classList.remove("cursor");
  element("cursor").textContent = isPlaying()
    ? ""
    : `Cursor: ${table(tiles[cursor[0]][cursor[1]]).tile} at ${cursor[0] + 1}:${cursor[1] + 1}.`;
  if (!isPlaying())
    element("cells").children[cursor[0] * tiles[0].length + cursor[1]]?.classList.add("cursor");
}

/** @param {PointerEvent} event */
function drag({ clientX, clientY }) {
  if (!stroke || isPlaying()) return;
  const [box, { tiles }] = [board.getBoundingClientRect(), draft];
  const size = box.height / tiles.length;
  // A fast pointer skips cells, so the line from its last place is painted too.
  const steps = Math.ceil(Math.hypot(clientX - stroke.x, clientY - stroke.y) / size) || 1;
  for (let step = 1; step <= steps; step++) {
    const row = Math.floor((stroke.y + ((clientY - stroke.y) * step) / steps - box.top) / size);
    const column = Math.floor((stroke.x + ((clientX - stroke.x) * step) / steps - box.left) / size);
    if (!tiles[row]?.[column]) continue;
    cursor = [row, column];
    stroke.hasPainted = draft.paint(cursor, stroke.tool, !stroke.hasPainted) || stroke.hasPainted;
  }
  Object.assign(stroke, { x: clientX, y: clientY });
}

board.addEventListener("pointerdown", (event) => {
  board.setPointerCapture(event.pointerId);
  const tool = event.button === 2 ? eraser : brush;
  stroke = { x: event.clientX, y: event.clientY, tool, hasPainted: false };
  drag(event);
});
board.addEventListener("pointermove", drag);
board.addEventListener("pointerup", ({ clientX, clientY }) => {
  if (stroke && isPlaying()) game.swipe(clientX - stroke.x, clientY - stroke.y);
  stroke = null;
});
board.addEventListener("pointercancel", () => (stroke = null));
board.addEventListener("contextmenu", (event) => event.preventDefault());

/** @type {Record<string, () => unknown>} */
const EDITING_KEYS = {
  ArrowUp: () => moveCursor(-1, 0),
  ArrowDown: () => moveCursor(1, 0),
  ArrowLeft: () => moveCursor(0, -1),
  ArrowRight: () => moveCursor(0, 1),
  " ": () => draft.paint(cursor, brush, true),
  Delete: () => draft.paint(cursor, eraser, true),
  Backspace: () => draft.paint(cursor, eraser, true),
  "[": () => shiftBrush(-1),
  "]": () => shiftBrush(1),
};

document.onkeydown = (event) => {
  const { key, target } = event;
  const isTyping = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  const isSave = (event.ctrlKey || event.metaKey) && key.toLowerCase() === "s";
  if ((isTyping && !isSave) || document.querySelector("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey) {
    const button = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key.toLowerCase()];
    if (!button) return;
    element(button).click();
  } else if (isPlaying()) {
    if (!game.press(key.length === 1 ? key.toLowerCase() : key)) return;
  } else if (target === board && EDITING_KEYS[key]) EDITING_KEYS[key]();
  else return;
  event.preventDefault();
};

/**
 * @param {string} text
 * @returns {string | number | boolean} what a field of the rules holds
 */
function ruleValue(text) {
  return /^\d+$/.test(text) ? Number(text) : ["true", "false"].includes(text) ? text === "true" : text;
}

rules.onchange = () => {
  const { width, height, ...chosen } = Object.fromEntries(
    [...new FormData(rules)].map(([name, value]) => [name, ruleValue(String(value))]),
  );
  if (rules.reportValidity() && Number(width) && Number(height))
    draft.reshape(Number(width), Number(height), chosen);
};
element("title").oninput = () => draft.set({ ...draft.level, title: element("title").value || undefined });
element("undo").onclick = () => draft.travel(true);
element("redo").onclick = () => draft.travel(false);
element("show-route").onchange = element("show-stuck").onchange = drawReport;
element("edit").onclick = () => setMode(false);
element("play").onclick = () => setMode(true);
element("walk-best").onclick = () => setMode(true, report.solution);
element("walk-stuck").onclick = () => setMode(true, report.softlock_route);
element("export").onclick = () => offerExports(() => report.solution ?? "");

await begin();
