// The main paths in Firefox, where `FIREFOX` gives its path. Playwright drives only its own build of Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, eventually, serve } from "./studio.js";

const executablePath = process.env.FIREFOX;

test(
  "a level is drawn, kept, saved, played and opened in Firefox",
  { skip: !executablePath },
  async (context) => {
    const { address, at, textOf } = await serve(
      context,
      {
        "a.toml": '# Mine\nmap = ["@..$", "...."]',
        "b.in": "1 4\nS.KE\n",
      },
      "a.toml",
    );
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      defaultViewport: DESKTOP.viewport,
    });
    context.after(() => browser.close());
    const [page, errors] = [await browser.newPage(), []];
    page.on("pageerror", (error) => errors.push(error));
    const sees = (id, words) =>
      eventually(
        () => page.$eval(`#${id}`, (node) => node.textContent),
        (text) => words.test(text),
      );
    const wallColour = () =>
      page.$eval(
        "#cells",
        (canvas) =>
          canvas.getContext("2d").getImageData(canvas.width / 2 - 9, canvas.height / 2 - 9, 1, 1).data[0],
      );

    await page.goto(address);
    await sees("par", /Par 3/);
    const { x, y, width, height } = await (await page.$("#extent")).boundingBox();
    await page.mouse.move(x + width * 0.4, y + height / 4);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.6, y + height / 4);
    await page.mouse.up();
    await sees("par", /Par 5/);
    await page.reload();
    await sees("par", /Par 5/);
    await page.click("#zoom-in");
    await eventually(wallColour, (red) => red > 0 && red < 135);
    await page.click("#save");
    await sees("source", /a.toml$/);
    assert.equal(textOf("a.toml"), '# Mine\nmap = ["@##$", "...."]');
    await page.click("#play");
    for (const key of ["ArrowDown", "h"]) await page.keyboard.press(key);
    await sees("progress", /Go right; 4 to go/);
    await (await page.$("#upload")).uploadFile(at("b.in"));
    await sees("par", /Par 1$/);
    assert.deepEqual(errors, []);
  },
);
