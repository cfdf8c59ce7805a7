// The view itself: the input that it keeps from the page, and what lies over it.

import { find, say } from "./dom.js";

/**
 * Whether a key is for the view, though it was pressed with the focus elsewhere. A slider keeps its arrows.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isForView({ target, key, ctrlKey, metaKey, altKey }) {
  const hasNoUseForIt = target instanceof Element && target.matches("body, button, summary");
  const takesNoText = target instanceof HTMLInputElement && target.type !== "text";
  // Undo and redo are the only shortcuts that are not the browser's.
  const isShortcut = (metaKey || ctrlKey !== altKey) && (altKey || !/^[zy]$/i.test(key));
  return !isShortcut && (/^\S$/u.test(key) ? hasNoUseForIt || takesNoText : hasNoUseForIt && /^(Arrow|Home)/.test(key));
}

/** @param {HTMLCanvasElement} canvas */
export function connectStage(canvas) {
  const stop = (/** @type {Event} */ event) => event.preventDefault();
  canvas.addEventListener("wheel", stop, { passive: false });
  canvas.addEventListener("contextmenu", stop);
  canvas.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && !event.altKey && stop(event));
  document.addEventListener("keydown", (event) => {
    if (!isForView(event)) return;
    if (event.key.startsWith("Arrow")) stop(event);
    canvas.focus();
    // winit learns which modifiers are held only after it has passed on a key, so a release goes first.
    for (const type of ["keyup", "keydown"]) canvas.dispatchEvent(new KeyboardEvent(type, event));
  });
}

/** @param {import("./protocol.js").Frame} frame */
export function showFrame({ probe, hindrance, aimsAtMiddle, figures, settled }) {
  // A screen reader follows the keyboard's readout, and not every move of the mouse.
  find("#probe").ariaLive = aimsAtMiddle ? "polite" : "off";
  say("probe", probe);
  say("hindrance", hindrance);
  find("#aim").hidden = !aimsAtMiddle;
  say("figures", figures);
  find("#canvas").ariaBusy = String(!settled);
}

/** @param {import("./protocol.js").Panel} view */
export function showStage(view) {
  const split = view.sides.length > 1 && !view.switches.difference;
  document.body.classList.toggle("split", split);
  document.body.classList.toggle("stacked", view.stacked);
  document.body.classList.toggle("cpu-map", !view.gpuHasDrawn);
  find("#starting").hidden = view.gpuHasDrawn || !view.canDraw3d;
  document.body.classList.toggle("walking", view.walking);
  say("hint", view.hint);
  say("progress", view.progress);
  find("#difference-legend").hidden = !view.switches.difference;
  say("verdict", view.equal !== null && (view.equal ? "=" : "≠"));
  find("#verdict").classList.toggle("equal", view.equal === true);
  for (const [index, id] of ["label-a", "label-b"].entries()) {
    const side = split && view.sides[index];
    say(id, side && side.label + (side.gpu === null ? "" : side.gpu ? " · GPU" : " · CPU"));
  }
  say("notice-text", view.notice?.text);
  find("#notice").hidden = !view.notice;
  find("#notice").classList.toggle("error", view.notice?.isError === true);
  say("loading", null);
}
