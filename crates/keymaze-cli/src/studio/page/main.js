// The editor: brushes, strokes, rules, and the answer that follows each change.

import { backgrounds, drawAnswer, drawTiles, element } from "./board.js";
import { draft, table } from "./draft.js";
import { begin, download, notify } from "./files.js";
import { game } from "./play.js";
import { ask, setup, wordsOf } from "./server.js";

/** @import {Cell, Report, Tile} from "./server.js" */

const VARIANTS = new Map([
  ["ground", ["floor", "ice"]],
  ["gate", ["open-gate"]],
]);
const BRUSHES = setup.kinds.flatMap(({ tile }) => [tile, ...(VARIANTS.get(tile) ?? [])]);
const board = element("board");
const rules = /** @type {HTMLFormElement} */ (document.getElementById("rules"));
const isPlaying = () => document.body.classList.contains("is-playing");

let brush = "wall";
/** @type {Cell} */
let cursor = [0, 0];
/** @type {Report} */
let report = { status: "" };
let analysing = new AbortController();
/** @type {{x: number, y: number, tile: Tile, hasPainted: boolean} | null} */
let stroke = null;

/**
 * @param {string} word
 * @returns {Tile}
 */
function tileOf(word) {
  const [tile, name] = [word.replace("open-", ""), element("name").value || "a"];
  if (["wall", "ground", "floor", "ice", "pit"].includes(tile)) return tile;
  const kind = setup.kinds.find((kind) => kind.tile === tile);
  // Left at its default, the name gives a switch or a gate its default character too.
  const isMain = name === "a" && ["switch", "gate"].includes(tile);
  return {
    tile,
    name: kind?.named ? (isMain ? "main" : name) : undefined,
    direction: kind?.points ? element("direction").value : undefined,
    open: word === "open-gate" || undefined,
    ground: element("own-ground").value || undefined,
  };
}

async function drawBrushes() {
  const images = await backgrounds(BRUSHES.map(tileOf), draft.rules.ground);
  element("brushes")
    .querySelectorAll("button")
    .forEach((button, index) => {
      button.style.backgroundImage = images[index];
      button.ariaPressed = String(BRUSHES[index] === brush);
    });
}

/** @returns {string[]} */
function facts() {
  const {
    status,
    reason,
    states,
    softlocks,
    optimal_solutions: routes,
    skips = [],
    unreachable = [],
  } = report;
  if (status === "limit") return [`This level is too hard for the studio's budget: ${reason}.`];
  if (status !== "solved") return [reason ?? ""];
  if (states === undefined) return [];
  return [
    routes === 1
      ? "One best route"
      : `${report.optimal_solutions_capped ? "Over " : ""}${routes?.toLocaleString()} best routes`,
    softlocks
      ? `${softlocks} of ${states} states are softlocks (× always, ? sometimes)`
      : `No softlocks in ${states} states`,
    ...skips.slice(0, 6).map(({ tile, at }) => `The ${tile.replace("-", " ")} at ${at[0]} can be skipped`),
    ...(unreachable.length ? [`Never reached: ${unreachable.slice(0, 8).join(", ")}`] : []),
  ];
}

function drawReport() {
  const words =
    { unsolvable: "Cannot be won", limit: "Too hard to tell" }[report.status] ?? "Not a level yet";
  element("par").textContent = report.moves === undefined ? words : `Par ${report.moves}`;
  element("facts").replaceChildren(
    ...facts().map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  [element("walk-best").hidden, element("walk-stuck").hidden, game.par] = [
    !report.solution,
    !report.softlock_route,
    report.moves,
  ];
  if (!isPlaying())
    drawAnswer(
      (element("show-route").checked && report.paths) || [],
      (element("show-stuck").checked && report.stuck) || [],
    );
}

async function analyze() {
  analysing.abort();
  const { signal } = (analysing = new AbortController());
  const slow = setTimeout(() => {
    element("par").textContent = "Thinking…";
    if (!isPlaying()) drawAnswer([], []);
  }, 150);
  const answer = await ask("analyze", { level: draft.level }, signal).catch((error) => ({
    status: "error",
    reason: wordsOf(error),
  }));
  clearTimeout(slow);
  if (signal.aborted) return;
  report = answer;
  drawReport();
}

draft.changed = () => {
  const { tiles, source, level } = draft;
  Object.entries({ ...draft.rules, width: tiles[0].length, height: tiles.length }).forEach(
    ([name, value]) => (rules[name].value = value),
  );
  element("title").value = level.title ?? "";
  element("source").textContent =
    `${source ? `Following ${source.path}` : "Not in a file"}${draft.isDirty ? ", with unsaved changes" : ""}`;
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
    stroke.hasPainted = draft.paint(cursor, stroke.tile, !stroke.hasPainted) || stroke.hasPainted;
  }
  Object.assign(stroke, { x: clientX, y: clientY });
}

board.addEventListener("pointerdown", (event) => {
  board.setPointerCapture(event.pointerId);
  const tile = event.button === 2 ? "ground" : tileOf(brush);
  stroke = { x: event.clientX, y: event.clientY, tile, hasPainted: false };
  drag(event);
});
board.addEventListener("pointermove", drag);
board.addEventListener("pointerup", ({ clientX, clientY }) => {
  if (stroke && isPlaying()) game.swipe(clientX - stroke.x, clientY - stroke.y);
  stroke = null;
});
board.addEventListener("pointercancel", () => (stroke = null));
board.addEventListener("contextmenu", (event) => event.preventDefault());

/** @param {string} word */
function choose(word) {
  brush = word;
  drawBrushes();
}

/** @type {Record<string, () => unknown>} */
const EDITING_KEYS = {
  ArrowUp: () => moveCursor(-1, 0),
  ArrowDown: () => moveCursor(1, 0),
  ArrowLeft: () => moveCursor(0, -1),
  ArrowRight: () => moveCursor(0, 1),
  " ": () => draft.paint(cursor, tileOf(brush), true),
  Delete: () => draft.paint(cursor, "ground", true),
  Backspace: () => draft.paint(cursor, "ground", true),
  "[": () => choose(BRUSHES[(BRUSHES.indexOf(brush) + BRUSHES.length - 1) % BRUSHES.length]),
  "]": () => choose(BRUSHES[(BRUSHES.indexOf(brush) + 1) % BRUSHES.length]),
};

document.onkeydown = (event) => {
  const { key, target } = event;
  if (
    target instanceof HTMLInputElement ||
    target instanceof HTMLSelectElement ||
    document.querySelector("dialog[open]")
  )
    return;
  if (event.ctrlKey || event.metaKey) {
    const button = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key.toLowerCase()];
    if (!button) return;
    element(button).click();
  } else if (isPlaying()) {
    if (!game.press(key)) return;
  } else if (target === board && EDITING_KEYS[key]) EDITING_KEYS[key]();
  else return;
  event.preventDefault();
};

element("brushes").append(
  ...BRUSHES.map((word) =>
    Object.assign(document.createElement("button"), {
      textContent: word.replace("-", " "),
      onclick: () => choose(word),
    }),
  ),
);
element("tools").oninput = drawBrushes;
rules.onchange = () => {
  const { width, height, ...chosen } = Object.fromEntries(
    [...new FormData(rules)].map(([name, value]) => [name, Number(value) || String(value)]),
  );
  if (rules.reportValidity() && Number(width) && Number(height))
    draft.reshape(Number(width), Number(height), chosen);
};
element("title").onchange = () => draft.set({ ...draft.level, title: element("title").value || undefined });
element("undo").onclick = () => draft.travel(true);
element("redo").onclick = () => draft.travel(false);
element("show-route").onchange = element("show-stuck").onchange = drawReport;
element("edit").onclick = () => setMode(false);
element("play").onclick = () => setMode(true);
element("walk-best").onclick = () => setMode(true, report.solution);
element("walk-stuck").onclick = () => setMode(true, report.softlock_route);
element("export").onchange = () => {
  download(element("export").value, report.solution ?? "");
  element("export").value = "";
};

await begin();
