// The answer in words.

import { counted } from "./dom.js";

/** @import {Answer} from "./answer.js" */
/** @import {Report} from "./types.js" */

/** The most things that one list names. */
const MAX_LISTED = 6;

/**
 * @param {Answer} answer
 * @returns {string}
 */
export function headline({ verdict, trouble, busyWith }) {
  if (!verdict) return trouble ? "No answer" : "Thinking…";
  const { status, moves, lower_bound: least, best_found: found, solvable } = verdict;
  if (status === "solved") return `Par ${moves}`;
  if (status === "unsolvable") return "Cannot be won";
  if (status === "invalid") return "Not playable yet";
  if (found) return `Par ${least} to ${found.moves}`;
  if (solvable) return `Par ${least} or more`;
  return busyWith ? "Thinking…" : "Too hard to tell";
}

/**
 * @param {Answer} answer
 * @returns {string} the few words that go with the headline
 */
export function subhead({ verdict, trouble, isStale }) {
  if (isStale) return "out of date";
  if (!verdict) return trouble ?? "";
  if (verdict.status === "solved") return "";
  const { lower_bound: least, best_found: found, solvable, reason = "" } = verdict;
  return least && !found && !solvable ? `par is ${least} or more, if it can be won` : reason;
}

/**
 * @param {Report} verdict
 * @returns {Generator<string>}
 */
function* verdictFacts({ status, reason, lower_bound: least, pushes, cost }) {
  if (status === "limit") yield `Par is not proved: ${reason}`;
  else if (status !== "solved" && reason) yield reason;
  if (status === "limit" && least) yield `No route wins in under ${counted(least, "move")}`;
  if (pushes !== undefined) yield `This route has ${counted(pushes, "push", "pushes")}`;
  if (cost !== undefined) yield `This route costs ${cost}`;
}

/**
 * @param {Report} analysis
 * @returns {Generator<string>}
 */
function* softlockFacts({ states, softlocks, softlock_free: isFree, softlock_paths: paths, cause }) {
  if (states === undefined) {
    const proved = isFree ? "No softlocks" : "A player can get stuck";
    yield `${isFree === undefined ? "Softlocks are unknown" : proved}; the states are too many to count here`;
  } else if (softlocks)
    yield `${softlocks.toLocaleString("en")} of ${counted(states, "state")} are softlocks`;
  else yield `No softlocks in ${counted(states, "state")}`;
  if (paths?.length) yield `Move ${paths.length} can be fatal (the brown arrow)${cause ? `: ${cause}` : ""}`;
}

/**
 * @param {Report} analysis
 * @returns {Generator<string>}
 */
function* analysisFacts(analysis) {
  const { optimal_solutions: routes, skips = [], unreachable = [], cause, difficulty } = analysis;
  if (analysis.status === "unsolvable") {
    if (cause) yield `The cause: ${cause}`;
  } else {
    if (routes === 1) yield "One best route";
    else if (routes) yield (analysis.optimal_solutions_capped ? "Over " : "") + counted(routes, "best route");
    yield* softlockFacts(analysis);
    if (analysis.block_traps?.length) yield "A block is lost on a cell with a crossed box";
    for (const { tile, at } of skips.slice(0, MAX_LISTED))
      yield `The ${tile.replace("-", " ")} at ${at[0]} can be skipped`;
    if (skips.length > MAX_LISTED) yield `So can ${skips.length - MAX_LISTED} more`;
  }
  if (unreachable.length) {
    const more = unreachable.length > MAX_LISTED ? ` and ${unreachable.length - MAX_LISTED} more` : "";
    yield `Never reached: ${unreachable.slice(0, MAX_LISTED).join(", ")}${more}`;
  }
  if (difficulty) yield `Difficulty: ${counted(difficulty, "bit")}`;
}

/**
 * @param {Answer} answer
 * @returns {Generator<string>} a sentence for each thing that is known
 */
export function* facts({ verdict, analysis, trouble }) {
  if (verdict) yield* verdictFacts(verdict);
  if (analysis) yield* analysisFacts(analysis);
  if (trouble) yield trouble;
}
