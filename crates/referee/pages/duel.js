// The duel's page. It shows the server's state and asks for moves. Its own checks only save a refusal.

import { call, player } from "./api.js";
import { face, heading, loadClue } from "./clue.js";
import { Failure, askHealth, health, persist, secondsUntil } from "./http.js";
import { openNewMatch, openRematch, remember } from "./matches.js";
import { ensurePlayer } from "./name.js";
import { byId, element, minutes, onPress, showTrouble } from "./page.js";
import { connectPins } from "./pins.js";
import { sceneOf } from "./scene.js";
import { kept } from "./storage.js";
import { embed } from "./viewer/embed.js";
import { watch } from "./watch.js";

/** @typedef {import("./routes.js").State} State */

/** The panorama is painted from this many metres above the spot. */
const EYE_HEIGHT = 30;
/** The clock is shown when fewer seconds than this are left, and in red under the second figure. */
const [CLOCK_SHOWN, CLOCK_SHORT] = [600, 30];
/** The longest time between the taps of a double tap, in ms. */
const DOUBLE_TAP = 500;
/** A page with no match asks this often, in ms, whether the server has come back on another database. */
const DATABASE_CHECK = 3000;
/** As many as a player can have unfinished matches. */
const SPOTS_KEPT = 20;

let usesKeys = false;
// A phone has keys too, while a name is typed.
addEventListener("keydown", ({ target }) => (usesKeys ||= !(target instanceof HTMLInputElement)), true);
addEventListener("pointerdown", () => (usesKeys = false), true);

const matchId = Number(new URLSearchParams(location.search).get("match")?.match(/\d+/)?.[0] ?? 0);
/** @type {ReturnType<typeof kept<(import("./routes.js").Place & { round: string })[]>>} The latest first. The server never sends one back. */
const ownSpots = kept("spots");

/**
 * @param {State} state
 * @param {import("./scene.js").Counts} counts
 */
function showScore(state, counts) {
  const lines = state.players.map(({ id, name, hits }) => {
    const role = state.phase === "over" ? (id === state.winner ? "winner" : "") : id === state.seeker ? "seeking" : "hiding";
    const line = element("p", { className: role }, element("b", {}, String(hits)), element("bdi", {}, name));
    if (id === player.get()?.id) line.append(element("small", {}, "(you)"));
    if (state.players.length > 1) line.append(element("small", { className: "role" }, role));
    return line;
  });
  byId("players").replaceChildren(...lines);
  for (const count of /** @type {const} */ (["try", "hit", "out"])) byId(count).textContent = String(counts[count]);
  byId("inning").textContent = `INNING ${state.inning}/${state.innings}`;
}

/**
 * @param {import("./scene.js").Scene["buttons"]} buttons
 * @param {boolean} has3d
 */
function showButtons(buttons, has3d) {
  for (const button of byId("actions").querySelectorAll("button")) {
    const isShown = button.id in buttons && (button.id !== "look" || has3d);
    if (isShown && button.hidden) {
      // It may have come up under a finger that is tapping twice.
      button.style.pointerEvents = "none";
      setTimeout(() => (button.style.pointerEvents = ""), DOUBLE_TAP);
    }
    Object.assign(button, { hidden: !isShown, disabled: !buttons[button.id] });
  }
  // The button that had the focus may have gone.
  if (!document.activeElement?.matches("#canvas, #panorama, a, input, button:enabled:not([hidden])")) focusNextStep();
}

/** Puts the keyboard on the main button or, while that needs a place, on the island. */
function focusNextStep() {
  const next = document.querySelector("#actions .main:enabled:not([hidden])") ?? byId("canvas");
  if (usesKeys && next instanceof HTMLElement) next.focus();
}

/** @param {boolean} areShown */
function showRules(areShown) {
  byId("rules").hidden = !areShown;
  byId("show-rules").ariaExpanded = String(areShown);
}

/** @param {State} state The first that is known. */
async function play(state) {
  /** @type {{ x: number, y: number, z: number } | undefined} */
  let choice;
  let roundsSeen = state.rounds.length;
  let [framed, has3d, lastHeading] = ["", false, 0];
  /** @type {{ viewer: import("./viewer/embed.js").Embedded, showPins: ReturnType<typeof connectPins> } | undefined} */
  let island;
  const round = () => `${state.id}/${state.rounds.length}`;

  function scene() {
    const ownSpot = ownSpots.get()?.find((spot) => spot.round === round());
    return sceneOf(state, { id: player.get()?.id, choice, roundsSeen, ownSpot, usesKeys });
  }

  function show() {
    const { prompt, buttons, pins, frame, clue, counts } = scene();
    showScore(state, counts ?? state);
    if (byId("prompt").textContent !== prompt) byId("prompt").textContent = prompt;
    showButtons(buttons, has3d);
    const mover = { waiting: null, hiding: state.hider, seeking: state.seeker, over: null }[state.phase];
    document.title = mover === player.get()?.id ? "Your move · The duel" : "The duel";
    Object.assign(byId("link"), { hidden: !buttons.copy, value: location.href });
    byId("clue").hidden = !clue;
    if (clue === "new") loadClue(state);
    const camera = `orbit_${frame.x}_${frame.y}_0_-55_${Math.round(2.2 * frame.radius)}`;
    if (island && camera !== framed) island.viewer.look((framed = camera));
    island?.showPins(pins);
  }

  /** @param {State} next A reply and an event can arrive in either order. */
  function take(next) {
    remember(next);
    // An outage puts the deadline off.
    if (next.turn === state.turn) state = next;
    if (next.turn <= state.turn) return;
    if (state.phase === "waiting") showRules(false);
    [state, choice] = [next, undefined];
    showTrouble();
    show();
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async function move(route, body) {
    try {
      take(await call(`matches/${state.id}/${route}`, body));
    } catch (failure) {
      // The move was made already, from another tab or by a request whose reply was lost.
      if (!(failure instanceof Failure && failure.error === "stale_turn")) throw failure;
      take(await call(`matches/${state.id}`));
    }
  }

  /** @param {import("./routes.js").Place} [place] */
  function hide(place) {
    const others = (ownSpots.get() ?? []).filter((spot) => !spot.round.startsWith(`${state.id}/`));
    ownSpots.set([...(place ? [{ ...place, round: round() }] : []), ...others].slice(0, SPOTS_KEPT));
    return move("hide", { turn: state.turn, x: place?.x, y: place?.y });
  }

  onPress("copy", async () => {
    /** @type {HTMLInputElement} */ (byId("link")).select();
    // A page without HTTPS has only the older way to the clipboard.
    await (navigator.clipboard?.writeText(location.href) ?? document.execCommand("copy"));
    byId("copy").textContent = "Copied";
  });
  onPress("join", async () => (await ensurePlayer()) && move("join", {}));
  onPress("hide", () => choice && hide(choice));
  onPress("surprise", () => hide());
  onPress("guess", () => choice && move("guesses", { turn: state.turn, x: choice.x, y: choice.y }));
  onPress("again", () => openNewMatch(state.practice));
  onPress("rematch", () => openRematch(state.id));
  onPress("show-rules", () => showRules(byId("show-rules").ariaExpanded !== "true"));
  onPress("close-rules", () => showRules(false));
  // A key that is held must not press the button that it has just been given.
  byId("actions").onkeydown = (event) => void (event.repeat && event.preventDefault());
  onPress("continue", () => {
    roundsSeen = state.rounds.length;
    show();
  });
  onPress("reframe", () => island?.viewer.look(framed));
  onPress("look", () => {
    if (!choice) return;
    island?.viewer.showMap(false);
    island?.viewer.look(`fly_${choice.x}_${choice.y}_${heading()}_0_${(choice.z + EYE_HEIGHT).toFixed(1)}`);
  });
  // Another tab may have made the player.
  addEventListener("storage", show);

  setInterval(() => {
    const left = state.deadline && byId("offline").hidden ? Math.max(0, secondsUntil(state.deadline)) : Infinity;
    Object.assign(byId("left"), { textContent: left < CLOCK_SHOWN ? minutes(left) : "", className: left < CLOCK_SHORT ? "short" : "" });
  }, 250);
  for (const band of /** @type {const} */ (["hit", "hot", "warm"])) byId(`${band}-metres`).textContent = `${state.bands[band]} m`;
  byId("innings").textContent = state.innings === 1 ? "one inning" : `${state.innings} innings`;
  showRules(state.phase === "waiting");
  show();
  watch(state, take);

  const viewer = await embed({ code: state.code, view: "map" }, {
    picked([x, y, z]) {
      if (!scene().takesChoice) return;
      choice = { x: Math.round(x), y: Math.round(y), z };
      showTrouble();
      show();
      focusNextStep();
    },
    looked(camera) {
      // The panorama turns with the 3D view, so that the two can be compared.
      if (!camera.isMap && camera.heading !== lastHeading) face(camera.heading / 360);
      lastHeading = camera.heading;
      if (has3d === camera.has3d) return;
      has3d = camera.has3d;
      show();
    },
  });
  island = { viewer, showPins: connectPins(viewer) };
  show();
}

/** @type {Promise<State>} */
const first = persist(() => call(`matches/${matchId}`));
first.then(
  (state) => play(state).catch(showTrouble),
  () => {
    showTrouble("there is no such match: the link is cut short, the match is more than a day old, or the server is on another database");
    setInterval(() => askHealth().then(({ id }) => id === health.id || location.reload(), () => {}), DATABASE_CHECK);
  },
);
