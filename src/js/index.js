// isoterra for JavaScript games and servers. The types in the package are made from this file.

import init, * as raw from "./raw.js";

const wasm = new URL("./raw_bg.wasm", import.meta.url);
// Node cannot fetch a file. The name is in a variable so that bundlers for the web leave it alone.
const files = "node:fs/promises";
const local = wasm.protocol === "file:" && (await import(/* webpackIgnore: true */ /* @vite-ignore */ files));
await init({ module_or_path: local ? await local.readFile(wasm) : wasm });

/** @typedef {"island" | "classic" | "archipelago" | "alpine" | "endless"} Preset */
/**
 * A preset, and any parameters that differ from it.
 * @typedef {{ preset?: Preset, shape?: "island" | "open" | "endless" } & Partial<Record<
 *   "land" | "mountains" | "hills" | "erosion" | "roughness" | "cliffs" | "breakup" | "moisture" |
 *   "temperature" | "octaves" | "extent", number>>} Options
 */
/**
 * Samples across and down, over a region given as x, y, width and height in metres.
 * @typedef {{ size: number | [number, number], region?: [number, number, number, number] }} Grid
 */
/**
 * `heightSteps` is the exact height, and `height` is the same in metres.
 * @typedef {{ height: number, heightSteps: number, heightU16: number, biome: string, moisture: number,
 *   temperature: number }} Sample
 */
/**
 * The array that each layer comes in. `samples` is pairs: the height in steps, and the packed surface.
 * @typedef {{ height: Uint16Array, fbm: Uint16Array, biome: Uint8Array, moisture: Uint8Array,
 *   map: Uint8ClampedArray<ArrayBuffer>, normal: Uint8ClampedArray<ArrayBuffer>,
 *   splat: Uint8ClampedArray<ArrayBuffer>, samples: Int32Array }} Layers
 */

const ARRAYS = {
  height: Uint16Array,
  fbm: Uint16Array,
  biome: Uint8Array,
  moisture: Uint8Array,
  map: Uint8ClampedArray,
  normal: Uint8ClampedArray,
  splat: Uint8ClampedArray,
  samples: Int32Array,
};

/** The biomes' names, by their value in the `biome` layer. */
export const BIOMES = Object.freeze(raw.biome_names());
/** The sea's surface in 16-bit heights, for every world. */
export const SEA_LEVEL_U16 = 8192;
/** The instructions that fill grids. */
export const INSTRUCTIONS = raw.instructions();

/**
 * wasm would quietly wrap or truncate anything else.
 * @param {number} value
 * @param {number} [low]
 * @returns {number}
 */
function word(value, low = -(2 ** 31)) {
  if (Number.isInteger(value) && value >= low && value < 2 ** 32) return value;
  throw new RangeError(`${value} is not a whole number from ${low} to 4294967295`);
}

/**
 * @param {string} value
 * @returns {string}
 */
function text(value) {
  if (typeof value === "string") return value;
  throw new TypeError(`${value} is not a string`);
}

/**
 * wasm would read null, or an empty string, as zero.
 * @param {number} value
 * @returns {number}
 */
function metres(value) {
  if (Number.isFinite(value)) return value;
  throw new TypeError(`${value} is not a number of metres`);
}

/**
 * @param {number | string} seed
 * @returns {string}
 */
function seedText(seed) {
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
 * @param {Grid} grid
 * @returns {[number, number, Float64Array]}
 */
function gridArguments({ size, region }) {
  const [width, height] = Array.isArray(size) ? size : [size, size];
  return [word(width, 0), word(height, 0), Float64Array.from(region ?? [], metres)];
}

/**
 * Hashes a lattice point and a seed to an unsigned 32-bit number.
 * @param {number} i
 * @param {number} j
 * @param {number} seed
 * @returns {number}
 */
export function hash2(i, j, seed) {
  return raw.hash2(word(i), word(j), word(seed));
}

/**
 * 32-bit FNV-1a over the text's UTF-16 code units, as it stands.
 * @param {string} value
 * @returns {number}
 */
export function hashText(value) {
  return raw.hash_text(text(value));
}

/**
 * The seed that a number or some typed text stands for.
 * @param {number | string} seed
 * @returns {number}
 */
export function parseSeed(seed) {
  return raw.parse_seed(seedText(seed));
}

/**
 * The day at an instant in an IANA zone, as YYYY-MM-DD.
 * @param {Date | number} instant A date, or milliseconds since 1970.
 * @param {string} [zone]
 * @returns {string}
 */
export function dayAt(instant, zone = "UTC") {
  return raw.day_at(seconds(instant), text(zone));
}

/**
 * When the next day begins in an IANA zone.
 * @param {Date | number} instant A date, or milliseconds since 1970.
 * @param {string} [zone]
 * @returns {Date}
 */
export function nextRollover(instant, zone = "UTC") {
  return new Date(1000 * raw.next_rollover(seconds(instant), text(zone)));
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
    this.state = raw.stream_start(parseSeed(seed), word(purpose));
  }

  /** @returns {number} The next 32 bits. */
  nextU32() {
    const [draw, state] = raw.stream_next(word(this.state));
    this.state = state;
    return draw;
  }

  /**
   * @param {number} bound
   * @returns {number} A whole number under `bound`, from one draw.
   */
  below(bound) {
    return Number((BigInt(word(bound, 0)) * BigInt(this.nextU32())) >> 32n);
  }
}

/** A pure function from position to integers. x runs east and y south, in metres from the centre. */
export class World {
  #raw;

  /**
   * @param {number | string} [seed] A number, any text, a share code, or a link to the page.
   * @param {Options} [options]
   */
  constructor(seed = 1234, { preset, ...params } = {}) {
    const overrides = Object.entries(params).filter(([, value]) => value !== undefined);
    this.#raw = new raw.RawWorld(seedText(seed), preset && text(preset), overrides.flat().map(String));
    const values = this.#raw.params();
    /** @readonly */
    this.seed = this.#raw.seed();
    /** @readonly */
    this.code = this.#raw.code();
    /**
     * What to tell the player if their seed looks like a number and was read as text, such as `1,234`.
     * @readonly
     */
    this.note = this.#raw.note() ?? null;
    /** @readonly */
    this.params = Object.freeze(Object.fromEntries(raw.param_names().map((name, index) => [name, values[index]])));
    /** @readonly */
    this.metresPerU16 = this.#raw.metres_per_u16();
  }

  /**
   * A day's world.
   * @param {string} day A date with its year first, such as `dayAt` gives.
   * @param {Options} [options]
   * @returns {World}
   */
  static daily(day, options) {
    return new World(raw.parse_day(text(day)), options);
  }

  /** @returns {string} Sixteen hex digits, as `isoterra info` prints them. */
  digest() {
    return this.#raw.digest();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Sample}
   */
  sample(x, y) {
    const [heightSteps, heightU16, biome, moisture, temperature] = this.#raw.sample(metres(x), metres(y));
    const height = (heightSteps * this.metresPerU16) / 256;
    return { height, heightSteps, heightU16, biome: BIOMES[biome], moisture, temperature };
  }

  /**
   * The rise per unit run, in steps of 1/4096.
   * @param {number} x
   * @param {number} y
   * @returns {{ east: number, south: number, steepest: number }}
   */
  slope(x, y) {
    const [east, south, steepest] = this.#raw.slope(metres(x), metres(y));
    return { east, south, steepest };
  }

  /**
   * A unit vector: east, up and south. Each part is an exact multiple of 2⁻²⁴.
   * @param {number} x
   * @param {number} y
   * @returns {number[]}
   */
  normal(x, y) {
    return Array.from(this.#raw.normal(metres(x), metres(y)), (part) => part / 2 ** 24);
  }

  /** @returns {{ x: number, y: number } | null} A dry, gentle place to start, the same for everyone. */
  spawn() {
    const place = this.#raw.spawn();
    return place ? { x: place[0], y: place[1] } : null;
  }

  /**
   * Fills a grid, north row first. `map`, `normal` and `splat` are RGBA, ready for `ImageData`.
   * @template {keyof Layers} Layer
   * @param {Layer} layer
   * @param {Grid} grid
   * @returns {Layers[Layer]}
   */
  fill(layer, grid) {
    const name = /** @type {Layer} */ (text(layer).trim().toLowerCase());
    const { buffer } = this.#raw.fill(name, ...gridArguments(grid));
    return /** @type {Layers[Layer]} */ (new ARRAYS[name](buffer));
  }

  /**
   * A grid as triangles, in metres from `origin`, its north-west corner, with y up.
   * @param {Grid} grid
   * @returns {{ origin: { x: number, y: number }, positions: Float32Array, normals: Float32Array,
   *   colours: Uint8Array, indices: Uint32Array }}
   */
  mesh(grid) {
    const mesh = this.#raw.mesh(...gridArguments(grid));
    const { x, y, positions, normals, colours, indices } = mesh;
    mesh.free();
    return { origin: { x, y }, positions, normals, colours, indices };
  }
}
