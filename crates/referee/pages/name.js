// Asks a new visitor for a name, and makes them a player.

import { call, player } from "./api.js";
import { element, showTrouble } from "./page.js";

/** @returns {Promise<boolean>} Whether there is a player now. The visitor may decline. */
export async function ensurePlayer() {
  if (player.get()) return true;
  const name = element("input", { id: "name", type: "text", required: true, enterKeyHint: "go" });
  const play = element("button", { className: "main" }, "Play");
  const cancel = element("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = element(
    "form",
    {},
    element("label", {}, "Your name, as others will see it. It cannot be changed later.", name),
    element("p", { id: "name-trouble", role: "alert", hidden: true }),
    element("div", { className: "row even" }, play, cancel),
  );
  const dialog = element("dialog", {}, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    play.disabled = true;
    try {
      // Another tab may have made the player meanwhile.
      player.set(player.get() ?? (await call("players", { name: name.value })));
      dialog.close();
    } catch (failure) {
      showTrouble(failure, "name-trouble");
    }
    play.disabled = false;
  };
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  dialog.remove();
  return player.get() !== null;
}
