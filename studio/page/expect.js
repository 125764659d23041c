// What the level expects of itself, whether that holds, and the button that brings it up to date.

import { answer } from "./answer.js";
import { element, make } from "./dom.js";
import { editor } from "./editor.js";

/** @import {Level, Range} from "./types.js" */

/**
 * @param {Range | string} value
 * @returns {string}
 */
function inWords(value) {
  if (typeof value !== "object") return String(value);
  const { min, max } = value;
  return max === undefined ? `at least ${min ?? 0}` : min ? `${min} to ${max}` : `at most ${max}`;
}

/**
 * @returns {Level | null} the level with what was found in place of what fails, or else with its par; null if that
 *   changes nothing
 */
function updated() {
  const { level } = editor;
  const { verdict, analysis, failures = [], isStale } = answer;
  if (isStale || verdict?.moves === undefined) return null;
  if (!level.expect && !level.solution)
    return { ...level, expect: { moves: verdict.moves, ...(analysis?.softlock_free && { softlocks: 0 }) } };
  if (!failures.length) return null;
  const figures = failures.flatMap(({ field, found }) => (typeof found === "string" ? [] : [[field, found]]));
  const solution = failures.some(({ field }) => field === "solution") ? verdict.solution : level.solution;
  return {
    ...level,
    solution,
    expect: figures.length ? { ...level.expect, ...Object.fromEntries(figures) } : level.expect,
  };
}

/**
 * @param {string} field
 * @returns {{className: string, words: string}} whether that expectation holds
 */
function standingOf(field) {
  const { verdict, failures } = answer;
  const failure = failures?.find((own) => own.field === field);
  if (verdict?.status === "unsolvable") return { className: "fails", words: "fails" };
  if (failure) return { className: "fails", words: `fails, found ${inWords(failure.found)}` };
  return failures ? { className: "holds", words: "holds" } : { className: "", words: "not checked" };
}

export function drawExpectations() {
  const { expect = {}, solution } = editor.level;
  /** @type {[string, Range | string][]} */
  const expected = Object.entries(expect);
  if (solution !== undefined) expected.push(["solution", "wins"]);
  const items = expected.map(([field, value]) => {
    const { className, words } = standingOf(field);
    return make("li", { className }, `${field.replace("_", " ")} ${inWords(value)}: ${words}`);
  });
  element("expected").replaceChildren(...items);
  element("update-expect").textContent = items.length ? "Update expectations" : "Expect this par";
  element("update-expect").disabled = !updated();
}

element("update-expect").onclick = () => editor.change(updated() ?? editor.level);
