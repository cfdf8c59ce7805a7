// The daily race's page. The viewer walks, this follows the flags, and the server judges.

import { call, player } from "./api.js";
import { Failure, persist, secondsUntil } from "./http.js";
import { ensurePlayer } from "./name.js";
import { byId, element, minutes, onPress, showTrouble } from "./page.js";
import { connectPins } from "./pins.js";
import { distance, headingTo } from "./places.js";
import { showRanking } from "./ranking.js";
import { Run, ghostAt, raceTime, savedRun } from "./run.js";
import { embed } from "./viewer/embed.js";

/** @type {() => Promise<import("./routes.js").Daily>} */
const askDaily = () => persist(() => call("daily"));
let daily = await askDaily();
/** All that the page shows is of this day. A run that began before midnight stays on its own. */
const { day, code, course } = savedRun.get() ?? daily;
/** @type {Run | undefined} */
let run;
/** @type {import("./routes.js").Standing | undefined} */
let standing;
/** The heading that is up on the screen. */
let upwards = 0;
/** @type {import("./pins.js").Overlay | undefined} */
let barriers;
let isSending = false;

const isOutOfDate = () => day !== daily.day || secondsUntil(daily.next_rollover) <= 0;

const firstStanding = showStanding();
const viewer = await embed({ code }, {
  walked,
  looked({ isMap, heading }) {
    upwards = isMap ? 0 : heading;
    document.body.classList.toggle("on-map", isMap);
    showProgress();
  },
});
const showPins = connectPins(viewer);

async function showStanding() {
  const ask = () => (player.get() ? call(`daily/standing?day=${day}`) : Promise.resolve(undefined));
  [standing] = await Promise.all([persist(ask).catch(() => undefined), showRanking(day, daily.day)]);
  const runs = standing ? `Runs left today: ${standing.runs_left}. ` : "";
  const change = new Date(daily.next_rollover).toLocaleTimeString([], { timeStyle: "short" });
  const terms = `${runs}Par is ${raceTime(course.par_ticks)}. The next island comes at ${change}.`;
  byId("terms").textContent = isOutOfDate() ? `This is the island of ${day}, and today has a new one.` : terms;
}

async function showBarriers() {
  /** @type {import("./routes.js").Barriers} */
  const { north_west, south_east, png } = await persist(() => call(`daily/barriers?day=${day}`));
  barriers = { picture: element("img", { id: "barriers", alt: "", src: `data:image/png;base64,${png}` }), corners: [north_west, south_east] };
  showCourse();
}

function showCourse() {
  const kindOf = (/** @type {number} */ index) => (!run || index === run.reached ? "next" : index < run.reached ? "done" : "later");
  const flags = course.flags.map((at, index) => {
    const label = index === course.flags.length - 1 ? "Finish" : String(index + 1);
    return { at, label, kind: kindOf(index), radius: index === run?.reached ? course.radius : 0 };
  });
  const ghost = run && standing && ghostAt(standing, run.ticks);
  const others = run ? (ghost ? [{ at: ghost, kind: "ghost", label: "Your best" }] : []) : [{ at: course.start, kind: "start", label: "Start" }];
  showPins([...others, ...flags], barriers);
}

function showProgress() {
  if (!run?.flag) return;
  const metres = distance(run.place, run.flag);
  byId("time").textContent = raceTime(run.ticks);
  byId("next").textContent = `${run.reached + 1} of ${course.flags.length} · ${Math.round(metres)} m`;
  byId("arrow").style.rotate = `${headingTo(run.place, run.flag) - upwards}deg`;
}

/** @param {Run | undefined} next With none, the whole course is shown from above. */
function switchTo(next) {
  run = next;
  document.body.classList.toggle("running", Boolean(run));
  byId("hud").hidden = !run;
  if (run) {
    viewer.look(`walk_${course.start.x}_${course.start.y}_${headingTo(course.start, course.flags[0])}_0`);
    // The map is wide enough to show each flag from the one before.
    viewer.setSpan(40 + 2 * Math.max(...course.flags.map((flag, index) => distance(flag, course.flags[index - 1] ?? course.start))));
    byId("canvas").focus();
  } else {
    const [xs, ys] = /** @type {const} */ (["x", "y"]).map((axis) => [course.start, ...course.flags].map((place) => place[axis]));
    const [x, y] = [xs, ys].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
    const width = Math.max(...[xs, ys].map((values) => Math.max(...values) - Math.min(...values)));
    viewer.look(`orbit_${x}_${y}_0_-50_${Math.round(1.4 * width + 60)}`);
  }
  showCourse();
  showProgress();
}

/** @type {NonNullable<import("./viewer/embed.js").Listeners["walked"]>} */
function walked(trail, log) {
  if (!run) return;
  if (run.earlier) {
    viewer.retrace(run.earlier);
    run.earlier = undefined;
    return;
  }
  run.advance(trail, log);
  showCourse();
  showProgress();
  if (!run.flag) finish(run);
}

/** @param {Run} complete */
async function finish({ saved: { id, inputs }, ticks }) {
  switchTo(undefined);
  const result = Object.assign(byId("result"), { hidden: false, textContent: `${raceTime(ticks)}. Sending it to the referee…` });
  isSending = true;
  offerStart();
  try {
    /** @type {import("./routes.js").FinishedRun} */
    const { best_ticks, rank } = await persist(() => call(`daily/runs/${id}/finish`, { ticks, inputs }));
    const best = best_ticks < ticks ? ` Your best is ${raceTime(best_ticks)}.` : "";
    result.textContent = `${raceTime(ticks)}.${best} You are in place ${rank}.`;
  } catch (failure) {
    result.textContent = `${raceTime(ticks)}.`;
    // The first try may have been recorded, and only its reply lost.
    if (!(failure instanceof Failure && failure.error === "run_finished")) showTrouble(failure);
  }
  isSending = false;
  await rest(id);
}

/**
 * Forgets a run, and offers another.
 * @param {number | undefined} id
 */
async function rest(id) {
  if (savedRun.get()?.id === id) savedRun.set(null);
  await showStanding();
  offerStart();
}

function offerStart() {
  const isNew = !savedRun.get() && !isOutOfDate();
  const other = savedRun.get() ? "Go on with your run" : "Open today’s island";
  const label = isNew ? (standing?.ghost ? "Race your ghost" : "Start") : other;
  Object.assign(byId("start"), { textContent: label, disabled: isSending || (isNew && standing?.runs_left === 0) });
}

/** @param {string} [reason] */
function abandon(reason) {
  const id = run?.saved.id;
  switchTo(undefined);
  showTrouble(reason);
  return rest(id);
}

/** @param {import("./run.js").Saved} saved */
function resume(saved) {
  // Midnight may have passed, or another tab have started a run on another day's island.
  if (saved.code !== code) {
    savedRun.set(saved);
    return location.reload();
  }
  byId("result").hidden = true;
  switchTo(new Run(saved));
}

/**
 * Ends a run whose time seems to be up, unless the server has added an outage to it.
 * @param {Run} late
 */
async function checkExpiry(late) {
  try {
    late.saved.expires = (await persist(() => call(`daily/runs/${late.saved.id}`))).expires;
  } catch {
    if (run === late) await abandon("that run has expired: a run must be finished within 15 minutes");
  }
}

async function followTheClock() {
  for (; ; await new Promise((resolve) => setTimeout(resolve, 1000))) {
    if (secondsUntil(daily.next_rollover) <= 0) {
      daily = await askDaily();
      await showStanding();
    }
    offerStart();
    if (!run) continue;
    const left = secondsUntil(run.saved.expires);
    byId("give-up").textContent = left > 0 && left < 120 ? `${minutes(left)} left` : "Give up";
    if (left <= 0) await checkExpiry(run);
  }
}

onPress("start", async () => {
  if (!savedRun.get() && isOutOfDate()) return location.reload();
  if (await ensurePlayer()) resume(savedRun.get() ?? (await call("daily/runs", {})));
});
onPress("give-up", () => confirm("Give up this run? It still counts towards today’s limit.") && abandon());
addEventListener("storage", () => {
  if (!run?.isElsewhere) return;
  switchTo(undefined);
  showTrouble("this run has moved to another tab");
  offerStart();
});

await firstStanding;
const unfinished = savedRun.get();
if (unfinished) resume(unfinished);
else switchTo(undefined);
// The race can be run without them.
showBarriers().catch(() => {});
await followTheClock();
