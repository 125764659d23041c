// What the board shows, and that the page's parts stay in sight and in place.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, eventually, launchChromium, studio, studioOn } from "./studio.js";

const browser = await launchChromium();
after(() => browser.close());

const ON_ITS_SIDE = { ...PHONE, viewport: { width: 750, height: 342 } };

const tomlOf = (rows, more = "") => `map = ${JSON.stringify(rows)}\n${more}`;
const isMarked = ([, , , alpha]) => alpha > 0;
const isColour = (hex) => (pixel) => Buffer.from(pixel).toString("hex") === `${hex}ff`;

/** Whether all of an element is on the screen, with nothing over its middle. */
function isInSight(locator) {
  return locator.evaluate((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const isWithin = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return isWithin && part.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });
}

test("only the quickest fatal move is marked, until all are asked for", async (context) => {
  const { page, sees, pixelAt } = await studioOn(browser, context, tomlOf(["#<@...>#", "###$####"]));
  await sees("facts", "Move 1 can be fatal");
  await eventually(() => pixelAt("marks", "1:3", 0.5, 0.1), isColour("a34a06"));
  const farArrowhead = () => pixelAt("marks", "1:6", 0.5, 0.85);
  assert.ok(!isMarked(await farArrowhead()));
  await page.getByLabel("In full").check();
  await eventually(farArrowhead, isColour("a34a06"));
});

test("with blocks, the cells that lose one are marked, and no others", async (context) => {
  const level = tomlOf([".@0.:", "#...#"], 'rules.goal = "collect"');
  const { page, sees, pixelAt } = await studioOn(browser, context, level);
  await sees("facts", "A block is lost");
  await page.getByLabel("In full").check();
  const marked = [];
  for (const cell of ["1:1", "1:2", "1:4", "2:2", "2:3", "2:4"])
    if (isMarked(await pixelAt("marks", cell, 0.95, 0.05))) marked.push(cell);
  assert.deepEqual(marked, ["1:1"]);
});

test("a walk is numbered at its gem and at its end", async (context) => {
  const { sees, pixelAt } = await studioOn(browser, context, tomlOf(["@.*.$"]));
  await sees("facts", "No softlocks");
  const numbered = [];
  for (const cell of ["1:2", "1:3", "1:4", "1:5"])
    if (isMarked(await pixelAt("marks", cell, 0.19, 0.81))) numbered.push(cell);
  assert.deepEqual(numbered, ["1:3", "1:5"]);
});

test("an edge that is no wall is drawn", async (context) => {
  const { page, pixelAt } = await studioOn(browser, context, tomlOf(["@.$"]));
  const rim = async () => String(await pixelAt("marks", "1:2", -0.1, 0.03));
  const seen = [await rim()];
  for (const edge of ["deadly", "wrap"]) {
    await page.selectOption("[name=edge]", edge);
    seen.push(await rim());
  }
  assert.equal(seen[0], "0,0,0,0");
  assert.equal(new Set(seen).size, 3);
});

test("a large map has rings, and a game on it follows the walker", async (context) => {
  const rows = Array.from({ length: 100 }, () => ".".repeat(100));
  rows[20] = "..........*".padEnd(100, ".");
  rows[50] = `${".".repeat(10)}@${"~".repeat(80)}.#`.padEnd(100, ".");
  rows[80] = "..........$".padEnd(100, ".");
  const { page, sees, press, keys, pixelAt, pointAt } = await studioOn(browser, context, tomlOf(rows));
  await page.uncheck("#show-route");
  const fitted = await pointAt("1:1");
  const cell = (await pointAt("1:2")).x - fitted.x;
  for (const [at, colour] of Object.entries({ "21:11": "0c9a7c", "51:11": "d6336c", "81:11": "1b2132" }))
    await eventually(() => pixelAt("marks", at, 0.5 - 9 / cell), isColour(colour));

  await press("Play");
  await keys("ArrowRight");
  await sees("progress", "1 move");
  const board = await page.locator("#board").boundingBox();
  const walker = await pointAt("51:92");
  assert.equal((await pointAt("51:93")).x - walker.x, 28);
  assert.ok(walker.x > board.x && walker.x < board.x + board.width);
  await press("Edit");
  await eventually(
    () => pointAt("1:1"),
    ({ x, y }) => x === fitted.x && y === fitted.y,
  );
});

test("on a phone, either way up, the board, the fixes, Stuck and Share are in sight", async (context) => {
  for (const device of [PHONE, ON_ITS_SIDE]) {
    const { page, sees, press } = await studioOn(browser, context, tomlOf(["#<.@.$"]), { device });
    // Only the static site has the button.
    await page.locator("#share").evaluate((share) => (share.hidden = false));
    await sees("fixes", "add a wall");
    for (const part of ["#board", "#fixes button", "#share", "#export", "#tools", "#brushes"])
      assert.ok(await isInSight(page.locator(part).first()), part);
    await press("Step into a softlock");
    await page.keyboard.type("nn");
    await sees("progress", "Stuck");
    for (const part of ["#board", "#progress", "#take-back"])
      assert.ok(await isInSight(page.locator(part)), part);
  }
});

test("no button moves when a route is stepped through to its end", async (context) => {
  const { page, sees, press } = await studioOn(browser, context, tomlOf(["@$"]));
  const before = await page.locator("#walk-best").boundingBox();
  await press("Step through the route");
  await page.locator("#next-step").waitFor();
  assert.deepEqual(await page.locator("#walk-best").boundingBox(), before);
  const places = () => Promise.all(["#next-step", "#take-back"].map((id) => page.locator(id).boundingBox()));
  const atFirst = await places();
  await press("Next step");
  await sees("progress", "Won at par!");
  assert.deepEqual(await places(), atFirst);
});

test("the help is not cut off in a narrow window", async (context) => {
  const device = { viewport: { width: 1000, height: 700 } };
  const { page } = await studioOn(browser, context, tomlOf(["@$"]), { device });
  const help = page.getByText("The right button erases");
  assert.ok(await help.evaluate((line) => line.scrollWidth <= line.clientWidth));
  assert.ok(await isInSight(page.locator("#under-cursor")));
});

test("a banner is dismissed, and comes back when it is news again", async (context) => {
  const { page, sees, press, paint, stop, restart } = await studio(browser, context, {});
  await sees("facts", "No softlocks");
  await stop();
  await paint("3:3");
  await sees("offline", "not answering");
  await press("Dismiss");
  assert.equal(await page.innerText("#alerts"), "");
  await restart();
  await sees("par", /Par \d|Cannot be won/);
  await stop();
  await paint("3:4");
  await sees("offline", "not answering");
});
