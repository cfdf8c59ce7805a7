// The texts that the viewer keeps in localStorage, and the request that the browser should not clear them.

import { find } from "./dom.js";

const PREFIX = "isoterra.";

let hasAsked = false;

/** Asks for persistent storage, once, when there is first some work to lose. A refusal is shown under My worlds. */
export async function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  const isGranted = await navigator.storage?.persist?.().catch(() => false);
  find("#worlds-at-risk").hidden = isGranted === true;
}

/** @type {Pick<import("./isoterra-page.js").Browser, "storedNames" | "stored" | "store">} */
export const storage = {
  storedNames: () => Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [])),
  stored: (name) => localStorage.getItem(PREFIX + name),
  store: (name, text) => (text === undefined ? localStorage.removeItem(PREFIX + name) : localStorage.setItem(PREFIX + name, text)),
};
