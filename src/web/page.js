// Starts the viewer, and gives it the browser's services: the address bar, storage and downloads.

import { connectAddress, query } from "./address.js";
import { connectControls } from "./controls.js";
import { download, find, make, say } from "./dom.js";
import { connectLife } from "./life.js";
import { showMarks } from "./marks.js";
import { lifeStore } from "./saves.js";
import { connectSearch } from "./search.js";
import { connectShape } from "./shape.js";
import { connectStage, showStage, showStatus } from "./stage.js";
import { connectStick } from "./stick.js";

/** @param {unknown} reason */
function fail(reason) {
  const text = reason instanceof Error ? reason.message : String(reason);
  say("loading", `isoterra cannot run: ${text}. Reload the page, or try a newer browser.`);
  find("#panel").inert = true;
}

async function start() {
  const wasm = await import("./isoterra-page.js");
  await wasm.default();
  /** @type {import("./view.js").Send} */
  const send = (name, ...values) => viewer.send(name, values.map(String));
  const address = connectAddress(send);
  /** @type {import("./view.js").Tables} */
  const tables = JSON.parse(wasm.tables());
  const showControls = connectControls(tables, send, address.link);
  const showLife = connectLife(wasm, tables, send);
  const showShape = connectShape(wasm, tables, send);
  const showSearch = connectSearch(wasm);
  /** @type {HTMLCanvasElement} */
  const canvas = find("#canvas");
  connectStage(canvas);
  connectStick(send);

  /** @type {import("./isoterra-page.js").Browser} */
  const browser = {
    canvas,
    plainCanvas: find("#plain"),
    newCanvas: (width, height) => make("canvas", { width, height }),
    show(json) {
      /** @type {import("./view.js").View} */
      const view = JSON.parse(json);
      showControls(view);
      showShape(view.shape);
      showSearch(view);
      showStage(view);
      // The browser asks before it closes a page that has a file or an action on the way.
      window.onbeforeunload = view.saving ? (event) => event.preventDefault() : null;
      // This goes last, since a browser may refuse it.
      address.showView(view);
    },
    status(json) {
      /** @type {import("./view.js").Status} */
      const status = JSON.parse(json);
      showStatus(status);
      showMarks(status);
      address.showCamera(status.camera);
    },
    stored: (name) => localStorage.getItem(`isoterra.${name}`),
    store: (name, text) => localStorage.setItem(`isoterra.${name}`, text),
    life: (json) => showLife(JSON.parse(json)),
    lifeStore,
    save: download,
    fail,
  };
  const viewer = new wasm.Viewer(browser, query());
  addEventListener("storage", () => send("settings"));
}

start().catch(fail);
