// Opening, following, saving and exporting.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { launchChromium, studio, studioOn } from "./studio.js";

const browser = await launchChromium();
after(() => browser.close());

const CELLAR = fs.readFileSync("levels/tiled/cellar.tmx", "utf8");
const CELLAR_WITH_TILESET = CELLAR.replace('name="stone"', 'source="../art/a.tsx"');
const tileset = (type) => `<tileset><tile id="0" type="${type}"/></tileset>`;

test("a save changes only what was edited, and a copy keeps the comments", async (context) => {
  const text =
    "# Mine\r\nmap = '''\r\n@..$\r\nTXO.\r\n''' # two pits\r\n[legend]\r\nT = 'wall'\r\nX = 'pit'\r\nO = 'pit'";
  const { page, sees, press, open, paint, save, textOf } = await studio(browser, context, { "a.toml": text });
  await open("a.toml");
  await sees("par", "Par 3");
  await save();
  assert.equal(textOf("a.toml"), text);
  await paint("2:4");
  await save();
  assert.equal(textOf("a.toml"), text.replace("TXO.", "TXOT"));
  for (const [typed, name] of [
    ["five", "five.toml"],
    ["./six.toml", "six.toml"],
  ]) {
    await press("Save as…");
    await page.fill("#file-name", typed);
    await press("Save here");
    await sees("source", `Following ${name}`);
    assert.equal(textOf(name), textOf("a.toml"));
  }
});

test("work in progress is saved, exported and opened again", async (context) => {
  const { page, sees, press, paint, save, download, textOf } = await studioOn(
    browser,
    context,
    'map = "@.$"',
  );
  await press("portal");
  await page.fill("#name", "1");
  await paint("1:1");
  await sees("par", "Not playable yet");
  await save();
  assert.equal(textOf("a.toml"), 'map = "1.$"');
  assert.equal(String((await download("Export…", "json")).bytes), '{"version":1,"map":["1.$"]}\n');
  assert.equal((await download("Export…", "png")).bytes.toString("latin1", 1, 4), "PNG");
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await sees("facts", "no start");
  await sees("source", /Following a.toml$/);
});

test("a name that is taken offers a free one, or to replace its level", async (context) => {
  const text = fs.readFileSync("levels/cold-storage.toml", "utf8");
  const { sees, press, paint, open, textOf } = await studio(browser, context, { "cold-storage.toml": text });
  for (const [answer, name] of [
    ["Save as cold-storage-2.toml", "cold-storage-2.toml"],
    ["Replace the level in cold-storage.toml", "cold-storage.toml"],
  ]) {
    await open("Cold storage");
    await sees("source", /bundled levels$/);
    await paint("2:10");
    await press("Save");
    await press("Save here");
    await sees("offer", "cold-storage.toml already exists");
    await press(answer);
    await sees("source", new RegExp(`Following ${name}$`));
    assert.equal(textOf(name), text.replace("#@#.......#", "#@#......##"));
  }
});

test("the levels of a long file are all listed, turned through, and saved into it", async (context) => {
  const lines = Array.from(
    { length: 250 },
    (_, index) => `  {"title": "No. ${index + 1}", "map": ["@${".".repeat(1 + (index % 5))}$"]}`,
  );
  const text = `[\n${lines.join(",\n")}\n]\n`;
  const { sees, press, paint, save, textOf } = await studio(
    browser,
    context,
    { "a.json": text },
    { only: "a.json" },
  );
  await sees("offer", "250 levels");
  await press("No. 249");
  await sees("levels", "Level 249 of 250");
  await paint("1:2");
  await press("Next level");
  await sees("par", "Par 6");
  await paint("1:3");
  await save();
  await press("Previous level");
  await sees("par", "Cannot be won");
  await save();
  const edited = text
    .replace('249", "map": ["@.', '249", "map": ["@#')
    .replace('250", "map": ["@..', '250", "map": ["@.#');
  assert.equal(textOf("a.json"), edited);
});

test("a file with more levels than are listed says so", async (context) => {
  const { sees } = await studio(
    browser,
    context,
    { "a.jsonl": '{"map":"@$"}\n'.repeat(2001) },
    { only: "a.jsonl" },
  );
  await sees("offer", "The first 2,000 levels. The file has more");
});

test("a file is followed, also once a stray click is undone", async (context) => {
  const { sees, press, paint, write, at } = await studioOn(browser, context, 'map = "@.$."');
  write("a.toml", 'map = "@..$."');
  await sees("par", "Par 3");
  await paint("1:5");
  write("a.toml", 'map = "@$"');
  await sees("trouble", "has changed on disk");
  await press("Undo");
  await sees("par", /Par 1$/);
  write("a.toml", "map = 1");
  await sees("trouble", "or a list of rows");
  fs.rmSync(at("a.toml"));
  await sees("trouble", "cannot find");
});

test("a change on disk is saved over only at the user's word", async (context) => {
  const { sees, press, paint, write, textOf } = await studioOn(browser, context, 'map = "@.$."');
  await paint("1:4");
  write("a.toml", '# Theirs\nmap = "@$"');
  await press("Save");
  await sees("offer", "a.toml has changed on disk");
  assert.equal(textOf("a.toml"), '# Theirs\nmap = "@$"');
  await press("Replace the level in a.toml");
  await sees("source", /Following a.toml$/);
  assert.equal(textOf("a.toml"), '# Theirs\nmap = "@.$#"');
});

test("a Tiled map and its tileset are followed", async (context) => {
  const map = CELLAR_WITH_TILESET.replace("../art/", "");
  const { sees, write } = await studio(
    browser,
    context,
    { "a.tmx": map, "a.tsx": tileset("wall") },
    { only: "a.tmx" },
  );
  await sees("par", "Par 3");
  write("a.tmx", map.replace('value="ice"', 'value="floor"'));
  await sees("par", "Par 10");
  write("a.tsx", tileset("gem"));
  await sees("par", /^(?!Par 10)/);
});

test("a map is dropped with its tileset and mapping", async (context) => {
  const { sees, drop } = await studio(browser, context, {});
  await sees("par", "Par 9");
  await drop({ "a.tmx": CELLAR_WITH_TILESET });
  await sees("notice", /cannot find the tileset[^]*together with the map/);
  await drop({ "a.tsx": tileset("wall"), "a.tmx": CELLAR_WITH_TILESET });
  await sees("par", "Par 3");
  await drop({
    "a.tsx": tileset("lava"),
    "a.tmx": CELLAR_WITH_TILESET,
    "mapping.toml": '[[tiles]]\nwhen.class = "lava"\nis = "pit"',
  });
  await sees("par", "Cannot be won");
  await drop({ "big.txt": "#".repeat((8 << 20) + 1) });
  await sees("notice", "past the studio's limit of 8 MiB");
});

test("a map of digits that starts in a wall is shown, and can be put right", async (context) => {
  const { sees, press, paint, paste } = await studio(browser, context, {});
  await sees("par", "Par 9");
  await paste("10\n00\n");
  await sees("par", "Cannot be won");
  await sees("facts", "wall");
  await press("start");
  await paint("1:2");
  await sees("par", /Par 1$/);
});

test("a title stays text, and pictures are exported", async (context) => {
  const title = "<img src=x onerror=document.body.remove()>";
  const { sees, press, paint, download } = await studioOn(
    browser,
    context,
    `title = "${title}"\nmap = "@.$."`,
  );
  await paint("1:4");
  await press("Drafts…");
  await sees("draft-list", title);
  await press("Close");
  assert.equal((await download("Export…", "gif")).bytes.toString("latin1", 0, 3), "GIF");
  assert.match(String((await download("Export…", "svg")).bytes), /&lt;img/);
});

test("a Tiled map in JSON is dropped with its tileset in JSON", async (context) => {
  const { sees, drop } = await studio(browser, context, {});
  await sees("par", "Par 9");
  const tiles = ["start", "ground", "exit"].map((type, id) => ({ id, type }));
  const size = { width: 4, height: 1 };
  const map = {
    ...size,
    type: "map",
    orientation: "orthogonal",
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, source: "art.json" }],
    layers: [{ ...size, type: "tilelayer", name: "all", data: [1, 2, 2, 3] }],
  };
  await drop({ "art.json": JSON.stringify({ type: "tileset", tiles }), "map.json": JSON.stringify(map) });
  await sees("par", "Par 3");
});

test("cells that are pasted with a picture of them open", async (context) => {
  const { page, sees } = await studio(browser, context, {});
  await sees("par", "Par 9");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "@\t.\t$\n#\t#\t#\n");
    clipboardData.items.add(new File(["\x89PNG"], "image.png", { type: "image/png" }));
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await sees("par", /Par 2$/);
});

test("pasted TOML keeps its comments, also through a reload", async (context) => {
  const { page, sees, paste, paint, saveAs, textOf } = await studio(browser, context, {});
  const text = '# Mine\nmap = ["@.$", "..."] # small\n';
  await sees("par", "Par 9");
  await paste(text);
  await sees("par", /Par 2$/);
  await paint("1:2");
  await page.reload();
  await sees("par", "Par 4");
  await saveAs("a");
  await sees("source", "Following a.toml");
  assert.equal(textOf("a.toml"), text.replace("@.", "@#"));
});

test("resizing leaves each comment beside its row", async (context) => {
  const text = 'map = [\n  "@.$", # top\n  "...", # bottom\n]\n';
  const { page, keys, save, textOf } = await studioOn(browser, context, text);
  for (const [height, expected] of [
    ["3", text.replace("]", '  "...",\n]')],
    ["1", 'map = [\n  "@.$", # top\n]\n'],
  ]) {
    await page.fill("[name=height]", height);
    await keys("Tab");
    await save();
    assert.equal(textOf("a.toml"), expected);
  }
});

for (const [oddity, text] of [
  ["CR endings", '# Mine\rtitle = "A"\rmap = "@.$"\r'],
  ["a full-width sign", '# Mine\ntitle ＝ "A"\nmap = "@.$"\n'],
])
  test(`a file with ${oddity} is saved in place and under another name`, async (context) => {
    const { sees, open, paint, save, saveAs, textOf } = await studio(browser, context, { "a.toml": text });
    await open("a.toml");
    await sees("par", /Par 2$/);
    await paint("1:2");
    await save();
    await saveAs("b");
    await sees("source", "Following b.toml");
    for (const name of ["a.toml", "b.toml"]) assert.equal(textOf(name), text.replace("@.", "@#"));
  });

test("Save as says what is wrong with a name, and takes a full path within the folder", async (context) => {
  const { page, sees, press, saveAs, at } = await studio(browser, context, {});
  await sees("par", "Par 9");
  for (const [name, words] of [
    ["  ", /Give the file a name/],
    [at("../a.toml"), /saves only within .*game/],
  ]) {
    await saveAs(name);
    assert.match(await page.locator("#file-name").evaluate((field) => field.validationMessage), words);
    await press("Close");
  }
  await saveAs("sub/new");
  await sees("notice", "there is no folder `sub`; make it first");
  await saveAs(at("a.toml"));
  await sees("source", "Following a.toml");
  assert.deepEqual(fs.readdirSync(at("")), ["a.toml"]);
});

test("a picture that is exported before the answer has arrived has the route", async (context) => {
  const { page, sees, press, download } = await studioOn(browser, context, 'map = "@..$"');
  const withRoute = String((await download("Export…", "svg")).bytes);
  // The page's own question is never answered.
  await page.route("**/api/solve", () => {}, { times: 1 });
  await Promise.all([page.waitForRequest("**/api/solve"), page.reload()]);
  await sees("source", "Following a.toml");
  await press("Export…");
  assert.equal(String((await download("svg")).bytes), withRoute);
});

test("a level that replaces the only one of another file brings its comments", async (context) => {
  const files = { "a.toml": '# Mine\nmap = "@.$"\n', "b.toml": '# Theirs\nmap = "@$"\n' };
  const { sees, press, open, saveAs, textOf } = await studio(browser, context, files);
  await open("a.toml");
  await sees("source", "Following a.toml");
  await saveAs("b.toml");
  await press("Replace the level in b.toml");
  await sees("source", /Following b.toml$/);
  assert.equal(textOf("b.toml"), files["a.toml"]);
});

test("a pasted map that fits two formats is read as the one that is chosen", async (context) => {
  const { sees, press, paste } = await studio(browser, context, {});
  await sees("par", "Par 9");
  await paste("#####\n#@$.#\n#####\n");
  await sees("offer", "`$` is the exit in one, and a box in the other");
  await press("sokoban");
  await sees("facts", /1 push/);
});
