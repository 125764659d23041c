// The main paths in Firefox, where `FIREFOX` gives its path.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { eventually, isDark, studioOn } from "./studio.js";

test(
  "a level is drawn, kept, zoomed, played and saved in Firefox",
  { skip: !process.env.FIREFOX },
  async (context) => {
    const browser = await firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
    const tab = await studioOn(browser, context, '# Mine\nmap = ["@..$", "...."]');
    context.after(() => browser.close());
    const { page, sees, press, drag, pixelAt, keys, save, textOf, paste } = tab;
    await drag("1:2", "1:3");
    await sees("par", "Par 5");
    await page.reload();
    await sees("par", "Par 5");
    await press("Zoom in");
    await eventually(() => pixelAt("cells", "1:2", 0.2), isDark);
    await save();
    assert.equal(textOf("a.toml"), '# Mine\nmap = ["@##$", "...."]');
    await press("Play");
    await keys("ArrowDown", "h");
    await sees("progress", "Go right; 4 to go");
    await paste("1 4\nS.KE\n");
    await sees("par", /Par 1$/);
  },
);
