// The panel of an open life, and the way to and from its save as a file.

import { attempt, download, find, input, make, onFileChosen, say } from "./dom.js";
import { lifeStore, savedLives } from "./saves.js";
import { actionButton, sends, setAction } from "./send.js";

/** @typedef {import("./protocol.js").Life} Life */
/** @typedef {import("./send.js").Send} Send */
/** @typedef {typeof import("./isoterra-page.js")} Wasm */

/** No save is longer than this. */
const MOST_BYTES = 64 << 20;

/**
 * Opens the saved life of a world. The edits of one that has some are in its save.
 * @param {string} name
 * @param {Wasm} wasm
 * @param {Send} send
 */
async function open(name, wasm, send) {
  const save = name.includes("+") && (await lifeStore(name).read());
  send({ lifeOf: save ? wasm.world_file_of_save(save) : name });
}

/**
 * Stores a file as the save of its world, and opens that. What is stored already is replaced only with leave.
 * @param {File} file
 * @param {Wasm} wasm
 * @param {Send} send
 */
async function upload(file, wasm, send) {
  if (file.size > MOST_BYTES) throw new Error("it is too large to be a save");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = wasm.world_of_save(bytes);
  const store = lifeStore(name);
  const stored = await store.read();
  if (stored && wasm.is_newer_save(stored)) throw new Error("this browser has a save of that island from a newer release");
  if (stored && !confirm(`Replace this browser’s life of ${wasm.world_name(name)} with the one in ${file.name}?`)) return;
  // An open life is saved once a minute, which can happen while the question is on screen.
  while (!(await store.replace(await store.read(), bytes)));
  await open(name, wasm, send);
  send("readStorage");
}

/**
 * @param {Wasm} wasm
 * @param {Send} send
 */
async function listLives(wasm, send) {
  const button = (/** @type {string} */ name) =>
    Object.assign(make("button", {}, `Tend ${wasm.world_name(name)}`), { onclick: attempt(send, "that life was not opened", () => open(name, wasm, send)) });
  // Where storage is switched off there are none.
  find("#lives").replaceChildren(...(await savedLives().catch(() => [])).map(button));
}

/** @param {Life} life */
function show({ board, ...life }) {
  find("#life-board").hidden = !board;
  find("#life-news").hidden = !board;
  for (const name of /** @type {const} */ (["headline", "time", "goal", "budget", "store", "trouble", "record", "digest"])) say(`life-${name}`, board?.[name]);
  for (const name of /** @type {const} */ (["deed", "question", "fault"])) say(`life-${name}`, life[name]);
  Object.assign(find("#life-stages"), { value: board?.stages[0] ?? 0, max: board?.stages[1] ?? 1 });
  find("#life-away").hidden = life.percent === null;
  Object.assign(find("#life-away progress"), { value: life.percent ?? 0 });
  find("#life-now").hidden = life.percent !== null;
  say("life-tool-help", life.help);
  if (find("#life-answers").childElementCount !== life.answers.length) {
    find("#life-answers").replaceChildren(...life.answers.map(([answer, label]) => actionButton({ away: answer }, label)));
  }
  find("#life-forget").hidden = !life.isDamaged;
  find("#life-copy").hidden = life.speed === null;
  input("life-help").disabled = !board?.canAct;
  input("life-reset").disabled = !board;
  input("gardener").checked = life.gardener;
  for (const button of find("#life-tools").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === life.tool);
    setAction(button, { tool: button.value === life.tool ? null : button.value });
  }
  for (const button of find("#life-clocks").querySelectorAll("button")) button.ariaPressed = String(sends(button, { life: life.speed }));
}

/**
 * @param {Wasm} wasm
 * @param {import("./protocol.js").Tables} tables
 * @param {Send} send
 * @returns {(life: Life | null) => void} Shows the open life, or that there is none.
 */
export function connectLife(wasm, { cares, clocks }, send) {
  /** @type {Life | null} */
  let shown = null;
  find("#life-tools").append(...cares.map((value) => make("button", { value }, value)));
  find("#life-clocks").append(...clocks.map(([speed, label]) => actionButton({ life: speed }, label)));
  input("gardener").onchange = () => send({ gardener: input("gardener").checked });
  find("#life-reset").onclick = () => (shown?.speed || confirm("Clear this life, and begin the next generation?")) && send("resetLife");
  onFileChosen("life-upload", "life-file", send, (file) => upload(file, wasm, send));
  find("#life-download").onclick = attempt(send, "nothing was downloaded", async () => {
    const name = shown?.world ?? "";
    const bytes = await lifeStore(name).read();
    if (!bytes) throw new Error("this island has no save yet, and a sped-up copy is never saved");
    download(`${name}.isolife`, "application/octet-stream", bytes);
  });
  find("#life-forget").onclick = attempt(send, "nothing was deleted", async () => {
    const store = lifeStore(shown?.world ?? "");
    const damaged = await store.read();
    if (confirm("Delete the damaged save, and start this island again?")) await store.replace(damaged, undefined);
  });
  listLives(wasm, send);

  return (life) => {
    if (shown && !life) listLives(wasm, send);
    if (Boolean(life) !== Boolean(shown)) find("#rest").scrollTop = 0;
    shown = life;
    document.body.classList.toggle("living", Boolean(life));
    if (life) show(life);
  };
}
