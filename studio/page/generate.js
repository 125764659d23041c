// Asking the generator for a level of the present size and rules. The dialog stays open until there is one.

import { ask } from "./backend.js";
import { attempt, dialog, element, form, wordsOf } from "./dom.js";
import { editor } from "./editor.js";
import { labelOf } from "./fields.js";
import { rulesOf, sizeOf } from "./level.js";
import { openUnsaved } from "./open.js";

const order = form("order");
const fields = [...order.querySelectorAll("input")];
let generating = new AbortController();

/** @returns {object} what the fields ask for */
function requested() {
  const { min, max, ...wishes } = Object.fromEntries(
    fields.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : Number(value)]),
  );
  return {
    ...wishes,
    ...sizeOf(editor.level),
    rules: rulesOf(editor.level),
    moves: { min, max: max || undefined },
  };
}

/**
 * @param {string} name that of a part of the request
 * @returns {HTMLInputElement[]} the fields that it comes from, here or among the level's size and rules
 */
function fieldsFor(name) {
  if (name === "moves") return [order.min, order.max];
  return [
    fields.find((field) => field.name === name) ?? form("rules")[name.replace("rules.", "")] ?? [],
  ].flat();
}

/**
 * @param {string} words
 * @param {HTMLInputElement[]} [blamed]
 */
function say(words, blamed = []) {
  const nameOf = (/** @type {HTMLInputElement} */ field) =>
    labelOf(field) + (fields.includes(field) ? "" : " (in Size and rules)");
  const names = blamed.map(nameOf).join(", ");
  element("order-status").textContent = names ? `${names}: ${words}` : words;
  for (const field of fields) field.ariaInvalid = String(blamed.includes(field));
  fields.find((field) => blamed.includes(field))?.focus();
  element("order-status").scrollIntoView({ block: "nearest" });
}

async function generate() {
  generating.abort();
  generating = new AbortController();
  const { signal } = generating;
  const request = requested();
  say("Generating…");
  try {
    const level = await ask("generate", { request, seed: Math.floor(Math.random() * 1e9) }, signal);
    if (!signal.aborted) attempt(() => openUnsaved(level));
  } catch (error) {
    const blamed = await ask("blame", { request }, signal).catch(() => []);
    const words = wordsOf(error).replace("bad request: ", "");
    if (!signal.aborted) say(words, blamed.flatMap(fieldsFor));
  }
}

element("generate").onclick = () => {
  say("");
  dialog("generate-dialog").showModal();
};
dialog("generate-dialog").onclose = () => generating.abort();
order.addEventListener("submit", (event) => {
  event.preventDefault();
  generate();
});
