// No unsaved work is lost.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, isDark, launchChromium, studio, studioOn, visit } from "./studio.js";

const browser = await launchChromium();
after(() => browser.close());

const TWO_FILES = {
  "a.toml": 'title = "A"\nmap = ["@.$", "..."]',
  "b.toml": 'title = "B"\nmap = ["@..$", "...."]',
};

async function draftTitles({ page, press }) {
  await press("Drafts…");
  const titles = await page.locator("#draft-list li > button:first-child").allTextContents();
  await press("Close");
  return titles;
}

test("an edit outlasts New, a typed title and a reload", async (context) => {
  const tab = await studio(browser, context, TWO_FILES);
  const { page, press, sees, open, paint } = tab;
  await open("a.toml");
  await sees("par", "Par 2");
  await paint("1:2");
  await press("New");
  await page.locator("#title").pressSequentially("A title of many letters");
  await page.reload();
  await sees("par", "Par 12");
  assert.deepEqual(await draftTitles(tab), ["A title of many letters", "A"]);
  await open("a.toml");
  await sees("par", "Par 4");
  await press("Undo");
  await sees("source", /Following a.toml$/);
  assert.deepEqual(await draftTitles(tab), ["A title of many letters"]);
});

test("two tabs keep each other's work, also on the same draft", async (context) => {
  const first = await studio(browser, context, TWO_FILES);
  await first.open("a.toml");
  await first.sees("par", "Par 2");
  await first.paint("1:2");
  const second = await visit(first.tabs, first.address);
  await second.sees("par", "Par 4");
  await second.page.fill("#title", "Second's");
  await second.open("b.toml");
  await second.sees("par", "Par 3");
  await first.page.fill("#title", "First's");
  await first.page.keyboard.press("Tab");
  await first.page.close();
  assert.deepEqual(await draftTitles(second), ["First's", "Second's"]);
});

test("a generated level is kept until it is discarded", async (context) => {
  const { page, press, sees, tabs, address } = await studio(browser, context, {});
  await sees("par", "Par 9");
  await press("Generate…");
  await press("Generate");
  await sees("source", "Not in a file, with unsaved changes");
  await sees("facts", "One best route");
  const par = await page.textContent("#par");
  await page.close();
  const later = await visit(tabs, address);
  await later.sees("source", "Not in a file");
  await later.sees("par", par);
  later.page.once("dialog", (question) => question.accept());
  await later.press("Drafts…");
  await later.press("Discard");
  await later.sees("offer", "There is no unsaved work");
});

test("the drafts of keymaze 0.1 open, those in its undo history too", async (context) => {
  const files = { "a.toml": 'map = ["@.$", "..T"]\nlegend.T = "wall"\nmeta.n = 9007199254740993\n' };
  const tab = await studio(browser, context, files);
  const clean = { version: 1, map: ["@.$", "..#"], legend: { T: "wall" }, meta: '{"n":9007199254740993}' };
  const source = { path: "a.toml", version: "5d1c", index: 0 };
  const edited = { ...clean, map: ["@?$", "..#"], legend: { T: "wall", "?": { tile: "key", name: "red" } } };
  const blank = { map: ["@...$"] };
  const entry = {
    level: { ...blank, title: "On show", rules: { ground: "ice", edge: "wall", directions: 4, walkers: 1 } },
    origin: { source: null, clean: JSON.stringify(blank) },
    past: [clean, edited].map((level) => ({ level, origin: { source, clean: JSON.stringify(clean) } })),
  };
  const key = JSON.stringify([tab.at(""), null, null]);
  await tab.sees("par", "Par 9");
  await tab.page.evaluate(
    ([key, text]) => (localStorage[key] = sessionStorage[key] = text),
    [key, JSON.stringify(entry)],
  );
  await tab.page.reload();
  await tab.sees("par", /Par 1$/);
  assert.deepEqual((await draftTitles(tab)).sort(), ["On show", "Untitled level"]);
  await tab.open("a.toml");
  await tab.sees("source", "Following a.toml, with unsaved changes");
  await tab.save();
  const saved = files["a.toml"]
    .replace("@.$", "@?$")
    .replace("meta", 'legend."?" = { tile = "key", name = "red" }\nmeta');
  assert.equal(tab.textOf("a.toml"), saved);
});

test("a browser that is full says so", async (context) => {
  const { page, sees, paint } = await studioOn(browser, context, 'map = "@.$"');
  await page.evaluate(() => {
    for (let size = 1 << 23; size; size >>= 1) {
      try {
        localStorage[size] = "x".repeat(size);
      } catch {
        continue;
      }
    }
  });
  await paint("1:2");
  await sees("unkept", "cannot keep your changes");
});

test("Ctrl-Z in a game takes back a move, and no stroke", async (context) => {
  const { sees, press, paint, keys } = await studioOn(browser, context, 'map = ["@.$", "..."]');
  await paint("1:2");
  await sees("par", "Par 4");
  await press("Play");
  await keys("ArrowDown");
  await sees("progress", "1 move of par 4");
  await keys("Control+z", "Control+z");
  await sees("progress", "0 moves of par 4");
  await sees("source", "with unsaved changes");
});

test("a title is one undo step, and leaves a game as it is", async (context) => {
  const { page, sees, press, keys } = await studioOn(browser, context, 'map = "@..$"');
  await press("Play");
  await keys("ArrowRight");
  await sees("progress", "1 move");
  await page.locator("#title").pressSequentially("Hall");
  await press("Hint");
  await sees("progress", "1 move of par 3. Go right; 2 to go");
  await press("Edit");
  await press("Undo");
  assert.equal(await page.inputValue("#title"), "");
});

test("a typed width is applied by a click on the board, which paints nothing", async (context) => {
  const { page, paint, save, textOf } = await studioOn(browser, context, 'map = "@.$"');
  await page.fill("[name=width]", "5");
  await paint("1:2");
  await save();
  assert.equal(textOf("a.toml"), 'map = "@.$.."');
});

test("strokes show while the server is down, and the page recovers", async (context) => {
  const { page, sees, press, paint, pixelAt, stop, restart, save, textOf } = await studioOn(
    browser,
    context,
    'map = ["@.$", "..."]',
  );
  await stop();
  await paint("1:2");
  await sees("offline", "not answering");
  await eventually(
    () => pixelAt("cells", "1:2", 0.2),
    ([red]) => red === 0x87,
  );
  await press("Save");
  await sees("notice", "Not saved");
  await restart();
  await sees("par", "Par 4");
  await eventually(() => pixelAt("cells", "1:2", 0.2), isDark);
  assert.equal(await page.locator("#alerts").innerText(), "");
  await save();
  assert.match(textOf("a.toml"), /@#\$/);
});
