// Seeded maps for the benchmarks, and for tests that need a hard level.

const SIDE = 200;

/** 200 x 200 of ice, with so many walls in a hundred cells, some arrows, and gems. */
export function swipeBo(seed, walls = 12, gems = 7) {
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const cells = Array.from({ length: SIDE * SIDE }, () => (below(100) < walls ? "#" : "."));
  for (const tile of `${"UDLR".repeat(20)}${"K".repeat(gems)}ES`) cells[below(cells.length)] = tile;
  return `${SIDE} ${SIDE}\n${cells.join("").replace(new RegExp(`.{${SIDE}}`, "g"), "$&\n")}`;
}
