// Values that outlast a closed tab. Each referee has its own, so two at one address never meet.

import { health } from "./http.js";

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @returns {unknown} What is stored, or null if nothing is or storage is switched off.
 */
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * One value in the browser's storage. Where storage is switched off, it lasts as long as the page.
 * @template T
 * @param {string} name
 * @returns {{ get: () => T | null, set: (value: T | null) => void }}
 */
export function kept(name) {
  const key = `isoterra.referee.2.${health.id}.${name}`;
  /** @type {T | null} */
  let unstored = null;
  return {
    get: () => /** @type {T | null} */ (read("localStorage", key)) ?? unstored,
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        unstored = value;
      }
    },
  };
}

/**
 * Moves the keys of version 1, which name no referee, to this one if it knows their player.
 * @param {(token: string) => Promise<boolean>} isKnown
 */
export async function migrate(isKnown) {
  const prefix = "isoterra.referee.1.";
  const player = /** @type {import("./routes.js").Player | null} */ (read("localStorage", `${prefix}player`));
  if (!player || kept("player").get() || !(await isKnown(player.token))) return;
  const [match, spot] = [read("localStorage", `${prefix}match`), read("sessionStorage", `${prefix}spot`)];
  const values = { matches: match ? [match] : [], spots: spot ? [spot] : [], run: read("sessionStorage", `${prefix}run`), player };
  for (const [name, value] of Object.entries(values)) kept(name).set(value);
}
