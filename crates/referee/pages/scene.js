// What a duel's page should show, worked out from the public state. It touches no document.

import { distance } from "./places.js";

/** @typedef {import("./routes.js").State} State */
/** @typedef {import("./routes.js").Place} Place */
/** @typedef {import("./pins.js").Pin} Pin */

/**
 * @typedef {object} Visitor What only this page knows.
 * @property {number | undefined} id The player, who may only be watching.
 * @property {Place | undefined} choice The place that they have tapped.
 * @property {Place | undefined} ownSpot Where they hid this round's spot, if they chose it.
 * @property {number} roundsSeen How many ends of rounds they have moved on from.
 * @property {boolean} usesKeys
 */

/** @typedef {Pick<State, "try" | "hit" | "out">} Counts */

/**
 * @typedef {object} Scene
 * @property {string} prompt
 * @property {Record<string, boolean>} buttons The ids of those that are shown, and whether each can be pressed.
 * @property {Pin[]} pins
 * @property {Place & { radius: number }} frame What the view should hold.
 * @property {"new" | "last"} [clue] Which panorama is shown.
 * @property {boolean} [takesChoice]
 * @property {Counts} [counts] Those of the round that is shown, if it is not the current one.
 */

const ISLAND = { x: 0, y: 0, radius: 7200 };

/**
 * A player's name, set apart so that one written from right to left leaves its sentence in order.
 * @param {State} state
 * @param {number | null} id
 */
function nameOf(state, id) {
  return `\u2068${state.players.find((player) => player.id === id)?.name}\u2069`;
}

/**
 * @param {State} state
 * @param {import("./routes.js").Guess} guess
 * @returns {{ text: string, radii: number[] }} The hint in words, and the circles that bound the spot.
 */
function readHint({ bands: { hit, hot, warm } }, { hint }) {
  if (hint === "hot") return { text: `hot, ${hit} to ${hot} m away`, radii: [hit, hot] };
  if (hint === "warm") return { text: `warm, ${hot} to ${warm} m away`, radii: [hot, warm] };
  return { text: `cold, over ${warm} m away`, radii: [warm] };
}

/**
 * The news that a side is over, if the last round has ended one.
 * @param {State} state
 * @param {Visitor} visitor
 */
function swapNews(state, { id }) {
  if (state.phase === "over" || state.try > 0) return "";
  if (state.practice) return `Inning ${state.inning} begins. `;
  const role = id === state.seeker ? "you seek" : id === state.hider ? "you hide" : `${nameOf(state, state.seeker)} seeks`;
  return `Sides swap: ${role} now. `;
}

/**
 * How the last round ended.
 * @param {State} state
 * @param {Visitor} visitor
 * @returns {Omit<Scene, "buttons">}
 */
function lastRound(state, visitor) {
  const round = state.rounds.at(-1);
  if (!round) return { prompt: "", pins: [], frame: ISLAND };
  const [guess, who] = [round.guesses.at(-1), round.seeker === visitor.id ? "You" : nameOf(state, round.seeker)];
  const metres = round.guesses.map((each) => distance(each, round.spot));
  const [call, hit] = [guess?.hint === "hit" ? "HIT!" : "Third OUT.", state.players.find(({ id }) => id === round.seeker)?.hits ?? 0];
  const isGuessed = guess && state.ending !== "idle";
  const prompt = isGuessed ? `${call} ${who} guessed ${Math.round(distance(guess, round.spot))} m from the spot. ${swapNews(state, visitor)}` : "";
  const pins = [{ at: round.spot, kind: "spot", label: "The spot", radius: state.bands.hit }, ...round.guesses.map((at) => ({ at, kind: at.hint, label: at.hint }))];
  return { prompt, pins, frame: { ...round.spot, radius: Math.max(500, ...metres) }, counts: { try: round.try, hit, out: round.out } };
}

/**
 * @param {State} state
 * @param {Visitor} visitor
 */
function verdict(state, visitor) {
  if (state.ending === "unanswered") return "Nobody joined in time.";
  if (state.practice) return `Practice is over. HITs: ${state.hit}.`;
  const loser = state.players.find(({ id }) => id !== state.winner)?.id ?? null;
  const idle = `, as ${loser === visitor.id ? "you" : nameOf(state, loser)} ran out of time`;
  const reason = { played: "", nearer: ", with level HITs and nearer guesses", idle }[state.ending ?? "played"];
  return `${state.winner === visitor.id ? "You win" : `${nameOf(state, state.winner)} wins`}${reason}.`;
}

/** @type {(visitor: Visitor, place: string) => string} How to choose a place. */
const pointAt = ({ usesKeys }, place) => (usesKeys ? `Aim with the arrows, and press Enter on ${place}.` : `Tap ${place}.`);

/**
 * @param {State} state
 * @param {Visitor} visitor
 * @returns {Scene}
 */
function invitation(state, { id }) {
  const scene = { pins: [], frame: ISLAND };
  if (id !== state.hider) {
    const isInvited = state.invited === null || state.invited === id;
    const offer = isInvited ? "invites you to a duel. You would seek first" : "is waiting for a rematch";
    return { ...scene, prompt: `${nameOf(state, state.hider)} ${offer}.`, buttons: isInvited ? { join: true } : {} };
  }
  const first = state.invited === null ? "Send this link to a friend, and come back" : "The other player has been offered a rematch";
  return { ...scene, prompt: `${first}: your clock starts when they join. Anyone else will watch.`, buttons: { copy: true } };
}

/**
 * @param {State} state
 * @param {Visitor} visitor
 * @param {NonNullable<State["area"]>} area
 * @returns {Scene}
 */
function search(state, visitor, area) {
  const { id, choice, ownSpot } = visitor;
  const last = state.guesses.at(-1);
  const news = last ? `OUT: ${readHint(state, last).text}. ` : "";
  /** @type {Pin[]} */
  const pins = [{ at: area, kind: "area", radius: area.radius }];
  for (const at of state.guesses) {
    pins.push({ at, kind: at.hint, label: at.hint }, ...readHint(state, at).radii.map((radius) => ({ at, kind: at.hint, radius })));
  }
  if (id !== state.seeker) {
    if (ownSpot) pins.push({ at: ownSpot, kind: "spot", label: "Your spot" });
    return { prompt: `${news}${nameOf(state, state.seeker)} is seeking.`, buttons: { reframe: true }, pins, frame: area, clue: "new" };
  }
  if (choice) pins.push({ at: choice, kind: "choice", label: "Here?", radius: state.bands.hit });
  const isInside = choice !== undefined && distance(choice, area) <= area.radius;
  const task = last ? pointAt(visitor, "your next guess") : `${pointAt(visitor, "where this view is from")} Within ${state.bands.hit} m is a HIT.`;
  const advice = choice && !isInside ? "The spot is inside the white circle." : task;
  return { prompt: news + advice, buttons: { guess: isInside, look: Boolean(choice), reframe: true }, pins, frame: area, clue: "new", takesChoice: true };
}

/**
 * @param {State} state
 * @param {Visitor} visitor
 * @returns {Scene}
 */
export function sceneOf(state, visitor) {
  const { id, choice, roundsSeen } = visitor;
  const last = lastRound(state, visitor);
  const isDuellist = state.players.some((player) => player.id === id);
  if (state.phase === "waiting") return invitation(state, visitor);
  if (state.phase === "over") {
    const hasOpponent = isDuellist && state.players.length === 2;
    const offer = hasOpponent && state.rematch !== null ? " A rematch is on offer." : "";
    return { ...last, prompt: last.prompt + verdict(state, visitor) + offer, buttons: { ...(hasOpponent && { rematch: true }), again: true } };
  }
  if (isDuellist && state.rounds.length > roundsSeen) return { ...last, buttons: { continue: true }, clue: "last" };
  if (state.area) return search(state, visitor, state.area);
  if (id !== state.hider) {
    return { ...last, prompt: `${last.prompt}${nameOf(state, state.hider)} is hiding.`, buttons: {}, counts: isDuellist ? state : last.counts };
  }
  return {
    prompt: `${last.prompt}${pointAt(visitor, "a place on land to hide")}`,
    buttons: { hide: Boolean(choice), surprise: true, look: Boolean(choice) },
    pins: choice ? [{ at: choice, kind: "choice", label: "Here?" }] : [],
    frame: ISLAND,
    takesChoice: true,
  };
}
