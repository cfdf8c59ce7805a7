// Calls the referee, as the player that this browser has made.

import { kept } from "./storage.js";

/** @type {ReturnType<typeof kept<import("./routes.js").Player>>} */
export const player = kept("localStorage", "player");

/** A request is given up after this many ms. */
const PATIENCE = 20_000;
const RETRY_WAIT = 1000;

/** A request that has failed. `error` is the server's word for why, or "offline". */
export class Failure extends Error {
  /** @param {{ error: string, message: string }} problem */
  constructor({ error, message }) {
    super(message);
    this.error = error;
    /** Whether the same request may work a moment later. */
    this.isPassing = ["offline", "fault", "busy", "too_many"].includes(error);
  }
}

/**
 * @param {string} path After `api/`.
 * @param {object} [body] With one, the request is a POST.
 * @returns {Promise<Response>}
 */
export async function request(path, body) {
  const token = player.get()?.token;
  const offline = { error: "offline", message: "the server is out of reach: try again" };
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: { ...(body && { "content-type": "application/json" }), ...(token && { authorization: `Bearer ${token}` }) },
    signal: AbortSignal.timeout(PATIENCE),
  }).catch(() => undefined);
  if (response?.ok) return response;
  // A proxy's own error page is not JSON.
  const failure = new Failure((await response?.json().catch(() => undefined)) ?? offline);
  if (failure.error !== "no_player") throw failure;
  player.set(null);
  if (!body && token) return request(path);
  throw new Failure({ error: failure.error, message: "the server does not know you any more: try again, and give a name" });
}

/**
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function call(path, body) {
  return (await request(path, body)).json();
}

/**
 * Repeats something that is safe to repeat, until it works or is refused for good.
 * @template T
 * @param {() => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function persist(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch (failure) {
      if (failure instanceof Failure && !failure.isPassing) throw failure;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_WAIT));
  }
}

/** @returns {Promise<(instant: string) => number>} Gives the seconds until an instant, by the server's clock. */
export async function serverClock() {
  const { now } = await persist(() => call("health"));
  const lead = Date.parse(now) - Date.now();
  return (instant) => (Date.parse(instant) - lead - Date.now()) / 1000;
}
