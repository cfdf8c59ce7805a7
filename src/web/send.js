// Actions, which are all that the scripts can ask of the viewer, and the buttons that send them.

import { make } from "./dom.js";

/** @typedef {import("./protocol.js").PageAction} PageAction */
/** @typedef {(action: PageAction) => void} Send */

/**
 * @param {HTMLElement} button
 * @param {PageAction} action What a click on it is to send from now on.
 */
export function setAction(button, action) {
  button.dataset.send = JSON.stringify(action);
}

/**
 * @param {HTMLElement} button
 * @returns {PageAction | undefined}
 */
export function actionOf(button) {
  return button.dataset.send === undefined ? undefined : JSON.parse(button.dataset.send);
}

/**
 * @param {HTMLElement} button
 * @param {PageAction} action
 * @returns {boolean}
 */
export function sends(button, action) {
  return button.dataset.send === JSON.stringify(action);
}

/**
 * @param {PageAction} action
 * @param {...(Node | string)} children
 * @returns {HTMLButtonElement}
 */
export function actionButton(action, ...children) {
  const button = make("button", {}, ...children);
  setAction(button, action);
  return button;
}
