// Drainage of a caller's own heights.

import { gridArguments } from "./checks.js";
import { wasm } from "./loader.js";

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
  const drainage = wasm().drain(heights, width, height, rain);
  const { directions, flow, level } = drainage;
  drainage.free();
  return { directions, flow, level };
}
