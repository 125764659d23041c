// What is known of the level on show. Each change starts the questions again, the quickest first.

import { ask, connection } from "./backend.js";
import { wordsOf } from "./dom.js";
import { editor } from "./editor.js";
import { expectsAlike, playsAlike } from "./level.js";

/** @import {Draft, Failure, Fix, Level, Report} from "./types.js" */
/** @typedef {{aim: string, fixes: Fix[], complete: boolean}} Mending */
/**
 * @typedef {object} Answer
 * @property {Report} [verdict]
 * @property {Report} [analysis]
 * @property {Failure[]} [failures] How it falls short of its `expect` and `solution`.
 * @property {Mending} [mending]
 * @property {string} [busyWith] The question that is being worked on.
 * @property {string} [trouble] Why the questions stopped.
 * @property {boolean} [isStale] Whether the level has changed since.
 */

/** How long a stroke must pause before it is worth an answer. */
const PAUSE_MS = 60;

/** @type {Answer} */
export let answer = {};
/** @type {{draft: Draft, level: Level} | null} */
let asked = null;
let asking = new AbortController();
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function watchAnswer(listener) {
  listeners.push(listener);
}

/** @param {Answer} newAnswer */
function publish(newAnswer) {
  answer = newAnswer;
  listeners.forEach((listener) => listener());
}

/**
 * @param {Level} level
 * @param {Answer} known
 * @returns {Generator<{aim: string, goal: Level}>} what a fix might do, the most useful first, each with the
 *   level that asks for just that
 */
function* aims(level, { verdict, analysis, failures }) {
  const bare = { ...level, expect: undefined, solution: undefined };
  if (failures?.length) yield { aim: "meet the expectations", goal: level };
  if (verdict?.status === "unsolvable") yield { aim: "make it winnable", goal: bare };

  const hasSoftlocks = verdict?.status === "solved" && analysis?.softlock_free === false;
  const areIntended = level.expect?.softlocks !== undefined;
  if (!hasSoftlocks || areIntended || failures?.length) return;
  if (level.expect || level.solution) {
    const goal = { ...level, expect: { ...level.expect, softlocks: 0 } };
    yield { aim: "leave no softlock, and still meet the expectations", goal };
  }
  yield { aim: "leave no softlock", goal: { ...bare, expect: { softlocks: 0 } } };
}

/**
 * The analysis has proofs of its own, which may settle what the search could not.
 * @param {Report} verdict one that a limit has cut short
 * @param {Report} analysis
 * @returns {Report} the most that the two show
 */
function sharpened(verdict, analysis) {
  if (analysis.moves !== undefined) return { ...analysis, status: "solved" };
  if (analysis.status !== "limit") return analysis;
  const [found] = [verdict, analysis]
    .flatMap((report) => report.best_found ?? [])
    .sort((one, other) => one.moves - other.moves);
  const least = Math.max(verdict.lower_bound ?? 0, analysis.lower_bound ?? 0);
  return { ...verdict, solvable: analysis.solvable, lower_bound: least, best_found: found };
}

/**
 * @param {Level} level
 * @param {AbortSignal} signal
 */
async function investigate(level, signal) {
  /** @type {Answer} */
  const known = {};
  const next = async (/** @type {string} */ call, /** @type {string} */ busyWith, about = level) => {
    if (known.verdict) publish({ ...known, busyWith });
    const result = await ask(call, { level: about }, signal);
    signal.throwIfAborted();
    return result;
  };
  try {
    known.verdict = await next("solve", "");
    if (known.verdict?.status !== "invalid") {
      known.analysis = await next("analyze", "Counting states");
      if (known.verdict?.status === "limit" && known.analysis)
        known.verdict = sharpened(known.verdict, known.analysis);
      if (level.expect || level.solution) known.failures = (await next("check", "Checking")).failures;
      for (const { aim, goal } of aims(level, known)) {
        const { fixes, complete } = await next("mend", "Looking for fixes", goal);
        known.mending = { aim, fixes, complete };
        if (fixes.length) break;
      }
    }
  } catch (error) {
    known.trouble = `${known.verdict ? answer.busyWith : "Solving"} stopped: ${wordsOf(error)}.`;
  }
  if (!signal.aborted) publish(known);
}

/** Asks again if the level has changed in a way that bears on the answer. */
export function updateAnswer() {
  const { draft, level } = editor;
  if (asked?.draft === draft && playsAlike(level, asked.level) && expectsAlike(level, asked.level)) return;
  if (asked?.draft !== draft) publish({});
  else if (!answer.isStale) publish({ ...answer, isStale: true });
  asked = { draft, level };
  asking.abort();
  const { signal } = (asking = new AbortController());
  setTimeout(() => signal.aborted || investigate(level, signal), PAUSE_MS);
}

connection.addEventListener("back", () => {
  asked = null;
  updateAnswer();
});
