// isoterra for JavaScript games and servers. The types in the package are made from this file and those that it imports.

import { cacheBytes, metres, refuseUnknown, regionArgument, text, word } from "./checks.js";
import { Ecosystem } from "./ecosystem.js";
import { Ground } from "./ground.js";
import { takeMesh } from "./mesh.js";
import init, * as raw from "./raw.js";

export { Ecosystem } from "./ecosystem.js";
export { Ground } from "./ground.js";
export { Walker, readWalkLog } from "./walker.js";

const wasm = new URL("./raw_bg.wasm", import.meta.url);
// Node cannot fetch a file. The name is in a variable so that bundlers for the web leave it alone.
const files = "node:fs/promises";
const local = wasm.protocol === "file:" && (await import(/* webpackIgnore: true */ /* @vite-ignore */ files));
await init({ module_or_path: local ? await local.readFile(wasm) : wasm });

/** @typedef {import("./ecosystem.js").Parcel} Parcel */
/** @typedef {import("./ground.js").Point} Point */
/** @typedef {import("./mesh.js").Mesh} Mesh */
/** @typedef {import("./walker.js").Stride} Stride */
/** @typedef {{ cacheBytes?: number }} GroundOptions The most memory for a ground's cache. The default is 32 MiB. */
/** @typedef {"island" | "classic" | "archipelago" | "alpine" | "endless" | "wild"} Preset */
/**
 * A preset, and any parameters that differ from it.
 * @typedef {{ preset?: Preset, shape?: "island" | "open" | "endless" } & Partial<Record<
 *   "land" | "mountains" | "hills" | "erosion" | "roughness" | "cliffs" | "breakup" | "moisture" |
 *   "temperature" | "octaves" | "extent" | "rivers" | "age", number>>} Options
 */
/**
 * An edit, as a world file has it. Lengths are metres.
 * @typedef {{ kind: "raise", at: [number, number], radius: number, by: number }
 *   | { kind: "flatten", at: [number, number], radius: number, height: number }
 *   | { kind: "path", points: [x: number, y: number, z?: number][], width: number }} Edit
 */
/**
 * Whole numbers, and places in metres.
 * @typedef {Record<"peak_m" | "islands" | "land_km2" | "flat_km2" | "flat_site_ha" | "coast_km" | "bays" | `${string}_percent`, number>
 *   & Record<"peak_at_m" | "flat_site_at_m" | "bay_at_m", [number, number] | null>} Facts
 */
/**
 * Samples across and down, over a region given as x, y, width and height in metres.
 * @typedef {{ size: number | [number, number], region?: [number, number, number, number] }} Grid
 */
/**
 * `heightSteps` is the exact height, and `height` is the same in metres. `water` is the surface of
 * the sea, a lake or a river in metres, or null where the ground is dry.
 * @typedef {{ height: number, heightSteps: number, heightU16: number, biome: string, moisture: number,
 *   temperature: number, water: number | null }} Sample
 */
/**
 * A river's points run downstream. `level` and `width` are in metres, and `flow` counts the cells
 * of 256 m² (at the default extent) that drain through the point.
 * @typedef {{ mouth: "sea" | "lake" | "river" | "edge",
 *   points: { x: number, y: number, level: number, width: number, flow: number }[] }} River
 */
/**
 * The first ring is a lake's shore, and any others are its islands.
 * @typedef {{ level: number, rings: { x: number, y: number }[][] }} Lake
 */
/**
 * x, y, width and height in metres. It holds its west and north edges only, so neighbours share nothing.
 * @typedef {[number, number, number, number]} Region
 */
/**
 * A tree, a shrub or a boulder. `z` is the ground's height, `yaw` is degrees clockwise from north, and
 * `size` is a plant's height or a boulder's width in metres.
 * @typedef {{ id: number, kind: string, class: "tree" | "shrub" | "rock", x: number, y: number, z: number,
 *   yaw: number, size: number }} WorldObject
 */
/**
 * A place for a thing of your own. `roll` is 32 random bits of its own, and `forest` is from 0 to 255.
 * @typedef {{ id: number, x: number, y: number, z: number, yaw: number, roll: number, biome: string,
 *   forest: number, water: number | null }} Place
 */
/**
 * The array that each layer comes in. `samples` is pairs: the height in steps, and the packed surface.
 * @typedef {{ height: Uint16Array, fbm: Uint16Array, biome: Uint8Array, moisture: Uint8Array,
 *   map: Uint8ClampedArray<ArrayBuffer>, normal: Uint8ClampedArray<ArrayBuffer>,
 *   splat: Uint8ClampedArray<ArrayBuffer>, samples: Int32Array, water: Uint16Array, flow: Uint8Array,
 *   paint: Uint8ClampedArray<ArrayBuffer>, forest: Uint8Array, slope: Uint8Array, temperature: Uint8Array }} Layers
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
  water: Uint16Array,
  flow: Uint8Array,
  paint: Uint8ClampedArray,
  forest: Uint8Array,
  slope: Uint8Array,
  temperature: Uint8Array,
};
const KINDS = raw.kind_names();
const SOLID_THOUSANDTHS = raw.solid_thousandths();

/** The biomes' names, by their value in the `biome` layer. */
export const BIOMES = Object.freeze(raw.biome_names());
/** The sea's surface in 16-bit heights, for every world. */
export const SEA_LEVEL_U16 = 8192;
/** The instructions that fill grids. */
export const INSTRUCTIONS = raw.instructions();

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
  return [word(width, 0), word(height, 0), regionArgument(region)];
}

/**
 * Numbers in groups of one size.
 * @param {Float64Array} numbers
 * @param {number} size
 * @returns {Float64Array[]}
 */
function groups(numbers, size) {
  return Array.from({ length: numbers.length / size }, (_, index) => numbers.subarray(index * size, (index + 1) * size));
}

/**
 * Works out where the water goes on a grid of your own 16-bit heights, of up to 4,097 a side. The
 * sea is below `SEA_LEVEL_U16`.
 *
 * A direction is 0 for east, and 1 to 7 follow clockwise; 8 is an outlet. `flow` is the rain of a cell
 * and of all that drain through it, and `level` is the height to which water rises before it leaves.
 * @param {Uint16Array} heights North row first.
 * @param {{ size: number | [number, number], rain?: Uint8Array }} grid Without `rain`, 1 falls on each cell.
 * @returns {{ directions: Uint8Array, flow: Uint32Array, level: Uint16Array }}
 */
export function drain(heights, { size, rain }) {
  if (!(heights instanceof Uint16Array)) throw new TypeError("the heights are not a Uint16Array");
  if (rain !== undefined && !(rain instanceof Uint8Array)) throw new TypeError("the rain is not a Uint8Array");
  const [width, height] = gridArguments({ size });
  const drainage = raw.drain(heights, width, height, rain);
  const { directions, flow, level } = drainage;
  drainage.free();
  return { directions, flow, level };
}

/**
 * @param {WorldObject} object
 * @returns {number} The radius in metres of the trunk or boulder that a walker goes round, or 0 for a shrub.
 */
export function solidRadius({ kind, size }) {
  if (KINDS.indexOf(kind) % 2 !== 0) throw new TypeError("solidRadius takes one of world.objects()");
  return (metres(size) * SOLID_THOUSANDTHS[KINDS.indexOf(kind) / 2]) / 1000;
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
  /** @type {Ground | undefined} */
  #walkersGround;
  /** @type {raw.RawWorld | undefined} What the next constructor is to take as it is. */
  static #made;

  /**
   * @param {raw.RawWorld} made
   * @returns {World}
   */
  static #around(made) {
    World.#made = made;
    return new World();
  }

  /**
   * @param {number | string} [seed] A number, any text, a share code, or a link to the page.
   * @param {Options} [options]
   */
  constructor(seed = 1234, { preset, ...params } = {}) {
    const overrides = Object.entries(params).filter(([, value]) => value !== undefined);
    this.#raw = World.#made ?? new raw.RawWorld(seedText(seed), preset && text(preset), overrides.flat().map(String));
    World.#made = undefined;
    const values = this.#raw.params();
    /** @readonly */
    this.seed = this.#raw.seed();
    /**
     * Its share code, which leaves out any edits. `toFile` has them.
     * @readonly
     */
    this.code = this.#raw.code();
    /**
     * What to tell the player if their seed looks like a number and was read as text, such as `1,234`,
     * or if an endless world was asked for rivers.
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

  /**
   * @param {string} file The text of a world file, or of the JSON beside an export.
   * @returns {World}
   */
  static fromFile(file) {
    return World.#around(raw.RawWorld.from_file(text(file)));
  }

  /** @returns {string} The text of its world file. */
  toFile() {
    return this.#raw.to_file();
  }

  /**
   * @param {Edit[]} edits
   * @returns {World} This world with more edits after its own.
   */
  withEdits(edits) {
    return World.#around(this.#raw.with_edits(text(JSON.stringify(edits))));
  }

  /** @returns {Facts} The facts of its ground before rivers, age and edits, as `isoterra info` has them. */
  facts() {
    return JSON.parse(this.#raw.facts());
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
    const [heightSteps, heightU16, biome, moisture, temperature, level] = this.#raw.sample(metres(x), metres(y));
    const height = (heightSteps * this.metresPerU16) / 256;
    const water = level === undefined ? null : (level * this.metresPerU16) / 256;
    return { height, heightSteps, heightU16, biome: BIOMES[biome], moisture, temperature, water };
  }

  /** Makes its rivers and erosion now, which takes about a second. Otherwise its first use does. */
  prepare() {
    this.#raw.prepare();
  }

  /** @returns {River[]} Its rivers, the largest first. */
  rivers() {
    return this.#raw.rivers().map((river) => {
      const { mouth, points } = river;
      river.free();
      return { mouth, points: groups(points, 5).map(([x, y, level, width, flow]) => ({ x, y, level, width, flow })) };
    });
  }

  /** @returns {Lake[]} Its lakes. Each call traces their shores. */
  lakes() {
    return this.#raw.lakes().map((lake) => {
      const { level, points, lengths } = lake;
      lake.free();
      const rest = groups(points, 2).map(([x, y]) => ({ x, y }));
      return { level, rings: Array.from(lengths, (length) => rest.splice(0, length)) };
    });
  }

  /**
   * The weights of the `paint` layer, which add up to 255, and the value of the `forest` layer.
   * @param {number} x
   * @param {number} y
   * @returns {{ grass: number, rock: number, sand: number, snow: number, forest: number }}
   */
  cover(x, y) {
    const [grass, rock, sand, snow, forest] = this.#raw.cover(metres(x), metres(y));
    return { grass, rock, sand, snow, forest };
  }

  /**
   * The trees, shrubs and boulders in a region.
   * @param {{ region?: Region }} [options] Without a region, the whole island's, which takes many seconds.
   * @returns {WorldObject[]}
   */
  objects({ region, ...others } = {}) {
    refuseUnknown(others);
    return groups(this.#raw.objects(regionArgument(region)), 7).map(([id, index, x, y, z, yaw, size]) => {
      const itsClass = /** @type {WorldObject["class"]} */ (KINDS[2 * index + 1]);
      return { id, kind: KINDS[2 * index], class: itsClass, x, y, z, yaw, size };
    });
  }

  /**
   * Places for your own things, on land and at sea, at least `spacing` metres apart. Each `purpose` has its own.
   * @param {{ spacing: number, purpose: number, region?: Region, filter?: (place: Place) => boolean }} options
   * @returns {Place[]}
   */
  scatter(options) {
    const { spacing, purpose, region, filter = () => true, ...others } = options ?? {};
    refuseUnknown(others);
    if (!Number.isFinite(spacing)) throw new TypeError("scatter needs a spacing, as a number of metres");
    if (!Number.isInteger(purpose)) throw new TypeError("scatter needs a purpose, as a whole number of your choosing");
    return groups(this.#raw.places(regionArgument(region), spacing, word(purpose)), 9)
      .map(([id, x, y, z, yaw, roll, biome, forest, level]) => {
        return { id, x, y, z, yaw, roll, biome: BIOMES[biome], forest, water: Number.isNaN(level) ? null : level };
      })
      .filter(filter);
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
   * Fills a grid, north row first. `map`, `normal`, `paint` and `splat` are RGBA, ready for `ImageData`.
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
   * A grid as triangles.
   * @param {Grid} grid
   * @returns {Mesh}
   */
  mesh(grid) {
    return takeMesh(this.#raw.mesh(...gridArguments(grid)));
  }

  /**
   * The surface that a game collides with, with a vertex at each multiple of `spacing` metres. Make it
   * once and keep it, since it caches what it has worked out.
   * @param {number} spacing
   * @param {GroundOptions} [options]
   * @returns {Ground}
   */
  ground(spacing, options) {
    if (!Number.isFinite(spacing)) throw new TypeError("a ground needs a spacing, as a number of metres");
    return new Ground(this.#raw.ground(spacing, cacheBytes(options)));
  }

  /**
   * A new surface of the spacing that walkers are on: 1 m, at extents from 1,024 to 131,072 m. Allow its
   * cache 25 KB for each walker that is far from the others.
   * @param {GroundOptions} [options]
   * @returns {Ground}
   */
  groundForWalkers(options) {
    return new Ground(this.#raw.ground(undefined, cacheBytes(options)));
  }

  /**
   * `ground.walker`, on a ground that the world keeps for its walkers.
   * @param {{ x: number, y: number } | null} [start] Without one, the spawn point.
   * @returns {import("./walker.js").Walker}
   */
  walker(start = this.spawn()) {
    return (this.#walkersGround ??= this.groundForWalkers()).walker(start);
  }

  /**
   * `ground.replay`, on that same ground.
   * @param {Uint8Array} log
   * @returns {import("./walker.js").Walker}
   */
  replay(log) {
    return (this.#walkersGround ??= this.groundForWalkers()).replay(log);
  }

  /**
   * A bare island at tick 0, ready to live. It refuses an endless world, and one in which nothing could grow.
   * @returns {Ecosystem}
   */
  ecosystem() {
    return new Ecosystem(this.#raw.ecosystem());
  }
}
