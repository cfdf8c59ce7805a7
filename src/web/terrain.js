// The gallery of landscapes, and what a recipe adds to the panel: its sliders, its text and its grey maps.

import { find, legendEntry, make, say } from "./dom.js";
import { actionButton } from "./send.js";
import { connectSlider } from "./slider.js";

/** @typedef {import("./protocol.js").Editor} Editor */
/** @typedef {import("./protocol.js").Tables} Tables */
/** @typedef {import("./send.js").Send} Send */

/** What a person starts from, where the world is a preset's. */
const STARTER = `# My own land.
size = 4 km
param tall = 150 m in 0 m .. 600 m

let hills = fbm(cell: 1 km)
height = tall * hills
`;
/** The tab remembers under this name that the editor is open. */
const IS_OPEN = "isoterra-editor";

/**
 * @param {Editor["sliders"][number]} slider
 * @param {Send} send
 */
function sliderField({ name, help, range: [min, max, step] }, send) {
  const slider = make("input", { id: `set-${name}`, type: "range", min, max, step });
  // A number that is very small prints with an exponent.
  const value = () => Math.min(Math.max(slider.valueAsNumber, min), max).toFixed(8);
  connectSlider(slider, () => send({ set: [name, value()] }), () => send("release"));
  return make("label", { title: help }, make("span", {}, name), slider, make("output", { "aria-hidden": "true" }));
}

/**
 * Makes an element's children anew, unless what they are made from is the same as last time.
 * @template T
 * @param {string} selector
 * @param {(item: T) => HTMLElement} child
 * @returns {(items: T[], key?: unknown) => void}
 */
function listIn(selector, child) {
  let shown = "";
  return (items, key = items) => void (shown !== (shown = JSON.stringify(key)) && find(selector).replaceChildren(...items.map(child)));
}

/**
 * @param {Tables} tables
 * @param {Send} send
 * @returns {{ show: (view: Editor) => void, canvasOf: (key: string) => HTMLCanvasElement | undefined }}
 */
export function connectTerrain({ presets, recipes, words }, send) {
  const canvases = new Map([["grey", /** @type {HTMLCanvasElement} */ (find("#grey canvas"))]]);
  const card = (/** @type {string} */ name) => {
    const canvas = make("canvas", { width: 1, height: 1 });
    canvases.set(name, canvas);
    return actionButton(presets.includes(name) ? { preset: name } : { recipe: name }, canvas, name);
  };
  find("#gallery").append(...[...presets, ...recipes].map(card));
  const showSliders = listIn("#sliders", (/** @type {Editor["sliders"][number]} */ slider) => sliderField(slider, send));
  const showNames = listIn("#grey-name", (/** @type {string} */ name) => make("option", { value: name }, name || "nothing"));
  const showBiomes = listIn("#own-legend", legendEntry);
  const showProblems = listIn("#problems", (/** @type {Editor["problems"][number]} */ { text, isError }) => make("li", { class: isError ? "error" : "" }, text));
  /** @type {HTMLSelectElement} */
  const greyName = find("#grey-name");
  greyName.onchange = () => send({ grey: greyName.value || null });

  /** @type {Editor | undefined} */
  let view;
  /** @type {ReturnType<typeof import("./editor.js").openEditor> | undefined} */
  let editor;
  let [isOpen, isLoading, number] = [false, false, 0];
  const write = (/** @type {string} */ text, isForced = false) => send({ write: { text, number: ++number, isForced } });

  async function load() {
    isLoading = true;
    try {
      editor = (await import("./editor.js")).openEditor(find("#text"), words, write);
    } catch {
      send({ error: "the editor could not be loaded: check the connection, and reload the page" });
      isOpen = false;
    }
    isLoading = false;
    showText();
  }

  function showText() {
    const isShown = isOpen && typeof view?.text === "string";
    document.body.classList.toggle("editing", isShown);
    find("#writing").hidden = !isShown;
    Object.assign(find("#edit"), { ariaPressed: String(isShown), textContent: view?.text === null ? "Write a recipe" : isShown ? "Hide the recipe" : "Edit the recipe" });
    if (isShown && !editor && !isLoading) load();
    // While changes are on their way, the viewer's text is older than the editor's.
    if (isShown && view?.written === number) editor?.show(view.text ?? "", view.problems);
  }

  /** @param {boolean} opens */
  function setOpen(opens) {
    isOpen = opens;
    try {
      sessionStorage.setItem(IS_OPEN, String(opens));
    } catch {
      // With storage switched off, a reload closes it.
    }
  }

  find("#edit").onclick = () => {
    setOpen(!isOpen || view?.text === null);
    if (view?.text === null) write(STARTER);
    showText();
  };
  find("#run-anyway").onclick = () => write(view?.text ?? "", true);
  try {
    isOpen = sessionStorage.getItem(IS_OPEN) === "true";
  } catch {
    // The same.
  }

  return {
    canvasOf: (key) => canvases.get(key),
    show(next) {
      // A text that is not the world's must not go unseen.
      isOpen ||= next.text !== view?.text && next.problems.some(({ isError }) => isError);
      view = next;
      showSliders(view.sliders, view.sliders.map(({ name, help, range }) => [name, help, range]));
      view.sliders.forEach(({ value, unit }, index) => {
        const [, slider, output] = find("#sliders").children[index].children;
        /** @type {HTMLInputElement} */ (slider).value = String(value);
        output.textContent = `${value} ${unit}`.replace(" deg", "°");
      });
      showNames(["", ...view.names]);
      greyName.value = view.grey?.[0] ?? "";
      find("#grey-field").hidden = !view.names.length;
      find("#grey").hidden = !view.grey;
      say("grey-caption", view.grey?.[1]);
      showBiomes(view.biomes);
      showProblems(view.problems);
      find("#run-anyway").hidden = !view.problems.some(({ isHeavy }) => isHeavy);
      showText();
    },
  };
}
