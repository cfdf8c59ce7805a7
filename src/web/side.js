// One world's seed: its dials and its text field. The viewer holds the text, even while it is half typed.

import { find, input, make } from "./dom.js";

/** Typed text is previewed after this pause, in milliseconds. */
const TYPING_PAUSE = 250;
/** A swipe turns a dial once for each of this many pixels. */
const SWIPE_PER_TURN = 24;

/**
 * @param {number} place Counted from the right.
 * @param {(up: boolean) => void} roll
 * @returns {HTMLElement}
 */
function dial(place, roll) {
  const strip = make("span", { "aria-hidden": "true" }, [..."0123456789"].join("\n"));
  const attributes = { class: "dial", role: "spinbutton", tabindex: 0, "aria-valuemin": 0, "aria-valuemax": 9 };
  const element = make("div", { ...attributes, "aria-label": `Digit ${place + 1} from the right` }, strip);
  /** Where the pointer was at the last turn, and whether it has made one since it went down. */
  let [from, swiped] = [0, false];
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    [from, swiped] = [event.clientY, false];
  };
  element.onpointermove = (event) => {
    while (element.hasPointerCapture(event.pointerId) && Math.abs(event.clientY - from) >= SWIPE_PER_TURN) {
      const up = event.clientY < from;
      [from, swiped] = [from + (up ? -SWIPE_PER_TURN : SWIPE_PER_TURN), true];
      roll(up);
    }
  };
  element.onclick = (event) => {
    const { top, height } = element.getBoundingClientRect();
    if (!swiped) roll(event.clientY <= top + height / 2);
  };
  element.onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    roll(event.key === "ArrowUp");
  };
  return element;
}

/**
 * @param {"a" | "b"} which
 * @param {string} fieldId
 * @param {import("./send.js").Send} send
 * @returns {(text: string, digits: string) => void} Shows the field's text and the dials' digits.
 */
export function connectSide(which, fieldId, send) {
  const [dials, field] = [find(`#side-${which} .dials`), input(fieldId)];
  let timer = 0;
  field.onfocus = () => field.select();
  field.oninput = () => {
    send({ draft: [which, field.value] });
    clearTimeout(timer);
    timer = window.setTimeout(() => send("preview"), TYPING_PAUSE);
  };
  // A new world can add rows to the panel, so a click that leaves the field is let finish first.
  let mouseIsDown = false;
  addEventListener("mousedown", () => (mouseIsDown = true), true);
  addEventListener("mouseup", () => (mouseIsDown = false), true);
  field.onchange = () => {
    clearTimeout(timer);
    if (mouseIsDown) addEventListener("mouseup", () => send({ enter: which }), { once: true });
    else send({ enter: which });
  };
  field.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) send({ enter: which });
  };

  return (text, digits) => {
    if (field.value !== text) field.value = text;
    while (dials.children.length < digits.length) {
      const place = dials.children.length;
      dials.prepend(dial(place, (up) => send({ roll: { side: which, place, up } })));
    }
    while (dials.children.length > digits.length) dials.firstElementChild?.remove();
    for (const [index, element] of [...dials.querySelectorAll("div")].entries()) {
      element.style.setProperty("--digit", digits[index]);
      element.ariaValueNow = digits[index];
    }
  };
}
