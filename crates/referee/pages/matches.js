// The ways into a duel.

import { call } from "./api.js";
import { ensurePlayer } from "./name.js";
import { kept } from "./storage.js";

/** @type {ReturnType<typeof kept<number>>} The match that this browser's player was last in. */
export const openMatch = kept("localStorage", "match");

/**
 * Makes a match, and opens its page.
 * @param {boolean} practice
 */
export async function openNewMatch(practice) {
  if (await ensurePlayer()) location.href = `duel.html?match=${(await call("matches", { practice })).id}`;
}
