// One world's seed: its dials and its text field.

import { find, input, make } from "./dom.js";

/** Typing takes effect after this pause, in milliseconds. */
const TYPING_PAUSE = 250;

/**
 * @param {"a" | "b"} which
 * @param {number} place Counted from the right.
 * @param {import("./view.js").Send} send
 * @returns {HTMLElement}
 */
function dial(which, place, send) {
  const strip = make("span", { "aria-hidden": "true" }, [..."0123456789"].join("\n"));
  const attributes = { class: "dial", role: "spinbutton", tabindex: 0, "aria-valuemin": 0, "aria-valuemax": 9 };
  const element = make("div", { ...attributes, "aria-label": `Digit ${place + 1} from the right` }, strip);
  element.onclick = (event) => {
    const { top, height } = element.getBoundingClientRect();
    send("roll", which, place, event.clientY <= top + height / 2);
  };
  element.onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    send("roll", which, place, event.key === "ArrowUp");
  };
  return element;
}

/**
 * @param {"a" | "b"} which
 * @param {string} fieldId
 * @param {import("./view.js").Send} send
 * @returns {(side: import("./view.js").Side | undefined) => void} Shows a side.
 */
export function connectSide(which, fieldId, send) {
  const [dials, field] = [find(`#side-${which} .dials`), input(fieldId)];
  let timer = 0;
  /** The world last shown, and whether the field holds text that was typed since. */
  let [shown, typing] = ["", false];
  field.onfocus = () => field.select();
  field.oninput = () => {
    typing = true;
    clearTimeout(timer);
    timer = window.setTimeout(() => send("draft", which, field.value), TYPING_PAUSE);
  };
  field.onchange = () => {
    clearTimeout(timer);
    typing = false;
    send("type", which, field.value);
  };
  addEventListener("popstate", () => (typing = false));

  return (side) => {
    const world = side ? `${side.digits} ${side.text}` : "";
    // Text that was refused stays, so that it can be mended.
    if (world !== shown && !typing) field.value = side?.text ?? "";
    shown = world;
    const digits = side?.digits ?? "";
    while (dials.children.length < digits.length) dials.prepend(dial(which, dials.children.length, send));
    while (dials.children.length > digits.length) dials.firstElementChild?.remove();
    for (const [index, element] of [...dials.querySelectorAll("div")].entries()) {
      element.style.setProperty("--digit", digits[index]);
      element.ariaValueNow = digits[index];
    }
  };
}
