// Starts the viewer, and gives it the browser's services: the address bar, storage and downloads.

import { connectControls } from "./controls.js";
import { find, make, say } from "./dom.js";

const SETTINGS_KEY = "isoterra.settings";
/** Browsers limit how often the address may change, so a slider's changes wait this many milliseconds. */
const ADDRESS_PAUSE = 350;

/** @param {unknown} reason */
function fail(reason) {
  const text = reason instanceof Error ? reason.message : String(reason);
  say("loading", `isoterra cannot run: ${text}. Reload the page, or try a newer browser.`);
  find("#panel").inert = true;
}

/** @returns {string[]} The URL's keys and values in turn. */
function query() {
  return [...new URLSearchParams(location.search)].flat();
}

/** @returns {string | null} */
function storedSettings() {
  try {
    return localStorage.getItem(SETTINGS_KEY);
  } catch {
    // Storage is switched off. The viewer says so if something is to be stored.
    return null;
  }
}

/** Keeps the address true to the screen. One drag, or one spell of typing, is one step of Back. */
class Address {
  /** The control that is in use, and the one that made the current entry. */
  #control = "link";
  #entry = "link";
  #finished = false;
  #timer = 0;

  /**
   * @param {string} name
   * @param {unknown} subject
   */
  noteCommand(name, subject) {
    if (this.#finished) this.#entry = "";
    const continuous = ["param", "draft", "type"].includes(name);
    this.#control = name === "link" ? name : continuous ? `${name === "param" ? name : "seed"} ${subject}` : "";
    if (name === "link") this.#entry = name;
    this.#finished = name === "type";
  }

  /** The text was entered or the slider let go, so the next change is a step of its own. */
  finish() {
    this.#finished = true;
  }

  /** @param {[string, string][]} link */
  show(link) {
    const [search, control] = [`?${new URLSearchParams(link)}`, this.#control];
    const write = () => {
      if (search === location.search) return;
      history[control && control === this.#entry ? "replaceState" : "pushState"](null, "", search);
      this.#entry = control;
    };
    clearTimeout(this.#timer);
    if (control.startsWith("param") && control === this.#entry) this.#timer = window.setTimeout(write, ADDRESS_PAUSE);
    else write();
    if (control === "link") this.#control = "";
  }
}

/** @param {HTMLCanvasElement} canvas */
function keepGestures(canvas) {
  const stop = (/** @type {Event} */ event) => event.preventDefault();
  canvas.addEventListener("wheel", stop, { passive: false });
  canvas.addEventListener("contextmenu", stop);
  canvas.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && !event.altKey && stop(event));
}

async function start() {
  const wasm = await import("./isoterra-page.js");
  await wasm.default();
  const address = new Address();
  /** @type {import("./view.js").Send} */
  const send = (name, ...values) => {
    address.noteCommand(name, values[0]);
    viewer.send(name, values.map(String));
  };
  const showControls = connectControls(JSON.parse(wasm.tables()), send);
  /** @type {HTMLCanvasElement} */
  const canvas = find("#canvas");
  keepGestures(canvas);
  canvas.addEventListener("keydown", () => address.noteCommand("key", ""));
  find("#params").addEventListener("pointerup", () => address.finish());

  /** @type {import("./isoterra-page.js").Host} */
  const host = {
    canvas,
    plainCanvas: find("#plain"),
    newCanvas: (width, height) => make("canvas", { width, height }),
    show(json) {
      /** @type {import("./view.js").View} */
      const view = JSON.parse(json);
      address.show(view.link);
      showControls(view);
      say("loading", null);
    },
    status(probe, figures, settled) {
      say("probe", probe);
      say("figures", figures);
      canvas.ariaBusy = String(!settled);
    },
    stored: storedSettings,
    store: (settings) => localStorage.setItem(SETTINGS_KEY, settings),
    save(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
      make("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    fail,
  };
  const viewer = new wasm.Viewer(host, query());
  addEventListener("popstate", () => send("link", ...query()));
}

start().catch(fail);
