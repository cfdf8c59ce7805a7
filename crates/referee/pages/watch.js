// Follows a match's state for as long as it is played.

import { call, persist } from "./api.js";
import { byId, showTrouble } from "./page.js";

const RECONNECT_WAIT = 1000;

/**
 * Calls `take` with the whole state now, after each turn, and after each reconnection.
 * @param {number} id
 * @param {(state: import("./routes.js").State) => void} take
 */
export function watch(id, take) {
  const events = new EventSource(`api/matches/${id}/events`);
  events.onmessage = ({ data }) => {
    const state = JSON.parse(data);
    byId("offline").hidden = true;
    if (state.phase === "over") events.close();
    take(state);
  };
  events.onerror = async () => {
    byId("offline").hidden = false;
    // A browser reconnects by itself, but not after a refusal or a proxy's error page.
    if (events.readyState !== EventSource.CLOSED) return;
    try {
      take(await persist(() => call(`matches/${id}`)));
      setTimeout(watch, RECONNECT_WAIT, id, take);
    } catch (failure) {
      byId("offline").hidden = true;
      showTrouble(failure);
    }
  };
}
