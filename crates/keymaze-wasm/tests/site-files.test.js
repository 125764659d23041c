// Files on the static studio: what is dropped comes back as a download, with every edit.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { launchChromium, profile, visit } from "../../../studio/tests/studio.js";

const SECURE = "http://localhost/";
/** A page that is not served securely has no Web Locks. */
const PLAIN = "http://studio.test/";

const browser = await launchChromium();
after(() => browser.close());

/** Opens the studio in a new profile, whose every request is answered from `dist/`. */
async function openStudio(context, site = SECURE) {
  const tabs = await profile(browser, context);
  await tabs.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill({ path: `dist/studio${pathname.replace(/\/$/, "/index.html")}` });
  });
  const tab = await visit(tabs, site);
  await tab.sees("par", "Par 9");
  return { ...tab, tabs };
}

const pack = (...rows) => `[\n${rows.map((row) => `  {"map": ["${row}"]}`).join(",\n")}\n]\n`;

/** Paints a wall at `cell` in one level of the file that is being offered. */
async function paintLevel({ press, sees, paint }, number, cell = "1:2") {
  await press(`Level ${number}`);
  await sees("levels", `Level ${number} of`);
  await sees("source", /^From [^,]*$/);
  await paint(cell);
  await sees("source", "with unsaved changes");
}

test("a download holds the edits of every level, which are then saved", async (context) => {
  const tab = await openStudio(context);
  await tab.drop({ "pack.json": pack("@.$", "@..$", "@...$", "@.$") });
  for (const number of [1, 2, 3]) {
    if (number > 1) await tab.page.click("#which-level");
    await paintLevel(tab, number);
  }
  assert.equal(String((await tab.download("Download")).bytes), pack("@#$", "@#.$", "@#..$", "@.$"));
  await tab.sees("source", /From pack.json$/);
  assert.deepEqual(await tab.draftTitles(), []);
  await tab.page.reload();
  await tab.page.click("#which-level");
  await paintLevel(tab, 4);
  assert.equal(String((await tab.download("Download")).bytes), pack("@#$", "@#.$", "@#..$", "@#$"));
});

test("a pack in another format is downloaded as a native one", async (context) => {
  const tab = await openStudio(context);
  await tab.drop({ "pack.xsb": "######\n#@$. #\n######\n\n#######\n#@ $. #\n#######\n" });
  await paintLevel(tab, 1, "2:5");
  await tab.page.click("#which-level");
  await paintLevel(tab, 2, "2:6");
  const { name, bytes } = await tab.download("Download");
  const lastCells = JSON.parse(bytes).map(({ map }) => map[1].slice(-2));
  assert.deepEqual({ name, lastCells }, { name: "pack.json", lastCells: ["##", "##"] });
});

test("a download says that it lacks a level which could not be read", async (context) => {
  const tab = await openStudio(context);
  await tab.drop({ "pack.xsb": "######\n#@$. #\n######\n\n######\n#@$.@#\n######\n" });
  await paintLevel(tab, 1, "2:5");
  await tab.download("Download");
  await tab.sees("notice", "lacks 1 level that could not be read, so keep pack.xsb");
});

test("a download holds what another tab has downloaded before", async (context) => {
  const first = await openStudio(context);
  await first.drop({ "pack.json": pack("@.$", "@..$", "@...$") });
  await paintLevel(first, 1);
  const second = await visit(first.tabs, SECURE);
  await second.press("Level 1 of 3");
  await paintLevel(second, 2);
  await second.download("Download");
  await first.sees("source", /From pack.json$/);
  await first.press("Level 1 of 3");
  await paintLevel(first, 3);
  assert.equal(String((await first.download("Download")).bytes), pack("@#$", "@#.$", "@#..$"));
});

test("two files of one name keep their own edits", async (context) => {
  const tab = await openStudio(context);
  await tab.drop({ "pack.json": pack("@.$", "@..$") });
  await paintLevel(tab, 1);
  await tab.drop({ "pack.json": pack("@.$", "@...$") });
  await tab.press("Level 2");
  await tab.sees("par", "Par 4");
  await tab.press("Drafts…");
  await tab.press("Untitled level");
  await tab.sees("par", "Cannot be won");
  assert.equal(String((await tab.download("Download")).bytes), pack("@#$", "@..$"));
});

test("a file that is larger than localStorage is whole after a reload", async (context) => {
  const tab = await openStudio(context);
  const padded = (text) => text.replace("\n", " ".repeat(6_000_000));
  await tab.drop({ "pack.json": padded(pack("@.$", "@..$")) });
  await paintLevel(tab, 2);
  await tab.page.reload();
  await tab.sees("source", "with unsaved changes");
  const { bytes } = await tab.download("Download");
  assert.ok(String(bytes) === padded(pack("@.$", "@#.$")), "the download is not the edited file");
});

test("a bare map is downloaded as a native level", async (context) => {
  const { drop, sees, download } = await openStudio(context);
  const text = fs.readFileSync("levels/drafts/armoury.txt", "utf8");
  await drop({ "armoury.txt": text });
  await sees("source", "From armoury.txt");
  const { name, bytes } = await download("Download");
  assert.equal(name, "armoury.toml");
  for (const row of text.trim().split("\n")) assert.ok(String(bytes).includes(row), row);
});

test("a link opens when it is pasted, and when it ends in a full stop", async (context) => {
  const { page, tabs, sees, press, paste } = await openStudio(context);
  await paste('map = "@..$"');
  await sees("par", "Par 3");
  await press("Share…");
  const link = await page.getByLabel("Link").inputValue();
  await press("Close");
  await paste(`Try this: ${link}.\n`);
  await sees("progress", "0 moves of par 3");
  await (await visit(tabs, `${link}.`)).sees("progress", "0 moves of par 3");
});

test("tabs keep each other's work on a site that is not served securely", async (context) => {
  const first = await openStudio(context, PLAIN);
  await first.drop({ "pack.json": pack("@.$", "@..$") });
  await paintLevel(first, 1);
  const second = await visit(first.tabs, PLAIN);
  await second.sees("source", "with unsaved changes");
  await second.press("Revert");
  assert.equal((await second.draftTitles()).length, 1);
  await first.page.reload();
  await first.sees("source", "with unsaved changes");
  await first.press("Revert");
  assert.deepEqual(await first.draftTitles(), []);
});
