// The front page.

import { player } from "./api.js";
import { openNewMatch, unfinishedMatches } from "./matches.js";
import { byId, element, onPress } from "./page.js";
import { savedRun } from "./run.js";

/** @param {import("./routes.js").State} state */
function wayBack({ id, practice, players }) {
  const other = players.find((each) => each.id !== player.get()?.id);
  const which = practice ? ["practice"] : other ? ["duel with ", element("bdi", {}, other.name)] : ["open invitation"];
  return element("a", { href: `duel.html?match=${id}` }, "Return to your ", ...which);
}

async function showUnfinished() {
  byId("race").textContent = savedRun.get() ? "Go on with your run" : "Race";
  byId("return").replaceChildren(...(await unfinishedMatches()).map(wayBack));
}

for (const id of ["invite", "practise"]) {
  onPress(id, () => openNewMatch(id === "practise"));
  byId(id).disabled = false;
}
const name = player.get()?.name;
if (name) byId("who").append("You play as ", element("bdi", {}, name), ".");
// Back may show the page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && showUnfinished());
await showUnfinished();
