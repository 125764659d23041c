// The band round the map, which shows what its edge does, in the same way as a picture.

import { context, pixels } from "./pen.js";
import { MARGIN, view } from "./viewport.js";

/**
 * Each mark fills a square of side 1, whose bottom lies on the map.
 * @type {Record<string, {paper: string, ink: string, mark: Path2D} | undefined>}
 */
const RIMS = {
  deadly: { paper: "#2b1518", ink: "#f4665f", mark: new Path2D("M0 0H1L.5 1z") },
  wrap: { paper: "#fff", ink: "#46516c", mark: new Path2D("M.1 .6L.5 .15L.9 .6V.9L.5 .45L.1 .9z") },
  exit: { paper: "#fff", ink: "#13804a", mark: new Path2D("M0 0H.5V1H1V.5H0z") },
};

/** @param {string} edge the level's rule. One of wall needs no more than the board's outline. */
export function drawRim(edge) {
  const rim = RIMS[edge];
  if (!rim) return;
  const { columns, rows } = view;
  const depth = pixels(MARGIN - 1);
  const sides = [
    { x: 0, y: 0, length: columns },
    { x: columns, y: 0, length: rows },
    { x: columns, y: rows, length: columns },
    { x: 0, y: rows, length: rows },
  ];
  sides.forEach(({ x, y, length }, turns) => {
    const count = Math.ceil(length / depth);
    context.save();
    context.translate(x, y);
    context.rotate((turns * Math.PI) / 2);
    context.fillStyle = rim.paper;
    context.fillRect(0, -depth, length + depth, depth);
    context.transform(length / count, 0, 0, depth, 0, -depth);
    context.fillStyle = rim.ink;
    for (let drawn = 0; drawn < count; drawn++) {
      context.fill(rim.mark);
      context.translate(1, 0);
    }
    context.restore();
  });
}
