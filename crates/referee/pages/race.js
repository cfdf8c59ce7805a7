// The daily race's page. The viewer walks, this follows the flags, and the server judges.

import { Failure, call, persist, player, serverClock } from "./api.js";
import { ensurePlayer } from "./name.js";
import { byId, minutes, onPress, showTrouble } from "./page.js";
import { connectPins } from "./pins.js";
import { distance, headingTo } from "./places.js";
import { showRanking } from "./ranking.js";
import { Run, ghostAt, raceTime, savedRun } from "./run.js";
import { embed } from "./viewer/embed.js";

const [secondsUntil, daily] = await Promise.all([
  serverClock(),
  /** @type {Promise<import("./routes.js").Daily>} */ (persist(() => call("daily"))),
]);
const unfinished = savedRun.get();
/** A run that began before midnight stays on its own island. */
const { code, course } = unfinished ?? daily;
/** @type {Run | undefined} */
let run;
/** @type {import("./routes.js").Standing | undefined} */
let standing;
/** The heading that is up on the screen. */
let upwards = 0;

const firstStanding = showStanding(daily.day);
const viewer = await embed({ code }, {
  walked,
  looked({ isMap, heading }) {
    upwards = isMap ? 0 : heading;
    showProgress();
  },
});
const showPins = connectPins(viewer);

const isOutOfDate = () => code !== daily.code || secondsUntil(daily.next_rollover) <= 0;

/** @param {string} day Whose ranking to show. */
async function showStanding(day) {
  const ask = () => (player.get() ? call("daily/standing") : Promise.resolve(undefined));
  [standing] = await Promise.all([persist(ask).catch(() => undefined), showRanking(day, daily.day)]);
  const runs = standing ? `Runs left today: ${standing.runs_left}. ` : "";
  const change = new Date(daily.next_rollover).toLocaleTimeString([], { timeStyle: "short" });
  byId("terms").textContent = `${runs}Par is ${raceTime(course.par_ticks)}. The next island comes at ${change}.`;
}

function showCourse() {
  const kindOf = (/** @type {number} */ index) => (!run || index === run.reached ? "next" : index < run.reached ? "done" : "later");
  const flags = course.flags.map((at, index) => {
    const label = index === course.flags.length - 1 ? "Finish" : String(index + 1);
    return { at, label, kind: kindOf(index), radius: index === run?.reached ? course.radius : 0 };
  });
  const ghost = run && standing && code === daily.code && ghostAt(standing, run.ticks);
  const others = run ? (ghost ? [{ at: ghost, kind: "ghost", label: "Your best" }] : []) : [{ at: course.start, kind: "start", label: "Start" }];
  showPins([...others, ...flags]);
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
async function finish({ saved: { id, day, inputs }, ticks }) {
  switchTo(undefined);
  const result = Object.assign(byId("result"), { hidden: false, textContent: `${raceTime(ticks)}. Sending it to the referee…` });
  byId("start").disabled = true;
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
  await rest(day);
}

/**
 * Forgets the last run, and offers another.
 * @param {string} day
 */
async function rest(day) {
  savedRun.set(null);
  await showStanding(day);
  offerStart();
}

function offerStart() {
  const label = isOutOfDate() ? "Open today’s island" : standing?.ghost ? "Race your ghost" : "Start";
  Object.assign(byId("start"), { textContent: label, disabled: !isOutOfDate() && standing?.runs_left === 0 });
}

/** @param {string} [reason] */
function abandon(reason) {
  switchTo(undefined);
  showTrouble(reason);
  return rest(daily.day);
}

onPress("start", async () => {
  if (isOutOfDate()) return location.reload();
  if (!(await ensurePlayer())) return;
  const started = new Run(await call("daily/runs", {}));
  // Midnight may have passed this very moment.
  if (started.saved.code !== code) return location.reload();
  byId("result").hidden = true;
  switchTo(started);
});
onPress("give-up", () => confirm("Give up this run? It still counts towards today’s limit.") && abandon());
setInterval(() => {
  if (!run) return savedRun.get() || offerStart();
  const left = secondsUntil(run.saved.expires);
  byId("give-up").textContent = left < 120 ? `${minutes(Math.max(left, 0))} left` : "Give up";
  if (left <= 0) abandon("that run has expired: a run must be finished within 15 minutes");
}, 1000);

await firstStanding;
switchTo(unfinished ? new Run(unfinished) : undefined);
offerStart();
