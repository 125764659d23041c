// The answer in words and in marks on the board, with the fixes to accept.

import { answer } from "./answer.js";
import { counted, element, make } from "./dom.js";
import { editor } from "./editor.js";
import { cellAt } from "./level.js";
import { showMarks } from "./marks.js";
import { painted } from "./paint.js";

/** @import {Cell, Fix, Report} from "./types.js" */

/** The most things that one list names. */
const MAX_LISTED = 6;

/** @returns {string} */
function headline() {
  const { verdict, trouble } = answer;
  if (!verdict) return trouble ? "No answer" : "Thinking…";
  const { status, moves, lower_bound: least, best_found: found, solvable } = verdict;
  if (status === "solved") return `Par ${moves}`;
  if (status === "unsolvable") return "Cannot be won";
  if (status === "invalid") return "Not playable yet";
  if (found) return `Par ${least} to ${found.moves}`;
  return solvable ? `Par ${least} or more` : answer.busyWith ? "Thinking…" : "Too hard to tell";
}

/**
 * @param {Report} verdict
 * @returns {unknown[]} the sentences, among which any other value stands for none
 */
function verdictFacts({ status, reason, pushes, cost }) {
  return [
    status === "limit" ? `Par is not proved: ${reason}` : status !== "solved" && reason,
    pushes !== undefined && `This route has ${counted(pushes, "push", "pushes")}`,
    cost !== undefined && `This route costs ${cost}`,
  ];
}

/**
 * @param {Report} analysis
 * @returns {unknown[]} as for `verdictFacts`
 */
function analysisFacts(analysis) {
  const {
    states,
    softlocks,
    softlock_route: fatalRoute,
    optimal_solutions: routes,
    cause,
    difficulty,
  } = analysis;
  const { skips = [], unreachable = [] } = analysis;
  const neverReached = unreachable.length && `Never reached: ${unreachable.slice(0, MAX_LISTED).join(", ")}`;
  if (analysis.status === "unsolvable") return [cause && `The cause: ${cause}`, neverReached];
  const proved = { true: "No softlocks", false: "A player can get stuck" }[String(analysis.softlock_free)];
  return [
    routes &&
      (routes === 1
        ? "One best route"
        : `${analysis.optimal_solutions_capped ? "Over " : ""}${counted(routes, "best route")}`),
    states === undefined
      ? `${proved ?? "Softlocks are unknown"}; the states are too many to count here`
      : softlocks
        ? `${softlocks.toLocaleString("en")} of ${counted(states, "state")} are softlocks (× always, ? sometimes)`
        : `No softlocks in ${counted(states, "state")}`,
    fatalRoute && `The dashed route gets stuck${cause ? `: ${cause}` : ""}`,
    ...skips
      .slice(0, MAX_LISTED)
      .map(({ tile, at }) => `The ${tile.replace("-", " ")} at ${at[0]} can be skipped`),
    skips.length > MAX_LISTED && `So can ${skips.length - MAX_LISTED} more`,
    neverReached,
    difficulty && `Difficulty: ${difficulty} bits`,
  ];
}

/** @param {Cell[]} [proposed] the cells of the fix under the pointer */
function drawMarks(proposed) {
  const { verdict, analysis, isStale } = answer;
  const softlocks = element("show-softlocks").checked ? analysis : undefined;
  const marks = {
    route: element("show-route").checked ? verdict?.paths : [],
    fatalRoute: softlocks?.softlock_paths,
    stuck: softlocks?.stuck,
    fatalMoves: softlocks?.fatal_moves,
    stops: analysis?.stops,
    blamed: [...(verdict?.blamed ?? []), ...(softlocks?.cause_cells ?? [])],
  };
  showMarks(editor.isPlaying ? {} : { ...marks, proposed, isStale });
}

/**
 * @param {Fix} fix
 * @returns {HTMLElement}
 */
function fixButton({ edits, moves }) {
  const words = edits
    .map(({ at, tile }) => `${tile === "wall" ? "add a wall" : "clear the wall"} at ${at}`)
    .join(", ");
  const preview = () => drawMarks(edits.map(({ at }) => cellAt(at)));
  const endPreview = () => drawMarks();
  const accept = () =>
    editor.change(
      edits.reduce((level, { at, tile }) => painted(level, [cellAt(at)], () => tile), editor.level),
    );
  const handlers = {
    onclick: accept,
    onpointerenter: preview,
    onfocus: preview,
    onpointerleave: endPreview,
    onblur: endPreview,
  };
  return make("button", { ...handlers, disabled: answer.isStale }, `${words}: par ${moves}`);
}

export function drawReport() {
  const { verdict, analysis, mending, busyWith, trouble, isStale } = answer;
  document.body.classList.toggle("is-stale", Boolean(isStale));
  element("par").textContent = headline();
  element("par-note").textContent = isStale
    ? "out of date"
    : verdict?.status === "solved"
      ? ""
      : (verdict?.reason ?? "");
  const facts = [
    ...(verdict ? verdictFacts(verdict) : []),
    ...(analysis ? analysisFacts(analysis) : []),
    trouble,
  ];
  const sentences = facts.filter((fact) => typeof fact === "string").filter(Boolean);
  element("facts").replaceChildren(...sentences.map((sentence) => make("li", {}, sentence)));
  element("busy").textContent = busyWith && !isStale ? `${busyWith}…` : "";
  element("walk-best").disabled = isStale || !verdict?.solution;
  element("walk-stuck").disabled = isStale || !analysis?.softlock_route;
  element("mending").hidden = !mending;
  element("aim").textContent = mending?.fixes.length
    ? `Each of these would ${mending.aim}:`
    : `No one or two walls, added or cleared, would ${mending?.aim}.`;
  element("fixes").replaceChildren(...(mending?.fixes ?? []).map(fixButton));
  drawMarks();
}

element("show-route").onchange = element("show-softlocks").onchange = () => drawMarks();
