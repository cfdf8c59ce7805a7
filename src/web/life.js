// The Life group, while a life is open.

import { find, input, make, say } from "./dom.js";
import { actionButton, sends, setAction } from "./send.js";

/** @typedef {import("./protocol.js").Life} Life */

/** @param {Life} life */
function show({ board, ...life }) {
  for (const part of document.querySelectorAll(".life-board")) part.toggleAttribute("hidden", !board);
  for (const name of /** @type {const} */ (["headline", "goal", "kind", "budget", "store", "trouble", "record", "digest"])) say(`life-${name}`, board?.[name]);
  for (const name of /** @type {const} */ (["deed", "question", "fault"])) say(`life-${name}`, life[name]);
  const [value, max] = life.percent === null ? (board?.stages ?? [0, 1]) : [life.percent, 100];
  Object.assign(find("#life-stages"), { max, value });
  say("life-time", life.percent === null ? board?.time : "Living through the time away…");
  say("life-tool-help", life.help);
  if (find("#life-answers").childElementCount !== life.answers.length) {
    find("#life-answers").replaceChildren(...life.answers.map(([answer, label]) => actionButton({ away: answer }, label)));
  }
  find("#life-copy").hidden = life.speed === null;
  input("life-help").disabled = !board?.canAct;
  input("life-reset").disabled = input("life-download").disabled = !board;
  Object.assign(input("gardener"), { checked: life.gardener && life.speed !== null, disabled: life.speed === null });
  for (const button of find("#life-tools").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === life.tool);
    setAction(button, { tool: button.value === life.tool ? null : button.value });
  }
  for (const button of find("#life-clocks").querySelectorAll("button")) button.ariaPressed = String(sends(button, { life: life.speed }));
}

/**
 * @param {import("./protocol.js").Tables} tables
 * @param {import("./send.js").Send} send
 * @returns {(life: Life | null) => void} Shows the open life, or that there is none.
 */
export function connectLife({ cares, clocks }, send) {
  /** @type {Life | null} */
  let shown = null;
  find("#life-tools").append(...cares.map((value) => make("button", { value }, value)));
  find("#life-clocks").append(...clocks.map(([speed, label]) => actionButton({ life: speed }, label)));
  input("gardener").onchange = () => send({ gardener: input("gardener").checked });
  find("#life-reset").onclick = () => (shown?.speed || confirm("Clear this life, and begin the next generation?")) && send("resetLife");

  return (life) => {
    shown = life;
    document.body.classList.toggle("living", Boolean(life));
    if (life) show(life);
    else say("life-trouble", null);
  };
}
