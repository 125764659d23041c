// Which tab a draft belongs to: the first to claim it, until that tab closes. A claim is a Web Lock.
//
// A site that is not served over HTTPS has no locks, and cannot know which tabs are open. There, a draft
// belongs for good to the tab that made it.

import { readEntry, writeEntry } from "./storage.js";

const KEY = "keymaze claims";

/** @type {Set<string>} The drafts in which this tab has unsaved work, also from before a reload. */
const workedOn = new Set(readEntry("sessionStorage", KEY));
/** @type {Map<string, Promise<boolean>>} */
const claims = new Map();

export const CAN_SEE_TABS = Boolean(navigator.locks);

/**
 * @param {string} id
 * @returns {Promise<boolean>}
 */
function lock(id) {
  return new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ granted) => {
      resolve(Boolean(granted));
      if (granted) return new Promise(() => {});
      claims.delete(id);
    };
    // A browser that keeps nothing refuses locks too, and its tabs share no draft.
    navigator.locks.request(`keymaze draft ${id}`, { ifAvailable: true }, hold).catch(() => resolve(true));
  });
}

/**
 * @param {string} id
 * @returns {Promise<boolean>} whether the draft is now this tab's, to change or to remove
 */
export async function claim(id) {
  if (!CAN_SEE_TABS) return workedOn.has(id);
  if (!claims.has(id)) claims.set(id, lock(id));
  return /** @type {Promise<boolean>} */ (claims.get(id));
}

/**
 * @param {string} id
 * @returns {boolean}
 */
export function isWorkedOnHere(id) {
  return workedOn.has(id);
}

/**
 * @param {string} id a draft of this tab's
 * @param {boolean} hasWork whether it is to be claimed again after a reload
 */
export function noteWork(id, hasWork) {
  if (hasWork === workedOn.has(id)) return;
  if (hasWork) workedOn.add(id);
  else workedOn.delete(id);
  writeEntry("sessionStorage", KEY, [...workedOn]);
}

await Promise.all([...workedOn].map(claim));
