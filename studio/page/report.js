// Shows the answer: its words, its marks on the board, and the fixes to accept.

import { answer } from "./answer.js";
import { element, make } from "./dom.js";
import { editor } from "./editor.js";
import { facts, headline, subhead } from "./facts.js";
import { cellAt } from "./level.js";
import { showMarks } from "./marks.js";
import { movesOf } from "./moves.js";
import { painted } from "./paint.js";

/** @import {Mending} from "./answer.js" */
/** @import {Marks} from "./marks.js" */
/** @import {Cell, Fix, Report} from "./types.js" */

/**
 * @param {Report} analysis
 * @returns {Marks} the quickest fatal move, and where a block is lost
 */
function briefSoftlockMarks(analysis) {
  const paths = analysis.softlock_paths?.at(-1);
  const move = movesOf(analysis.softlock_route ?? "").at(-1) ?? "";
  return {
    fatalMove: paths && { paths, move },
    fatalBlock: analysis.softlock_block,
    blockTraps: analysis.block_traps,
  };
}

/**
 * @param {Report} analysis
 * @returns {Marks} all else that is known of softlocks
 */
function furtherSoftlockMarks({ stuck = [], pushes, softlock_paths: paths, fatal_moves: fatalMoves }) {
  // A block that is lost leaves the walker stuck wherever it goes, so its own cell says nothing.
  const hasBlocks = pushes !== undefined;
  return {
    approach: paths?.slice(0, -1),
    fatalMoves,
    alwaysStuck: stuck.filter(({ always }) => always).map(({ at }) => at),
    sometimesStuck: hasBlocks ? [] : stuck.filter(({ always }) => !always).map(({ at }) => at),
  };
}

/** @param {Cell[]} [proposed] the cells of the fix under the pointer */
function drawMarks(proposed) {
  if (editor.isPlaying) return showMarks({});
  const { verdict, analysis, isStale } = answer;
  const softlocks = element("show-softlocks").checked ? analysis : undefined;
  element("show-all").disabled = !element("show-softlocks").checked;
  showMarks({
    ...(element("show-route").checked && { route: verdict?.paths, numbered: verdict?.numbered }),
    ...(softlocks && briefSoftlockMarks(softlocks)),
    ...(softlocks && element("show-all").checked && furtherSoftlockMarks(softlocks)),
    stops: analysis?.stops,
    blamed: [...(verdict?.blamed ?? []), ...(softlocks?.cause_cells ?? [])],
    proposed,
    isStale,
  });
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

/**
 * @param {Mending} mending
 * @returns {string}
 */
function aimInWords({ aim, fixes, complete }) {
  if (!fixes.length) return `No one or two walls, cleared or put on bare ground, would ${aim}.`;
  return `To ${aim}${complete ? "" : " (there may be more ways)"}:`;
}

export function drawReport() {
  const { verdict, analysis, mending, busyWith, isStale } = answer;
  document.body.classList.toggle("is-stale", Boolean(isStale));
  element("par").textContent = headline(answer);
  element("par-note").textContent = subhead(answer);
  element("facts").replaceChildren(...Array.from(facts(answer), (fact) => make("li", {}, fact)));
  element("busy").textContent = busyWith && !isStale ? `${busyWith}…` : "";
  element("walk-best").disabled = isStale || !verdict?.solution;
  element("walk-stuck").disabled = isStale || !analysis?.softlock_route;
  element("mending").hidden = !mending;
  element("aim").textContent = mending ? aimInWords(mending) : "";
  element("fixes").replaceChildren(...(mending?.fixes ?? []).map(fixButton));
  drawMarks();
}

element("layers").onchange = () => drawMarks();
