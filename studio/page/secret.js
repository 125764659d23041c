// The secret that the server asks for. It comes in the page's address, and is then kept by the browser instead.

import { readEntry, writeEntry } from "./storage.js";

const KEY = "keymaze secret";

const address = new URL(location.href);
const given = address.searchParams.get("token");
address.searchParams.delete("token");
history.replaceState(null, "", address);

/** @returns {string[]} those to try. Each folder has its own, so this tab's comes before the one last used by any. */
export function knownSecrets() {
  const known = [given, readEntry("sessionStorage", KEY), readEntry("localStorage", KEY)];
  return [...new Set(known.filter(Boolean))];
}

/** @param {string} secret one that the server has accepted */
export function keepSecret(secret) {
  writeEntry("sessionStorage", KEY, secret);
  writeEntry("localStorage", KEY, secret);
}
