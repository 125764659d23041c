// The studio's routes, as a program sees them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { COMMAND, eventually, serve } from "./studio.js";

const secretIn = (address) => new URL(address).searchParams.get("token");
const bearing = (address) => ({ Authorization: `Bearer ${secretIn(address)}` });

/** Makes a request as the page would. */
function call(address, route, options = {}) {
  const headers = { "Content-Type": "application/json", ...bearing(address) };
  return fetch(new URL(`api/${route}`, address), { headers, ...options });
}

test("the server refuses what it should, and goes on", async (context) => {
  const { address, at } = await serve(context, { "map.tmx": "<map/>", "mapping.toml": "empty = 'wall'" });
  fs.writeFileSync(at("../secret.toml"), 'map = "@$"');
  fs.symlinkSync(at(".."), at("link"));
  const status = (route, body, headers = {}) =>
    new Promise((resolve, reject) => {
      const options = {
        method: body ? "POST" : "GET",
        agent: false,
        headers: { "Content-Type": "application/json", ...bearing(address), ...headers },
      };
      http
        .request(new URL(`api/${route}`, address), options, (reply) => resolve(reply.resume().statusCode))
        .on("error", reject)
        .end(body);
    });
  const save = (name, version) => JSON.stringify({ path: name, version, level: { map: "@$" } });
  const { version } = await (await call(address, "file?path=mapping.toml")).json();
  assert.equal(new URL(address).hostname, "127.0.0.1");
  for (const [expected, ...request] of [
    [403, "files", undefined, { Host: "other.example" }],
    [403, "file", save("a.toml"), { Origin: "http://other.example" }],
    [403, "files", undefined, { Host: "localhost.other.example" }],
    [403, "file", save("a.toml"), { Origin: "http://127.0.0.1:1" }],
    [403, "file", save("a.toml"), { Origin: "null" }],
    [200, "files", undefined, { Host: "localhost:8080", Origin: "http://localhost:8080" }],
    [200, "files", undefined, { Host: "127.0.0.1", Origin: "http://127.0.0.1" }],
    [200, "files", undefined, { Host: "[::1]:9000" }],
    [403, "file?path=../secret.toml"],
    [403, `file?path=${at("../secret.toml")}`],
    [403, "file?path=link/secret.toml"],
    [403, "file", save("link/new.toml")],
    [403, "file", save("map.tmx")],
    [403, "file", save("mapping.toml", version)],
    [409, "file", save("mapping.toml")],
    [413, "open", "#".repeat((16 << 20) + 1)],
    [400, "analyze", "{"],
    [422, "analyze", JSON.stringify({ level: { map: `@${".".repeat(300)}$` } })],
    [422, "analyze", "{}"],
    [409, "play", JSON.stringify({ level: { map: "@$" }, route: "L" })],
    [400, "export", JSON.stringify({ level: { map: "@$" }, format: "bmp" })],
    [404, "nothing"],
    [404, "file", save("renamed.toml", version)],
    [200, "file", save("./a.toml")],
  ]) {
    assert.equal(await status(...request), expected, request[0]);
  }
  assert.deepEqual(fs.readdirSync(at("..")), ["game", "secret.toml"]);
});

test("a dropped map is read with each project of the folder, but for macOS's copies", async (context) => {
  const project = (name) => {
    const members = [{ name: "name", type: "string", value: name }];
    return JSON.stringify({ propertyTypes: [{ type: "class", name: "key", useAs: ["object"], members }] });
  };
  const objects = ["start", "key", "exit"].map(
    (type, at) => `<object type="${type}" x="${8 * at + 4}" y="4"/>`,
  );
  const map = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
    <objectgroup name="all">${objects.join("")}</objectgroup></map>`;
  const { address, at } = await serve(context, {
    "a.tiled-project": project("b"),
    "._a.tiled-project": "\0",
  });
  const drop = async () => {
    const body = JSON.stringify({ files: { "map.tmx": btoa(map) } });
    return (await (await call(address, "open", { method: "POST", body })).json()).levels[0];
  };
  assert.deepEqual((await drop()).level.map, ["@b$"]);
  fs.writeFileSync(at("b.tiled-project"), project("c"));
  assert.match((await drop()).error, /make different levels/);
});

test("an oversized file is refused in the studio's own words", async (context) => {
  const { address } = await serve(context, {});
  const reply = await call(address, "open", { method: "POST", body: "#".repeat((16 << 20) + 1) });
  assert.match((await reply.json()).error, /limit of 8 MiB/);
});

test("a level is read, saved and read back", async (context) => {
  const { address, textOf } = await serve(context, { "a.toml": 'map = "@.$"\nmeta.n = 1' });
  const ask = async (route, body) => {
    const post = body && { method: "POST", body: JSON.stringify(body) };
    return (await call(address, route, post)).json();
  };
  const { version, levels } = await ask("file?path=a.toml");
  assert.deepEqual(levels[0].level, { version: 1, map: ["@.$"], meta: '{"n":1}' });
  const saved = await ask("file", { path: "a.toml", version, level: { map: "@$", meta: { n: 2 } } });
  assert.equal(textOf("a.toml"), 'map = "@$"\nmeta.n = 2');
  assert.equal(await ask(`file?path=a.toml&version=${saved.version}`), null);
});

test("every route under /api/ needs the secret of the served folder", async (context) => {
  const { address, at, stop, restart } = await serve(context, { "a.toml": 'map = "@$"' });
  const secret = secretIn(address);
  assert.match(secret, /^[0-9a-f]{32}$/);
  const save = { method: "POST", body: JSON.stringify({ path: "b.toml", level: { map: "@$" } }) };
  for (const guess of [undefined, "Bearer ", `Bearer ${secret.slice(0, -1)}`, `Bearer ${secret}0`]) {
    const headers = { "Content-Type": "application/json", ...(guess && { Authorization: guess }) };
    for (const route of ["setup", "files", "file?path=a.toml", "solve", "nothing"])
      assert.equal((await call(address, route, { headers })).status, 401, route);
    assert.equal((await call(address, "file", { ...save, headers })).status, 401);
  }
  assert.deepEqual(fs.readdirSync(at("")), ["a.toml"]);

  await stop();
  assert.notEqual(secretIn(await restart(at(".."))), secret);
  assert.equal((await call(address, "file", save)).status, 401);
  await stop();
  assert.equal(await restart(), address);
});

/** Starts a studio whose home is a new folder, and whose browser only writes down its arguments. */
async function startAtHome(context, prepare = () => {}) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "keymaze-"));
  for (const opener of ["xdg-open", "open"])
    fs.writeFileSync(path.join(home, opener), '#!/bin/sh\necho "$@" > "$HOME/opened"\n', { mode: 0o755 });
  prepare(home);
  const server = spawn(COMMAND, ["studio", home, "--port", "0", "--json"], {
    env: { HOME: home, PATH: home },
  });
  context.after(() => {
    server.kill();
    fs.rmSync(home, { recursive: true });
  });
  const { address } = JSON.parse((await once(server.stdout, "data"))[0]);
  return { home, server, address };
}

test("no other user can read the secret, in a file or on a command line", async (context) => {
  const { home, address } = await startAtHome(context);
  const log = path.join(home, "opened");
  const opened = () => (fs.existsSync(log) ? fs.readFileSync(log, "utf8").trim() : "");
  await eventually(opened, Boolean);
  const folder = path.join(home, ".local/state/keymaze/studio");
  assert.equal(path.dirname(opened()), folder);
  assert.ok(!opened().includes(secretIn(address)));
  assert.ok(fs.readFileSync(opened(), "utf8").includes(`url=${address}"`));
  const modeOf = (name) => fs.statSync(path.join(folder, name)).mode & 0o777;
  assert.deepEqual([".", ...fs.readdirSync(folder)].map(modeOf), [0o700, 0o600, 0o600]);
});

test("a secret that cannot be kept still guards the server", async (context) => {
  const { server, address } = await startAtHome(context, (home) => fs.writeFileSync(`${home}/.local`, ""));
  let notes = "";
  server.stderr.on("data", (chunk) => (notes += chunk));
  await eventually(
    () => notes,
    (text) => text.includes("set XDG_STATE_HOME"),
  );
  assert.equal((await call(address, "files")).status, 200);
  assert.equal((await call(address, "files", { headers: {} })).status, 401);
});
