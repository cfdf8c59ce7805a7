// Where a mover can go, the cheapest way there, and level places to build on.

import { metres, refuseUnknown, text, word } from "./checks.js";
import { Handle } from "./handle.js";

/**
 * Metres east and south, in an array or as a walker and a site have them.
 * @typedef {ArrayLike<number> | { x: number, y: number }} Spot
 */
/**
 * What stops a unit. What is left out is a walker's.
 * @typedef {object} Mover
 * @property {number} [slope] Its steepest, as a rise over a run from 0 to 8. A walker's is 1.
 * @property {number} [wading] The metres of water that it can cross. A walker wades 1.2.
 * @property {number} [radius] The metres that its middle keeps from what stops it. A walker keeps 0.3.
 * @property {boolean} [objects] Whether trunks and boulders stop it, as they stop a walker.
 */

/**
 * @param {Spot} spot
 * @returns {[number, number]}
 */
export function position(spot) {
  const parts = typeof spot === "object" && spot !== null && ("x" in spot ? [spot.x, spot.y] : spot);
  if (!parts || ![2, 3].includes(parts.length)) throw new TypeError("a place is [x, y] or { x, y } in metres");
  return [metres(parts[0]), metres(parts[1])];
}

/**
 * @param {Mover} [mover]
 * @returns {Float64Array}
 */
export function moverArgument({ slope = 1, wading = 1.2, radius = 0.3, objects = true, ...others } = {}) {
  refuseUnknown(others, "a mover is { slope, wading, radius, objects }");
  if (!Number.isFinite(slope)) throw new TypeError("a mover's slope is a number: its rise over its run");
  if (typeof objects !== "boolean") throw new TypeError("a mover's objects is true or false");
  return Float64Array.of(slope, metres(wading), metres(radius), Number(objects));
}

/**
 * @param {Float64Array} numbers
 * @returns {{ x: number, y: number, z: number }[]}
 */
function points(numbers) {
  return Array.from({ length: numbers.length / 3 }, (_, index) => ({ x: numbers[3 * index], y: numbers[3 * index + 1], z: numbers[3 * index + 2] }));
}

/** The cheapest way between two places, from `ground.route` or `grid.route`. */
export class Route {
  #handle;

  /** @param {object} raw Only a ground or a grid has one. */
  constructor(raw) {
    if (!("follower" in Object(raw))) throw new TypeError("a route comes from ground.route(from, to)");
    this.#handle = new Handle(/** @type {import("./raw.js").RawRoute} */ (raw), "route");
    const [length, seconds, cost] = this.#handle.raw.info();
    /**
     * On the ground, from the start to the end. The straight line between two stays on passable cells.
     * @readonly
     */
    this.points = points(this.#handle.raw.points());
    /**
     * Metres over the map.
     * @readonly
     */
    this.length = length;
    /**
     * About how long a walker takes to run it.
     * @readonly
     */
    this.seconds = seconds;
    /**
     * The sum of its steps' costs, before they were smoothed. A cell of level grass costs 70.
     * @readonly
     */
    this.cost = cost;
  }

  /** @returns {Follower} What steers one walker along it. */
  follower() {
    return new Follower(this.#handle.raw.follower());
  }

  /** Lets go of its world now, and not when it is collected. Its fields and its followers go on working. */
  free() {
    this.#handle.free();
  }
}

/** Steers one walker along a route, and back to it after a trunk. */
export class Follower {
  #handle;

  /** @param {object} raw Only a route has one. */
  constructor(raw) {
    if (!("stride" in Object(raw))) throw new TypeError("a follower comes from route.follower()");
    this.#handle = new Handle(/** @type {import("./raw.js").RawFollower} */ (raw), "follower");
  }

  /**
   * @param {Spot} walker Where the walker is.
   * @returns {import("./walker.js").Stride | null} Its next step, or null once it has arrived.
   */
  stride(walker) {
    const [heading, pace] = this.#handle.raw.stride(...position(walker));
    return heading === undefined ? null : { heading, pace };
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used after that. */
  free() {
    this.#handle.free();
  }
}

/** The cheapest way to one goal from every cell of a grid, for any number of units. */
export class FlowField {
  #handle;

  /** @param {object} raw Only a grid has one. */
  constructor(raw) {
    if (!("way" in Object(raw))) throw new TypeError("a flow field comes from grid.flowField(goal)");
    this.#handle = new Handle(/** @type {import("./raw.js").RawFlowField} */ (raw), "flow field");
  }

  /**
   * @param {Spot} from
   * @returns {number | null} The cost of a route from there, which is 0 in the goal's cell, or null if there is no way.
   */
  cost(from) {
    const [cost] = this.#handle.raw.way(...position(from));
    return Number.isNaN(cost) ? null : cost;
  }

  /**
   * @param {Spot} from
   * @returns {{ x: number, y: number } | null} The middle of the next cell, or null in the goal's and where there is no way.
   */
  next(from) {
    const [, x, y] = this.#handle.raw.way(...position(from));
    return Number.isNaN(x) ? null : { x, y };
  }

  /**
   * @param {Spot} from
   * @returns {import("./walker.js").Stride | null} A full stride towards that.
   */
  stride(from) {
    const heading = this.#handle.raw.way(...position(from))[3];
    return Number.isNaN(heading) ? null : { heading, pace: 100 };
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used after that. */
  free() {
    this.#handle.free();
  }
}

/** Where a mover can go in a region, as a grid of cells, from `ground.passability`. Make it once and keep it. */
export class Passability {
  #handle;

  /** @param {object} raw Only a ground has one. */
  constructor(raw) {
    if (!("connects" in Object(raw))) throw new TypeError("a grid comes from ground.passability({ region })");
    this.#handle = new Handle(/** @type {import("./raw.js").RawPassability} */ (raw), "grid");
    const [x, y, spacing, columns, rows] = this.#handle.raw.info();
    /**
     * The middle of the north-west cell.
     * @readonly
     */
    this.origin = { x, y };
    /**
     * The side of a cell in metres.
     * @readonly
     */
    this.spacing = spacing;
    /**
     * Its columns and its rows.
     * @readonly
     * @type {[number, number]}
     */
    this.size = [columns, rows];
  }

  /** @returns {Uint32Array} The connected part of each cell, north row first. Parts count from 1, and 0 is not passable. */
  parts() {
    return this.#handle.raw.parts();
  }

  /**
   * @param {Spot} at
   * @returns {number} The part of the cell there. It is 0 outside the grid.
   */
  part(at) {
    return this.#handle.raw.part(...position(at));
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   * @returns {boolean} Whether there is a route between them. It takes no search.
   */
  connects(from, to) {
    return this.#handle.raw.connects(...position(from), ...position(to));
  }

  /** Makes long routes several times as quick to find, and changes none. It takes 32 bytes for each cell. */
  prepare() {
    this.#handle.raw.prepare();
  }

  /**
   * The cheapest route between two places in the grid. An end that is not passable moves to the nearest cell that is, within 8 m.
   * @param {Spot} from
   * @param {Spot} to
   * @returns {Route | null} It is null if there is no way.
   */
  route(from, to) {
    const found = this.#handle.raw.route(...position(from), ...position(to));
    return found ? new Route(found) : null;
  }

  /**
   * @param {Spot} goal
   * @returns {FlowField} The way there from every cell.
   */
  flowField(goal) {
    return new FlowField(this.#handle.raw.flow_field(...position(goal)));
  }

  /**
   * Up to `count` level, dry places that are far apart and can reach each other.
   * @param {{ count: number, radius: number, near?: "coast" | "river" }} options With `near`, they are within 60 m of that water.
   * @returns {{ x: number, y: number, z: number }[]}
   */
  sites(options) {
    const { count, radius, near, ...others } = options ?? {};
    refuseUnknown(others, "sites takes { count, radius, near }");
    return points(this.#handle.raw.sites(word(count, 0), metres(radius), near === undefined ? near : text(near)));
  }

  /** Gives its memory back now, and not when it is collected. Its routes and flow fields go on working. */
  free() {
    this.#handle.free();
  }
}
