// The palette: the brushes, their fields, and what each makes of a cell.

import { backgrounds, element } from "./board.js";
import { draft, table } from "./draft.js";
import { setup } from "./server.js";

/** @import {Tile, TileTable} from "./server.js" */
/** @typedef {(old: Tile) => Tile} Brush */

const VARIANTS = new Map([
  ["ground", ["floor", "ice"]],
  ["gate", ["open-gate"]],
]);
const WORDS = [
  ...setup.kinds.flatMap(({ tile }) => [tile, ...(VARIANTS.get(tile) ?? [])]),
  ...["thin-wall", "cost"],
];
const BARE = ["wall", "ground", "floor", "ice", "pit"];

let chosen = "wall";

/** @param {string} word */
const kindOf = (word) => setup.kinds.find(({ tile }) => tile === word.replace("open-", ""));

/**
 * @param {string} id
 * @returns {string | undefined} the text of a field, unless it is empty or not valid
 */
function text(id) {
  return (element(id).validity.valid && element(id).value) || undefined;
}

/**
 * What only one kind of tile has. As in a saved legend, a default is left out.
 * @type {Record<string, () => Partial<TileTable>>}
 */
const DETAILS = {
  "open-gate": () => ({ open: true }),
  mirror: () => ({ slant: text("slant"), flips: element("flips").checked || undefined }),
  warp: () => ({ to: text("to") }),
  crumble: () => ({ into: text("into"), holds: element("holds").checked && undefined }),
  hazard: () => ({ pattern: text("pattern") === "1" ? undefined : text("pattern") }),
  "gem-door": () => ({ count: text("count") ? Number(text("count")) : undefined }),
  hole: () => ({ deadly: element("deadly").checked || undefined }),
};

/**
 * @param {string} word
 * @returns {TileTable}
 */
function tileOf(word) {
  const [kind, name] = [kindOf(word), text("name") ?? "a"];
  if (!kind || BARE.includes(word)) return { tile: word };
  // Left at its default, the name gives a switch or a gate its default character too.
  const isMain = name === "a" && ["switch", "gate", "plate"].includes(kind.tile);
  const optionalName = kind.may_be_named ? text("optional-name") : undefined;
  return {
    tile: kind.tile,
    name: kind.named ? (isMain ? "main" : name) : optionalName,
    direction: kind.points ? text("direction") : undefined,
    ground: text("own-ground"),
    ...DETAILS[word]?.(),
  };
}

/**
 * A cell keeps its thin walls and its cost under a new tile, and a block or the start joins a tile that can bear it.
 * @param {string} word
 * @param {Tile} tile
 * @returns {TileTable}
 */
function painted(word, tile) {
  const old = table(tile);
  const [kind, { walls, cost }] = [kindOf(old.tile), old];
  if (word === "wall" || (old.tile === "wall" && ["thin-wall", "cost"].includes(word)))
    return { tile: "wall" };
  if (word === "thin-wall") {
    const sides = ["up", "down", "left", "right"];
    return { ...old, walls: sides.filter((side) => side === text("direction") || walls?.includes(side)) };
  }
  if (word === "cost") {
    const wanted = Number(text("cost") ?? 1);
    return { ...old, cost: wanted === 1 ? undefined : wanted };
  }
  if (word === "block" && kind?.bears_block && !BARE.includes(old.tile))
    return { ...old, block: true, start: undefined };
  if (word === "start" && kind?.bears_start) return { ...old, start: true, block: undefined };
  return { ...tileOf(word), walls, cost };
}

/** @type {Brush} */
export const brush = (old) => painted(chosen, old);

/** @type {Brush} */
export const eraser = () => "ground";

/** @returns {string[]} the fields that the chosen brush reads */
function fieldsInUse() {
  const kind = kindOf(chosen);
  return [
    chosen,
    kind?.named ? "named" : kind?.may_be_named ? "may-be-named" : "",
    kind?.points || chosen === "thin-wall" ? "points" : "",
    kind && !BARE.includes(chosen) ? "stands" : "",
  ];
}

export async function drawBrushes() {
  for (const label of element("tools").querySelectorAll("label"))
    label.hidden = !fieldsInUse().includes(label.dataset.for ?? "none");
  const samples = WORDS.map((word) => painted(word, "ground"));
  const images = await backgrounds(samples, draft.rules.ground);
  element("brushes")
    .querySelectorAll("button")
    .forEach((button, index) => {
      button.style.backgroundImage = images[index];
      button.ariaPressed = String(WORDS[index] === chosen);
    });
}

/** @param {string} word */
function choose(word) {
  chosen = word;
  drawBrushes();
}

/** @param {number} places */
export function shiftBrush(places) {
  choose(WORDS[(WORDS.indexOf(chosen) + WORDS.length + places) % WORDS.length]);
}

element("brushes").append(
  ...WORDS.map((word) =>
    Object.assign(document.createElement("button"), {
      textContent: word.replace("-", " "),
      onclick: () => choose(word),
    }),
  ),
);
element("tools").oninput = drawBrushes;
