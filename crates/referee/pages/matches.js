// The ways into a duel, and back to one.

import { call, player } from "./api.js";
import { Failure } from "./http.js";
import { ensurePlayer } from "./name.js";
import { kept } from "./storage.js";

/** @typedef {import("./routes.js").State} State */

/** @type {ReturnType<typeof kept<number[]>>} The matches that this browser's player is in, the latest first. */
const ownMatches = kept("matches");

/** @type {(state: State) => boolean} */
export const isOwn = (state) => state.players.some(({ id }) => id === player.get()?.id);

/** @param {State} state It is remembered if the player is in it. */
export function remember(state) {
  const ids = ownMatches.get() ?? [];
  if (isOwn(state) && !ids.includes(state.id)) ownMatches.set([state.id, ...ids]);
}

/** @returns {Promise<State[]>} The player's matches that are not over, and rematches on offer. The rest are forgotten. */
export async function unfinishedMatches() {
  const ids = ownMatches.get() ?? [];
  /**
   * @param {number} id
   * @returns {Promise<State[]>}
   */
  async function look(id) {
    /** @type {State | Failure} */
    const state = await call(`matches/${id}`).catch((failure) => failure);
    const isGone = state instanceof Failure ? state.error === "not_found" : state.phase === "over";
    if (isGone) ownMatches.set((ownMatches.get() ?? []).filter((other) => other !== id));
    if (state instanceof Error) return [];
    if (state.rematch && !ids.includes(state.rematch)) return look(state.rematch);
    return isGone ? [] : [state];
  }
  return (await Promise.all(ids.map(look))).flat();
}

/** @param {State} state */
function open(state) {
  remember(state);
  location.href = `duel.html?match=${state.id}`;
}

/**
 * Makes a match, and opens its page.
 * @param {boolean} practice
 */
export async function openNewMatch(practice) {
  if (await ensurePlayer()) open(await call("matches", { practice }));
}

/**
 * Offers a rematch, or takes up the other player's offer.
 * @param {number} id The match that is over.
 */
export async function openRematch(id) {
  /** @type {State} */
  const state = await call(`matches/${id}/rematch`, {});
  open(isOwn(state) || state.phase !== "waiting" ? state : await call(`matches/${state.id}/join`, {}));
}
