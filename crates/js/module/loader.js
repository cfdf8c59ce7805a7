// Starts the wasm, and reads its tables.

import { XzReadableStream } from "xz-decompress";

import embedded from "./embedded.js";
import start, * as raw from "./raw.js";

/** @type {readonly string[]} The biomes' names, by their value in the `biome` layer. */
export const BIOMES = [];
/** @type {{ name: string, class: string }[]} */
export const KINDS = [];
/** The instructions that fill grids. */
export let INSTRUCTIONS = "";

/** @type {Promise<void> | undefined} */
let loading;

/**
 * The wasm is inside the script, so that no bundler has a second file to find. It is packed with xz, which is a
 * fifth smaller than gzip, and a server's compression wins back what base64 adds.
 * @returns {Promise<ArrayBuffer>}
 */
function unpack() {
  const bytes = Uint8Array.from(atob(embedded), (character) => character.charCodeAt(0));
  return new Response(new XzReadableStream(new Blob([bytes]).stream())).arrayBuffer();
}

/** @param {WebAssembly.Module | BufferSource} [source] */
async function load(source) {
  await start({ module_or_path: source ?? (await unpack()) });
  const classes = raw.classes_of_kinds();
  KINDS.push(...raw.kind_names().map((name, index) => ({ name, class: classes[index] })));
  Object.freeze(Object.assign(BIOMES, raw.biome_names()));
  INSTRUCTIONS = raw.instructions();
}

/**
 * Makes the module ready. Await it before any other use of "isoterra/core". Calling it again costs nothing.
 * @param {WebAssembly.Module | BufferSource} [source] "isoterra/raw_bg.wasm", for a host that compiles no wasm at run time.
 * @returns {Promise<void>}
 */
export function init(source) {
  return (loading ??= load(source).catch((error) => {
    loading = undefined;
    throw error;
  }));
}

/** @returns {typeof raw} The wasm's functions. */
export function wasm() {
  if (!INSTRUCTIONS) throw new Error("isoterra is not ready: await init() first");
  return raw;
}
