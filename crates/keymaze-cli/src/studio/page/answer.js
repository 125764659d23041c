// The answer that follows each change: par, the facts, and the route over the board.

import { drawAnswer, element, isPlaying } from "./board.js";
import { draft } from "./draft.js";
import { game } from "./play.js";
import { ask, wordsOf } from "./server.js";

/** @type {import("./server.js").Report} */
export let report = { status: "thinking" };
let analysing = new AbortController();

/**
 * The best routes and the softlocks, counted or else as far as they are proved.
 * @returns {string[]}
 */
function counts() {
  const { states, softlocks, softlock_free: isFree, optimal_solutions: routes } = report;
  if (states === undefined) {
    if (isFree === undefined) return [];
    return [isFree ? "No softlocks" : "A player can get stuck"];
  }
  return [
    routes === 1
      ? "One best route"
      : `${report.optimal_solutions_capped ? "Over " : ""}${routes?.toLocaleString()} best routes`,
    softlocks
      ? `${softlocks} of ${states} states are softlocks (× always, ? sometimes)`
      : `No softlocks in ${states} ${states === 1 ? "state" : "states"}`,
  ];
}

/** @returns {string[]} */
function facts() {
  const { status, reason, skips = [], unreachable = [] } = report;
  if (status === "thinking") return [];
  if (status !== "solved" && status !== "limit") return [reason ?? ""];
  if (status === "solved" && report.states === undefined) return [];
  return [
    ...(status === "limit" ? [`This level is too hard for the studio's budget: ${reason}.`] : []),
    ...(report.pushes === undefined
      ? []
      : [`This route has ${report.pushes} ${report.pushes === 1 ? "push" : "pushes"}`]),
    ...(report.cost === undefined ? [] : [`This route costs ${report.cost}`]),
    ...counts(),
    ...skips.slice(0, 6).map(({ tile, at }) => `The ${tile.replace("-", " ")} at ${at[0]} can be skipped`),
    ...(unreachable.length ? [`Never reached: ${unreachable.slice(0, 8).join(", ")}`] : []),
  ];
}

export function drawReport() {
  const words =
    { thinking: "Thinking…", unsolvable: "Cannot be won", limit: "Too hard to tell" }[report.status] ??
    "Not a level yet";
  element("par").textContent = report.moves === undefined ? words : `Par ${report.moves}`;
  element("facts").replaceChildren(
    ...facts().map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  element("walk-best").hidden = !report.solution;
  element("walk-stuck").hidden = !report.softlock_route;
  game.setPar(report.moves);
  if (!isPlaying())
    drawAnswer(
      (element("show-route").checked && report.paths) || [],
      (element("show-stuck").checked && report.stuck) || [],
    );
}

export async function analyze() {
  analysing.abort();
  const { signal } = (analysing = new AbortController());
  // The old answer stays in sight for a moment, so that a stroke does not flicker, but is not used.
  report = { status: "thinking" };
  const slow = setTimeout(drawReport, 150);
  const answer = await ask("analyze", { level: draft.level }, signal).catch((error) => ({
    status: "error",
    reason: wordsOf(error),
  }));
  clearTimeout(slow);
  if (signal.aborted) return;
  report = answer;
  drawReport();
}
