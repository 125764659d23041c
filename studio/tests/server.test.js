// The studio's routes, as a program sees them.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { test } from "node:test";
import { serve } from "./studio.js";

test("the server refuses what it should, and goes on", async (context) => {
  const { address, at } = await serve(context, { "map.tmx": "<map/>", "mapping.toml": "empty = 'wall'" });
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
    [413, "read?path=a", "#".repeat((8 << 20) + 1)],
    [400, "analyze", "{"],
    [422, "analyze", JSON.stringify({ level: { map: `@${".".repeat(300)}$` } })],
    [422, "analyze", "{}"],
    [409, "play", JSON.stringify({ level: { map: "@$" }, route: "L" })],
    [400, "export", JSON.stringify({ level: { map: "@$" }, format: "bmp" })],
    [404, "nothing"],
    [200, "file", save("./a.toml")],
  ]) {
    assert.equal(await status(...request), expected, request[0]);
  }
  assert.deepEqual(fs.readdirSync(at("..")), ["game", "secret.toml"]);
});

test("an oversized file is refused in the studio's own words", async (context) => {
  const { address } = await serve(context, {});
  const reply = await fetch(`${address}api/read?path=a`, { method: "POST", body: "#".repeat((8 << 20) + 1) });
  assert.match((await reply.json()).error, /limit of 8 MiB/);
});

test("a level is read, saved and read back with the fields of keymaze 0.1", async (context) => {
  const { address, textOf } = await serve(context, { "a.toml": 'map = "@.$"\nmeta.n = 1' });
  const ask = async (route, body) => {
    const post = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    return (await fetch(`${address}api/${route}`, body && post)).json();
  };
  const { version, levels } = await ask("file?path=a.toml");
  assert.deepEqual(levels[0].level, { version: 1, map: ["@.$"], meta: '{"n":1}' });
  const saved = await ask("file", { path: "a.toml", version, level: { map: "@$", meta: { n: 2 } } });
  assert.equal(textOf("a.toml"), 'map = "@$"\nmeta.n = 2');
  assert.deepEqual(await ask(`file?path=a.toml&version=${saved.version}`), {
    levels: null,
    version: saved.version,
  });
});
