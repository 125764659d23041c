// The brushes, the tools and the board.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, eventually, isDark, launchChromium, studio, studioOn } from "./studio.js";

const browser = await launchChromium();
after(() => browser.close());

const toml = (rows) => `map = '''\n${rows.join("\n")}\n'''\n`;
const ROOM = ["@......", ".......", ".......", ".......", "......$"];

test("lines, outlines, rectangles and fills are drawn by mouse and by keyboard", async (context) => {
  const { sees, press, drag, paint, keys, save, textOf } = await studioOn(browser, context, toml(ROOM));
  await press("Outline");
  await drag("1:2", "4:5");
  await press("ice");
  await press("Fill");
  await paint("2:3");
  await keys("l", "ArrowDown", "ArrowDown", "ArrowDown", "Space", "ArrowLeft", "ArrowLeft", "Space");
  await keys("Space", "ArrowUp", "ArrowUp", "Escape");
  await press("gem");
  await press("Rectangle");
  await drag("1:7", "2:6");
  await drag("4:2", "4:3", { button: "right" });
  await save();
  assert.equal(textOf("a.toml"), toml(["@####**", ".#~~#**", ".#~~#..", "...##..", "~~~...$"]));
  for (let step = 0; step < 5; step++) await press("Undo");
  await sees("par", "Par 10");
});

test("an edit keeps the attributes and rules that it does not touch", async (context) => {
  const level = {
    version: 1,
    map: ["s.*h", "cmw:"],
    rules: { edge: "exit", gems: 0, push: "kick", grip: true },
    legend: {
      c: { tile: "crumble", into: "wall", holds: false, cost: 0 },
      h: { tile: "hazard", name: "a", pattern: "011" },
      m: { tile: "mirror", slant: "/", flips: true },
      s: { tile: "plate", name: "main", walls: ["down"], start: true },
      w: { tile: "warp", name: "w", to: "w" },
    },
  };
  const { page, sees, press, paint, save, textOf } = await studio(
    browser,
    context,
    { "a.json": JSON.stringify(level) },
    { only: "a.json" },
  );
  await sees("par", "Cannot be won");
  await page.selectOption("[name=finish]", "stop");
  for (const [brush, cell] of Object.entries({
    "thin wall": "1:2",
    start: "1:2",
    block: "2:4",
    cost: "1:4",
    mirror: "2:1",
  })) {
    await press(brush);
    await paint(cell, 0.5, 0.8);
  }
  await save();
  const { version, map, legend, rules } = JSON.parse(textOf("a.json"));
  assert.deepEqual([version, rules], [2, { ...level.rules, finish: "stop" }]);
  assert.deepEqual(
    [...map.join("")].map((character) => legend[character] ?? character),
    [
      { tile: "plate", name: "main", walls: ["down"] },
      { tile: "start", walls: ["right"] },
      "*",
      { ...level.legend.h, cost: 2 },
      { tile: "mirror", slant: "/", cost: 0 },
      level.legend.m,
      level.legend.w,
      { tile: "target", block: true },
    ],
  );
});

test("a thin wall lies on the side that is clicked, and goes at a click from either cell", async (context) => {
  const { sees, press, paint, pixelAt } = await studioOn(browser, context, toml(["@.$", "..."]));
  await press("thin wall");
  await paint("1:1", 0.5, 0.9);
  await sees("par", "Par 4");
  await eventually(() => pixelAt("cells", "1:1", 0.2, 0.97), isDark);
  await eventually(() => pixelAt("cells", "1:2", 0.2, 0.03), isDark);
  await paint("1:2", 0.5, 0.1);
  await sees("par", "Par 2");
  assert.ok(!isDark(await pixelAt("cells", "1:2", 0.2, 0.03)));
});

test("a warp is linked to the one that it leads to", async (context) => {
  const { page, press, paint, pixelAt } = await studioOn(
    browser,
    context,
    toml(["@#.....", "$#.....", ".#....."]),
  );
  const isLinked = async () => {
    await pixelAt("marks", "1:1");
    return page.locator("#marks").evaluate((canvas) => {
      const above = canvas.getContext("2d").getImageData(canvas.width * 0.6, 0, 40, canvas.height / 2);
      return above.data.some(Boolean);
    });
  };
  await press("warp");
  await page.fill("#to", "b");
  await paint("2:3");
  assert.ok(!(await isLinked()));
  await page.fill("#name", "b");
  await page.fill("#to", "");
  await paint("2:7");
  await eventually(isLinked, Boolean);
});

test("the names a and A do not look alike", async (context) => {
  const text =
    'map = "@xy$"\nlegend = { x = { tile = "door", name = "a" }, y = { tile = "door", name = "A" } }';
  const { page, pointAt, pixelAt, keys, sees } = await studioOn(browser, context, text);
  const picture = async (cell) =>
    page.screenshot({ clip: { ...(await pointAt(cell, 0.25, 0.25)), width: 36, height: 30 } });
  await page.uncheck("#show-softlocks");
  await eventually(
    () => pixelAt("cells", "1:3"),
    ([, , , alpha]) => alpha,
  );
  assert.notDeepEqual(await picture("1:2"), await picture("1:3"));
  await page.focus("#board");
  await keys("ArrowRight", "ArrowRight");
  await sees("under-cursor", /door "A" at 1:3/);
});

test("the wheel zooms about the pointer, and the middle button pans", async (context) => {
  const rows = Array.from({ length: 200 }, (_, row) => (row ? ".." : "@$").padEnd(200, "."));
  const { page, press, pointAt, drag, paint, pixelAt, sees } = await studioOn(browser, context, toml(rows));
  const before = await pointAt("100:100");
  await page.mouse.move(before.x, before.y);
  await page.mouse.wheel(0, -1200);
  await eventually(
    () => pointAt("100:101"),
    ({ x }) => x > before.x + 15,
  );
  assert.ok(Math.abs((await pointAt("100:100")).y - before.y) < 16);
  await drag("100:100", "100:103", { button: "middle" });
  assert.ok((await pointAt("100:98")).x > before.x + 15);
  await sees("source", /a.toml$/);
  assert.equal(await page.innerText("#alerts"), "");
  await paint("101:99");
  await sees("under-cursor", "wall at 101:99");
  await eventually(() => pixelAt("cells", "101:99", 0.2), isDark);
  await press("Fit");
  assert.deepEqual(await pointAt("100:100"), before);
});

test("on a phone the tiles are in sight, a tap paints, a drag scrolls, and a pinch zooms", async (context) => {
  const { page, sees, pointAt, touch, textOf } = await studioOn(browser, context, toml(ROOM), {
    device: PHONE,
  });
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  const { y, height } = await page.locator("#brushes").boundingBox();
  assert.ok(y + height <= PHONE.viewport.height);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

  const { x: left, y: top } = await pointAt("1:2");
  await page.touchscreen.tap(left, top);
  await tap("Pencil");
  await touch([await pointAt("5:1"), await pointAt("5:3")]);
  await touch([await pointAt("3:3"), await pointAt("3:2")], [await pointAt("3:5"), await pointAt("3:6")]);
  assert.ok((await page.locator("#extent").boundingBox()).width > 1.5 * PHONE.viewport.width);
  await tap("Fit");
  await tap("Tap");
  await touch([await pointAt("4:4"), await pointAt("1:4")]);
  await eventually(
    () => page.evaluate(() => scrollY),
    (scrolled) => scrolled > 20,
  );
  await page.keyboard.press("Control+s");
  await sees("source", /a.toml$/);
  assert.equal(textOf("a.toml"), toml(["@#.....", ".......", ".......", ".......", "###...$"]));
});
