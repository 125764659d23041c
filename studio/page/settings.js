// The fields for a level's title, size and rules.

import { element, form } from "./dom.js";
import { editor } from "./editor.js";
import { faultOf, refuse, withdrawRefusal } from "./fields.js";
import { rulesOf, sizeOf } from "./level.js";
import { resized } from "./paint.js";

/** @import {Level} from "./types.js" */

const title = element("title");
const rules = form("rules");

/** What the fields were last set to. One whose value has not changed is left alone, as it may be half typed. */
let shown = /** @type {Record<string, unknown>} */ ({});
/** @type {{from: Level, to: Level} | null} The last run of changes of size. */
let resizing = null;

export function drawSettings() {
  const { level } = editor;
  const values = { ...rulesOf(level), ...sizeOf(level) };
  for (const [name, value] of Object.entries(values)) if (value !== shown[name]) rules[name].value = value;
  shown = values;
  if (title.value !== (level.title ?? "")) title.value = level.title ?? "";
}

/**
 * @param {string} text
 * @returns {string | number | boolean}
 */
function ruleValue(text) {
  return /^\d+$/.test(text) ? Number(text) : ["true", "false"].includes(text) ? text === "true" : text;
}

/**
 * Changes of size in a row all start from the same map, so what one has cut off the next can bring back.
 * @param {HTMLInputElement} field the width or the height
 */
function resize(field) {
  const { level } = editor;
  const from = resizing?.to === level ? resizing.from : level;
  const { width, height } = Object.assign(sizeOf(level), { [field.name]: field.valueAsNumber });
  resizing = { from, to: resized(from, width, height) };
  editor.change(resizing.to);
}

/** @param {HTMLInputElement} field */
function apply(field) {
  const { level } = editor;
  const fault = faultOf(field);
  if (fault) {
    field.value = String(shown[field.name]);
    return refuse(fault);
  }
  withdrawRefusal();
  if (holdsSetting(field)) return;
  if (field.name === "width" || field.name === "height") resize(field);
  else editor.change({ ...level, rules: { ...level.rules, [field.name]: ruleValue(field.value) } });
}

/**
 * @param {HTMLInputElement} field
 * @returns {boolean} whether it shows the level's size or one of its rules, with nothing half typed
 */
export function holdsSetting(field) {
  return field.form === rules && field.value === String(shown[field.name]);
}

rules.addEventListener("submit", (event) => event.preventDefault());
rules.addEventListener("change", ({ target }) => apply(/** @type {HTMLInputElement} */ (target)));
title.oninput = () => editor.change({ ...editor.level, title: title.value || undefined }, title);
title.onblur = editor.endGesture;
