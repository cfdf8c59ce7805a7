// The panel of the brushes, and the way to and from a world file.

import { attempt, find, input, make, onFileChosen, say } from "./dom.js";
import { setAction } from "./send.js";
import { connectSlider } from "./slider.js";

/** @typedef {import("./protocol.js").Shape} Shape */

/** One byte more than the longest world file, which is enough to have a longer one refused. */
const MOST_BYTES = (16 << 20) + 1;

/** @param {Shape} shape */
function show(shape) {
  say("shape-heading", shape.heading);
  for (const button of find("#brushes").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === shape.tool);
    setAction(button, { brush: button.value === shape.tool ? null : button.value });
  }
  document.body.classList.toggle("brushing", shape.isInHand);
  find("#put-down").hidden = !shape.isInHand;
  say("brush-help", shape.help);
  say("brush-size-name", shape.size[0]);
  say("brush-size-value", shape.size[1]);
  say("brush-strength-value", String(shape.strength));
  Object.assign(input("brush-size"), { value: shape.notch, disabled: !shape.tool, ariaValueText: shape.size[1] });
  Object.assign(input("brush-strength"), { value: shape.strength, disabled: !shape.hasStrength });
  input("undo").disabled = !shape.canUndo;
  input("redo").disabled = !shape.canRedo;
  input("clear-edits").disabled = !shape.hasEdits;
  Object.assign(input("show-edits"), { checked: shape.hasEdits && shape.isShown, disabled: !shape.hasEdits });
  find("#bring-back").hidden = !shape.bringBack;
  if (shape.bringBack) say("bring-back", shape.bringBack);
  say("show-edits-label", shape.switchLabel);
}

/**
 * @param {typeof import("./isoterra-page.js")} wasm
 * @param {import("./protocol.js").Tables} tables
 * @param {import("./send.js").Send} send
 * @returns {(shape: Shape) => void} Shows the brush and the edits.
 */
export function connectShape(wasm, { brushes, mostNotch, mostStrength }, send) {
  find("#brushes").append(...brushes.map((value) => make("button", { value }, value)));
  const [size, strength] = [input("brush-size"), input("brush-strength")];
  [size.max, strength.max] = [String(mostNotch), String(mostStrength)];
  connectSlider(size, () => send({ brushSize: size.valueAsNumber }), () => {});
  connectSlider(strength, () => send({ brushStrength: strength.valueAsNumber }), () => {});
  input("show-edits").onchange = () => send({ showEdits: input("show-edits").checked });

  const open = async (/** @type {File} */ file) => send({ openWorld: wasm.read_world_file(new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer())) });
  onFileChosen("open-world", "world-file", send, open);
  find("#stage").ondragover = (event) => event.preventDefault();
  find("#stage").ondrop = (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer?.files ?? [];
    if (file) attempt(send, "that file was not opened", () => open(file))();
  };
  return show;
}
