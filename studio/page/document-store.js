// The documents that drafts refer to, kept in IndexedDB since one may be larger than all of localStorage.

/** @import {Doc} from "./types.js" */

const STORE = "documents";
const MINUTE_MS = 60_000;

/** @type {Map<string, WeakRef<Doc>>} So that the drafts of one document share it. */
const loaded = new Map();
/** @type {WeakMap<Doc, {expires: number, isStored: Promise<boolean>}>} */
const writes = new WeakMap();
/** @type {WeakSet<Doc>} */
const stored = new WeakSet();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("keymaze", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE).createIndex("expires", "expires");
  return resultOf(request);
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T>} once the transaction is complete
 */
async function transact(mode, act) {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {Doc} doc
 * @returns {boolean} whether the page can read its file again by itself
 */
export function canBeReadAgain({ kind }) {
  return kind === "folder" || kind === "bundled";
}

/**
 * Keeps a document for as long as a draft refers to it, and in any case for a while: a tab may be showing it.
 * @param {Doc} doc
 * @returns {Promise<boolean>} false where the browser is full, or keeps nothing
 */
export function storeDoc(doc) {
  if (doc.isPartial) return Promise.resolve(true);
  const last = writes.get(doc);
  if (last && last.expires > Date.now()) return last.isStored;
  const expires = Date.now() + (canBeReadAgain(doc) ? 10 : 7 * 24 * 60) * MINUTE_MS;
  const isStored = transact("readwrite", (store) => store.put({ doc, expires }, doc.id)).then(
    () => Boolean(stored.add(doc)),
    () => false,
  );
  writes.set(doc, { expires, isStored });
  loaded.set(doc.id, new WeakRef(doc));
  return isStored;
}

/**
 * @param {Doc} doc
 * @returns {boolean} whether it is known to have been kept
 */
export function isInStore(doc) {
  return stored.has(doc);
}

/**
 * @param {string} id
 * @returns {Promise<Doc | undefined>}
 */
export async function loadDoc(id) {
  const known = loaded.get(id)?.deref();
  if (known) return known;
  const entry = await transact("readonly", (store) => store.get(id)).catch(() => undefined);
  if (!entry) return undefined;
  loaded.set(id, new WeakRef(entry.doc));
  stored.add(entry.doc);
  return entry.doc;
}

/** @param {() => Set<unknown>} idsInUse those of the documents that drafts refer to */
export async function removeIdleDocs(idsInUse) {
  const remove = (/** @type {IDBObjectStore} */ store) => {
    const expired = store.index("expires").getAllKeys(IDBKeyRange.upperBound(Date.now()));
    expired.onsuccess = () => {
      const inUse = idsInUse();
      expired.result.filter((id) => !inUse.has(id)).forEach((id) => store.delete(id));
    };
    return expired;
  };
  // Where the browser keeps nothing, there is nothing to remove.
  await transact("readwrite", remove).catch(() => {});
}
