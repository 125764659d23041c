// Asking the generator for a level of the present size and rules.

import { ask } from "./backend.js";
import { attempt, dialog, element, form, notify } from "./dom.js";
import { editor } from "./editor.js";
import { rulesOf, sizeOf } from "./level.js";
import { openUnsaved } from "./open.js";

const order = form("order");
let generating = new AbortController();

element("generate").onclick = () => dialog("generate-dialog").showModal();
order.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = [...order.querySelectorAll("input")];
  const { min, max, ...wishes } = Object.fromEntries(
    fields.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : Number(value)]),
  );
  const request = {
    ...wishes,
    ...sizeOf(editor.level),
    rules: rulesOf(editor.level),
    moves: { min, max: max || undefined },
  };
  attempt(async () => {
    generating.abort();
    const { signal } = (generating = new AbortController());
    notify("Generating…");
    try {
      openUnsaved(await ask("generate", { request, seed: Math.floor(Math.random() * 1e9) }, signal));
      notify("");
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });
});
element("dismiss").addEventListener("click", () => generating.abort());
