// Joins the parts of the page: what follows a change, the two modes, and the keys.

import { answer, updateAnswer, watchAnswer } from "./answer.js";
import { connection } from "./backend.js";
import "./banners.js";
import { attempt, element, notify } from "./dom.js";
import "./draft-list.js";
import { editor } from "./editor.js";
import { drawExpectations } from "./expect.js";
import "./export.js";
import { drawSource, keepFollowing } from "./follow.js";
import "./generate.js";
import { handleDrags } from "./gestures.js";
import "./incoming.js";
import { drawPalette } from "./palette.js";
import { PLAYING_KEYS, beginSwipe, drawProgress, stepThrough, takeBack, updateGame } from "./play.js";
import { drawReport } from "./report.js";
import "./save.js";
import { drawSettings, holdsSetting } from "./settings.js";
import { playLinkedLevel } from "./share.js";
import { start } from "./start.js";
import { EDITING_KEYS, beginDrawing, drawCursor } from "./tools.js";
import { fit, zoom } from "./viewport.js";

const ZOOM_STEP = 1.5;

const board = element("board");

function drawMode() {
  const { isPlaying, history } = editor;
  element("undo").disabled = !history.past.length;
  element("redo").disabled = !history.future.length;
  if (document.body.classList.contains("is-playing") === isPlaying) return;
  document.body.classList.toggle("is-playing", isPlaying);
  element("play").ariaPressed = String(isPlaying);
  element("edit").ariaPressed = String(!isPlaying);
  drawReport();
  board.focus();
}

[drawMode, updateGame, updateAnswer, drawSettings, drawSource, drawCursor, drawPalette].forEach(editor.watch);
[drawReport, drawExpectations, drawProgress].forEach(watchAnswer);
handleDrags((event) => (editor.isPlaying ? beginSwipe(event) : beginDrawing(event)));

/** @type {Record<string, () => void>} */
const VIEW_KEYS = {
  "+": () => zoom(ZOOM_STEP),
  "=": () => zoom(ZOOM_STEP),
  "-": () => zoom(1 / ZOOM_STEP),
  0: fit,
};

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor({ key, target, ctrlKey, metaKey, shiftKey, altKey }) {
  const name = key.toLowerCase();
  const isShortcut = (ctrlKey || metaKey) && !altKey;
  if (document.querySelector("dialog[open]")) return undefined;
  if (isShortcut && name === "s")
    return () => {
      // Leaving a field applies what was typed in it.
      element("save").focus();
      element("save").click();
      /** @type {HTMLElement} */ (target).focus();
    };
  const isInField = target instanceof HTMLInputElement && target.type !== "checkbox";
  // Once a size or a rule is applied, it is the level's change that is to be undone, and not the typing.
  if (isInField && !(isShortcut && holdsSetting(target))) return undefined;
  if (isShortcut && editor.isPlaying) return name === "z" && !shiftKey ? takeBack : undefined;
  if (isShortcut)
    return { z: () => (shiftKey ? editor.redo() : editor.undo()), y: () => editor.redo() }[name];
  if (editor.isPlaying) return altKey ? undefined : (VIEW_KEYS[name] ?? PLAYING_KEYS[name]);
  return target === board ? (VIEW_KEYS[name] ?? EDITING_KEYS[name]) : undefined;
}

document.onkeydown = (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
};
element("edit").onclick = () => editor.setMode(false);
element("play").onclick = () => editor.setMode(true);
element("undo").onclick = () => editor.undo();
element("redo").onclick = () => editor.redo();
element("zoom-in").onclick = VIEW_KEYS["+"];
element("zoom-out").onclick = VIEW_KEYS["-"];
element("fit").onclick = fit;
element("walk-best").onclick = () => stepThrough(answer.verdict?.solution ?? "");
element("walk-stuck").onclick = () => stepThrough(answer.analysis?.softlock_route ?? "");
element("settings").toggleAttribute("open", matchMedia("(min-width: 60rem)").matches);
connection.addEventListener("lost", (event) => {
  const { detail } = /** @type {CustomEvent<string>} */ (event);
  element("offline").textContent = `${detail} You can go on drawing: this browser keeps your work.`;
  element("offline").hidden = false;
});
connection.addEventListener("back", () => {
  element("offline").hidden = true;
  notify("");
});
document.querySelectorAll("[inert]").forEach((part) => part.removeAttribute("inert"));

await start();
if (location.hash) await attempt(playLinkedLevel);
keepFollowing();
