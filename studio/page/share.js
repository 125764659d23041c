// A level as a link: its JSON, compressed, after `#level=`. That part of an address is never sent to a server.

import { exported, folder } from "./backend.js";
import { MAX_BYTES, readDropped } from "./documents.js";
import { attempt, element, make, offer } from "./dom.js";
import { newDraft } from "./drafts.js";
import { editor } from "./editor.js";
import { withoutIdleEntries } from "./paint.js";

/** @import {Level} from "./types.js" */

const PREFIX = "#level=";
/** Whatever follows the code, such as the full stop of a sentence, is no part of it. */
const CODE = new RegExp(`${PREFIX}([\\w-]*)`);

/** @type {Level | null} The one that the page's address holds. */
let linked = null;

/** @returns {Promise<string>} */
async function linkToLevel() {
  const level = withoutIdleEntries(editor.level, editor.draft.clean);
  const packing = (await exported({ level, format: "json" }))
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packing).arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href)
    .href;
}

/**
 * @param {string} code
 * @returns {Promise<Blob>}
 */
async function unpacked(code) {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  let size = 0;
  const capped = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  const unpacking = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(unpacking.pipeThrough(capped)).blob();
}

/**
 * @param {string} text
 * @returns {boolean} whether a link to a level stands in it
 */
export function hasLink(text) {
  return CODE.test(text);
}

/**
 * Starts a game of the level in a link.
 * @param {string} link
 */
export async function playLink(link) {
  const text = await unpacked(link.match(CODE)?.[1] ?? "").catch(() => {
    throw new Error("This link is cut short, damaged or past 8 MiB. Ask for it again, and copy all of it.");
  });
  const { level, error } = (await readDropped([new File([text], "link.json")])).levels[0] ?? {};
  if (!level) throw new Error(error ?? "This link holds no level.");
  if (link === location.hash) linked = level;
  editor.open(newDraft(level, level));
  editor.setMode(true);
}

/** Starts a game of the level in the page's address, if there is one. */
export async function playLinkedLevel() {
  if (location.hash.startsWith(PREFIX)) await playLink(location.hash);
}

async function offerLink() {
  const link = await linkToLevel();
  const field = make("input", { value: link, readOnly: true, ariaLabel: "Link", onfocus: () => select() });
  const select = () => /** @type {HTMLInputElement} */ (field).select();
  // A page that is not served over HTTPS has no clipboard.
  const copy = make("button", { hidden: !navigator.clipboard }, "Copy");
  copy.onclick = () => navigator.clipboard.writeText(link).then(() => (copy.textContent = "Copied"), select);
  const words = "The link holds the whole level, and opens ready to play.";
  offer("Share", make("p", { className: "quiet" }, words), make("div", { className: "row" }, field, copy));
  field.focus();
}

// Once the page shows anything else, a reload must not bring the link's level back over it.
editor.watch(() => {
  if (!linked || editor.level === linked) return;
  linked = null;
  history.replaceState(null, "", location.pathname + location.search);
});
addEventListener("hashchange", () => attempt(playLinkedLevel));
element("share").onclick = () => attempt(offerLink);
// A link to a server on this machine would be of no use to others.
element("share").hidden = Boolean(folder);
