// What is known of the level on show. Each change starts the questions again, the quickest first.

import { ask, connection } from "./backend.js";
import { wordsOf } from "./dom.js";
import { editor } from "./editor.js";
import { expectsAlike, playsAlike, rulesOf } from "./level.js";

/** @import {Draft, Failure, Fix, Level, Report} from "./types.js" */
/**
 * @typedef {object} Answer
 * @property {Report} [verdict]
 * @property {Report} [analysis]
 * @property {Failure[]} [failures] How it falls short of its `expect` and `solution`.
 * @property {{aim: string, fixes: Fix[]}} [mending]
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
 * @returns {[string, Level][]} what a fix might do, the most useful first, each with the level that asks for it
 */
function aims(level, { verdict, analysis, failures }) {
  const bare = { ...level, expect: undefined, solution: undefined };
  /** @type {[unknown, string, Level][]} */
  const all = [
    [failures?.length, "meet the expectations", level],
    [verdict?.status === "unsolvable", "make it winnable", bare],
    [
      verdict?.status === "solved" && analysis?.softlock_free === false && !failures?.length,
      "leave no softlock",
      { ...level, expect: { softlocks: 0, ...level.expect } },
    ],
  ];
  return all.filter(([applies]) => applies).map(([, aim, goal]) => [aim, goal]);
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
      if (rulesOf(level).walkers === 1) known.analysis = await next("analyze", "Counting states");
      // The analysis has proofs of its own, which may settle what the search could not.
      if (known.verdict?.status === "limit" && known.analysis)
        known.verdict = {
          ...known.analysis,
          status: known.analysis.moves === undefined ? known.analysis.status : "solved",
        };
      if (level.expect || level.solution) known.failures = (await next("check", "Checking")).failures;
      for (const [aim, goal] of aims(level, known)) {
        if (!known.mending?.fixes.length)
          known.mending = { aim, fixes: (await next("mend", "Looking for fixes", goal)).fixes };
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
