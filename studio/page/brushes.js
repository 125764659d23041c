// What each brush makes of a cell, with the details that the palette's fields hold.

import { setup } from "./backend.js";
import { element } from "./dom.js";
import { faultOf } from "./fields.js";
import { SIDES } from "./level.js";

/** @import {Brush} from "./paint.js" */
/** @import {Kind, TileTable} from "./types.js" */

/** Tiles with no details of their own. */
const BARE = ["wall", "ground", "floor", "ice", "pit"];

/**
 * @param {string} word
 * @returns {Kind | undefined}
 */
function kindOf(word) {
  return setup.kinds.find(({ tile }) => tile === word.replace("open-", ""));
}

/**
 * @param {string} id
 * @returns {string | undefined} the text of a field, unless it is empty or not valid. See `faultOfBrush`.
 */
function text(id) {
  return (element(id).validity.valid && element(id).value.trim()) || undefined;
}

/**
 * What only one kind of tile has. As in a saved legend, a default is left out.
 * @type {Record<string, () => Partial<TileTable>>}
 */
const DETAILS = {
  "open-gate": () => ({ open: true }),
  start: () => ({ at_exit: text("at-exit") }),
  mirror: () => ({ slant: text("slant"), flips: element("flips").checked || undefined }),
  warp: () => ({ to: text("to") }),
  crumble: () => ({ into: text("into"), holds: element("holds").checked && undefined }),
  hazard: () => ({ pattern: text("pattern") === "1" ? undefined : text("pattern") }),
  "gem-door": () => ({ count: text("count") ? Number(text("count")) : undefined }),
  hole: () => ({ deadly: element("deadly").checked || undefined }),
};

/**
 * @param {Kind} kind
 * @returns {string | undefined}
 */
function nameFor({ tile, named, may_be_named: mayBeNamed }) {
  if (named) return text("name") ?? (["switch", "gate", "plate"].includes(tile) ? "main" : "a");
  const name = mayBeNamed ? text("optional-name") : undefined;
  return name === "main" && ["small-key", "lock"].includes(tile) ? undefined : name;
}

/**
 * @param {string} word
 * @returns {TileTable}
 */
function tileOf(word) {
  const kind = kindOf(word);
  if (!kind || BARE.includes(word)) return { tile: word };
  return {
    tile: kind.tile,
    name: nameFor(kind),
    direction: kind.points ? text("direction") : undefined,
    ground: text("own-ground"),
    ...DETAILS[word]?.(),
  };
}

/**
 * @param {string} side
 * @param {boolean} isWanted
 * @returns {Brush} one that puts a thin wall on that side, or takes it away
 */
export function thinWall(side, isWanted) {
  return (old) => {
    const walls = SIDES.map(([name]) => name).filter((name) =>
      name === side ? isWanted : old.walls?.includes(name),
    );
    return old.tile === "wall" ? old : { ...old, walls: walls.length ? walls : undefined };
  };
}

/**
 * A cell keeps its thin walls, its cost and whether it stops blocks under a new tile, and a block or the start joins a tile that can bear it.
 * @param {string} word
 * @returns {Brush}
 */
export function brushOf(word) {
  const tile = tileOf(word);
  const wantedCost = Number(text("cost") ?? 1);
  if (word === "eraser") return () => "ground";
  if (word === "wall") return () => "wall";
  if (word === "thin-wall") return thinWall(text("side") ?? "right", true);
  if (word === "cost")
    return (old) => (old.tile === "wall" ? old : { ...old, cost: wantedCost === 1 ? undefined : wantedCost });
  if (word === "studs") return (old) => (old.tile === "wall" ? old : { ...old, stops_blocks: true });
  return (old) => {
    const kind = kindOf(old.tile);
    if (word === "block" && kind?.bears_block && !BARE.includes(old.tile))
      return { ...old, block: tile.name ?? true, start: undefined, at_exit: undefined };
    if (word === "start" && kind?.bears_start)
      return { ...old, start: true, at_exit: tile.at_exit, block: undefined };
    return { ...tile, walls: old.walls, cost: old.cost, stops_blocks: old.stops_blocks };
  };
}

/**
 * @param {string} word
 * @returns {HTMLLabelElement[]} those of the fields that this brush reads
 */
export function labelsOf(word) {
  const kind = kindOf(word);
  const uses = [
    word,
    kind?.named ? "named" : kind?.may_be_named && "may-be-named",
    kind?.points && "points",
    kind && !BARE.includes(word) && "stands",
  ];
  return [...element("details").querySelectorAll("label")].filter((label) =>
    uses.includes(label.dataset.for),
  );
}

/**
 * @param {string} word
 * @returns {string | undefined} what is wrong with a field of this brush, which must then paint nothing
 */
export function faultOfBrush(word) {
  return labelsOf(word)
    .map((label) => faultOf(/** @type {HTMLInputElement} */ (label.control)))
    .find(Boolean);
}
