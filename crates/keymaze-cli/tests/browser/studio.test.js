// The studio in a real browser, and its server's refusals. `./test` builds the command first.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const command = path.resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/keymaze");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/** Starts a studio on a new folder with these files, or on one of them. */
async function studio(context, files, only = "") {
  const outside = fs.mkdtempSync(path.join(os.tmpdir(), "keymaze-"));
  const at = (name) => path.join(outside, "game", name);
  fs.mkdirSync(at(""));
  Object.entries(files).forEach(([name, text]) => fs.writeFileSync(at(name), text));
  const server = spawn(command, ["studio", at(only), "--no-open", "--port", "0"]);
  const address = String((await once(server.stdout, "data"))[0]).match(/http\S+/)[0];
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.close();
    server.kill();
    fs.rmSync(outside, { recursive: true });
    assert.deepEqual(errors, []);
  });
  await page.goto(address);
  const sees = (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const paint = async (index) => {
    const { x, y, width } = await page.locator("#cells div").nth(index).boundingBox();
    await page.mouse.click(x + width / 2, y + width / 2);
  };
  return { page, at, address, sees, press, paint };
}

test("drawing changes par, by mouse and by keyboard, and survives a reload", async (context) => {
  const { page, sees, press, paint } = await studio(context, { "a.toml": 'map = ["@.$", "..."]' }, "a.toml");
  await sees("par", "Par 2");
  await paint(1);
  await sees("par", "Par 4");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await sees("facts", "the exit at 1:3 cannot be reached");
  await press("Undo");
  await sees("par", "Par 4");
  await page.reload();
  await sees("par", "Par 4");
  await page.selectOption("[name=ground]", "ice");
  await sees("par", "Par 3");
});

test("a level is played to a win, and into a softlock", async (context) => {
  const { page, sees, press } = await studio(context, { "a.toml": 'map = "#<@aA$"' }, "a.toml");
  await sees("facts", "2 of 6 states are softlocks");
  await press("Play");
  await page.keyboard.press("ArrowLeft");
  await sees("progress", "can no longer be won");
  await page.keyboard.press("u");
  await page.keyboard.press("h");
  await sees("progress", "Go right; 3 to go");
  for (let move = 0; move < 3; move++) await page.keyboard.press("ArrowRight");
  await sees("progress", "3 moves of par 3. Won at par!");
  await page.keyboard.press("ArrowRight");
  await sees("progress", "Won at par!");
  await press("Step into a softlock");
  await press("Next step");
  await sees("progress", "1 move of par 3. Stuck");
});

test("a file is followed, and a change on disk is never saved over", async (context) => {
  const { at, sees, press, paint } = await studio(context, { "a.toml": 'map = "@.$."' }, "a.toml");
  await sees("par", "Par 2");
  fs.writeFileSync(at("a.toml"), 'map = "@..$."');
  await sees("par", "Par 3");
  await paint(4);
  fs.writeFileSync(at("a.toml"), 'map = "@$"');
  await sees("trouble", "has changed on disk");
  await press("Save");
  await sees("notice", "this page has not seen");
  assert.equal(fs.readFileSync(at("a.toml"), "utf8"), 'map = "@$"');
});

test("saving and reopening loses nothing, and a title stays text", async (context) => {
  const level = {
    version: 1,
    title: "<img src=x onerror=document.body.remove()>",
    map: ["@rR$", "...."],
    solution: "RR",
    rules: { ground: "ice" },
    legend: { R: { tile: "door", name: "</svg>" }, r: { tile: "key", name: "</svg>", ground: "floor" } },
    expect: { moves: { min: 1, max: 3 } },
    meta: { tags: ["a", 1] },
  };
  const { page, at, sees, press, paint } = await studio(context, { "a.json": JSON.stringify(level) });
  await press("Open…");
  await press("a.json");
  await sees("par", "Par 2");
  await paint(7);
  page.once("dialog", (dialog) => dialog.accept("b.toml"));
  await press("Save as…");
  await sees("source", /Following b.toml$/);
  assert.deepEqual(JSON.parse(execFileSync(command, ["convert", at("b.toml"), "--to", "json"])), {
    ...level,
    map: ["@rR$", "...#"],
  });
  await press("New");
  await press("Open…");
  await press("b.toml");
  await sees("source", "Following b.toml");
  assert.equal(await page.inputValue("#title"), level.title);
});

test("blocks move, floor crumbles and hazards blink", async (context) => {
  const level = {
    map: ["@?0.:", "x...."],
    rules: { goal: "collect" },
    legend: { x: { tile: "hazard", pattern: "10" } },
  };
  const { page, sees, press } = await studio(context, { "a.json": JSON.stringify(level) }, "a.json");
  const shows = (index, drawing) =>
    page.waitForFunction(
      ([index, drawing]) =>
        decodeURIComponent(document.querySelectorAll("#cells div")[index].style.backgroundImage).includes(
          drawing,
        ),
      [index, drawing],
    );
  const [spikes, sockets] = ["M3 22L7.3 8", "M3 19h26"];
  await sees("facts", "This route has 2 pushes");
  await press("Play");
  await shows(5, spikes);
  await page.keyboard.press("ArrowRight");
  await shows(5, sockets);
  await page.keyboard.press("ArrowRight");
  await Promise.all([shows(1, "<title>pit"), shows(3, "<title>block"), shows(5, spikes)]);
  await page.keyboard.press("ArrowRight");
  await sees("progress", "Won at par!");
  await shows(4, "target (under a block)");
});

test("an edit keeps the attributes and rules that it does not touch", async (context) => {
  const level = {
    version: 2,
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
  const { page, at, sees, press, paint } = await studio(
    context,
    { "a.json": JSON.stringify(level) },
    "a.json",
  );
  await sees("par", "Cannot be won");
  await page.selectOption("[name=finish]", "stop");
  for (const [brush, cell] of [
    ["thin wall", 1],
    ["start", 1],
    ["block", 7],
    ["cost", 3],
    ["mirror", 4],
  ]) {
    await press(brush);
    await paint(cell);
  }
  await press("Save");
  await sees("source", /Following a.json$/);
  const { map, legend, rules } = JSON.parse(fs.readFileSync(at("a.json"), "utf8"));
  assert.deepEqual(rules, { ...level.rules, finish: "stop" });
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

test("a level of version 1 is saved as version 2 once it needs that", async (context) => {
  const { at, sees, press, paint } = await studio(
    context,
    { "a.toml": 'version = 1\nmap = "@.$."' },
    "a.toml",
  );
  await sees("par", "Par 2");
  await press("block");
  await paint(1);
  await sees("facts", "2 pushes");
  await press("Save");
  await sees("source", /Following a.toml$/);
  assert.match(fs.readFileSync(at("a.toml"), "utf8"), /^version = 2\n[^]*@0\$/);
});

test("levels are uploaded, generated and exported, and a hard one says so", async (context) => {
  const { page, sees, press } = await studio(context, {});
  const upload = (text) =>
    page.setInputFiles("#upload", { name: "in.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await sees("par", "Par 9");
  await press("Generate…");
  await press("Generate");
  await sees("facts", "One best route");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press("Export…").then(() => press("png")),
  ]);
  assert.equal(fs.readFileSync(await download.path()).toString("latin1", 1, 4), "PNG");
  await upload(`@${"*.".repeat(30)}$\n${".".repeat(62)}\n`);
  await sees("facts", "too hard for the studio's budget");
  await sees("facts", "No softlocks");
  await upload(`@${"*.".repeat(30)}#$\n${".".repeat(61)}##\n`);
  await sees("par", "Cannot be won");
  await upload("1 4\nS.KE\n");
  await sees("par", /Par 1$/);
});

test("a pasted map is played by swipes, and undoing the paste goes back to the file", async (context) => {
  const { page, sees, press } = await studio(context, { "a.toml": 'map = "@.$"' }, "a.toml");
  await sees("par", "Par 2");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "@~~$\n....");
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await sees("source", "Not in a file");
  await press("Play");
  await page.dragAndDrop("#board", "#board", {
    sourcePosition: { x: 20, y: 20 },
    targetPosition: { x: 120, y: 30 },
  });
  await sees("progress", "1 move of par 1. Won at par!");
  await press("Edit");
  await press("Undo");
  await sees("source", /Following a.toml$/);
});

test("a level that the page never showed is not saved over", async (context) => {
  const two = '[{"map": "@.$"}, {"title": "two", "map": "@...$"}]';
  const { at, sees, press } = await studio(context, { "a.json": two }, "a.json");
  await press("two");
  await sees("par", "Par 4");
  fs.writeFileSync(at("a.json"), '{"map": "@*$"}');
  await sees("trouble", "no longer has this level");
  await press("Save");
  await sees("notice", "this page has not seen");
  fs.rmSync(at("a.json"));
  await sees("trouble", "cannot find");
});

test("unsaved work outlasts other files, changes on disk and a reload", async (context) => {
  const files = {
    "a.toml": 'map = ["@.$", "..."]\nmeta.n = 9007199254740993',
    "b.toml": 'map = "@$"',
    "c.toml": "map = 1",
  };
  const { page, at, sees, press, paint } = await studio(context, files);
  const open = (name) => press("Open…").then(() => press(name));
  await open("a.toml");
  await sees("par", "Par 2");
  await paint(1);
  await open("b.toml");
  await open("c.toml");
  await sees("notice", "expected a map");
  fs.writeFileSync(at("b.toml"), 'map = "@......$"');
  await sees("par", "Par 7");
  await page.reload();
  await sees("par", "Par 7");
  await press("Undo");
  await sees("par", "Par 4");
  await press("Save");
  await sees("source", /Following a.toml$/);
  assert.match(fs.readFileSync(at("a.toml"), "utf8"), /@#\$[^]*n = 9007199254740993/);
});

test("a tileset is followed too", async (context) => {
  const map = fs.readFileSync("levels/tiled/cellar.tmx", "utf8").replace('name="stone"', 'source="a.tsx"');
  const tileset = (type) => `<tileset><tile id="0" type="${type}"/></tileset>`;
  const { at, sees } = await studio(context, { "a.tmx": map, "a.tsx": tileset("wall") }, "a.tmx");
  await sees("par", "Par 3");
  fs.writeFileSync(at("a.tsx"), tileset("pit"));
  await sees("par", "Cannot be won");
});

test("a Tiled map is followed", async (context) => {
  const map = fs.readFileSync("levels/tiled/cellar.tmx", "utf8");
  const { at, sees } = await studio(context, { "cellar.tmx": map }, "cellar.tmx");
  await sees("par", "Par 3");
  fs.writeFileSync(at("cellar.tmx"), map.replace('value="ice"', 'value="floor"'));
  await sees("par", "Par 10");
});

test("the server refuses what it should, and goes on", async (context) => {
  const { address, at } = await studio(context, { "map.tmx": "<map/>", "mapping.toml": "empty = 'wall'" });
  fs.writeFileSync(at("../secret.toml"), 'map = "@$"');
  fs.symlinkSync(at(".."), at("link"));
  const status = (route, body, headers = {}) =>
    new Promise((resolve, reject) => {
      const options = {
        method: body ? "POST" : "GET",
        agent: false,
        headers: { "Content-Type": "application/json", ...headers },
      };
      http
        .request(`${address}api/${route}`, options, (reply) => resolve(reply.resume().statusCode))
        .on("error", reject)
        .end(body);
    });
  const save = (name, version) => JSON.stringify({ path: name, version, level: { map: "@$" } });
  const { version } = await (await fetch(`${address}api/file?path=mapping.toml`)).json();
  assert.equal(new URL(address).hostname, "127.0.0.1");
  for (const [expected, ...request] of [
    [403, "files", undefined, { Host: "other.example" }],
    [403, "file", save("a.toml"), { Origin: "http://other.example" }],
    [403, "file?path=../secret.toml"],
    [403, `file?path=${at("../secret.toml")}`],
    [403, "file?path=link/secret.toml"],
    [403, "file", save("link/new.toml")],
    [403, "file", save("map.tmx")],
    [403, "file", save("mapping.toml", version)],
    [409, "file", save("mapping.toml")],
    [413, "read?path=a", "#".repeat((8 << 20) + 1)],
    [400, "analyze", "{"],
    [422, "analyze", JSON.stringify({ level: { map: `@${".".repeat(300)}$` } })],
    [422, "analyze", "{}"],
    [409, "play", JSON.stringify({ level: { map: "@$" }, route: "L" })],
    [400, "export", JSON.stringify({ level: { map: "@$" }, format: "bmp" })],
    [404, "nothing"],
    [200, "file", save("a.toml")],
  ]) {
    assert.equal(await status(...request), expected, request[0]);
  }
  assert.deepEqual(fs.readdirSync(at("..")), ["game", "secret.toml"]);
});
