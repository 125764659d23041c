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

/** Paints a wall in one tab, and opens another, which shows that work. */
async function twoTabsOnOneDraft(context) {
  const first = await studio(browser, context, TWO_FILES);
  await first.open("a.toml");
  await first.sees("par", "Par 2");
  await first.paint("1:2");
  const second = await visit(first.tabs, first.address);
  await second.sees("par", "Par 4");
  return { first, second };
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
  assert.deepEqual(await tab.draftTitles(), ["A title of many letters", "A"]);
  await open("a.toml");
  await sees("par", "Par 4");
  await press("Undo");
  await sees("source", /Following a.toml$/);
  assert.deepEqual(await tab.draftTitles(), ["A title of many letters"]);
});

test("two tabs keep each other's work, also on the same draft", async (context) => {
  const { first, second } = await twoTabsOnOneDraft(context);
  await second.page.fill("#title", "Second's");
  await second.open("b.toml");
  await second.sees("par", "Par 3");
  await first.page.fill("#title", "First's");
  await first.page.keyboard.press("Tab");
  await first.page.close();
  assert.deepEqual(await second.draftTitles(), ["First's", "Second's"]);
});

for (const action of ["Revert", "Undo", "paint"])
  test(`${action} in a second tab leaves the work of the first`, async (context) => {
    const { first, second } = await twoTabsOnOneDraft(context);
    await (action === "paint" ? second.paint("2:2") : second.press(action));
    await second.sees("par", action === "paint" ? "Cannot be won" : "Par 2");
    await first.press("New");
    await first.page.reload();
    await first.open("a.toml");
    await first.sees("source", "Following a.toml, with unsaved changes");
    await first.save();
    assert.equal(first.textOf("a.toml"), TWO_FILES["a.toml"].replace("@.", "@#"));
  });

test("a draft can be discarded or continued elsewhere only once its tab has closed", async (context) => {
  const first = await studioOn(browser, context, TWO_FILES["a.toml"]);
  await first.paint("1:2");
  const second = await visit(first.tabs, first.address);
  await second.sees("par", "Par 4");
  second.page.once("dialog", (question) => question.accept());
  await second.press("Drafts…");
  await second.press("Discard");
  await second.sees("notice", "belongs to another tab");
  await first.page.close();
  const third = await visit(first.tabs, first.address);
  await third.sees("par", "Par 4");
  await third.paint("2:1");
  await third.save();
  assert.deepEqual(await third.draftTitles(), []);
});

test("the drafts of keymaze 0.2 open, from the folder, from dropped files and from the tab", async (context) => {
  const pack = '[{"title": "One", "map": ["@.$"]}, {"title": "Two", "map": ["@..$"]}]';
  const moved = pack.replace("[", '[{"map": ["@$"]}, ');
  const tab = await studio(browser, context, { "pack.json": moved });
  const clean = { version: 1, title: "Two", map: ["@..$"] };
  const draft = (id, title, place) => ({ id, level: { ...clean, title }, clean, place, editedAt: 1 });
  const place = { index: 1, count: 2, isNative: true };
  const drafts = [
    draft("1-1", "In the folder", { ...place, kind: "folder", name: "pack.json", version: "5d", text: pack }),
    draft("1-2", "Dropped", { ...place, kind: "dropped", name: "short.json", text: pack }),
    draft("1-3", "Too long to keep", { ...place, kind: "dropped", name: "long.json" }),
    { ...draft("1-4", "Generated", null), clean: null },
  ];
  await tab.sees("par", "Par 9");
  await tab.page.evaluate(
    ({ folder, drafts }) => {
      for (const draft of drafts) localStorage[`keymaze draft ${folder} ${draft.id}`] = JSON.stringify(draft);
      sessionStorage[`keymaze tab [${folder},null,null]`] = JSON.stringify(drafts[1]);
    },
    { folder: JSON.stringify(tab.at("")), drafts },
  );
  await tab.page.reload();
  await tab.sees("source", "From short.json, with unsaved changes");
  await tab.page.reload();
  await tab.press("Previous level");
  await tab.sees("par", "Par 2");
  assert.deepEqual((await tab.draftTitles()).sort(), drafts.map(({ level }) => level.title).sort());

  await tab.drop({ "long.json": pack.replace("One", "Other") });
  await tab.press("Two");
  await tab.sees("source", "From long.json, with unsaved changes");
  assert.equal(await tab.page.inputValue("#title"), "Too long to keep");
  await tab.open("pack.json");
  await tab.press("Two");
  await tab.sees("source", "Following pack.json, with unsaved changes");
  await tab.save();
  assert.equal(tab.textOf("pack.json"), moved.replace("Two", "In the folder"));
});

test("a gesture that is cancelled gives back what could be redone", async (context) => {
  const { page, sees, press, paint } = await studioOn(browser, context, TWO_FILES["a.toml"]);
  await paint("1:2");
  await press("Undo");
  await page.evaluate(async () => {
    const { editor } = await import("./editor.js");
    editor.change({ ...editor.level, map: ["@.$", "#.."] }, "stroke");
    editor.cancel("stroke");
  });
  await sees("source", /a.toml$/);
  await press("Redo");
  await sees("par", "Par 4");
});

test("a server that stalls is reported, and followed again when it goes on", async (context) => {
  const { page, sees, signal, write } = await studioOn(browser, context, 'map = "@.$"');
  await page.clock.install();
  await page.reload();
  await sees("par", "Par 2");
  signal("SIGSTOP");
  await sees("offline", "not answering");
  await page.clock.fastForward("01:00:00");
  const looked = page.waitForResponse(/api\/file\?/);
  signal("SIGCONT");
  await looked;
  write("a.toml", 'map = "@..$"');
  await sees("par", "Par 3");
  await page.locator("#offline").waitFor({ state: "hidden" });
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
  assert.deepEqual((await tab.draftTitles()).sort(), ["On show", "Untitled level"]);
  await tab.open("a.toml");
  await tab.sees("source", "Following a.toml, with unsaved changes");
  await tab.save();
  const saved = files["a.toml"]
    .replace("@.$", "@?$")
    .replace("meta", 'legend."?" = { tile = "key", name = "red" }\nmeta');
  assert.equal(tab.textOf("a.toml"), saved);
});

test("a level whose meta would fill localStorage outlasts a reload", async (context) => {
  const text = JSON.stringify({ map: ["@.$"], meta: { notes: "x".repeat(2_700_000) } });
  const tab = await studio(
    browser,
    context,
    { "a.json": text },
    { only: "a.json", flags: ["--timeout", "30s"] },
  );
  await tab.sees("source", "Following a.json");
  await tab.paint("1:2");
  await tab.page.locator("#unkept").waitFor({ state: "hidden" });
  await tab.page.reload();
  await tab.sees("source", "with unsaved changes");
  await tab.save();
  assert.ok(tab.textOf("a.json") === text.replace("@.", "@#"), "the file is not the edited one");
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
