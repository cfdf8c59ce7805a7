// Transactions on a database of IndexedDB that has one store.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
}

/**
 * @param {string} name
 * @param {string} store
 * @returns Runs one transaction, which is whole or nothing, and which other tabs wait for. It resolves once the disk has it.
 */
export function database(name, store) {
  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<T>} work
   * @returns {Promise<T>}
   */
  return async (mode, work) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(store);
    const connection = await result(opening);
    const transaction = connection.transaction(store, mode, { durability: "strict" });
    // This waits for the transaction. A connection that stayed open could be lost, or hold up a later release.
    connection.close();
    const ended = new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    const [value] = await Promise.all([work(transaction.objectStore(store)), ended]);
    return value;
  };
}
