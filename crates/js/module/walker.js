// A person on foot, and the log of a walk.

import { logBytes } from "./checks.js";
import { Handle } from "./handle.js";
import { wasm } from "./loader.js";

/**
 * The input for one step. `heading` is degrees clockwise from north, and is rounded to whole ones.
 * `pace` is a whole number from 0, standing, to 100, a run of 5 m a second.
 * @typedef {{ heading: number, pace: number }} Stride
 */

/** A person on foot, from `world.walker` or `world.replay`, who moves the same on every machine. */
export class Walker {
  /** @readonly */
  static STEPS_PER_SECOND = 20;
  #handle;
  #place;

  /**
   * @param {object} raw Only a ground has one.
   * @param {import("./ground.js").Ground} ground
   */
  constructor(raw, ground) {
    if (!("step" in Object(raw))) throw new TypeError("a walker comes from world.walker(start)");
    this.#handle = new Handle(/** @type {import("./raw.js").RawWalker} */ (raw), "walker");
    this.#place = this.#handle.raw.place();
    /**
     * The surface that it walks on, for its rays.
     * @readonly
     */
    this.ground = ground;
  }

  /** Metres east of the centre. */
  get x() {
    return this.#place[0];
  }

  /** Metres south of the centre. */
  get y() {
    return this.#place[1];
  }

  /** The height of its feet, in metres above the sea. */
  get z() {
    return this.#place[2];
  }

  /** @returns {{ x: number, y: number, z: number }} The point 1.7 m above its feet. */
  get eye() {
    return { x: this.x, y: this.y, z: this.#place[3] };
  }

  /**
   * Takes one step, or as much of it as the ground allows, and adds it to the log.
   * @param {Stride} stride
   * @returns {"cliff" | "water" | "object" | "edge" | null} What lay straight ahead, if it had to turn aside or stop.
   */
  step(stride) {
    const { heading, pace } = stride ?? {};
    if (!Number.isFinite(heading)) throw new TypeError("a step is { heading, pace }, with the heading in degrees");
    if (!Number.isInteger(pace) || pace < 0 || pace > 100) {
      throw new RangeError(`a pace is a whole number from 0 to 100, not ${JSON.stringify(pace)}`);
    }
    const barrier = this.#handle.raw.step(Math.round(heading % 360), pace);
    this.#place = this.#handle.raw.place();
    return barrier ?? null;
  }

  /** @returns {Uint8Array<ArrayBuffer>} Its world, its start and every step so far, of at most 24 hours. */
  log() {
    return this.#handle.raw.log();
  }

  /** @returns {Walker} One that goes on by itself from here, to predict with or to rewind to. */
  clone() {
    return new Walker(this.#handle.raw.copy(), this.ground);
  }

  /** @returns {{ x: number, y: number, z: number }} Its feet. */
  toJSON() {
    return { x: this.x, y: this.y, z: this.z };
  }

  /** Gives its memory back now, and not when it is collected. It cannot be stepped after that. */
  free() {
    this.#handle.free();
  }
}

/**
 * What a log holds, to check before `world.replay`. `strides()` lists each step, as a ghost needs.
 * @param {Uint8Array} log
 * @returns {{ code: string, start: { x: number, y: number }, steps: number, strides: () => Stride[] }}
 */
export function readWalkLog(log) {
  const read = new (wasm().RawLog)(logBytes(log));
  const [[x, y], steps] = [read.start(), read.steps()];
  const strides = () => {
    const numbers = read.strides();
    return Array.from({ length: steps }, (_, step) => ({ heading: numbers[2 * step], pace: numbers[2 * step + 1] }));
  };
  return { code: read.code(), start: { x, y }, steps, strides };
}
