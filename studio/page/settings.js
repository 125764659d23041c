// The fields for a level's title, size and rules.

import { element, form } from "./dom.js";
import { editor } from "./editor.js";
import { rulesOf, sizeOf } from "./level.js";
import { resized } from "./paint.js";

const [title, rules] = [element("title"), form("rules")];

/** What the fields were last set to. One whose value has not changed is left alone, as it may be half typed. */
let shown = /** @type {Record<string, unknown>} */ ({});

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

rules.addEventListener("submit", (event) => event.preventDefault());
rules.addEventListener("change", ({ target }) => {
  const [field, { level }] = [/** @type {HTMLInputElement} */ (target), editor];
  if (!field.reportValidity()) return;
  if (field.name === "width" || field.name === "height") {
    const { width, height } = Object.assign(sizeOf(level), { [field.name]: field.valueAsNumber });
    editor.change(resized(level, width, height));
  } else editor.change({ ...level, rules: { ...level.rules, [field.name]: ruleValue(field.value) } });
});
title.oninput = () => editor.change({ ...editor.level, title: title.value || undefined }, title);
title.onblur = editor.endGesture;
