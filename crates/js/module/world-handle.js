// A world in wasm's memory, which is let go when many newer ones have come, and made again if it is wanted.
//
// Nothing is collected while a loop runs, and a world with rivers holds 16 MiB or more. So a loop that made
// worlds, or added edits one at a time, would otherwise use up all the memory that wasm can have.

import { wasm } from "./loader.js";

/** @typedef {import("./raw.js").RawWorld} RawWorld */
/** @typedef {{ earlier: Additions | undefined, json: string }} Additions Lists of edits, the latest first. */

/** How many large worlds are kept without having shown that they are needed. */
const POOL_SIZE = 8;

/** @type {Set<WorldHandle>} */
const pool = new Set();
let clock = 0;

/** @type {WeakMap<object, WorldHandle>} The handle of each `World`, for a ground that is given one. */
export const WORLD_HANDLES = new WeakMap();

export class WorldHandle {
  /** @type {RawWorld | undefined} */
  #raw;
  #isFreed = false;
  #lastUse = clock;
  /** The world that the additions were made to, if it has any. */
  #root;
  #additions;
  /** @type {Uint8Array | undefined} A root's own file, once it may have to be made again. */
  #file;

  /**
   * @param {RawWorld} raw
   * @param {WorldHandle} [root]
   * @param {Additions} [additions]
   */
  constructor(raw, root, additions) {
    this.#raw = raw;
    this.#root = root;
    this.#additions = additions;
    if (!raw.is_large()) return;
    if (pool.size >= POOL_SIZE) [...pool].reduce((a, b) => (b.#lastUse < a.#lastUse ? b : a)).#evict();
    this.#lastUse = ++clock;
    pool.add(this);
  }

  /** @returns {RawWorld} One that had to be made again stays out of the pool, so none is made more than twice. */
  get raw() {
    if (this.#isFreed) throw new Error("this world has been freed");
    this.#lastUse = ++clock;
    return (this.#raw ??= this.#make());
  }

  /**
   * @param {string} json
   * @returns {WorldHandle}
   */
  withEdits(json) {
    this.#keepFile();
    return new WorldHandle(this.raw.with_edits(json), this.#root ?? this, { earlier: this.#additions, json });
  }

  free() {
    this.#release();
    this.#isFreed = true;
  }

  #keepFile() {
    if (!this.#root) this.#file ??= this.#raw?.to_bytes();
  }

  #evict() {
    this.#keepFile();
    this.#release();
  }

  #release() {
    pool.delete(this);
    this.#raw?.free();
    this.#raw = undefined;
  }

  /** @returns {RawWorld} */
  #make() {
    const root = this.#root;
    if (!root) return wasm().RawWorld.from_bytes(/** @type {Uint8Array} */ (this.#file));
    const lists = [];
    for (let link = this.#additions; link; link = link.earlier) lists.push(JSON.parse(link.json));
    const json = JSON.stringify(lists.reverse().flat());
    if (!root.#isFreed) return root.raw.with_edits(json);
    const start = root.#make();
    try {
      return start.with_edits(json);
    } finally {
      start.free();
    }
  }
}
