// The buttons that choose a brush.

import { ask, connection, setup } from "./backend.js";
import { names } from "./board.js";
import { brushOf, labelsOf } from "./brushes.js";
import { element, make } from "./dom.js";
import { editor } from "./editor.js";
import { intern, rulesOf } from "./level.js";
import { imageAddress, namesOf } from "./sprites.js";

/** @type {Record<string, string[]>} */
const GROUPS = {
  Ground: ["wall", "ground", "floor", "ice", "thin-wall", "cost", "eraser"],
  Goal: ["start", "exit", "gem", "gem-door"],
  "Keys and gates": ["key", "door", "small-key", "lock", "switch", "gate", "open-gate"],
  Ways: ["arrow", "oneway", "mirror", "portal", "warp"],
  Blocks: ["block", "target", "plate", "hole", "studs"],
  Dangers: ["pit", "hazard", "crumble"],
};
GROUPS.Others = setup.kinds
  .map(({ tile }) => tile)
  .filter((tile) => !Object.values(GROUPS).flat().includes(tile));

const WORDS = Object.values(GROUPS).flat();
const ERASER =
  "<path d='M13 26l-7-7L19 6l9 9-11 11zM11 14l9 9' fill='#f9a0c8' stroke='#1b2132' stroke-width='1.5'/>";

const buttons = new Map(
  WORDS.map((word) => [word, make("button", { onclick: () => choose(word) }, word.replace("-", " "))]),
);
/** The request whose drawings the buttons show, or soon will. */
let drawnFor = "";

/** The word of the chosen brush. */
export let chosen = "wall";

/** Shows on each button what its brush would paint. */
export async function drawPalette() {
  const tiles = WORDS.map((word) => intern(brushOf(word)(intern("ground"))));
  const ownNames = namesOf([tiles[WORDS.indexOf(chosen)]]);
  const all = namesOf([...names, ...ownNames].map((name) => ({ tile: "", name })));
  const request = { tiles, ground: rulesOf(editor.level).ground, names: all };
  if (JSON.stringify(request) === drawnFor) return;
  const own = (drawnFor = JSON.stringify(request));
  /** @type {string[]} */
  const drawings = await ask("tiles", request).catch(() => []);
  if (own !== drawnFor || !drawings.length) return;
  [...buttons].forEach(([word, { style }], index) => {
    style.backgroundImage = `url("${imageAddress(word === "eraser" ? ERASER : drawings[index])}")`;
  });
}

/** @param {string} word */
function choose(word) {
  chosen = word;
  buttons.forEach((button, own) => (button.ariaPressed = String(own === word)));
  const labels = labelsOf(word);
  for (const label of element("details").querySelectorAll("label")) label.hidden = !labels.includes(label);
  drawPalette();
}

/** @param {number} places */
export function shiftBrush(places) {
  choose(WORDS[(WORDS.indexOf(chosen) + WORDS.length + places) % WORDS.length]);
}

for (const [heading, words] of Object.entries(GROUPS).filter(([, words]) => words.length)) {
  const own = words.flatMap((word) => buttons.get(word) ?? []);
  element("brushes").append(
    make("div", { role: "group", ariaLabel: heading }, make("h3", {}, heading), ...own),
  );
}
element("details").oninput = drawPalette;
connection.addEventListener("back", () => {
  drawnFor = "";
  drawPalette();
});
choose(chosen);
