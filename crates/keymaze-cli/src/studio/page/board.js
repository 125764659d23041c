// Drawing the level, with the same tiles as `keymaze render`, and what lies over it.

import { identity } from "./draft.js";
import { ask, setup } from "./server.js";

/** @import {Cell, Report, Rules, Tile} from "./server.js" */

/**
 * @param {string} id
 * @returns {HTMLInputElement} the element, typed as a control since most of them are
 */
export function element(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @returns {boolean} */
export function isPlaying() {
  return document.body.classList.contains("is-playing");
}

/** @type {Map<string, string>} */
const images = new Map();
let latestDrawing = 0;

/**
 * As an image, nothing in a drawing can run or reach the page.
 * @param {string} fragment
 * @returns {string}
 */
function imageOf(fragment) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">${fragment}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/**
 * @param {Tile[]} tiles
 * @param {Rules["ground"]} ground
 * @returns {Promise<string[]>} a CSS image for each
 */
export async function backgrounds(tiles, ground) {
  const keys = tiles.map(identity);
  const missing = [...new Set(keys)].filter((key) => !images.has(ground + key));
  if (missing.length) {
    const fragments = await ask("tiles", { tiles: missing.map((key) => JSON.parse(key)), ground });
    missing.forEach((key, index) => images.set(ground + key, `url("${imageOf(fragments[index])}")`));
  }
  return keys.map((key) => images.get(ground + key) ?? "");
}

/**
 * @param {Tile[][]} rows
 * @param {Rules["ground"]} ground
 */
export async function drawTiles(rows, ground) {
  const drawing = ++latestDrawing;
  const [cells, wanted] = [element("cells"), await backgrounds(rows.flat(), ground)];
  if (drawing !== latestDrawing) return;
  element("board").style.cssText = `--columns: ${rows[0].length}; --rows: ${rows.length}`;
  element("overlay").setAttribute("viewBox", `0 0 ${rows[0].length} ${rows.length}`);
  if (cells.children.length !== wanted.length)
    cells.replaceChildren(...wanted.map(() => document.createElement("div")));
  wanted.forEach((image, index) => {
    const { style } = /** @type {HTMLElement} */ (cells.children[index]);
    if (style.backgroundImage !== image) style.backgroundImage = image;
  });
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {SVGElement}
 */
function shape(name, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, String(value)));
  node.textContent = text;
  return node;
}

/**
 * Whether a walker got from one cell to the next through a portal or round the edge.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {boolean}
 */
function isJump(from, to) {
  return Math.max(Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1])) > 1;
}

/**
 * @param {Cell[][]} paths
 * @param {NonNullable<Report["stuck"]>} stuck
 */
export function drawAnswer(paths, stuck) {
  const line = paths.flatMap((path) =>
    path.map((to, i) => `${i && !isJump(path[i - 1], to) ? "L" : "M"}${to[1] + 0.5} ${to[0] + 0.5}`),
  );
  const marks = stuck.flatMap(({ at: [y, x], always }) => [
    shape("rect", { class: always ? "stuck always" : "stuck", x, y, width: 1, height: 1 }),
    shape("text", { class: "sign", x: x + 0.17, y: y + 0.8 }, always ? "×" : "?"),
  ]);
  /** @type {Map<string, number>} */
  const visits = new Map();
  const stops = paths.flatMap((path, index) => {
    const [row, column] = path[path.length - 1];
    const earlier = visits.get(`${row} ${column}`) ?? 0;
    if (path.length < 3 && paths.length > 25) return [];
    visits.set(`${row} ${column}`, earlier + 1);
    const [x, y] = [column + 0.8 - 0.6 * (earlier % 2), row + 0.2 + 0.6 * ((earlier >> 1) % 2)];
    return [
      shape("circle", { class: "stop", cx: x, cy: y, r: 0.18 }),
      shape("text", { x, y }, String(index + 1)),
    ];
  });
  const all = document.createDocumentFragment();
  [...marks, shape("path", { class: "route", d: line.join("") }), ...stops].forEach((node) =>
    all.append(node),
  );
  element("overlay").replaceChildren(all);
}

/**
 * @param {Cell[]} walkers
 * @param {number} mover
 * @param {Cell[]} path the cells that the mover has just slid over
 */
export function drawWalkers(walkers, mover, path) {
  const place = (/** @type {Cell} */ [row, column]) => `translate(${column}px, ${row}px)`;
  const nodes = walkers.map(() => shape("image", { href: imageOf(setup.walker), width: 1, height: 1 }));
  nodes.forEach((node, index) => (node.style.transform = place(walkers[index])));
  element("overlay").replaceChildren(...nodes);
  if (path.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const frames = path.map((cell, i) => ({
    transform: place(cell),
    easing: isJump(cell, path[i + 1] ?? cell) ? "steps(1)" : "linear",
  }));
  nodes[mover]?.animate(frames, Math.min(45 * path.length, 700));
}
