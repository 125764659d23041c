// Several tabs work at random on two packs that also change on disk, beside a model of what each should hold.
//
// Every level has a row of cells, and every edit walls one that no other edit does. So an edit can be told
// wherever it ends up, and in the end each must be in its own level or in a draft of that level.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchChromium, studio, visit } from "./studio.js";

const STEPS = 45;
const FILES = ["a.json", "b.json"];
const WIDTH = 24;
const MAX_TABS = 3;

const browser = await launchChromium();
after(() => browser.close());

/** Park and Miller's generator. It gives whole numbers below its argument. */
function seeded(seed) {
  let state = seed;
  return (count) => (state = (state * 48271) % 2147483647) % count;
}

const rowWith = (walls) =>
  Array.from({ length: WIDTH }, (_, at) => (walls.includes(at) ? "#" : ".")).join("");
const wallsOf = (row) => [...row].flatMap((cell, at) => (cell === "#" ? [at] : []));
const fieldsOf = ({ title, walls }) => ({ title, map: ["@$".padEnd(WIDTH, "."), rowWith(walls)] });
const textOf = (levels) => levels.map((level) => `${JSON.stringify(fieldsOf(level))}\n`).join("");

/** The second row of the level that a tab shows. */
const shownWalls = async ({ page }) =>
  wallsOf(await page.evaluate(async () => (await import("./editor.js")).editor.level.map[1]));

class Work {
  /** For each level's title, how many of its cells have been used. */
  used = new Map();
  /** The edits that have not reached the disk, as `{title, wall, tab}`. */
  unsaved = [];
  disk = Object.fromEntries(FILES.map((name) => [name, [this.newLevel(), this.newLevel()]]));
  tabs = [];

  constructor(seed) {
    this.below = seeded(seed);
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  newLevel() {
    const title = `No. ${this.used.size}`;
    this.used.set(title, 0);
    return { title, walls: [] };
  }

  newWall(title) {
    const wall = this.used.get(title);
    this.used.set(title, wall + 1);
    return wall;
  }

  async start(context) {
    const files = Object.fromEntries(FILES.map((name) => [name, textOf(this.disk[name])]));
    this.server = await studio(browser, context, files);
    this.tabs.push(this.server);
    await this.open(this.server);
  }

  async open(tab) {
    await tab.sees("source", /./);
    // Mostly a level with unsaved work, since that is where tabs and changes on disk can collide.
    const titles =
      this.unsaved.length && this.below(4) ? this.unsaved.map(({ title }) => title) : [...this.used.keys()];
    tab.title = this.pick(titles);
    tab.file = FILES.find((name) => this.disk[name].some(({ title }) => title === tab.title));
    await tab.press("New");
    await tab.open(tab.file);
    await tab.press(tab.title);
    await this.showsItsLevel(tab);
  }

  async showsItsLevel(tab) {
    await eventually(
      () => tab.page.inputValue("#title"),
      (title) => title === tab.title,
    );
    const walls = await shownWalls(tab);
    for (const edit of this.unsaved.filter((edit) => edit.tab === tab && edit.title === tab.title))
      assert.ok(walls.includes(edit.wall), `a tab no longer shows its edit of ${edit.title}`);
  }

  async paint(tab) {
    const wall = this.newWall(tab.title);
    await tab.paint(`2:${wall + 1}`);
    this.unsaved.push({ title: tab.title, wall, tab });
    await this.showsItsLevel(tab);
  }

  /** Gives up this tab's own edits of the level, and nobody else's. */
  async revert(tab) {
    const isOthers = (edit) => edit.title === tab.title && !this.tabs.includes(edit.tab);
    // The work of a closed tab may have become this one's.
    if (this.unsaved.some(isOthers)) return;
    await tab.page.locator("#revert").evaluate((button) => button.click());
    this.unsaved = this.unsaved.filter((edit) => edit.tab !== tab || edit.title !== tab.title);
  }

  async reload(tab) {
    await tab.page.reload();
    await this.showsItsLevel(tab);
  }

  async save(tab) {
    if (!this.unsaved.some((edit) => edit.tab === tab && edit.title === tab.title)) await this.paint(tab);
    const level = this.disk[tab.file].find(({ title }) => title === tab.title);
    const walls = await shownWalls(tab);
    await tab.press("Save");
    const saved = tab.page.locator("#source", { hasText: /json$/ });
    const question = tab.page.getByRole("button", { name: "Replace the level" });
    await saved.or(question).first().waitFor();
    if (await question.isVisible()) await question.click();
    else
      assert.ok(
        level.walls.every((wall) => walls.includes(wall)),
        "a change was replaced unasked",
      );
    await saved.waitFor();
    level.walls = walls;
    this.unsaved = this.unsaved.filter((edit) => edit.title !== tab.title || !walls.includes(edit.wall));
  }

  async addTab() {
    if (this.tabs.length === MAX_TABS) await this.tabs.splice(this.below(MAX_TABS), 1)[0].page.close();
    this.tabs.push(await visit(this.server.tabs, this.server.address));
    await this.open(this.tabs.at(-1));
  }

  changeOnDisk({ file, title }) {
    const levels = this.disk[file];
    const changed = levels.find((level) => level.title === title);
    if (this.below(2)) changed.walls = [...changed.walls, this.newWall(changed.title)];
    const placed = this.below(2) ? this.newLevel() : levels.pop();
    levels.splice(this.below(levels.length), 0, placed);
    this.server.write(file, textOf(levels));
  }

  /** What every draft holds, as a new tab finds it. */
  async drafts() {
    for (const { page } of this.tabs) await page.close();
    const { page, sees } = await visit(this.server.tabs, this.server.address);
    await sees("source", /./);
    return page.evaluate(async () =>
      (await (await import("./drafts.js")).listDrafts()).map(({ level }) => level),
    );
  }
}

const ACTIONS = [
  "paint",
  "paint",
  "paint",
  "save",
  "changeOnDisk",
  "open",
  "open",
  "save",
  "revert",
  "reload",
  "addTab",
  "changeOnDisk",
];

for (const seed of (process.env.SEEDS ?? "11,12").split(",").map(Number))
  test(`random work loses no edit and touches no other level, seed ${seed}`, async (context) => {
    const work = new Work(seed);
    await work.start(context);
    for (let step = 0; step < STEPS; step++) {
      const action = work.pick(ACTIONS);
      await work[action](work.pick(work.tabs));
      for (const name of FILES)
        assert.equal(work.server.textOf(name), textOf(work.disk[name]), `step ${step}, ${action}`);
    }
    const drafts = await work.drafts();
    for (const { title, wall } of work.unsaved) {
      const isKept = drafts.some((level) => level.title === title && level.map[1][wall] === "#");
      assert.ok(isKept, `wall ${wall} of ${title} is lost`);
    }
  });
