// What the level itself adds to the board's top layer: its edge, links between warps, and rings round what is
// too small to find.

import { arrowhead, context, middleOf, moved, ring, stroke } from "./pen.js";
import { drawRim } from "./rim.js";
import { view } from "./viewport.js";

/** @import {Spot} from "./pen.js" */
/** @import {Cell} from "./types.js" */
/**
 * @typedef {object} Scenery
 * @property {string} edge
 * @property {[Cell, Cell][]} links Each warp, with the one that it leads to.
 * @property {Cell[]} hiddenStarts Those that no tile shows.
 * @property {Cell[]} starts
 * @property {Cell[]} exits
 * @property {Cell[]} gems
 */

const COLOURS = { link: "#6d3fc0", start: "#d6336c", exit: "#1b2132", gem: "#0c9a7c" };
/** More rings of one colour would hide the map. */
const MAX_RINGS = 64;

/** @param {[Cell, Cell]} link is drawn as a bow, so that the way back lies beside it */
function drawLink(link) {
  const [from, to] = link.map(middleOf);
  const [right, down] = [to.x - from.x, to.y - from.y];
  if (!down && !right) return;
  const bend = { x: from.x + right / 2 + down / 6, y: from.y + down / 2 - right / 6 };
  const angleTo = (/** @type {Spot} */ { x, y }) => Math.atan2(y - bend.y, x - bend.x);
  const [start, end] = [from, to].map((middle) => moved(middle, angleTo(middle), -0.4));
  context.beginPath();
  context.moveTo(start.x, start.y);
  context.quadraticCurveTo(bend.x, bend.y, end.x, end.y);
  stroke(COLOURS.link, 0.05, [0.14, 0.1]);
  arrowhead(end, angleTo(to), COLOURS.link);
}

/** @param {Scenery} scenery */
export function drawScenery({ edge, links, hiddenStarts, starts, exits, gems }) {
  drawRim(edge);
  links.forEach(drawLink);
  ring(hiddenStarts, "#fff", [0.08, 0.1]);
  if (!view.isTiny) return;
  if (gems.length <= MAX_RINGS) ring(gems, COLOURS.gem);
  if (exits.length <= MAX_RINGS) ring(exits, COLOURS.exit);
  if (starts.length <= MAX_RINGS) ring([...starts, ...hiddenStarts], COLOURS.start);
}
