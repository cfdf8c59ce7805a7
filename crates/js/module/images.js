// A caller's arrays as a recipe's images.

import { gridArguments } from "./checks.js";

/**
 * Metres, or for a mask shares from 0 to 1, with the north row first and NaN for a void. It is a square, or a list of rows,
 * or `values` with their `size`.
 * @typedef {ArrayLike<number> | ArrayLike<number>[] | { size: number | [number, number], values: ArrayLike<number> }} Image
 */

/**
 * @param {any} image
 * @returns {[number, number, ArrayLike<number>[]]} Its columns, its rows, and its values in pieces.
 */
function parts(image) {
  const isList = (/** @type {unknown} */ it) => (Array.isArray(it) ? it.every((value) => typeof value === "number") : ArrayBuffer.isView(it));
  if ([image, image?.values, image?.data].some((it) => it instanceof Uint8ClampedArray)) {
    throw new TypeError("an image is one number a sample, and a canvas's data has four: take every fourth, and divide it by 255");
  } else if (isList(image)) {
    const side = Math.sqrt(image.length);
    if (Number.isInteger(side)) return [side, side, [image]];
  } else if (Array.isArray(image) && image.every((row) => isList(row) && row.length === image[0].length)) {
    return [image[0].length, image.length, image];
  } else if (isList(image?.values)) {
    const [columns, rows] = gridArguments(image);
    if (columns * rows === image.values.length) return [columns, rows, [image.values]];
  }
  throw new TypeError("an image is a square array of numbers, a list of equal rows, or { size: [columns, rows], values } with that many values");
}

/**
 * @param {Record<string, Image>} [images]
 * @returns {[string[], Uint32Array, Float32Array]} Their names, the columns and rows of each, and all their values.
 */
export function imageArguments(images = {}) {
  if (images === null || Object.getPrototypeOf(images) !== Object.prototype) throw new TypeError("images takes names and arrays, as in { ground: heights }");
  const all = Object.values(images).map(parts);
  const pieces = all.flatMap(([, , pieces]) => pieces);
  const values = new Float32Array(pieces.reduce((count, piece) => count + piece.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    values.set(piece, filled);
    filled += piece.length;
  }
  return [Object.keys(images), Uint32Array.from(all.flatMap(([columns, rows]) => [columns, rows])), values];
}
