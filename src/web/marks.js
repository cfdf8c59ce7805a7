// The marks of places over the view, and the map's scale bar.

import { find, make } from "./dom.js";

/** @param {Pick<import("./protocol.js").Frame, "marks" | "scale">} frame */
export function showMarks({ marks, scale }) {
  const elements = marks.map(({ kind, across, down, amount }) =>
    make("div", { class: kind, style: `left: ${100 * across}%; top: ${100 * down}%; --amount: ${amount}` }),
  );
  find("#marks").replaceChildren(...elements);
  find("#scale").hidden = !scale;
  if (scale) {
    find("#scale-bar").textContent = scale[0];
    find("#scale-bar").style.setProperty("--length", String(scale[1]));
  }
}
