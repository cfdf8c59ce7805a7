// The saves of living islands, in IndexedDB under the names that My worlds has for them.

const DATABASE = "isoterra";
const LIVES = "lives";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
}

/**
 * Runs one transaction, which is whole or nothing, and which other tabs wait for. It resolves once the disk has it.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(lives: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(LIVES);
  const database = await result(opening);
  const transaction = database.transaction(LIVES, mode, { durability: "strict" });
  // This waits for the transaction. A connection that stayed open could be lost, or hold up a later release.
  database.close();
  const ended = new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  const [value] = await Promise.all([work(transaction.objectStore(LIVES)), ended]);
  return value;
}

/**
 * @param {Bytes | undefined} a
 * @param {Bytes | undefined} b
 * @returns {boolean}
 */
function areSame(a, b) {
  return a && b ? indexedDB.cmp(a, b) === 0 : a === b;
}

/** @type {import("./isoterra-page.js").Saves} */
export const saves = {
  names: () => transact("readonly", async (lives) => (await result(lives.getAllKeys())).map(String)),
  remove: (name) => transact("readwrite", (lives) => result(lives.delete(name))),
  store: (name) => ({
    read: () => transact("readonly", (lives) => result(lives.get(name))),
    replace: (expected, bytes) =>
      transact("readwrite", async (lives) => {
        if (!areSame(await result(lives.get(name)), expected)) return false;
        lives.put(bytes, name);
        return true;
      }),
  }),
};
