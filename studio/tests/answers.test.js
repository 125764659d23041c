// Par, the analysis, expectations, fixes, and games.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, eventually, launchChromium, studioOn } from "./studio.js";

const browser = await launchChromium();
after(() => browser.close());

/** Holds the page's calls of one name back, until the function that it gives is called. */
async function holdBack(page, call) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${call}`, (route) => released.then(() => route.continue()));
  return release;
}

const tomlOf = (rows, more = "") => `map = ${JSON.stringify(rows)}\n${more}`;

test("an old par is marked, and the new one does not wait for the analysis", async (context) => {
  const { page, sees, paint } = await studioOn(browser, context, tomlOf(["@.$", "..."]));
  await sees("facts", "No softlocks in 5 states");
  const [solve, analyze] = [await holdBack(page, "solve"), await holdBack(page, "analyze")];
  await paint("1:2");
  await sees("status", /Par 2\s*out of date/);
  solve();
  await sees("par", "Par 4");
  await sees("busy", "Counting states");
  analyze();
  await sees("facts", "No softlocks in 4 states");
});

test("no control moves when the answer changes", async (context) => {
  for (const device of [undefined, PHONE]) {
    const { page, sees, keys } = await studioOn(browser, context, tomlOf(["#<.@.$"]), { device });
    const places = () =>
      page
        .locator("main :is(input, select, button, summary):visible:not(#fixes *)")
        .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().y + scrollY));
    await sees("fixes", "par 2");
    const before = await places();
    await page.focus("#board");
    await keys("ArrowRight", "ArrowRight", "ArrowRight", "Space");
    await sees("par", "Not playable yet");
    assert.deepEqual(await places(), before);
  }
});

test("a level with too many states still says what is proved", async (context) => {
  const { sees, paste } = await studioOn(browser, context, tomlOf(["@$"]), { flags: ["--timeout", "1s"] });
  await paste(`@${"*.".repeat(30)}$\n${".".repeat(62)}\n`);
  await sees("par", "Par 61");
  await sees("facts", "No softlocks; the states are too many");
  await paste(`@${"*.".repeat(30)}#$\n${".".repeat(61)}##\n`);
  await sees("par", "Cannot be won");
  await sees("par-note", "the exit at 1:63 cannot be reached");
});

test("a fix for an unsolvable level, and one for a softlock, is accepted with a click", async (context) => {
  const { sees, press, pixelAt, save, textOf } = await studioOn(browser, context, tomlOf(["#<.@#$"]));
  await sees("par", "Cannot be won");
  await sees("aim", "make it winnable");
  await press("clear the wall at 1:5: par 2");
  await sees("facts", "Move 2 can be fatal");
  await eventually(
    () => pixelAt("marks", "1:2", 0.5, 0.8),
    ([, , , alpha]) => alpha,
  );
  await press("add a wall at 1:3: par 2");
  await sees("facts", "No softlocks");
  await save();
  assert.equal(textOf("a.toml"), tomlOf(["#<#@.$"]));
});

test("what is said of fixes for a softlock is so, whatever the level expects", async (context) => {
  const { page, sees, paste } = await studioOn(browser, context, tomlOf(["#<.@.$"], "expect.softlocks = 1"));
  await sees("expected", "softlocks 1: holds");
  await page.locator("#busy:empty").waitFor({ state: "attached" });
  assert.ok(await page.isHidden("#mending"));

  // The only fix lengthens the route.
  await paste(tomlOf(["#^###", "@...$", "....."], "expect.moves = 4"));
  await sees("aim", /^To leave no softlock:$/);
  await sees("fixes", "add a wall at 2:2: par 6");
});

test("a list of fixes that is cut short says so", async (context) => {
  const { sees } = await studioOn(browser, context, tomlOf(["@#$", ...Array(6).fill(".#.")]));
  await sees("aim", "To make it winnable (there may be more ways):");
});

test("a level that is too hard shows the best bound that was proved", async (context) => {
  const { page, sees, paint } = await studioOn(browser, context, tomlOf(["@.$", "..."]));
  const limit = { status: "limit", reason: "time limit reached" };
  await page.route("**/api/solve", (route) => route.fulfill({ json: { ...limit, lower_bound: 57 } }));
  await page.route("**/api/analyze", (route) => route.fulfill({ json: { ...limit, lower_bound: 40 } }));
  await paint("1:2");
  await sees("status", /Too hard to tell\s*par is 57 or more, if it can be won/);
});

test("a hint says that it is being looked for", async (context) => {
  const { page, sees, press } = await studioOn(browser, context, tomlOf(["@.$"]));
  const advice = await holdBack(page, "advice");
  await press("Play");
  await press("Hint");
  await sees("progress", "Looking for a hint…");
  advice();
  await sees("progress", "Go right; 2 to go");
});

test("expectations are shown, and updated", async (context) => {
  const text = tomlOf(["@.$", "..."], 'solution = "RR"\n[expect]\nmoves = 2 # par\nsoftlocks = 0\n');
  const { sees, press, paint, save, textOf } = await studioOn(browser, context, text);
  await sees("expected", "moves 2: holds");
  await paint("1:2");
  await sees("expected", /moves 2: fails, found 4softlocks 0: holdssolution wins: fails/);
  await sees("aim", "meet the expectations");
  await press("Update expectations");
  await sees("expected", /moves 4: holds.*solution wins: holds/);
  await save();
  assert.equal(textOf("a.toml"), text.replace("@.", "@#").replace("= 2", "= 4").replace("RR", "DRRU"));
});

test("a level is played to a win, and into a softlock", async (context) => {
  const { sees, press, keys } = await studioOn(browser, context, tomlOf(["#<@aA$"]));
  await sees("facts", "2 of 6 states are softlocks");
  await press("Play");
  await keys("ArrowLeft");
  await sees("progress", "can no longer be won");
  await keys("u", "h");
  await sees("progress", "Go right; 3 to go");
  await keys("ArrowRight");
  await sees("held", "Holding key a");
  await keys("ArrowRight", "ArrowRight", "ArrowRight");
  await sees("progress", "3 moves of par 3. Won at par!");
  await press("Step into a softlock");
  await press("Next step");
  await sees("progress", "1 move of par 3. Stuck");
});

test("blocks move and floor crumbles on the board", async (context) => {
  const { sees, press, keys, pixelAt } = await studioOn(
    browser,
    context,
    tomlOf(["@?0.:"], 'rules.goal = "collect"'),
  );
  await sees("facts", "This route has 2 pushes");
  await press("Play");
  await keys("ArrowRight", "ArrowRight");
  await eventually(
    () => pixelAt("cells", "1:2", 0.65, 0.3),
    ([red, , , alpha]) => alpha && red < 30,
  );
  await eventually(
    () => pixelAt("cells", "1:4", 0.15),
    ([red]) => red === 0xd9,
  );
});

test("hints and being stuck are known with 18 gems", async (context) => {
  const rows = [
    "#<@.*.*.*.*.*.*.",
    "###.............",
    "###*.*.*.*.*.*..",
    "###.............",
    "###.*.*.*.*.*.*$",
  ];
  const { sees, press, keys } = await studioOn(browser, context, tomlOf(rows));
  await press("Play");
  await keys("h");
  await sees("progress", /Go right; \d+ to go/);
  await keys("ArrowLeft");
  await sees("progress", "Stuck");
});

test("on a phone, a vault's numbered walkers are picked by touch, moved by swipes, and given hints", async (context) => {
  const arm = (keys) => `@${[...keys].map((key) => `.${key}${key.toUpperCase()}`).join("")}`;
  const rows = ["abcdef", "ghijkl", "mnopqr", "stuwxy"].flatMap((keys) => [arm(keys), "#".repeat(19)]);
  const text = tomlOf(rows, 'rules = { goal = "collect", walkers = 4 }');
  const { page, sees, pointAt, touch } = await studioOn(browser, context, text, { device: PHONE });
  await page.tap("#play");
  await page.getByText("Swipe on the board to move").waitFor();
  await page.getByAltText("Walker 4").waitFor();
  const pictures = await page.locator("#walkers img").evaluateAll((images) => images.map(({ src }) => src));
  assert.equal(new Set(pictures).size, 4);
  const { x, y } = await pointAt("5:1");
  await page.touchscreen.tap(x, y);
  for (let swipe = 0; swipe < 2; swipe++) await touch([await pointAt("2:3"), await pointAt("2:9")]);
  await sees("held", "Holding key m");
  await page.tap("#hint");
  await sees("progress", /2 moves of par 68. Walker . goes right; 66 to go/);
});

test("solid walkers are picked by key and by mouse, and one that has left is gone", async (context) => {
  const fields = `legend.H = { tile = "start", at_exit = "ignore" }
rules = { ground = "ice", finish = "stop", walkers = 2, crowd = "solid" }`;
  const { page, sees, press, keys, pointAt } = await studioOn(
    browser,
    context,
    tomlOf(["@.$..", "...H."], fields),
  );
  await press("Play");
  await page.getByAltText("Walker 2, which ignores exits").waitFor();
  await keys("w", "ArrowUp");
  await sees("progress", /1 move of par 2/);
  const { x, y } = await pointAt("1:1");
  await page.mouse.click(x, y);
  await keys("ArrowRight");
  await sees("progress", /Won/);
  await page.getByAltText("Walker 1").waitFor({ state: "hidden" });
});

test("a tilt moves every walker, and the wrong one at the exit loses", async (context) => {
  const fields = `legend.B = { tile = "start", at_exit = "lose" }
rules = { ground = "ice", walkers = 2, crowd = "tilt" }`;
  const { page, sees, press, keys } = await studioOn(browser, context, tomlOf(["@B.", "..$"], fields));
  await press("Play");
  await page.getByAltText("Walker 2, which loses at an exit").waitFor();
  await keys("ArrowDown", "ArrowRight");
  await sees("progress", /keep away from the exit/);
});
