// Requests to the referee, and what it said of itself when the page opened.

/** A request is given up after this many ms. */
const PATIENCE = 20_000;
const RETRY_WAIT = 1000;

/** A request that has failed. `error` is the server's word for why, or "offline" or "other_referee". */
export class Failure extends Error {
  /** @param {{ error: string, message: string }} problem */
  constructor({ error, message }) {
    super(message);
    this.error = error;
    /** Whether the same request may work a moment later. */
    this.isPassing = ["offline", "other_referee", "fault", "busy", "too_many"].includes(error);
  }
}

/**
 * @param {string} path After `api/`.
 * @param {object} [body] With one, the request is a POST.
 * @param {string} [token]
 * @returns {Promise<Response>}
 */
export async function send(path, body, token) {
  const offline = { error: "offline", message: "the server is out of reach: try again" };
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: { ...(body && { "content-type": "application/json" }), ...(token && { authorization: `Bearer ${token}` }) },
    signal: AbortSignal.timeout(PATIENCE),
  }).catch(() => undefined);
  if (response?.ok) return response;
  // A proxy's own error page is not JSON.
  throw new Failure((await response?.json().catch(() => undefined)) ?? offline);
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

/** @type {() => Promise<import("./routes.js").Health>} */
export const askHealth = async () => (await send("health")).json();

export const health = await persist(askHealth);
const lead = Date.parse(health.now) - Date.now();

/** @type {(instant: string) => number} By the server's clock. */
export const secondsUntil = (instant) => (Date.parse(instant) - lead - Date.now()) / 1000;
