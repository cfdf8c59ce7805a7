// The HTML controls: built from the viewer's tables, and a thin view of its state.

import { find, input, make, say } from "./dom.js";
import { connectSide } from "./side.js";

/** @typedef {import("./view.js").Send} Send */
/** @typedef {import("./view.js").View} View */

/** A parameter with more values than this is typed rather than slid. */
const SLIDER_STEPS = 1000;
const SWITCHES = ["before", "difference", "overlay", "levels"];

/**
 * @param {import("./view.js").Tables["params"][number]} param
 * @param {Send} send
 * @returns {HTMLElement}
 */
function paramField({ name, help, min, max, choices }, send) {
  const id = `param-${name}`;
  const slides = !choices.length && max - min <= SLIDER_STEPS;
  const field = choices.length
    ? make("select", { id }, ...choices.map((choice, value) => make("option", { value }, choice)))
    : make("input", slides ? { id, type: "range", min, max } : { id, type: "text", inputmode: "numeric" });
  field.addEventListener(slides ? "input" : "change", () => send("param", name, field.value));
  return make("label", { title: help, for: id }, name, field, ...(slides ? [make("output", { "aria-hidden": "true" })] : []));
}

/**
 * @param {import("./view.js").Tables} tables
 * @param {Send} send
 */
function build({ params, presets, biomes, help }, send) {
  find("#presets").append(...presets.map((name) => make("button", { "data-send": `preset ${name}` }, name)));
  find("#params").append(...params.map((param) => paramField(param, send)));
  find("#legend").append(...biomes.map(([name, rgb]) => make("li", { style: `--colour: rgb(${rgb.join(" ")})` }, name)));
  find("#help").append(...help.flatMap(([control, effect]) => [make("dt", {}, control), make("dd", {}, effect)]));
  find("#zones").append(...["UTC", ...Intl.supportedValuesOf("timeZone")].map((value) => make("option", { value })));
}

/**
 * @param {string} id
 * @param {() => string} text
 */
function copyButton(id, text) {
  const button = find(`#${id}`);
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1200);
    } catch {
      // The clipboard needs HTTPS and permission.
      prompt("Copy this:", text());
    }
  };
}

/** @param {View} view */
function showButtons(view) {
  const chosen = [
    `mode ${view.mode}`,
    `preset ${view.preset}`,
    `quality ${view.quality}`,
    `revisit ${view.sides[0].code}`,
    ...view.sides.map((side, index) => `gpu ${"ab"[index]} ${side.gpu}`),
  ];
  for (const button of document.querySelectorAll("button")) {
    const command = button.dataset.send ?? "";
    if (/^(mode|preset|quality|revisit|gpu) /.test(command)) button.ariaPressed = String(chosen.includes(command));
    if (/^(mode (3d|fly)|quality|bench frames)/.test(command)) button.disabled = !view.canDraw3d;
    if (/^gpu . true/.test(command)) button.disabled = !view.hasGpu;
  }
  find("#pin").ariaPressed = String(view.sides[0].pinned);
  find("#comparing").textContent = view.sides[1] ? "Close" : "Compare";
  input("jobs").disabled = view.busy !== null;
}

/** @param {View} view */
function showFields(view) {
  for (const [name, value] of Object.entries(view.params)) {
    const field = input(`param-${name}`);
    if (field.type !== "text" || field !== document.activeElement) field.value = String(value);
    field.nextElementSibling?.replaceChildren(String(value));
  }
  for (const name of SWITCHES) input(name).checked = view.switches[name];
  input("before").disabled = !view.changed;
  [input("azimuth").value, input("elevation").value] = view.sun.map(String);
}

/** @param {View} view */
function showFacts(view) {
  const [a, b] = view.sides;
  document.title = `isoterra ${a.digits}`;
  document.body.classList.toggle("comparing", Boolean(b));
  document.body.classList.toggle("split", Boolean(b) && !view.switches.difference);
  document.body.classList.toggle("stacked", view.stacked);
  document.body.classList.toggle("plain", !view.canDraw3d);
  find("#no-webgpu").hidden = view.canDraw3d;
  say("backend", a.gpu ? "WebGPU" : "CPU");
  find("#digest").textContent = a.digest;
  find("#digest-b").textContent = b?.digest ?? "";
  say("day", a.day && `The map of ${a.day} in ${view.zone}`);
  say("busy", view.busy);
  say("verdict", view.equal !== null && (view.equal ? "=" : "≠"));
  find("#verdict").classList.toggle("equal", view.equal === true);
  for (const [index, name] of ["A", "B"].entries()) {
    const side = b && !view.switches.difference && view.sides[index];
    say(`label-${name.toLowerCase()}`, side && `${name} ${side.digits} ${side.gpu ? "GPU" : "CPU"}`);
  }
  say("notice-text", view.notice?.text);
  find("#notice").hidden = !view.notice;
  find("#notice").classList.toggle("error", view.notice?.isError === true);
}

/**
 * @param {import("./view.js").Tables} tables
 * @param {Send} send
 * @returns {(view: View) => void} Shows the viewer's state.
 */
export function connectControls(tables, send) {
  build(tables, send);
  const sides = [connectSide("a", "seed", send), connectSide("b", "compare", send)];
  /** @type {View | undefined} */
  let shown;

  document.addEventListener("click", (event) => {
    const words = event.target instanceof HTMLElement && event.target.dataset.send?.split(" ");
    if (words) send(words[0], ...words.slice(1));
    // Flight is steered by keys, which must reach the canvas.
    if (words && words[1] === "fly") find("#canvas").focus();
  });
  for (const name of SWITCHES) input(name).onchange = () => send(name, input(name).checked);
  for (const id of ["azimuth", "elevation"]) {
    input(id).oninput = () => send("sun", input("azimuth").value, input("elevation").value);
  }
  find("#pin").onclick = () => send("pin", !shown?.sides[0].pinned);
  find("#comparing").onclick = () => send("comparing", !shown?.sides[1]);
  find("#daily").onsubmit = (event) => {
    event.preventDefault();
    send("today", input("zone").value);
  };
  copyButton("copy-link", () => location.href);
  copyButton("copy-code", () => shown?.sides[0].code ?? "");

  return (view) => {
    if (String(view.recent) !== String(shown?.recent)) {
      find("#recent").replaceChildren(...view.recent.map(([code, label]) => make("button", { "data-send": `revisit ${code}` }, label)));
    }
    if (view.zone !== shown?.zone) input("zone").value = view.zone;
    shown = view;
    sides.forEach((show, index) => show(view.sides[index]));
    showButtons(view);
    showFields(view);
    showFacts(view);
    find("#panel").inert = false;
  };
}
