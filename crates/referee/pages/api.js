// Calls the referee, as the player that this browser has made.

import { Failure, askHealth, health, persist, send } from "./http.js";
import { kept, migrate } from "./storage.js";

await migrate((token) => persist(() => send("daily/standing", undefined, token)).then(Boolean, () => false));

/** @type {ReturnType<typeof kept<import("./routes.js").Player>>} */
const storedPlayer = kept("player");
/** A token that the referee has disowned. It stays stored, in case a backup brings its player back. */
let disowned = "";

export const player = {
  get() {
    const stored = storedPlayer.get();
    return stored?.token === disowned ? null : stored;
  },
  set: storedPlayer.set,
};

/**
 * @param {string} path After `api/`.
 * @param {object} [body] With one, the request is a POST.
 * @returns {Promise<Response>}
 */
export async function request(path, body) {
  const token = player.get()?.token;
  try {
    return await send(path, body, token);
  } catch (failure) {
    if (!(failure instanceof Failure) || !["no_player", "not_found"].includes(failure.error)) throw failure;
    if ((await askHealth()).id !== health.id) {
      throw new Failure({ error: "other_referee", message: "the server has restarted with another database. Your games are kept for when it is back" });
    }
    if (failure.error !== "no_player" || !token) throw failure;
    disowned = token;
    if (!body) return request(path);
    throw new Failure({ error: failure.error, message: "the server does not know you any more: try again, and give a name" });
  }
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
