// The panel of the brushes.

import { find, input, make, say } from "./dom.js";
import { setAction } from "./send.js";
import { connectSlider } from "./slider.js";

/** @typedef {import("./protocol.js").Shape} Shape */

/** @param {Shape} shape */
function show(shape) {
  for (const button of [find("#brushes"), find("#pens")].flatMap((row) => [...row.querySelectorAll("button")])) {
    button.ariaPressed = String(button.value === shape.tool);
    setAction(button, { brush: button.value === shape.tool ? null : button.value });
  }
  find("#pens").hidden = !shape.hasSketch;
  document.body.classList.toggle("brushing", shape.isInHand);
  say("brush-help", shape.help);
  say("brush-size-name", shape.size[0]);
  say("brush-size-value", shape.size[1]);
  say("brush-strength-value", String(shape.strength));
  Object.assign(input("brush-size"), { value: shape.notch, disabled: !shape.tool, ariaValueText: shape.size[1] });
  Object.assign(input("brush-strength"), { value: shape.strength, disabled: !shape.hasStrength });
  say("brush-edge-value", shape.edge[1]);
  Object.assign(input("brush-edge"), { value: shape.edge[0], disabled: !shape.hasOptions[0], ariaValueText: shape.edge[1] });
  Object.assign(input("brush-keeps"), { checked: shape.keeps, disabled: !shape.hasOptions[0] });
  Object.assign(input("brush-erodes"), { checked: shape.erodes, disabled: !shape.hasOptions[1] });
  find("#upgrade-edits").hidden = !shape.canUpgrade;
  input("undo").disabled = !shape.canUndo;
  input("redo").disabled = !shape.canRedo;
  input("clear-edits").disabled = !shape.hasEdits;
  Object.assign(input("show-edits"), { checked: shape.hasEdits && shape.isShown, disabled: !shape.hasEdits });
  say("show-edits-label", shape.switchLabel);
}

/**
 * @param {import("./protocol.js").Tables} tables
 * @param {import("./send.js").Send} send
 * @returns {(shape: Shape) => void} Shows the brush and the edits.
 */
export function connectShape({ brushes, pens, mostNotch, mostStrength, mostEdge }, send) {
  const buttons = (/** @type {string[]} */ names) => names.map((value) => make("button", { value }, value));
  find("#brushes").append(...buttons(brushes));
  find("#pens").append(...buttons(pens));
  const [size, strength, edge] = [input("brush-size"), input("brush-strength"), input("brush-edge")];
  [size.max, strength.max, edge.max] = [String(mostNotch), String(mostStrength), String(mostEdge)];
  connectSlider(size, () => send({ brushSize: size.valueAsNumber }), () => {});
  connectSlider(strength, () => send({ brushStrength: strength.valueAsNumber }), () => {});
  connectSlider(edge, () => send({ brushEdge: edge.valueAsNumber }), () => {});
  input("brush-keeps").onchange = () => send({ brushKeeps: input("brush-keeps").checked });
  input("brush-erodes").onchange = () => send({ brushErodes: input("brush-erodes").checked });
  input("show-edits").onchange = () => send({ showEdits: input("show-edits").checked });
  return show;
}
