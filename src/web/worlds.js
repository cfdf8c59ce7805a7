// My worlds, and the files that are opened into it.

import { find, input, make, say } from "./dom.js";
import { actionButton } from "./send.js";
import { askToPersist } from "./storage.js";

/** @typedef {import("./protocol.js").ListedWorld} ListedWorld */
/** @typedef {import("./protocol.js").Worlds} Worlds */
/** @typedef {import("./send.js").Send} Send */

/** @typedef {(name: string, bytes: Uint8Array, beside: string[]) => void} OpenFile `beside` has names and texts in turn. */

/** No file that the viewer opens is longer. */
const MOST_BYTES = 448 << 20;

/**
 * Opens a file that is chosen, or that is dropped anywhere on the page. An export's JSON or a grid's .prj may come with it.
 * @param {OpenFile} openFile
 * @param {Send} send
 */
function connectFiles(openFile, send) {
  /** @param {File[]} files */
  async function open(files) {
    const isBeside = (/** @type {File} */ { name }) => /\.(json|prj)$/i.test(name);
    const file = files.find((file) => !isBeside(file) && !/_world_\w+\.isoworld$/.test(file.name)) ?? files.find((file) => !isBeside(file)) ?? files[0];
    if (!file) return;
    if (file.size > MOST_BYTES) return send({ error: "that file was not opened: it is larger than 448 MiB" });
    try {
      const beside = await Promise.all(files.filter((other) => other !== file && isBeside(other)).map(async (other) => [other.name, await other.slice(0, 16 << 20).text()]));
      openFile(file.name, new Uint8Array(await file.arrayBuffer()), beside.flat());
    } catch {
      send({ error: "that file was not opened: this browser could not read it" });
    }
  }
  const field = input("world-file");
  find("#open-world").onclick = () => field.click();
  field.onchange = () => {
    open([...(field.files ?? [])]);
    // The same file can then be chosen again.
    field.value = "";
  };
  document.body.ondragover = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
  document.body.ondrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) event.preventDefault();
    open(files);
  };
}

/**
 * @param {string} key
 * @param {number} side
 * @param {Send} send
 */
function makeRow(key, side, send) {
  const canvas = make("canvas", { width: side, height: side });
  const thumbnail = Object.assign(actionButton({ open: key }, canvas), { className: "thumbnail", tabIndex: -1, ariaHidden: "true" });
  const name = make("input", { type: "text", maxlength: 60, "aria-label": "Its name", autocomplete: "off", enterkeyhint: "done" });
  name.oninput = () => send({ rename: [key, name.value] });
  let shownName = "";
  // The viewer tidies a name, and gives an empty one its seed.
  name.onblur = () => (name.value = shownName);
  name.onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && name.blur());
  const [details, open, tend] = [make("p", { class: "hint" }), actionButton({ open: key }, "Open"), actionButton({ tend: key }, "Tend")];
  const element = make("li", {}, thumbnail, name, details, make("div", { class: "row even" }, open, tend, actionButton({ delete: key }, "Delete")));
  return {
    element,
    canvas,
    /**
     * @param {ListedWorld} world
     * @param {boolean} isOpen
     */
    show(world, isOpen) {
      shownName = world.name;
      if (name !== document.activeElement) name.value = shownName;
      details.textContent = world.details;
      tend.hidden = !world.hasLife;
      thumbnail.ariaPressed = open.ariaPressed = String(isOpen);
    },
  };
}

/**
 * @param {ListedWorld} world
 * @param {Send} send
 * @returns {HTMLElement}
 */
function deletedRow({ key, name, details }, send) {
  const erase = make("button", {}, "Erase");
  erase.onclick = () => confirm(`Erase ${name} for good?`) && send({ erase: key });
  return make("li", { class: "row" }, make("p", { title: details }, name), actionButton({ restore: key }, "Restore"), erase);
}

/**
 * @param {import("./protocol.js").Tables} tables
 * @param {Send} send
 * @param {OpenFile} openFile
 * @returns {{ show: (worlds: Worlds) => void, canvasOf: (key: string) => HTMLCanvasElement }}
 */
export function connectWorlds({ thumbnailSide }, send, openFile) {
  connectFiles(openFile, send);
  /** @type {Map<string, ReturnType<typeof makeRow>>} A row outlives its place in the list, with its picture. */
  const rows = new Map();
  const rowOf = (/** @type {string} */ key) => rows.get(key) ?? /** @type {ReturnType<typeof makeRow>} */ (rows.set(key, makeRow(key, thumbnailSide, send)).get(key));
  let [order, deleted] = ["", ""];
  return {
    show(worlds) {
      for (const world of worlds.listed) rowOf(world.key).show(world, world.key === worlds.open);
      // Rows are moved only when they must be, since that takes the focus from a name that is being typed.
      const keys = worlds.listed.map(({ key }) => key);
      if (order !== (order = String(keys))) find("#my-worlds").replaceChildren(...keys.map((key) => rowOf(key).element));
      if (deleted !== (deleted = JSON.stringify(worlds.deleted))) find("#deleted-worlds").replaceChildren(...worlds.deleted.map((world) => deletedRow(world, send)));
      find("#deleted").hidden = !worlds.deleted.length;
      input("keep").disabled = worlds.open !== null;
      say("worlds-caption", worlds.caption);
      if (keys.length) askToPersist();
    },
    canvasOf: (key) => rowOf(key).canvas,
  };
}
