// Starts the viewer, and gives it the browser's services: the address bar, storage and downloads.

import { connectAddress, query } from "./address.js";
import { connectControls } from "./controls.js";
import { find, make, paint, say } from "./dom.js";
import { download } from "./download.js";
import { connectLife } from "./life.js";
import { loadViewer } from "./load.js";
import { showMarks } from "./marks.js";
import { saves } from "./saves.js";
import { connectSearch } from "./search.js";
import { connectShape } from "./shape.js";
import { connectStage, showStage, showFrame } from "./stage.js";
import { connectStick } from "./stick.js";
import { readLargeTexts, storage } from "./storage.js";
import { connectTerrain } from "./terrain.js";
import { connectWorlds } from "./worlds.js";

/** @param {unknown} reason */
function fail(reason) {
  const text = reason instanceof Error ? reason.message : String(reason);
  say("loading", `isoterra cannot run: ${text}. Reload the page, or try a newer browser.`);
  find("#panel").inert = true;
}

async function start() {
  const [wasm] = await Promise.all([loadViewer(), readLargeTexts()]);
  /** @type {import("./send.js").Send} */
  const send = (action) => viewer.send(JSON.stringify(action));
  /** @type {import("./protocol.js").Tables} */
  const tables = JSON.parse(wasm.tables());
  const address = connectAddress(send, tables.fragmentKey);
  const terrain = connectTerrain(tables, send);
  const showControls = connectControls(tables, send, address.link);
  const showLife = connectLife(tables, send);
  const showShape = connectShape(tables, send);
  const worlds = connectWorlds(tables, send, (name, bytes, beside) => viewer.open_file(name, bytes, beside));
  const showSearch = connectSearch(wasm);
  /** @type {HTMLCanvasElement} */
  const canvas = find("#canvas");
  connectStage(canvas);
  connectStick(send);

  /** @param {import("./protocol.js").Panel} panel */
  function showPanel(panel) {
    showControls(panel);
    showShape(panel.shape);
    worlds.show(panel.worlds);
    showSearch(panel);
    showStage(panel);
    // The browser asks before it closes a page that has a file or an action on the way.
    window.onbeforeunload = panel.saving ? (event) => event.preventDefault() : null;
  }

  /** @type {import("./isoterra-page.js").Browser} */
  const browser = {
    canvas,
    plainCanvas: find("#plain"),
    newCanvas: (width, height) => make("canvas", { width, height }),
    show(json) {
      /** @type {import("./protocol.js").View} */
      const { panel, editor, frame, life } = JSON.parse(json);
      if (panel) showPanel(panel);
      if (editor) terrain.show(editor);
      if (life !== undefined) showLife(life);
      if (frame) {
        showFrame(frame);
        showMarks(frame);
      }
      // These go last, since a browser may refuse them.
      if (panel) address.showView(panel);
      if (frame) address.showCamera(frame.camera);
    },
    showThumbnail: (key, pixels) => paint(terrain.canvasOf(key) ?? worlds.canvasOf(key), pixels),
    ...storage((error) => send({ error })),
    saves,
    save: download,
    fail,
  };
  const viewer = new wasm.Viewer(browser, JSON.stringify(query(tables.fragmentKey)), JSON.stringify(history.state));
  addEventListener("storage", () => readLargeTexts().then(() => send("readStorage")));
}

start().catch(fail);
