// What a field is called, and what is wrong with its value.

import { element, notify } from "./dom.js";

/**
 * @param {HTMLInputElement} field
 * @returns {string} the words of its label
 */
export function labelOf(field) {
  const nodes = [...(field.closest("label")?.childNodes ?? [])];
  return nodes.find((node) => node instanceof Text)?.data.trim() ?? field.name;
}

/**
 * A number's bounds say what it must be. Any other field that can be wrong says so in its title.
 * @param {HTMLInputElement} field
 * @returns {string} empty where the value is sound
 */
export function faultOf(field) {
  if (field.validity.valid) return "";
  const wanted = field.type === "number" ? `a whole number from ${field.min} to ${field.max}` : field.title;
  const subject = field.value ? `${labelOf(field)} cannot be ${field.value}. It` : labelOf(field);
  return `${subject} must be ${wanted}.`;
}

/** The words with which a value was last refused. */
let refusal = "";

/** @param {string} words say why a value is refused */
export function refuse(words) {
  refusal = words;
  notify(words);
}

/** Takes the last refusal off the page, if it is still there. */
export function withdrawRefusal() {
  if (refusal && element("notice-text").textContent === refusal) notify("");
}
