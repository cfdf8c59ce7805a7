// The texts that the viewer keeps, and the request that the browser should not clear them.
//
// They are in localStorage, but for large images, which it has no room for. Those are in IndexedDB, with a copy here.

import { database, result } from "./database.js";
import { find } from "./dom.js";

const PREFIX = "isoterra.";
/** An image's text is large from this many characters on. */
const LARGE = 30_000;
/** A change to this key tells other tabs that a large text has arrived. */
const SIGNAL = "isoterra-large";

const transact = database("isoterra-images", "images");
/** @type {Map<string, string>} */
const large = new Map();
/** @type {Set<string>} Those that are on their way to the disk. */
const pending = new Set();

let hasAsked = false;

/** Asks for persistent storage, once, when there is first some work to lose. A refusal is shown under My worlds. */
export async function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  const isGranted = await navigator.storage?.persist?.().catch(() => false);
  find("#worlds-at-risk").hidden = isGranted === true;
}

/** Brings the copy of the large texts up to date. A browser that has never had one is not asked. */
export async function readLargeTexts() {
  try {
    if (localStorage.getItem(SIGNAL) === null) return;
    await transact("readonly", async (images) => {
      const names = (await result(images.getAllKeys())).map(String);
      for (const name of large.keys()) if (!names.includes(name) && !pending.has(name)) large.delete(name);
      for (const name of names) if (!large.has(name)) large.set(name, await result(images.get(name)));
    });
  } catch {
    // The viewer counts the worlds whose images it lacks.
  }
}

/** @param {BeforeUnloadEvent} event */
const holdOn = (event) => event.preventDefault();

/**
 * @param {string} name
 * @param {string | undefined} text
 */
async function storeLarge(name, text) {
  localStorage.setItem(SIGNAL, "");
  if (text === undefined) large.delete(name);
  else large.set(name, text);
  pending.add(name);
  addEventListener("beforeunload", holdOn);
  try {
    await transact("readwrite", async (images) => void (text === undefined ? images.delete(name) : images.put(text, name)));
    localStorage.setItem(SIGNAL, name);
  } catch (error) {
    large.delete(name);
    throw error;
  } finally {
    pending.delete(name);
    if (!pending.size) removeEventListener("beforeunload", holdOn);
  }
}

/**
 * @param {(message: string) => void} report Hears of a large text that turns out not to have been stored.
 * @returns {Pick<import("./isoterra-page.js").Browser, "storedNames" | "stored" | "store">}
 */
export const storage = (report) => ({
  storedNames: () => [...large.keys(), ...Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []))],
  stored: (name) => large.get(name) ?? localStorage.getItem(PREFIX + name),
  store(name, text) {
    if (large.has(name) || (name.startsWith("image-") && text && text.length >= LARGE)) {
      storeLarge(name, text).catch(() => report("My worlds cannot keep this image, so save a world file: this browser does not allow storage, or it is full"));
    } else if (text === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
  },
});
