// Puts the viewer inside another page, such as a game. docs/viewer.md describes it.

import { find, make, say } from "./dom.js";
import { loadViewer } from "./load.js";
import { showMarks } from "./marks.js";
import { connectStage } from "./stage.js";
import { connectStick } from "./stick.js";

/** @typedef {[east: number, south: number]} Place In metres. */
/** @typedef {import("./protocol.js").Frame["places"]} Spots Shares of the view's width and height. */

/**
 * @typedef {object} Listeners
 * @property {(place: [east: number, south: number, up: number]) => void} [picked] A place was clicked, tapped or picked by Enter.
 * @property {(trail: Place[], log: Uint8Array) => void} [walked] A walk has begun, with no trail, or has
 *   gone on. `trail` is where each new step ended, and `log` is the whole walk as a `WalkLog`.
 * @property {(camera: { isMap: boolean, has3d: boolean, heading: number }) => void} [looked] The camera may have changed.
 */

/**
 * @typedef {object} Embedded
 * @property {(camera: string) => void} look Moves the camera. It takes the text of a link's `camera`.
 * @property {(metres: number) => void} setSpan Sets the width of the map's shorter side.
 * @property {(isMap: boolean) => void} showMap Chooses the map or, where there is WebGPU, the 3D view.
 * @property {(log: Uint8Array) => void} retrace Makes a walker that has just started take a log's steps at once.
 * @property {(places: Place[], draw: (spots: Spots) => void) => void} follow Calls `draw` with where some places
 *   are on screen, now and whenever that changes, until it is called again.
 */

/** @param {HTMLElement} stage */
function furnish(stage) {
  const chip = (/** @type {string} */ id, /** @type {Node[]} */ ...children) => make("p", { id, class: "chip", hidden: "" }, ...children);
  const label = "The island. Arrow keys turn or move the view; plus and minus zoom; Enter picks the middle.";
  const [plainCanvas, canvas] = [make("canvas", { id: "plain" }), make("canvas", { id: "canvas", tabindex: 0, role: "application", "aria-label": label })];
  const modes = make("div", { id: "modes", class: "segments", hidden: "" }, make("button", { id: "mode-3d" }, "3D"), make("button", { id: "mode-map" }, "Map"));
  stage.prepend(
    plainCanvas,
    canvas,
    make("p", { id: "loading", role: "status" }, "Growing the island…"),
    make("div", { id: "marks" }),
    make("div", { id: "aim", hidden: "" }),
    make("div", { id: "views" }, modes),
    make("div", { id: "stick" }),
    make("div", { id: "chips" }, chip("hindrance"), chip("scale", make("span", { id: "scale-bar" }))),
  );
  return { plainCanvas, canvas };
}

/**
 * Fills the page's element `#stage` with a view of one world, and resolves when that world is whole.
 * @param {Record<string, string>} link The parameters of a viewer's link, such as `code` and `view`.
 * @param {Listeners} listeners
 * @returns {Promise<Embedded>}
 */
export async function embed(link, listeners) {
  const canvases = furnish(find("#stage"));
  const fail = (/** @type {unknown} */ reason) => say("loading", `The island cannot be shown: ${reason}. Reload the page, or try a newer browser.`);
  const wasm = await loadViewer().catch((reason) => {
    fail(reason);
    throw reason;
  });

  /** @type {import("./send.js").Send} */
  const send = (action) => viewer.send(JSON.stringify(action));
  /** @type {{ count: number, draw: (spots: Spots) => void }} */
  let following = { count: 0, draw() {} };
  /** @type {Spots} */
  let spots = [];
  const camera = { isMap: true, has3d: false, heading: 0 };
  let lastPicked = "";
  const draw = () => spots.length === following.count && following.draw(spots);
  let becomeWhole = () => {};
  const whole = new Promise((resolve) => (becomeWhole = () => resolve(undefined)));

  /** @param {import("./protocol.js").Panel} panel */
  function showPanel(panel) {
    Object.assign(camera, { isMap: panel.mode === "map", has3d: panel.gpuHasDrawn });
    document.body.classList.toggle("cpu-map", !panel.gpuHasDrawn);
    document.body.classList.toggle("walking", panel.walking);
    find("#modes").hidden = !panel.gpuHasDrawn;
    find("#mode-3d").ariaPressed = String(!camera.isMap);
    find("#mode-map").ariaPressed = String(camera.isMap);
    say("loading", panel.progress);
    listeners.looked?.(camera);
    if (!panel.progress) becomeWhole();
  }

  /** @param {import("./protocol.js").Frame} frame */
  function showFrame(frame) {
    showMarks({ ...frame, marks: frame.marks.filter(({ kind }) => kind === "solid" || kind === "walker") });
    say("hindrance", frame.hindrance);
    find("#aim").hidden = !frame.aimsAtMiddle;
    canvases.canvas.ariaBusy = String(!frame.settled);
    spots = frame.places;
    camera.heading = Number(frame.camera?.split("_")[3] ?? 0);
    listeners.looked?.(camera);
    draw();
    if (frame.picked && String(frame.picked) !== lastPicked) listeners.picked?.(frame.picked);
    lastPicked = String(frame.picked);
  }

  /** @type {import("./isoterra-page.js").Browser} */
  const browser = {
    ...canvases,
    newCanvas: (width, height) => make("canvas", { width, height }),
    show(json) {
      /** @type {import("./protocol.js").View} */
      const { panel, frame } = JSON.parse(json);
      if (panel) showPanel(panel);
      if (frame) showFrame(frame);
    },
    walked(numbers, log) {
      const place = (/** @type {number} */ index) => /** @type {Place} */ ([numbers[2 * index], numbers[2 * index + 1]]);
      listeners.walked?.(Array.from({ length: numbers.length / 2 }, (_, index) => place(index)), log.slice());
    },
    // A game's page keeps no worlds and no life.
    showThumbnail() {},
    storedNames: () => [],
    stored: () => null,
    store() {},
    saves: { names: async () => [], remove: async () => {}, store: () => ({ read: () => Promise.reject(), replace: () => Promise.reject() }) },
    save() {},
    fail,
  };
  const viewer = new wasm.Viewer(browser, JSON.stringify(Object.entries(link)), "null");
  send("embed");
  connectStage(canvases.canvas);
  canvases.canvas.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    // The game may move the focus to a button, which this key must not press as well.
    event.preventDefault();
    if (!event.repeat) send("pickMiddle");
  });
  connectStick(send);
  const showMap = (/** @type {boolean} */ map) => send({ mode: map ? "map" : "3d" });
  find("#mode-3d").onclick = () => showMap(false);
  find("#mode-map").onclick = () => showMap(true);

  await whole;
  return {
    look: (viewpoint) => send({ camera: viewpoint }),
    setSpan: (metres) => send({ span: metres }),
    showMap,
    retrace: (log) => send({ retrace: [...log] }),
    follow(places, drawThem) {
      following = { count: places.length, draw: drawThem };
      send({ places });
      draw();
    },
  };
}
