// The thumb stick that moves the walker on a touch screen.

import { find } from "./dom.js";

/** The stick is at full tilt this many pixels from its middle. */
const REACH = 44;
/** A thumb within this share of that is at rest. */
const DEAD_ZONE = 0.15;

/** @param {import("./send.js").Send} send */
export function connectStick(send) {
  const stick = find("#stick");
  /** @type {number | undefined} The finger that holds it. */
  let thumb;

  /**
   * @param {number} right Pixels from the middle.
   * @param {number} up
   */
  function tilt(right, up) {
    const distance = Math.hypot(right, up);
    const percentPerPixel = distance < DEAD_ZONE * REACH ? 0 : 100 / Math.max(distance, REACH);
    const percents = [right, up].map((pixels) => Math.round(pixels * percentPerPixel));
    stick.style.setProperty("--right", String(percents[0]));
    stick.style.setProperty("--up", String(percents[1]));
    send({ stick: [percents[0] / 100, percents[1] / 100] });
  }

  /** @param {PointerEvent} event */
  function follow({ pointerId, clientX, clientY }) {
    const { x, y, width, height } = stick.getBoundingClientRect();
    if (pointerId === thumb) tilt(clientX - x - width / 2, y + height / 2 - clientY);
  }

  /** @param {PointerEvent} event */
  function letGo({ pointerId }) {
    if (pointerId !== thumb) return;
    thumb = undefined;
    tilt(0, 0);
  }

  stick.onpointerdown = (event) => {
    thumb ??= event.pointerId;
    stick.setPointerCapture(event.pointerId);
    follow(event);
  };
  stick.onpointermove = follow;
  stick.oncontextmenu = (event) => event.preventDefault();
  // The stick may be hidden under a thumb, when the walk ends.
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);
}
