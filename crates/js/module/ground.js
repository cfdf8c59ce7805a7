// The surface that a game collides with.

import { logBytes, metres, refuseUnknown, regionArgument } from "./checks.js";
import { Handle } from "./handle.js";
import { takeMesh } from "./mesh.js";
import { Passability, Route, moverArgument, position } from "./routes.js";
import { Walker } from "./walker.js";
import { WORLD_HANDLES } from "./world-handle.js";

/**
 * Metres east, south and above the sea, in an array or as a hit and a walker have them.
 * @typedef {ArrayLike<number> | { x: number, y: number, z: number }} Point
 */

/**
 * @param {Point} point
 * @returns {[number, number, number]}
 */
function coordinates(point) {
  const parts = typeof point === "object" && point !== null && ("x" in point ? [point.x, point.y, point.z] : point);
  if (!parts || parts.length !== 3) throw new TypeError("a point is [x, y, z] or { x, y, z } in metres");
  return [metres(parts[0]), metres(parts[1]), metres(parts[2])];
}

/**
 * @param {{ region: [number, number, number, number] }} options
 * @returns {[number, number, number, number]}
 */
function rectangle(options) {
  const [x, y, width, height] = regionArgument(options?.region);
  if (x === undefined) throw new TypeError("give a region as { region: [x, y, width, height] }");
  return [x, y, width, height];
}

/** A world's triangles at one spacing, from `world.ground`. x runs east, y south and z up, in metres. */
export class Ground {
  #handle;

  /** @param {object} raw Only a world has one. */
  constructor(raw) {
    if (!("raycast" in Object(raw))) throw new TypeError("a ground comes from world.ground(spacing)");
    this.#handle = new Handle(/** @type {import("./raw.js").RawGround} */ (raw), "ground");
    /**
     * The metres between its vertices.
     * @readonly
     */
    this.spacing = Number(this.#handle.raw.spacing().toPrecision(8));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number} The height of the triangle there. A point at this height is never under the ground.
   */
  height(x, y) {
    return this.#handle.raw.height(metres(x), metres(y));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number[]} The triangle's unit normal: east, up and south, as in a mesh.
   */
  normal(x, y) {
    const [east, south, up] = this.#handle.raw.normal(metres(x), metres(y));
    return [east, up, south];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number} The depth of the sea, a lake or a river, or 0 on dry ground.
   */
  waterDepth(x, y) {
    return this.#handle.raw.water_depth(metres(x), metres(y));
  }

  /**
   * The least and the greatest height in a region, with all of its edges.
   * @param {{ region: [number, number, number, number] }} options x, y, width and height.
   * @returns {{ min: number, max: number }}
   */
  heightRange(options) {
    const [min, max] = this.#handle.raw.height_range(...rectangle(options));
    return { min, max };
  }

  /**
   * The very triangles that cover a region, for a physics engine.
   * @param {{ region: [number, number, number, number] }} options x, y, width and height.
   * @returns {import("./mesh.js").Mesh}
   */
  mesh(options) {
    return takeMesh(this.#handle.raw.mesh(...rectangle(options)));
  }

  /**
   * Where the straight way between two points first goes under the ground. One that starts under it
   * hits at its start. One that only touches it does not hit, and water and objects stop none.
   * @param {Point} from
   * @param {Point} to
   * @returns {{ x: number, y: number, z: number } | null}
   */
  raycast(from, to) {
    const [x, y, z] = this.#handle.raw.raycast(...coordinates(from), ...coordinates(to));
    return x === undefined ? null : { x, y, z };
  }

  /**
   * @param {Point} a
   * @param {Point} b
   * @returns {boolean} Whether no ground lies between them. It is the same in both directions.
   */
  lineOfSight(a, b) {
    return this.#handle.raw.line_of_sight(...coordinates(a), ...coordinates(b));
  }

  /**
   * The same surface for another world, such as this one's after a dig. They share every tile that is alike in both.
   * @param {import("./world.js").World} world
   * @returns {Ground}
   */
  forWorld(world) {
    const handle = WORLD_HANDLES.get(world);
    if (!handle) throw new TypeError("forWorld takes a world");
    return new Ground(this.#handle.raw.for_world(handle.raw));
  }

  /**
   * Where a mover can go in a region, or in the whole world. Without a spacing, its cells are the finest that fit.
   * @param {{ region?: [number, number, number, number], spacing?: number, mover?: import("./routes.js").Mover }} [options]
   * @returns {Passability}
   */
  passability({ region, spacing, mover, ...others } = {}) {
    refuseUnknown(others, "a grid takes { region, spacing, mover }");
    const side = spacing === undefined ? spacing : metres(spacing);
    return new Passability(this.#handle.raw.passability(regionArgument(region), moverArgument(mover), side));
  }

  /**
   * One route, over a grid that is made for it. Keep a `passability` for more than one.
   * @param {import("./routes.js").Spot} from
   * @param {import("./routes.js").Spot} to
   * @param {{ mover?: import("./routes.js").Mover }} [options]
   * @returns {Route | null} It is null if there is no way.
   */
  route(from, to, { mover, ...others } = {}) {
    refuseUnknown(others, "a route takes { mover }");
    const found = this.#handle.raw.route(...position(from), ...position(to), moverArgument(mover));
    return found ? new Route(found) : null;
  }

  /**
   * A person on foot, on a ground for walkers. It stands at `start` if it can and has room to walk
   * away, and otherwise close by, within 8 m.
   * @param {{ x: number, y: number } | null} start
   * @returns {Walker}
   */
  walker(start) {
    if (start?.x === undefined) throw new TypeError("a walker starts at { x, y }");
    return new Walker(this.#handle.raw.walker(metres(start.x), metres(start.y)), this);
  }

  /**
   * The walker at the end of a walk in this ground's world.
   * @param {Uint8Array} log What `walker.log()` gave.
   * @returns {Walker}
   */
  replay(log) {
    return new Walker(this.#handle.raw.replay(logBytes(log)), this);
  }

  /** Whether `free` has been called. */
  get isFreed() {
    return this.#handle.isFreed;
  }

  /** Gives its cache back now, and not when it is collected. It cannot be used after that. */
  free() {
    this.#handle.free();
  }
}
