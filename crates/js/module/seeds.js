// Hashes, seeds, random streams and days.

import { text, word } from "./checks.js";
import { wasm } from "./loader.js";

/**
 * @param {number | string} seed
 * @returns {string}
 */
export function seedText(seed) {
  return typeof seed === "number" ? String(word(seed)) : text(seed);
}

/**
 * @param {Date | number} instant
 * @returns {number}
 */
function seconds(instant) {
  const time = instant === null ? NaN : new Date(instant).getTime();
  if (Number.isNaN(time)) throw new RangeError(`${instant} is not a time`);
  return Math.floor(time / 1000);
}

/**
 * Hashes a lattice point and a seed to an unsigned 32-bit number.
 * @param {number} i
 * @param {number} j
 * @param {number} seed
 * @returns {number}
 */
export function hash2(i, j, seed) {
  return wasm().hash2(word(i), word(j), word(seed));
}

/**
 * 32-bit FNV-1a over the text's UTF-16 code units, as it stands.
 * @param {string} value
 * @returns {number}
 */
export function hashText(value) {
  return wasm().hash_text(text(value));
}

/**
 * The seed that a number or some typed text stands for.
 * @param {number | string} seed
 * @returns {number}
 */
export function parseSeed(seed) {
  return wasm().parse_seed(seedText(seed));
}

/**
 * The day at an instant in an IANA zone, as YYYY-MM-DD.
 * @param {Date | number} instant A date, or milliseconds since 1970.
 * @param {string} [zone]
 * @returns {string}
 */
export function dayAt(instant, zone = "UTC") {
  return wasm().day_at(seconds(instant), text(zone));
}

/**
 * When the next day begins in an IANA zone.
 * @param {Date | number} instant A date, or milliseconds since 1970.
 * @param {string} [zone]
 * @returns {Date}
 */
export function nextRollover(instant, zone = "UTC") {
  return new Date(1000 * wasm().next_rollover(seconds(instant), text(zone)));
}

/**
 * @param {{ state: number }} stream
 * @param {number} [bound]
 * @returns {number}
 */
function draw(stream, bound) {
  const [drawn, state] = wasm().stream_draw(word(stream.state), bound);
  stream.state = state;
  return drawn;
}

/** Random numbers (mulberry32) that are the same on every machine. */
export class Stream {
  /**
   * A stream for one purpose of your choosing. Drawing from one never shifts another.
   * @param {number | string} seed
   * @param {number} purpose
   */
  constructor(seed, purpose) {
    /** Save it, and set it again, to carry on later. */
    this.state = wasm().stream_start(parseSeed(seed), word(purpose));
  }

  /** @returns {number} The next 32 bits. */
  nextU32() {
    return draw(this);
  }

  /**
   * @param {number} bound
   * @returns {number} A whole number under `bound`, from one draw.
   */
  below(bound) {
    return draw(this, word(bound, 0));
  }
}
