// Slips of the hand, and bad values in fields: none costs work, and each refusal says what is wrong.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, launchChromium, studio, studioOn } from "./studio.js";

const browser = await launchChromium();
after(() => browser.close());

const toml = (rows) => `map = '''\n${rows.join("\n")}\n'''\n`;
const WIDE = toml(["@.....*$", "......#."]);
/** It fills the board, so that any dialog lies over it. */
const HALL = toml(["@$".padEnd(12, "."), ...Array(9).fill(".".repeat(12))]);

async function enter(page, name, value) {
  await page.locator(`#rules [name=${name}]`).selectText();
  await page.keyboard.type(value);
  await page.keyboard.press("Enter");
}

test("Ctrl-Z in Width undoes the cut, and so does a greater width", async (context) => {
  const { page, sees, keys } = await studioOn(browser, context, WIDE);
  await enter(page, "width", "5");
  await sees("par", "Cannot be won");
  await keys("Control+z");
  await sees("par", "Par 7");
  await keys("Enter");
  assert.equal(await page.inputValue("[name=width]"), "8");
  assert.deepEqual([await page.isDisabled("#undo"), await page.isDisabled("#redo")], [true, false]);

  await enter(page, "width", "5");
  await sees("par", "Cannot be won");
  await enter(page, "width", "9");
  await sees("par", "Par 7");
});

test("a refused width leaves its field", async (context) => {
  const { page, sees } = await studioOn(browser, context, WIDE);
  await enter(page, "width", "500");
  await sees("notice", "Width cannot be 500. It must be a whole number from 1 to 200.");
  assert.equal(await page.inputValue("[name=width]"), "8");
  await enter(page, "width", "9");
  await page.locator("#notice").waitFor({ state: "hidden" });
});

test("a bad pattern or cost paints nothing", async (context) => {
  const { page, sees, press, paint, keys } = await studioOn(browser, context, WIDE);
  await press("hazard");
  await page.fill("#pattern", "12");
  await paint("2:2");
  await sees("notice", "Pattern cannot be 12");
  await press("cost");
  await page.fill("#cost", "-1");
  await paint("2:2");
  await sees("notice", "Cost cannot be -1");
  await page.fill("#cost", "");
  await page.focus("#board");
  await keys("Space");
  await sees("notice", "Cost must be a whole number from 0 to 65535.");
  assert.ok(await page.isDisabled("#undo"));
});

test("a refused Generate keeps its dialog, and names the fields", async (context) => {
  const { page, sees, press } = await studioOn(browser, context, HALL);
  await press("Generate…");
  await page.getByLabel("Par from").fill("50");
  await press("Generate");
  await sees("order-status", "Par from, Par up to: `min` is 50, which is more than `max`, 40");
  await press("Close");
  await page.selectOption("[name=edge]", "exit");
  await press("Generate…");
  await page.getByLabel("Par from").fill("5");
  await press("Generate");
  await sees("order-status", /in Size and rules.*cannot have an exit edge/);
});

test("the second click on a button of a dialog paints nothing, and a later one does", async (context) => {
  const { page, sees, press, paint } = await studio(browser, context, { "a.toml": HALL });
  const button = (name) => page.getByRole("button", { name, exact: true });
  /** Clicks twice, with the dialog's work done in between. Only the browser's count makes it a double click. */
  async function clickTwice(name, done) {
    const { x, y, width, height } = await button(name).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await done();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    assert.ok(await page.isDisabled("#undo"), name);
  }
  await sees("par", "Par 9");
  await press("Open…");
  await clickTwice("a.toml", () => sees("par", /Par 1$/));
  await press("Save as…");
  await page.fill("#file-name", "b.toml");
  await clickTwice("Save here", () => sees("source", "b.toml"));
  await press("Generate…");
  await button("Close").dblclick();
  assert.ok(await page.isDisabled("#undo"));
  await paint("1:2");
  await sees("par", "Cannot be won");
});

test("a pinch keeps Redo", async (context) => {
  const { page, press, pointAt, touch, paint } = await studioOn(browser, context, HALL, { device: PHONE });
  await press("Pencil");
  await paint("9:9");
  await press("Undo");
  await touch([await pointAt("3:5"), await pointAt("3:3")], [await pointAt("3:7"), await pointAt("3:9")]);
  assert.deepEqual([await page.isDisabled("#undo"), await page.isDisabled("#redo")], [true, false]);
});
