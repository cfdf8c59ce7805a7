// The simulation of a living island, without the game.

import { metres, text, word } from "./checks.js";
import { Handle } from "./handle.js";
import { wasm } from "./loader.js";

const VEGETATIONS = /** @type {const} */ (["bare", "grass", "shrubs", "trees", "old trees"]);
const SEASONS = /** @type {const} */ (["spring", "summer", "autumn", "winter"]);
const PARCEL_NUMBERS = 14;

/** @typedef {(typeof VEGETATIONS)[number]} Vegetation */
/**
 * One cell of land. `x` and `y` are its middle in metres, and `ceiling` is the most that its climate allows.
 * @typedef {{ x: number, y: number, vegetation: Vegetation, ceiling: Vegetation, growth: number, thirst: number,
 *   soil: number, snow: number, deadwood: number, rain: number, stream: number, isBurning: boolean, ash: number,
 *   hasWater: boolean }} Parcel
 */
/** @typedef {{ cells: number, room: number }} Share The cells that have at least some vegetation, and those that could. */

/**
 * @param {Float64Array} numbers
 * @returns {Parcel}
 */
function toParcel([x, y, vegetation, ceiling, growth, thirst, soil, snow, deadwood, rain, stream, burning, ash, water]) {
  const plants = { vegetation: VEGETATIONS[vegetation], ceiling: VEGETATIONS[ceiling], growth, thirst };
  return { x, y, ...plants, soil, snow, deadwood, rain, stream, isBurning: burning === 1, ash, hasWater: water === 1 };
}

/** An island's soil, streams, snow, plants and fires, from `world.ecosystem()`. It is the same on every machine after any ticks. */
export class Ecosystem {
  /** @readonly */
  static TICK_SECONDS = 60;
  #handle;

  /** @param {object} raw Only a world has one. */
  constructor(raw) {
    if (!(raw instanceof wasm().RawEcosystem)) throw new TypeError("an ecosystem comes from world.ecosystem() or Ecosystem.fromBytes(bytes)");
    this.#handle = new Handle(raw, "ecosystem");
  }

  /**
   * Reads what `toBytes` gave. It refuses bytes that are damaged, or from a newer release.
   * @param {Uint8Array} bytes
   * @returns {Ecosystem}
   */
  static fromBytes(bytes) {
    if (!(bytes instanceof Uint8Array)) throw new TypeError("an ecosystem's save is a Uint8Array, as toBytes() gives");
    return new Ecosystem(new (wasm().RawEcosystem)(bytes));
  }

  /** The share code of its world. */
  get code() {
    return this.#handle.raw.code();
  }

  /** How many ticks it has been through. */
  get tick() {
    return this.#handle.raw.tick();
  }

  /**
   * Goes through some ticks. It blocks meanwhile, so a page calls it with an hour at a time.
   * @param {number} [ticks]
   * @returns {{ fires: number, burnt: number, withered: number }} The fires that began, and the cells that caught fire or died of thirst.
   */
  advance(ticks = 1) {
    const [fires, burnt, withered] = this.#handle.raw.advance(word(ticks, 0));
    return { fires, burnt, withered };
  }

  /**
   * Tends the cells around a place. It throws, and changes nothing, if none has need of it.
   * @param {"plant" | "water" | "fell" | "douse"} care
   * @param {number} x
   * @param {number} y
   * @returns {number} The cells that had need of it.
   */
  tend(care, x, y) {
    return this.#handle.raw.tend(text(care), metres(x), metres(y));
  }

  /**
   * @returns {{ day: number, minute: number, season: (typeof SEASONS)[number], isNight: boolean, warmth: number,
   *   wind: [east: number, south: number] }} The wind is in 256ths of a cell a tick.
   */
  weather() {
    const [day, minute, season, night, warmth, east, south] = this.#handle.raw.weather();
    return { day, minute, season: SEASONS[season], isNight: night === 1, warmth, wind: [east, south] };
  }

  /**
   * @returns {{ land: number, burning: number, ash: number, snow: number, thirsty: number, grass: Share, shrubs: Share,
   *   trees: Share, oldTrees: Share }} Counts of cells.
   */
  census() {
    const [land, burning, ash, snow, thirsty, ...rest] = this.#handle.raw.census();
    const [grass, shrubs, trees, oldTrees] = [0, 2, 4, 6].map((index) => ({ cells: rest[index], room: rest[index + 1] }));
    return { land, burning, ash, snow, thirsty, grass, shrubs, trees, oldTrees };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Parcel | null} The cell that holds a place, or null at sea.
   */
  parcel(x, y) {
    const numbers = this.#handle.raw.parcel(metres(x), metres(y));
    return numbers.length ? toParcel(numbers) : null;
  }

  /** @returns {Parcel[]} Every cell of land, by rows from the north-west. */
  parcels() {
    const numbers = this.#handle.raw.parcels();
    const parcel = (/** @type {number} */ start) => toParcel(numbers.subarray(start, start + PARCEL_NUMBERS));
    return Array.from({ length: numbers.length / PARCEL_NUMBERS }, (_, index) => parcel(index * PARCEL_NUMBERS));
  }

  /** @returns {string} The fingerprint of its tick and of every cell. */
  digest() {
    return this.#handle.raw.digest();
  }

  /** @returns {Uint8Array<ArrayBuffer>} Its stored form, which names its world. */
  toBytes() {
    return this.#handle.raw.to_bytes();
  }

  /** @returns {Ecosystem} One that goes on by itself from here. */
  clone() {
    return new Ecosystem(this.#handle.raw.copy());
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used after that. */
  free() {
    this.#handle.free();
  }
}
