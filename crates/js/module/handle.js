// What lives in wasm's memory, and may be freed before it is collected.

/** @template {{ free(): void }} Raw */
export class Handle {
  /** @type {Raw | undefined} */
  #raw;
  #name;

  /**
   * @param {Raw} raw
   * @param {string} name What it is, for a message.
   */
  constructor(raw, name) {
    this.#raw = raw;
    this.#name = name;
  }

  /** @returns {Raw} */
  get raw() {
    if (!this.#raw) throw new Error(`this ${this.#name} has been freed`);
    return this.#raw;
  }

  get isFreed() {
    return !this.#raw;
  }

  free() {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
