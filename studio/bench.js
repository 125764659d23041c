// How long the page is busy on a map of 200 x 200: `node studio/bench.js [COMMAND...]` from the repository's root.
// Each command is a build of keymaze, by default `target/release/keymaze`. `CHROMIUM` is the browser's path.

import { DESKTOP, launchChromium, serve, visit } from "./tests/studio.js";
import { swipeBo } from "./tests/swipe-bo.js";

const RUNS = 5;
/** Long enough for the answer, the analysis and the fixes to arrive and be drawn. */
const SETTLE_MS = 2500;

async function sweep({ page }) {
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  const reach = Math.min(width, height) / 4;
  await page.mouse.move(x + width / 2 - reach, y + height / 2 - reach);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + reach, y + height / 2 + reach, { steps: 20 });
  await page.mouse.up();
}

/** Each action, and the button that a build must have for it. */
const ACTIONS = [
  ["paste", "New", ({ paste }, run) => paste(swipeBo(run + 1))],
  ["drag", "New", sweep],
  ["undo", "Undo", ({ press }) => press("Undo")],
  ["rectangle", "Rectangle", (tab) => tab.press("Rectangle").then(() => sweep(tab))],
  ["fill", "Fill", (tab) => tab.press("Fill").then(() => tab.paint("3:3"))],
  ["zoom", "Fit", ({ page }) => page.mouse.wheel(0, -900)],
];

/** The milliseconds that the page's thread works, and its longest task if that passes 50. */
async function measure({ page }, session, act) {
  const busy = async () =>
    1000 *
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  await page.evaluate(() => {
    window.watch ??= new PerformanceObserver((tasks) => window.tasks.push(...tasks.getEntries()));
    window.watch.observe({ type: "longtask" });
    window.tasks = [];
  });
  const before = await busy();
  await act();
  await page.waitForTimeout(SETTLE_MS);
  const longest = await page.evaluate(() => Math.max(0, ...window.tasks.map(({ duration }) => duration)));
  return { busy: (await busy()) - before, longest };
}

const browser = await launchChromium();
const cleanups = [];
console.log("| build | action | the page's time, median | longest freeze |\n| --- | --- | --- | --- |");
for (const command of process.argv.length > 2 ? process.argv.slice(2) : ["target/release/keymaze"]) {
  const { address } = await serve({ after: (cleanup) => cleanups.push(cleanup) }, {}, "", [], command);
  const samples = new Map();
  for (let run = 0; run < RUNS; run++) {
    const tabs = await browser.newContext(DESKTOP);
    const tab = await visit(tabs, address);
    await tab.page.getByText("Par 9").first().waitFor();
    const session = await tabs.newCDPSession(tab.page);
    await session.send("Performance.enable");
    for (const [name, button, act] of ACTIONS) {
      if (!(await tab.page.locator("button", { hasText: button }).count())) continue;
      samples.set(name, [...(samples.get(name) ?? []), await measure(tab, session, () => act(tab, run))]);
    }
    await tabs.close();
  }
  for (const [name, runs] of samples) {
    const median = runs.map(({ busy }) => busy).sort((one, other) => one - other)[RUNS >> 1];
    const longest = Math.max(...runs.map((run) => run.longest)) || "under 50";
    console.log(`| ${command} | ${name} | ${median.toFixed(0)} ms | ${longest} ms |`);
  }
}
cleanups.forEach((cleanup) => cleanup());
await browser.close();
