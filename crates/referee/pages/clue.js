// The panorama from the hidden spot, which turns without end.

import { request } from "./api.js";
import { persist } from "./http.js";
import { byId, element } from "./page.js";

const POINTS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/** The turn that an arrow key makes. */
const KEY_TURN = 1 / 24;

/** @type {HTMLDivElement} */
const panorama = byId("panorama");
const labels = POINTS.map((point) => panorama.appendChild(element("span", {}, point)));
/** The direction in the middle, in turns from north. */
let facing = 0;
/** The round that is wanted, and the address of the picture that is shown. */
let [round, picture] = [-1, ""];

/** @param {number} turns */
export function face(turns) {
  facing = turns - Math.floor(turns);
  panorama.style.setProperty("--facing", String(facing));
  labels.forEach((label, index) => label.style.setProperty("--from-middle", String(((index / POINTS.length - facing + 1.5) % 1) - 0.5)));
}

/** @returns {number} The direction in the middle, in degrees. */
export function heading() {
  return Math.round(360 * facing);
}

/**
 * Fetches the picture of a match's spot, unless it has it.
 * @param {import("./routes.js").State} state
 */
export async function loadClue({ id, rounds: { length } }) {
  if (length === round) return;
  round = length;
  Object.assign(panorama, { ariaBusy: "true" }).style.backgroundImage = "";
  // It is refused if the search has ended meanwhile.
  const png = await persist(async () => (await request(`matches/${id}/clue.png`)).blob()).catch(() => undefined);
  if (!png || round !== length) return;
  URL.revokeObjectURL(picture);
  picture = URL.createObjectURL(png);
  Object.assign(panorama, { ariaBusy: "false" }).style.backgroundImage = `url(${picture})`;
}

let lastX = 0;
panorama.onpointerdown = ({ pointerId, clientX }) => {
  panorama.setPointerCapture(pointerId);
  lastX = clientX;
};
panorama.onpointermove = ({ pointerId, clientX }) => {
  if (!panorama.hasPointerCapture(pointerId)) return;
  face(facing - (clientX - lastX) / parseFloat(getComputedStyle(panorama).backgroundSize));
  lastX = clientX;
};
panorama.onkeydown = ({ key }) => face(facing + KEY_TURN * (Number(key === "ArrowRight") - Number(key === "ArrowLeft")));
byId("enlarge").onclick = () => (byId("enlarge").ariaPressed = String(byId("enlarge").ariaPressed !== "true"));
face(0);
