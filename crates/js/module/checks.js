// Checks what a caller passes, before wasm can misread it.

/**
 * @param {unknown} value
 * @returns {string} A value for a message, in which text does not pass for a number.
 */
function quoted(value) {
  return typeof value === "string" ? `the text "${value}"` : String(value);
}

/**
 * wasm would quietly wrap or truncate anything else.
 * @param {number} value
 * @param {number} [low]
 * @returns {number}
 */
export function word(value, low = -(2 ** 31)) {
  if (Number.isInteger(value) && value >= low && value < 2 ** 32) return value;
  throw new RangeError(`${quoted(value)} is not a whole number from ${low} to 4294967295`);
}

/**
 * @param {string} value
 * @returns {string}
 */
export function text(value) {
  if (typeof value === "string") return value;
  throw new TypeError(`${value} is not a string`);
}

/**
 * wasm would read null, or an empty string, as zero.
 * @param {number} value
 * @returns {number}
 */
export function metres(value) {
  if (Number.isFinite(value)) return value;
  throw new TypeError(`${quoted(value)} is not a number of metres`);
}

/**
 * @param {number[] | undefined} region
 * @returns {Float64Array}
 */
export function regionArgument(region) {
  if (region === undefined || region === null) return new Float64Array();
  if (region.length !== 4) throw new TypeError("a region is [x, y, width, height] in metres");
  return Float64Array.from(region, metres);
}

/**
 * A mistyped or misplaced option would otherwise be taken for its default, such as the whole island.
 * @param {object} others
 * @param {string} [advice]
 */
export function refuseUnknown(others, advice = "give a region as { region: [x, y, width, height] }") {
  const [name] = Object.keys(others);
  if (name !== undefined) throw new TypeError(`there is no option "${name}": ${advice}`);
}

/**
 * @param {Uint8Array} log
 * @returns {Uint8Array}
 */
export function logBytes(log) {
  if (log instanceof Uint8Array) return log;
  throw new TypeError("a walk's log is a Uint8Array, as walker.log() gives");
}

/**
 * @param {{ cacheBytes?: number }} [options]
 * @returns {number | undefined}
 */
export function cacheBytes({ cacheBytes, ...others } = {}) {
  refuseUnknown(others, "a ground takes { cacheBytes }");
  return cacheBytes === undefined ? undefined : word(cacheBytes, 0);
}

/**
 * @param {number[] | undefined} window
 * @returns {Uint32Array}
 */
export function windowArgument(window) {
  if (window === undefined || window === null) return new Uint32Array();
  if (window.length !== 4) throw new TypeError("a window is [column, row, width, height] in samples");
  return Uint32Array.from(window, (number) => word(number, 0));
}

/**
 * @param {{ size: number | [number, number], region?: number[] }} grid
 * @returns {[number, number, Float64Array]}
 */
export function gridArguments({ size, region }) {
  if (size === undefined) throw new TypeError("give a grid as { size }, with one number or [width, height]");
  const [width, height] = Array.isArray(size) ? size : [size, size];
  return [word(width, 0), word(height, 0), regionArgument(region)];
}

/**
 * @param {unknown} values A recipe's values by their names, if any.
 * @returns {string[]} Each as a name, `=` and its value.
 */
export function assignments(values = {}) {
  if (values === null || Object.getPrototypeOf(values) !== Object.prototype) throw new TypeError('set takes names and values, as in { size: "2 km" }');
  const spelled = (/** @type {string | number} */ value) => (typeof value === "number" ? value.toFixed(12) : text(value));
  return Object.entries(/** @type {object} */ (values)).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${spelled(value)}`));
}
