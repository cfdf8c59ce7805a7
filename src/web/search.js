// World A's facts, and the search for other seeds. It works in short slices, so the page never freezes.

import { find, make, say } from "./dom.js";
import { actionButton } from "./send.js";

/** A slice ends once it has taken this many ms. */
const SLICE = 8;
/** The search rests after this many finds, or after this many seeds without them. */
const FINDS = 12;
const SEEDS = 10_000;
const THUMBNAIL_SIDE = 128;

/**
 * @typedef {object} Search
 * @property {import("./isoterra-page.js").Finder} finder
 * @property {number} next The seed to try next.
 * @property {number} found
 * @property {boolean} isRunning
 */

/** @returns {string[]} A condition for each field that has a number. */
function conditions() {
  const fields = [...find("#search-fields").querySelectorAll("input")].filter((field) => field.value.trim());
  return fields.map(({ name, value }) => {
    const digits = value.normalize("NFKC").replace(/\s/g, "");
    if (!/^\d+$/.test(digits)) throw new Error(`“${value}” is not a whole number: write only its digits.`);
    return `${name}>=${digits}`;
  });
}

/**
 * @param {Search} search
 * @param {number} seed
 * @param {string} code
 * @returns {HTMLElement} A button that opens the seed's world.
 */
function result({ finder }, seed, code) {
  const canvas = make("canvas", { width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE });
  const pixels = new Uint8ClampedArray(finder.thumbnail(seed, THUMBNAIL_SIDE).buffer);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, THUMBNAIL_SIDE), 0, 0);
  return actionButton({ revisit: code }, canvas, String(seed).padStart(4, "0"));
}

/** @param {Search | undefined} search */
function showProgress(search) {
  find("#search-go").textContent = search?.isRunning ? "Stop" : search ? "Search on" : "Search";
  say("search-progress", search && `${search.found} found in ${search.next} seeds`);
}

/**
 * Tries seeds until it is stopped, or it is time to rest.
 * @param {Search} search
 */
async function run(search) {
  const [lastFind, lastSeed] = [search.found + FINDS, search.next + SEEDS];
  while (search.isRunning) {
    const end = performance.now() + SLICE;
    while (search.isRunning && performance.now() < end) {
      const seed = search.next++;
      const code = search.finder.try_seed(seed);
      if (code) search.found++;
      if (code) find("#search-results").append(result(search, seed, code));
      search.isRunning = search.found < lastFind && search.next < lastSeed;
    }
    showProgress(search);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

/**
 * @param {typeof import("./isoterra-page.js")} wasm
 * @returns {(view: import("./protocol.js").Panel) => void} Shows the facts, and takes note of the terrain to search in.
 */
export function connectSearch(wasm) {
  /** @type {Search | undefined} */
  let search;
  let terrain = "";

  /** A search cannot go on once its conditions or its terrain have changed, and what it found no longer answers them. */
  function forget() {
    if (search) search.isRunning = false;
    search?.finder.free();
    find("#search-results").replaceChildren();
    showProgress((search = undefined));
  }

  function start() {
    if (!conditions().length) throw new Error("Give a number for at least one of these.");
    return { finder: new wasm.Finder(conditions()), next: 0, found: 0, isRunning: false };
  }

  find("#search-fields").oninput = forget;
  find("#search").onsubmit = (event) => {
    event.preventDefault();
    try {
      search ??= start();
    } catch (error) {
      return say("search-progress", error instanceof Error && error.message);
    }
    search.isRunning = !search.isRunning;
    showProgress(search);
    run(search);
  };

  return (view) => {
    if (view.terrain !== terrain) forget();
    terrain = view.terrain;
    // The last facts stay until the next are known, so that nothing below them jumps.
    if (view.facts) find("#facts").replaceChildren(...view.facts.map((line) => make("p", {}, line)));
    find("#facts").ariaBusy = String(!view.facts);
  };
}
