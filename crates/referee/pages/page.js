// What every game's page does with its document. Text only ever goes in as text.

import { Failure } from "./http.js";

/**
 * @template {HTMLElement} [T=HTMLButtonElement]
 * @param {string} id
 * @returns {T}
 */
export function byId(id) {
  return /** @type {T} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {unknown} */
let shownFailure;

/** Takes down the news that the server was out of reach. */
export function showReachable() {
  byId("offline").hidden = true;
  if (shownFailure instanceof Failure && shownFailure.isPassing) showTrouble();
}

/**
 * Shows why something has failed, or nothing.
 * @param {unknown} [failure]
 * @param {string} [id]
 */
export function showTrouble(failure, id = "trouble") {
  if (id === "trouble") shownFailure = failure;
  Object.assign(byId(id), { hidden: !failure, textContent: failure instanceof Error ? failure.message : failure });
}

/**
 * Makes a button do something that may fail, once at a time.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  let isBusy = false;
  byId(id).onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    showTrouble();
    await Promise.resolve().then(action).catch(showTrouble);
    isBusy = false;
  };
}

/**
 * @param {number} seconds
 * @returns {string} Such as 2:05.
 */
export function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
