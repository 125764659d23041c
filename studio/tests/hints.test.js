// The manual's example of a game that ships a hint table.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";

test("the manual's Hints class leads to a win at par", async () => {
  const [, source] = readFileSync("docs/hints.md", "utf8").match(/```js\n(.*?)```/s);
  const { Hints } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const table = execFileSync("target/debug/keymaze", ["hint", "--table"], { input: "@.\n.$" });
  const hints = new Hints(JSON.parse(table));
  hints.follow("U");
  assert.deepEqual([hints.movesLeft(), hints.bestMoves()], [2, ["D", "R"]]);
  hints.follow("R");
  assert.deepEqual([hints.movesLeft(), hints.bestMoves()], [1, ["D"]]);
  hints.follow("D");
  assert.deepEqual([hints.movesLeft(), hints.bestMoves()], [0, []]);
});
