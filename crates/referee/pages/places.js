// Measures between places on the island.

/** @typedef {import("./routes.js").Place} Place */

/** @type {(from: Place, to: Place) => number} In metres. */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @type {(from: Place, to: Place) => number} In whole degrees clockwise from north. */
export const headingTo = (from, to) => Math.round((Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI);
