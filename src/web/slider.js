// A slider that a finger can scroll past. Some browsers move one as soon as it is touched.

/** A finger has chosen its way once it has moved this many pixels. */
const SLOP = 8;

/**
 * @param {HTMLInputElement} slider
 * @param {() => void} moved Called when a person has moved it.
 * @param {() => void} released
 */
export function connectSlider(slider, moved, released) {
  /** @type {{ x: number, y: number, value: string, intent: "unknown" | "slide" | "scroll" } | undefined} */
  let touch;
  const settle = () => {
    if (!touch || touch.intent === "slide") moved();
    else if (touch.intent === "scroll") slider.value = touch.value;
  };
  slider.addEventListener("input", settle);
  slider.addEventListener("pointerdown", ({ pointerType, clientX: x, clientY: y }) => {
    touch = pointerType === "touch" ? { x, y, value: slider.value, intent: "unknown" } : undefined;
  });
  slider.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch?.intent !== "unknown") return;
    const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
    if (Math.max(across, down) < SLOP) return;
    touch.intent = across > down ? "slide" : "scroll";
    settle();
  });
  // The browser has taken the finger for scrolling, and may go on moving the slider until it lifts.
  slider.addEventListener("pointercancel", () => {
    if (touch?.intent === "unknown") touch.intent = "scroll";
    if (touch) settle();
  });
  slider.addEventListener("pointerup", () => {
    if (touch?.intent === "unknown") {
      touch.intent = "slide";
      settle();
    }
    released();
  });
  for (const type of ["touchend", "touchcancel"]) {
    slider.addEventListener(type, () => setTimeout(() => (touch = undefined)));
  }
}
