// An edit reaches the level, the file and the folder that it was made for, and no other.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { launchChromium, studio, visit } from "./studio.js";

const browser = await launchChromium();
after(() => browser.close());

const pack = (...levels) => levels.map((level) => `${JSON.stringify(level)}\n`).join("");
const NEW = { title: "New", map: ["@$"] };
const ONE = { title: "One", map: ["@.$"] };
const TWO = { title: "Two", map: ["@..$"] };
const PAINTED = { title: "Two", map: ["@#.$"] };

/** Opens the second level of `a.json`, and paints a wall in it. */
async function paintSecond(context, levels = [ONE, TWO]) {
  const tab = await studio(browser, context, { "a.json": pack(...levels) });
  await tab.open("a.json");
  await tab.press(levels[1].title ?? "Level 2");
  await tab.sees("par", "Par 3");
  await tab.paint("1:2");
  return tab;
}

test("a level that has moved and changed is the one that is replaced", async (context) => {
  const { sees, press, write, textOf } = await paintSecond(context);
  write("a.json", pack(NEW, ONE, { ...TWO, map: ["@...$"] }));
  await press("Save");
  await press("Replace the level in a.json");
  await sees("source", /a.json$/);
  assert.equal(textOf("a.json"), pack(NEW, ONE, PAINTED));
});

test("the draft of a level that has moved is found", async (context) => {
  const { sees, press, open, write, save, textOf } = await paintSecond(context);
  await press("New");
  write("a.json", pack(NEW, ONE, TWO));
  await open("a.json");
  await press("Two");
  await sees("source", "a.json, with unsaved changes");
  await sees("levels", "Level 3 of 3");
  await save();
  assert.equal(textOf("a.json"), pack(NEW, ONE, PAINTED));
});

test("where it is not clear which level is meant, the user chooses", async (context) => {
  const untitled = (...rows) => rows.map((row) => ({ map: [row] }));
  const { sees, press, write, textOf } = await paintSecond(context, untitled("@.$", "@..$"));
  const theirs = pack(...untitled("@$", "@.$", "@...$"));
  write("a.json", theirs);
  await sees("trouble", "not clear which level");
  await press("Save");
  await sees("offer", "choose the level that it is to replace");
  assert.equal(textOf("a.json"), theirs);
  await press("3. Untitled");
  await sees("source", /a.json$/);
  assert.equal(textOf("a.json"), pack(...untitled("@$", "@.$", "@#.$")));
});

test("a level is found again only where that is certain", async (context) => {
  const { page, sees } = await studio(browser, context, {});
  await sees("par", "Par 9");
  // A letter stands for a map, and a title may precede it. The second level is looked for.
  const docOf = (words) => ({
    levels: words.split(" ").map((word) => {
      const [map, title] = word.split(":").reverse();
      return { level: { title, map: [`@${map}$`] } };
    }),
  });
  for (const [before, now, expected] of [
    ["a b", "c a b", 2],
    ["a b", "b a", 0],
    ["a b", "a c", 1],
    ["a b", "a", null],
    ["a b", "c d", null],
    ["a b", "a b b", null],
    ["a a", "c a a", 2],
    ["a a a", "c a a", 1],
    ["a a", "a", null],
    ["1:a 2:b", "2:c 1:a", 0],
    ["1:a 2:b", "0:c 1:a 3:b", 2],
    ["1:a 2:b", "1:a 3:c", null],
    ["1:a 2:b", "1:b", null],
    ["1:a 1:b", "1:a", null],
    ["1:a 2:b", "1:a 2:c 2:d", null],
    ["1:a 2:b 3:c", "1:b 2:c", null],
    ["1:a 2:b 3:c", "1:a 2:c", null],
    ["1:a 2:b 3:c", "1:a 2:d 3:e 4:c", null],
    ["1:a 2:b 3:c", "1:a 2:d 4:c", 1],
  ]) {
    const found = await page.evaluate(
      async (docs) => (await import("./find-level.js")).findLevel(docs.before, 1, docs.now),
      { before: docOf(before), now: docOf(now) },
    );
    assert.equal(found, expected, `${before} became ${now}`);
  }
});

test("Undo does not bring a level back over another that has taken its place", async (context) => {
  const untitled = (...rows) => rows.map((row) => ({ map: [row] }));
  const { page, sees, save, write } = await paintSecond(context, untitled("@.$", "@..$"));
  await save();
  assert.ok(await page.isEnabled("#undo"));
  write("a.json", pack(...untitled("@.$", "@....$")));
  await sees("par", "Par 5");
  assert.ok(await page.isDisabled("#undo"));
});

test("unsaved levels are marked, also when another is on show", async (context) => {
  const { page, press, sees } = await paintSecond(context);
  const marked = () => page.locator("button.unsaved").allTextContents();
  assert.deepEqual(await marked(), ["Save"]);
  await press("Previous level");
  await press("Level 1 of 2");
  await sees("offer", "2 levels");
  assert.deepEqual(await marked(), ["Drafts…", "Two"]);
});

test("a pack that was renamed is not written anew with one level", async (context) => {
  const { sees, press, saveAs, at, textOf } = await paintSecond(context);
  fs.renameSync(at("a.json"), at("b.jsonl"));
  await press("Save");
  await sees("offer", "a.json is no longer there");
  assert.deepEqual(fs.readdirSync(at("")), ["b.jsonl"]);
  await press("Close");
  await saveAs("b.jsonl");
  await press("2. Two");
  await sees("source", /Following b.jsonl$/);
  assert.equal(textOf("b.jsonl"), pack(ONE, PAINTED));
});

test("a pack that was removed can be written again, whole", async (context) => {
  const { sees, press, at, textOf } = await paintSecond(context);
  fs.rmSync(at("a.json"));
  await press("Save");
  await press("Write all of a.json again");
  await sees("source", /Following a.json$/);
  assert.equal(textOf("a.json"), pack(ONE, PAINTED));
});

test("a tab saves nothing into another folder, and goes on when its own is back", async (context) => {
  const { page, tabs, sees, press, save, stop, restart, at, textOf } = await paintSecond(context);
  fs.mkdirSync(at("../other"));
  fs.writeFileSync(at("../other/a.json"), pack(ONE, TWO));
  await stop();
  const other = await visit(tabs, await restart(at("../other")));
  await other.sees("par", "Par 9");
  await press("Save");
  await sees("notice", "Not saved");
  await sees("offline", /has another secret.*start it on .*game/);
  assert.equal(await page.textContent("#trouble"), "");
  assert.equal(textOf("../other/a.json"), pack(ONE, TWO));
  await stop();
  await restart();
  await page.reload();
  await sees("source", "with unsaved changes");
  await save();
  assert.equal(textOf("a.json"), pack(ONE, PAINTED));
});

test("the secret leaves the address, and a page without it says where to get it", async (context) => {
  const { address, page, sees, tabs } = await studio(browser, context, {});
  const bare = new URL("/", address).href;
  await sees("par", "Par 9");
  assert.equal(page.url(), bare);
  await (await visit(tabs, bare)).sees("par", "Par 9");

  const stranger = await browser.newContext();
  context.after(() => stranger.close());
  const waiting = await visit(stranger, bare);
  await waiting.sees("notice", "Open the whole address");
  await visit(stranger, address);
  await waiting.sees("par", "Par 9");
});
