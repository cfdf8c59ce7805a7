// Prints the median seconds in which a built JavaScript module fills the default island with heights:
//   node terrain-time.mjs PACKAGE_FOLDER SAMPLES_A_SIDE

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, side] = process.argv.slice(2);
/** @type {typeof import("isoterra")} */
const { World } = await import(pathToFileURL(join(folder, "index.js")).href);
const world = new World("1234");

// The first runs are slow, until the engine has optimised the wasm.
const times = Array.from({ length: 9 }, () => {
  const start = performance.now();
  world.fill("height", { size: Number(side) });
  return (performance.now() - start) / 1000;
});
console.log(times.sort((a, b) => a - b)[times.length >> 1]);
