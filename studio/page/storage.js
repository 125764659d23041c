// Reading the browser's storage, which may be forbidden, or hold what other pages have put there.

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/** @returns {string} a name that no other tab will choose */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * @param {StorageName} storage
 * @param {string} key
 * @returns {any} null unless it is there, and is JSON
 */
export function readEntry(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {StorageName} storage
 * @param {string} key
 * @param {unknown} value null removes the entry
 * @returns {boolean} false where the browser is full, or keeps nothing
 */
export function writeEntry(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {StorageName} storage
 * @param {string} prefix
 * @returns {string[]}
 */
export function keysWith(storage, prefix) {
  try {
    return Object.keys(window[storage]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
