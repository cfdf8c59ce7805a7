// The panel: built from the viewer's tables, and a thin view of its state.

import { find, input, legendEntry, make, say } from "./dom.js";
import { actionButton, actionOf, sends, setAction } from "./send.js";
import { connectSide } from "./side.js";
import { connectSlider } from "./slider.js";

/** @typedef {import("./send.js").Send} Send */
/** @typedef {import("./protocol.js").PageAction} PageAction */
/** @typedef {import("./protocol.js").Tables} Tables */
/** @typedef {import("./protocol.js").Panel} Panel */

/** A parameter with more values than this is typed rather than slid. */
const SLIDER_STEPS = 1000;
const SWITCHES = /** @type {const} */ (["rivers", "before", "difference", "overlay", "levels", "barriers"]);
/** The actions whose buttons show which of them is chosen. */
const CHOICES = ["mode", "preset", "recipe", "quality", "revisit", "gpu"];

/**
 * @param {Tables["params"][number]} param
 * @param {Send} send
 * @returns {HTMLElement}
 */
function paramField({ name, help, min, max, choices, unit }, send) {
  const id = `param-${name}`;
  const label = (/** @type {Node[]} */ ...parts) => make("label", { title: help, for: id }, name, ...parts);
  /** @param {HTMLInputElement | HTMLSelectElement} field */
  const choose = (field) => {
    send({ param: [name, field.value] });
    send("release");
  };
  if (choices.length) {
    const menu = make("select", { id }, ...choices.map((choice, value) => make("option", { value }, choice)));
    menu.onchange = () => choose(menu);
    return label(menu);
  }
  if (max - min > SLIDER_STEPS) {
    const field = make("input", { id, type: "text", inputmode: "numeric" });
    field.onchange = () => choose(field);
    return label(field, make("span", { class: "unit" }, unit));
  }
  const slider = make("input", { id, type: "range", min, max });
  connectSlider(slider, () => send({ param: [name, slider.value] }), () => send("release"));
  return label(slider, make("output", { "aria-hidden": "true" }));
}

/**
 * @param {Tables} tables
 * @param {Send} send
 */
function build({ groups, params, biomes, differenceLegend }, send) {
  const tab = (/** @type {Tables["groups"][number]} */ [group, label]) => Object.assign(actionButton({ group }, label), { id: `tab-${group}`, role: "tab" });
  find("#groups").append(...groups.map(tab));
  find("#params").append(...params.map((param) => paramField(param, send)));
  find("#legend").append(...biomes.map(legendEntry));
  find("#zones").append(...["UTC", ...Intl.supportedValuesOf("timeZone")].map((value) => make("option", { value })));
  find("#difference-legend").append(differenceLegend);
}

/**
 * Lists the controls that work here.
 * @param {Tables["help"]} help
 * @param {boolean} canDraw3d
 */
function showHelp(help, canDraw3d) {
  const rows = help.flatMap(([control, effect, without3d]) => {
    const text = canDraw3d ? effect : without3d;
    return text ? [make("dt", {}, control), make("dd", {}, text)] : [];
  });
  find("#help").replaceChildren(...rows);
}

/**
 * @param {string} id
 * @param {() => string} text
 * @param {() => void} onCopy
 */
function copyButton(id, text, onCopy) {
  const button = find(`#${id}`);
  const label = button.textContent;
  button.onclick = async () => {
    onCopy();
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

/** @param {Panel} view */
function showButtons(view) {
  const [a, b] = view.sides.map(({ gpu }) => gpu);
  /** @type {(PageAction | null)[]} */
  const chosen = [
    { mode: view.mode },
    view.preset === null ? null : { preset: view.preset },
    view.recipe === null ? null : { recipe: view.recipe },
    { quality: view.quality },
    { revisit: view.sides[0].origin },
    typeof a === "boolean" ? { gpu: ["a", a] } : null,
    typeof b === "boolean" ? { gpu: ["b", b] } : null,
  ];
  for (const button of document.querySelectorAll("button")) {
    const [kind] = Object.keys(actionOf(button) ?? {});
    if (CHOICES.includes(kind)) button.ariaPressed = String(chosen.some((action) => action && sends(button, action)));
    if (sends(button, "timeFrames")) button.disabled = !view.gpuHasDrawn;
    if (sends(button, { gpu: ["a", true] }) || sends(button, { gpu: ["b", true] })) button.disabled = !view.hasGpu;
  }
  Object.assign(find("#walk"), { ariaPressed: String(view.walking), textContent: view.walkLabel });
  setAction(find("#walk"), { walking: !view.walking });
  find("#pin").ariaPressed = String(view.pinned);
  input("jobs").disabled = input("files").disabled = view.busy !== null;
  input("only-3d").disabled = !view.canDraw3d;
}

/**
 * @param {Tables["groups"]} groups
 * @param {Panel["group"]} chosen
 */
function showGroup(groups, chosen) {
  for (const [group] of groups) {
    find(`#tab-${group}`).ariaSelected = String(group === chosen);
    find(`#group-${group}`).hidden = group !== chosen;
  }
  document.body.dataset.group = chosen;
  find("#rest").scrollTop = 0;
}

/** @param {Panel} view */
function showFields(view) {
  for (const label of find("#params").querySelectorAll("label")) label.hidden = !view.params.some(([name]) => label.htmlFor === `param-${name}`);
  for (const [name, value] of view.params) {
    const field = input(`param-${name}`);
    if (field.type !== "text" || field !== document.activeElement) field.value = String(value);
    if (field.type === "range") field.nextElementSibling?.replaceChildren(String(value));
  }
  for (const name of SWITCHES) input(name).checked = view.switches[name];
  input("rivers").disabled = !view.canHaveRivers;
  say("rivers-label", view.riversLabel);
  // Only an endless world can have no rivers, and it cannot live either.
  input("life-open").disabled = !view.canHaveRivers;
  say("life-invitation", view.invitation[0]);
  say("life-open", view.invitation[1]);
  input("before").disabled = !view.changed;
  [input("azimuth").value, input("elevation").value] = view.sun.map(String);
}

/** @param {Panel} view */
function showFacts(view) {
  const [a, b] = view.sides;
  document.title = `isoterra ${a.digits}`;
  document.body.classList.toggle("comparing", Boolean(b));
  document.body.classList.toggle("map-only", !view.canDraw3d);
  find("#no-webgpu").hidden = view.canDraw3d;
  say("backend", a.gpu !== null && (a.gpu ? "WebGPU" : "CPU"));
  find("#id").textContent = a.id;
  find("#digest").textContent = a.digest;
  find("#digest-b").textContent = b?.digest ?? "";
  say("day", view.day);
  say("busy", view.busy);
}

/**
 * @param {Tables} tables
 * @param {Send} send
 * @param {() => URL} link The link to what is on screen.
 * @returns {(view: Panel) => void} Shows the viewer's state.
 */
export function connectControls(tables, send, link) {
  build(tables, send);
  const sides = [connectSide("a", "seed", send), connectSide("b", "compare", send)];
  /** @type {Panel | undefined} */
  let shown;

  document.addEventListener("click", (event) => {
    const action = event.target instanceof HTMLElement && actionOf(event.target);
    if (action) send(action);
  });
  for (const name of SWITCHES) input(name).onchange = () => send(/** @type {PageAction} */ ({ [name]: input(name).checked }));
  const moveSun = () => send({ sun: { azimuth: input("azimuth").valueAsNumber, elevation: input("elevation").valueAsNumber } });
  for (const id of ["azimuth", "elevation"]) connectSlider(input(id), moveSun, () => send("release"));
  // A typed parameter that was refused goes back to the world's own value.
  find("#params").addEventListener("focusout", () => setTimeout(() => shown && showFields(shown)));
  find("#daily").onsubmit = (event) => {
    event.preventDefault();
    send({ today: input("zone").value });
  };
  const onCopy = (/** @type {string | null | undefined} */ leftOut) => {
    send("release");
    if (leftOut) send({ error: leftOut });
  };
  copyButton("copy-link", () => link().href, () => onCopy(shown?.shape.leftOut[0]));
  copyButton("copy-code", () => shown?.sides[0].code ?? "", () => onCopy(shown?.shape.leftOut[1]));

  return (view) => {
    if (String(view.recent) !== String(shown?.recent)) {
      find("#recent").replaceChildren(...view.recent.map(([code, label]) => actionButton({ revisit: code }, label)));
    }
    if (view.group !== shown?.group) showGroup(tables.groups, view.group);
    if (view.zone !== shown?.zone) input("zone").value = view.zone;
    if (view.canDraw3d !== shown?.canDraw3d) showHelp(tables.help, view.canDraw3d);
    shown = view;
    sides.forEach((show, index) => show(view.fields[index], view.sides[index]?.digits ?? ""));
    showButtons(view);
    showFields(view);
    showFacts(view);
    find("#panel").inert = false;
  };
}
