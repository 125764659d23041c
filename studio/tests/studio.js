// Starts a studio for a test, and drives its page as a user would. `./test` builds the command first.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

const WAIT_MS = 30_000;

export const COMMAND =
  process.env.KEYMAZE ?? path.resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/keymaze");
export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = {
  viewport: { width: 390, height: 664 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export const launchChromium = () => chromium.launch({ executablePath: process.env.CHROMIUM || undefined });

/** Starts a server on a new folder with these files, or on the `only` one of them. */
export async function serve(context, files, only = "", flags = [], command = COMMAND) {
  const outside = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "keymaze-")));
  const at = (name) => path.join(outside, "game", name);
  fs.mkdirSync(at(""));
  Object.entries(files).forEach(([name, text]) => fs.writeFileSync(at(name), text));
  const state = fs.mkdtempSync(path.join(os.tmpdir(), "keymaze-state-"));
  const env = { ...process.env, XDG_STATE_HOME: state };
  let server;
  const start = async (port, served = at(only)) => {
    server = spawn(command, ["studio", served, "--no-open", "--port", port, ...flags], { env });
    return String((await once(server.stdout, "data"))[0]).match(/http\S+/)[0];
  };
  const address = await start("0");
  context.after(() => {
    server.kill("SIGKILL");
    for (const folder of [outside, state]) fs.rmSync(folder, { recursive: true });
  });
  return {
    address,
    at,
    textOf: (name) => fs.readFileSync(at(name), "utf8"),
    write: (name, text) => fs.writeFileSync(at(name), text),
    stop: () => server.kill() && once(server, "exit"),
    signal: (name) => server.kill(name),
    /** Starts it again at the same port, by default on the same path. */
    restart: (served) => start(new URL(address).port, served),
  };
}

/** A browser profile of its own, in which no page may throw. */
export async function profile(browser, context, device = DESKTOP) {
  const [own, errors] = [await browser.newContext(device), []];
  own.setDefaultTimeout(WAIT_MS);
  own.on("weberror", (error) => errors.push(error.error()));
  context.after(async () => {
    await own.close();
    assert.deepEqual(errors, []);
  });
  return own;
}

/** Opens a tab. Cells are written as the page shows them, `row:column` from 1. */
export async function visit(tabs, address) {
  const page = await tabs.newPage();
  await page.goto(address);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const sees = (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();

  /** The middle of a cell, or a point so far `down` and `right` in it. */
  async function pointAt(cell, down = 0.5, right = 0.5) {
    const [row, column] = cell.split(":").map(Number);
    const { x, y, size } = await page.locator("#extent").evaluate((extent) => {
      const { x, y, width } = extent.getBoundingClientRect();
      return { x, y, size: width / getComputedStyle(extent).getPropertyValue("--columns") };
    });
    return { x: x + (column - 1 + right) * size, y: y + (row - 1 + down) * size };
  }

  /** The red, green, blue and alpha that a layer of the board shows at a point, once it is drawn. */
  async function pixelAt(layer, ...where) {
    return page.locator(`#${layer}`).evaluate(
      async (canvas, { x, y }) => {
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        const box = canvas.getBoundingClientRect();
        const [left, top] = [x - box.x, y - box.y].map((length) => Math.floor(length * devicePixelRatio));
        return [...canvas.getContext("2d").getImageData(left, top, 1, 1).data];
      },
      await pointAt(...where),
    );
  }

  return {
    page,
    press,
    sees,
    pointAt,
    pixelAt,
    open: (name) => press("Open…").then(() => press(name)),
    save: () => press("Save").then(() => sees("source", /^Following [^,]*$/)),
    keys: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    async draftTitles() {
      await press("Drafts…");
      await page.locator("#offer[open]").waitFor();
      const titles = await page.locator("#draft-list li > button:first-child").allTextContents();
      await press("Close");
      return titles;
    },
    async saveAs(name) {
      await press("Save as…");
      await page.fill("#file-name", name);
      await press("Save here");
    },
    async paint(...where) {
      const { x, y } = await pointAt(...where);
      await page.mouse.click(x, y);
    },
    async drag(from, to, options = {}) {
      const [start, end] = [await pointAt(from), await pointAt(to)];
      await page.mouse.move(start.x, start.y);
      await page.mouse.down(options);
      await page.mouse.move(end.x, end.y, { steps: options.steps ?? 3 });
      await page.mouse.up(options);
    },
    paste: (text) =>
      page.evaluate((text) => {
        const clipboardData = { files: [], getData: () => text };
        document.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
      }, text),
    drop: (files) =>
      page.evaluate((files) => {
        const dataTransfer = { files: Object.entries(files).map(([name, text]) => new File([text], name)) };
        document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
      }, files),
    /** The name and the bytes of what pressing these buttons downloads. */
    async download(...buttons) {
      const started = page.waitForEvent("download");
      for (const name of buttons) await press(name);
      return {
        name: (await started).suggestedFilename(),
        bytes: fs.readFileSync(await (await started).path()),
      };
    },
    /** Moves fingers in straight lines, each given as its first and last point. */
    async touch(...fingers) {
      const session = await tabs.newCDPSession(page);
      const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
      const along = (part) =>
        fingers.map(([from, to], id) => ({
          id,
          x: from.x + (to.x - from.x) * part,
          y: from.y + (to.y - from.y) * part,
        }));
      for (const count of fingers.keys()) await send("touchStart", along(0).slice(0, count + 1));
      for (const part of [0.25, 0.5, 0.75, 1]) await send("touchMove", along(part));
      await send("touchEnd", []);
    },
  };
}

/** Starts a studio as `serve` does, and opens it in a new profile. */
export async function studio(browser, context, files, { only, device, flags } = {}) {
  const [server, tabs] = [await serve(context, files, only, flags), await profile(browser, context, device)];
  return { ...server, ...(await visit(tabs, server.address)), tabs };
}

/** Waits until `read` gives a value that `holds`. */
export async function eventually(read, holds) {
  let value;
  for (const deadline = Date.now() + WAIT_MS; !holds((value = await read())) && Date.now() < deadline;)
    await new Promise((wake) => setTimeout(wake, 50));
  assert.ok(holds(value), `${holds} never held; last of ${JSON.stringify(value)}`);
}

/** A check for `eventually`, of a pixel in the colour of walls. */
export const isDark = ([red, green, blue, alpha]) => alpha === 255 && Math.max(red, green, blue) < 135;

/** A studio that is started on one file, `a.toml`, once it has the level's first answer. */
export async function studioOn(browser, context, text, options) {
  const opened = await studio(browser, context, { "a.toml": text }, { only: "a.toml", ...options });
  await opened.sees("par", /^(?!Thinking)/);
  return opened;
}
