// The saves of living islands, in IndexedDB under the names that My worlds has for them.

import { database, result } from "./database.js";

const transact = database("isoterra", "lives");

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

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
