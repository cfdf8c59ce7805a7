// The race's ranking, for today and the days before.

import { call } from "./api.js";
import { persist } from "./http.js";
import { byId, element, onPress } from "./page.js";
import { raceTime } from "./run.js";

/**
 * @param {import("./routes.js").Entry} entry
 * @param {boolean} isYours
 */
function row({ rank, name, ticks }, isYours) {
  const cells = [String(rank), element("bdi", {}, name), raceTime(ticks)].map((content) => element("td", {}, content));
  return element("tr", { className: isYours ? "you" : "" }, ...cells);
}

/**
 * Shows a day's ranking, with buttons to the days around it.
 * @param {string} day
 * @param {string} today
 */
export async function showRanking(day, today) {
  /** @type {import("./routes.js").Ranking} */
  const { entries, players, you, earlier, later } = await persist(() => call(`daily/ranking?day=${day}`));
  const isListed = entries.some((entry) => entry.player === you?.player);
  const shown = you && !isListed ? [...entries, you] : entries;
  byId("ranking").replaceChildren(...shown.map((entry) => row(entry, entry.player === you?.player)));
  byId("day").textContent = day === today ? `Today, ${day}` : day;
  byId("field").textContent = players ? `${players} ${players === 1 ? "player" : "players"}` : "Nobody has finished yet.";
  for (const [id, other] of Object.entries({ earlier, later: day < today ? (later ?? today) : null })) {
    byId(id).disabled = !other;
    onPress(id, () => other && showRanking(other, today));
  }
}
