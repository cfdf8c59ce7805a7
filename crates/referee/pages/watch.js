// Follows a match's state for as long as it can change.

import { call } from "./api.js";
import { byId, showReachable } from "./page.js";

/** The stream is checked this often, in ms: while it seems well, and while it is known to be down. */
const [CHECK_PERIOD, RETRY_PERIOD] = [15_000, 1000];

/**
 * Calls `take` with the whole state after each turn, and sometimes with one that it has had.
 * @param {import("./routes.js").State} first
 * @param {(state: import("./routes.js").State) => void} take
 */
export function watch(first, take) {
  let [latest, timer] = [first, 0];
  /** @type {EventSource | undefined} */
  let events;
  /** A duel that is over may still get a rematch. */
  const isFinal = () => latest.phase === "over" && (latest.players.length < 2 || latest.rematch !== null);

  /** @param {import("./routes.js").State} state */
  function receive(state) {
    showReachable();
    if (state.turn > latest.turn) latest = state;
    if (isFinal()) events?.close();
    take(state);
  }

  function connect() {
    events?.close();
    if (isFinal()) return;
    events = new EventSource(`api/matches/${first.id}/events`);
    events.onmessage = ({ data }) => receive(JSON.parse(data));
    events.onerror = () => checkAfter(RETRY_PERIOD);
  }

  /** A browser reconnects by itself, but not after a refusal, nor when a phone's new network leaves a stream silent. */
  async function check() {
    if (isFinal()) return;
    try {
      const state = await call(`matches/${first.id}`);
      const isBehind = state.turn > latest.turn;
      receive(state);
      if (isBehind || events?.readyState === EventSource.CLOSED) connect();
      checkAfter(CHECK_PERIOD);
    } catch {
      byId("offline").hidden = false;
      checkAfter(RETRY_PERIOD);
    }
  }

  /** @param {number} wait */
  function checkAfter(wait) {
    clearTimeout(timer);
    timer = window.setTimeout(check, wait);
  }

  connect();
  checkAfter(CHECK_PERIOD);
  addEventListener("online", () => checkAfter(0));
  document.addEventListener("visibilitychange", () => checkAfter(0));
}
