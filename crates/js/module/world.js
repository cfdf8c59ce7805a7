// A world, and what it says of places, grids and regions.

import { assignments, cacheBytes, gridArguments, metres, refuseUnknown, regionArgument, text, windowArgument, word } from "./checks.js";
import { Ecosystem } from "./ecosystem.js";
import { Ground } from "./ground.js";
import { imageArguments } from "./images.js";
import { KINDS, wasm } from "./loader.js";
import { takeMesh } from "./mesh.js";
import { seedText } from "./seeds.js";
import { WORLD_HANDLES, WorldHandle } from "./world-handle.js";

/** @typedef {import("./ecosystem.js").Parcel} Parcel */
/** @typedef {import("./ground.js").Point} Point */
/** @typedef {import("./images.js").Image} Image */
/** @typedef {import("./mesh.js").Mesh} Mesh */
/** @typedef {import("./routes.js").Mover} Mover */
/** @typedef {import("./routes.js").Spot} Spot */
/** @typedef {import("./walker.js").Stride} Stride */
/** @typedef {{ cacheBytes?: number }} GroundOptions The most memory for a ground's cache. The default is 32 MiB. */
/** @typedef {"island" | "classic" | "archipelago" | "alpine" | "endless" | "wild"} Preset */
/**
 * A preset, and any parameters that differ from it. Or a `recipe`, which is a built-in one's name or a recipe's text, with
 * values to `set`, such as `{ size: "2 km", depth: 300 }`. A length with no unit is in metres. `images` are for its
 * `image` statements: the recipe "heightmap" takes `ground`, and "sketch" takes `drawing`.
 * @typedef {{ preset?: Preset, recipe?: string, set?: Record<string, number | string>, images?: Record<string, Image>,
 *   shape?: "island" | "open" | "endless" } & Partial<Record<
 *   "land" | "mountains" | "hills" | "erosion" | "roughness" | "cliffs" | "breakup" | "moisture" |
 *   "temperature" | "octaves" | "extent" | "rivers" | "age", number>>} Options
 */
/**
 * `edge` is the metres over which an edit eases out. With `keep`, the paint and the objects stay. With `erode`, it is made
 * before the erosion.
 * @typedef {{ edge?: number, keep?: boolean, erode?: boolean, once?: boolean }} EditOptions
 */
/**
 * An edit, as a world file has it. Lengths are metres, and a road's steepest `grade` is a whole number of percent.
 * @typedef {({ kind: "raise", at: [number, number], radius: number, by: number } & EditOptions)
 *   | ({ kind: "flatten", at: [number, number], radius: number, height: number } & EditOptions)
 *   | ({ kind: "flatten", outline: [number, number][], height: number } & EditOptions)
 *   | ({ kind: "path", points: [x: number, y: number, z?: number][], width: number } & EditOptions)
 *   | { kind: "road", from: [number, number], to: [number, number], width: number, grade?: number, edge?: number, keep?: boolean, once?: boolean }
 *   | { kind: "dig", at: [number, number], radius: number, by: number, once?: boolean }} Edit
 */
/**
 * Whole numbers, and places in metres.
 * @typedef {Record<"peak_m" | "islands" | "land_km2" | "flat_km2" | "flat_site_ha" | "coast_km" | "bays" | `${string}_percent`, number>
 *   & Record<"peak_at_m" | "flat_site_at_m" | "bay_at_m", [number, number] | null>
 *   & { own_biomes?: Record<string, number> }} Facts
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
 * `size` is a plant's height or a boulder's width in metres. One of a recipe's own has its scatter's name for its
 * `kind`, and the kind that stands in for it as its `model`.
 * @typedef {{ id: number, kind: string, model?: string, class: "tree" | "shrub" | "rock", x: number, y: number, z: number,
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
 *   paint: Uint8ClampedArray<ArrayBuffer>, forest: Uint8Array, slope: Uint8Array, temperature: Uint8Array,
 *   road: Uint8Array, passable: Uint8Array }} Layers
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
  road: Uint8Array,
  passable: Uint8Array,
};

/** The sea's surface in 16-bit heights, unless a recipe sets `heights`. `world.seaLevelU16` suits every world. */
export const SEA_LEVEL_U16 = 8192;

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
 * @param {WorldObject} object
 * @returns {number} The radius in metres of the trunk or boulder that a walker goes round, or 0 for a shrub.
 */
export function solidRadius({ kind, model = kind, size }) {
  const index = KINDS.findIndex(({ name }) => name === model);
  if (index < 0) throw new TypeError("solidRadius takes one of world.objects()");
  return wasm().solid_radius(index, metres(size));
}

/**
 * Sets the greatest `cost` of a world that this module takes on. Dearer files, saves and edits are refused. It starts at 500.
 * @param {number} limit
 */
export function setCostLimit(limit) {
  wasm().set_cost_limit(word(limit, 0));
}

/** A pure function from position to integers. x runs east and y south, in metres from the centre. */
export class World {
  #handle;
  /** @type {string | undefined} This and the next take time for each edit, so they wait until they are asked for. */
  #id;
  /** @type {string | undefined} */
  #code;
  /** @type {readonly string[] | undefined} */
  #biomes;
  /** @type {Ground | undefined} */
  #walkersGround;
  /** @type {WorldHandle | undefined} What the next constructor is to take as it is. */
  static #made;

  /**
   * @param {WorldHandle} made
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
  constructor(seed = 1234, { preset, recipe, set, images, ...params } = {}) {
    const named = { preset: preset ? text(preset) : undefined, recipe: recipe === undefined ? undefined : text(recipe) };
    const options = [...Object.entries({ ...named, ...params }), ...assignments(set).map((assignment) => ["set", assignment])];
    const given = options.filter(([, value]) => value !== undefined).flat().map(String);
    this.#handle = World.#made ?? new WorldHandle(new (wasm().RawWorld)(seedText(seed), given, ...imageArguments(images)));
    World.#made = undefined;
    const values = this.#handle.raw.params();
    /** @readonly */
    this.seed = this.#handle.raw.seed();
    WORLD_HANDLES.set(this, this.#handle);
    /**
     * What to tell the player if their seed looks like a number and was read as text, such as `1,234`,
     * or if an endless world was asked for rivers.
     * @readonly
     */
    this.note = this.#handle.raw.note() ?? null;
    /** @readonly */
    this.params = Object.freeze(Object.fromEntries(wasm().param_names().map((name, index) => [name, values[index]])));
    /** @readonly */
    this.metresPerU16 = this.#handle.raw.metres_per_u16();
    /**
     * The 16-bit value of 0 m.
     * @readonly
     */
    this.seaLevelU16 = this.#handle.raw.sea_level_u16();
    /**
     * The width of its square in metres, or null if it is endless.
     * @readonly
     */
    this.size = this.#handle.raw.size() ?? null;
    // A copy of a world, or its JSON, has its code.
    Object.defineProperty(this, "code", { ...Object.getOwnPropertyDescriptor(World.prototype, "code"), enumerable: true });
  }

  /**
   * A day's world.
   * @param {string} day A date with its year first, such as `dayAt` gives.
   * @param {Options} [options]
   * @returns {World}
   */
  static daily(day, options) {
    return new World(wasm().parse_day(text(day)), options);
  }

  /**
   * @param {string} file The text of a world file, or of the JSON beside an export.
   * @returns {World}
   */
  static fromFile(file) {
    if (typeof file !== "string" || /\.json$/i.test(file.trim())) throw new TypeError("fromFile takes a file's text, not its name or its parsed JSON, and fromBytes its bytes");
    return World.fromBytes(new TextEncoder().encode(file));
  }

  /**
   * @param {Uint8Array | ArrayBuffer} file The bytes of a .isoworld, or of a world file.
   * @returns {World}
   */
  static fromBytes(file) {
    if (!(file instanceof Uint8Array || file instanceof ArrayBuffer)) throw new TypeError("fromBytes takes a file's bytes, as a Uint8Array or an ArrayBuffer");
    return World.#around(new WorldHandle(wasm().RawWorld.from_bytes(file instanceof Uint8Array ? file : new Uint8Array(file))));
  }

  /** @returns {string} The hash of its whole definition. Equal ids mean the same world in every respect. */
  get id() {
    return (this.#id ??= this.#handle.raw.id());
  }

  /** @returns {string} Its share code. With edits, or a recipe that is not built in, it is a name that is refused when it is opened. */
  get code() {
    return (this.#code ??= this.#handle.raw.code());
  }

  /** @returns {number} How much work its recipe and its edits take. An edit that covers the whole island costs 1. */
  get cost() {
    return this.#handle.raw.cost();
  }

  /** @returns {string} The text of its world file. A world with images needs `toBytes`. */
  toFile() {
    return this.#handle.raw.to_file();
  }

  /** @returns {Uint8Array<ArrayBuffer>} Its .isoworld if it has images, and otherwise its world file. */
  toBytes() {
    return this.#handle.raw.to_bytes();
  }

  /**
   * @param {Edit[]} edits
   * @returns {World} This world with more edits after its own.
   */
  withEdits(edits) {
    return World.#around(this.#handle.withEdits(text(JSON.stringify(edits))));
  }

  /** @returns {Facts} The facts of its ground before rivers, age and edits, as `isoterra info` has them. */
  facts() {
    return JSON.parse(this.#handle.raw.facts());
  }

  /** @returns {string} Sixteen hex digits, as `isoterra info` prints them. */
  digest() {
    return this.#handle.raw.digest();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number} The height of the ground, or of the bed under water, in metres.
   */
  height(x, y) {
    return this.#handle.raw.height(metres(x), metres(y));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Sample}
   */
  sample(x, y) {
    const [height, level, biome, moisture, temperature, heightSteps, heightU16] = this.#handle.raw.sample(metres(x), metres(y));
    const water = Number.isNaN(level) ? null : level;
    return { height, heightSteps, heightU16, biome: this.biomes[biome], moisture, temperature, water };
  }

  /** @returns {readonly string[]} The name of each value of its `biome` layer. Its recipe's own count from 32. */
  get biomes() {
    return (this.#biomes ??= Object.freeze(this.#handle.raw.biome_names()));
  }

  /**
   * @param {string} layer
   * @param {number} x
   * @param {number} y
   * @returns {number} The value of one of its recipe's own layers, with 0 to 1 as 0 to 255.
   */
  mask(layer, x, y) {
    return this.#handle.raw.mask(text(layer), metres(x), metres(y));
  }

  /** Makes its rivers and erosion now, which takes about a second. Otherwise its first use does. */
  prepare() {
    this.#handle.raw.prepare();
  }

  /** @returns {{ x: number, y: number, z: number }[]} Where its recipe's players start. Each is followed by its images. */
  starts() {
    return Array.from(groups(this.#handle.raw.starts(), 3), ([x, y, z]) => ({ x, y, z }));
  }

  /** @returns {{ x: number, y: number, z: number }[][]} The middle line of each `road` edit, in their order. */
  roads() {
    /** @type {{ x: number, y: number, z: number }[][]} */
    const roads = [];
    for (const [road, x, y, z] of groups(this.#handle.raw.roads(), 4)) (roads[road] ??= []).push({ x, y, z });
    return roads;
  }

  /** @returns {River[]} Its rivers, the largest first. */
  rivers() {
    return this.#handle.raw.rivers().map((river) => {
      const { mouth, points } = river;
      river.free();
      return { mouth, points: groups(points, 5).map(([x, y, level, width, flow]) => ({ x, y, level, width, flow })) };
    });
  }

  /** @returns {Lake[]} Every sheet of its lakes. Each call traces their shores. */
  lakes() {
    return this.#handle.raw.lakes().map((lake) => {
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
    const [grass, rock, sand, snow, forest] = this.#handle.raw.cover(metres(x), metres(y));
    return { grass, rock, sand, snow, forest };
  }

  /**
   * The trees, shrubs and boulders in a region, and then its recipe's own objects.
   * @param {{ region?: Region }} [options] Without a region, the whole island's, which takes many seconds.
   * @returns {WorldObject[]}
   */
  objects({ region, ...others } = {}) {
    refuseUnknown(others);
    const scatters = this.#handle.raw.scatter_names();
    return groups(this.#handle.raw.objects(regionArgument(region)), 7).map(([id, index, x, y, z, yaw, size]) => {
      const [model, own] = [KINDS[index & 255], scatters[index >> 8]];
      const object = { id, kind: own || model.name, class: /** @type {WorldObject["class"]} */ (model.class), x, y, z, yaw, size };
      return own ? { ...object, model: model.name } : object;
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
    return groups(this.#handle.raw.scatter(spacing, word(purpose), regionArgument(region)), 9)
      .map(([id, x, y, z, yaw, roll, biome, forest, level]) => {
        return { id, x, y, z, yaw, roll, biome: this.biomes[biome], forest, water: Number.isNaN(level) ? null : level };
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
    const [east, south, steepest] = this.#handle.raw.slope(metres(x), metres(y));
    return { east, south, steepest };
  }

  /**
   * A unit vector: east, up and south. Each part is an exact multiple of 2⁻²⁴.
   * @param {number} x
   * @param {number} y
   * @returns {number[]}
   */
  normal(x, y) {
    const [east, south, up] = this.#handle.raw.normal(metres(x), metres(y));
    return [east, up, south];
  }

  /** @returns {{ x: number, y: number } | null} A dry, gentle place to start, the same for everyone. */
  spawn() {
    const place = this.#handle.raw.spawn();
    return place ? { x: place[0], y: place[1] } : null;
  }

  /**
   * Fills a grid, north row first. `map`, `normal`, `paint` and `splat` are RGBA, ready for `ImageData`. A recipe's own
   * layers are bytes.
   * @template {keyof Layers | (string & {})} Layer
   * @param {Layer} layer
   * @param {Grid & { window?: [column: number, row: number, width: number, height: number] }} grid With a window, only
   *   those samples of the grid are filled, so that a map larger than memory can be made in parts.
   * @returns {Layer extends keyof Layers ? Layers[Layer] : Uint8Array}
   */
  fill(layer, grid) {
    const name = /** @type {keyof Layers} */ (text(layer).trim().toLowerCase());
    const { buffer } = this.#handle.raw.fill(name, ...gridArguments(grid), windowArgument(grid.window));
    return /** @type {any} */ (new (Object.hasOwn(ARRAYS, name) ? ARRAYS[name] : Uint8Array)(buffer));
  }

  /**
   * A grid as triangles.
   * @param {Grid} grid
   * @returns {Mesh}
   */
  mesh(grid) {
    return takeMesh(this.#handle.raw.mesh(...gridArguments(grid)));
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
    return new Ground(this.#handle.raw.ground(spacing, cacheBytes(options)));
  }

  /**
   * A new surface of the spacing that walkers are on: 1 m, at extents from 1,024 to 131,072 m. Allow its
   * cache 25 KB for each walker that is far from the others.
   * @param {GroundOptions} [options]
   * @returns {Ground}
   */
  groundForWalkers(options) {
    return new Ground(this.#handle.raw.ground(undefined, cacheBytes(options)));
  }

  /** A caller can reach this ground through a walker, and free it. */
  #sharedGround() {
    if (!this.#walkersGround || this.#walkersGround.isFreed) this.#walkersGround = this.groundForWalkers();
    return this.#walkersGround;
  }

  /**
   * `ground.walker`, on a ground that the world keeps for its walkers.
   * @param {{ x: number, y: number } | null} [start] Without one, the spawn point.
   * @returns {import("./walker.js").Walker}
   */
  walker(start = this.spawn()) {
    return this.#sharedGround().walker(start);
  }

  /**
   * `ground.replay`, on that same ground.
   * @param {Uint8Array} log
   * @returns {import("./walker.js").Walker}
   */
  replay(log) {
    return this.#sharedGround().replay(log);
  }

  /**
   * A bare island at tick 0, ready to live. It refuses an endless world, and one in which nothing could grow.
   * @returns {Ecosystem}
   */
  ecosystem() {
    return new Ecosystem(this.#handle.raw.ecosystem());
  }

  /**
   * Gives its memory back now, and not when it is collected, with that of the ground that `walker` and `replay` use.
   * It cannot be used after that. Its other grounds and its ecosystems go on working, and keep what they need.
   */
  free() {
    this.#walkersGround?.free();
    this.#handle.free();
  }
}
