// One run: which flags it has reached, and what is kept of it when its tab is closed. The server checks all of it again.

import { minutes } from "./page.js";
import { kept } from "./storage.js";

/** @typedef {import("./routes.js").StartedRun & { inputs?: string, tab?: number }} Saved */

const TICKS_PER_SECOND = 20;

/** @type {ReturnType<typeof kept<Saved>>} The unfinished run, which belongs to the last tab that opened it. */
export const savedRun = kept("run");

/**
 * @param {number} ticks
 * @returns {string} Such as 2:05.35.
 */
export function raceTime(ticks) {
  return `${minutes(ticks / TICKS_PER_SECOND)}.${String((ticks % TICKS_PER_SECOND) * 5).padStart(2, "0")}`;
}

export class Run {
  /** @param {Saved} saved */
  constructor(saved) {
    this.saved = { ...saved, tab: Math.random() };
    this.ticks = 0;
    /** How many flags it has reached. */
    this.reached = 0;
    this.place = saved.course.start;
    /** The walk from before a reload, until the viewer has been given it. */
    this.earlier = saved.inputs ? Uint8Array.from(atob(saved.inputs), (letter) => letter.charCodeAt(0)) : undefined;
    savedRun.set(this.saved);
  }

  /** Whether another tab has taken it over, or has ended it. */
  get isElsewhere() {
    return savedRun.get()?.tab !== this.saved.tab;
  }

  /** The flag to run to, or nothing once the run is complete. */
  get flag() {
    return this.saved.course.flags.at(this.reached);
  }

  /**
   * Takes the walker's new steps. The test for a flag is the server's own sum, so the two agree on the tick.
   * @param {import("./viewer/embed.js").Place[]} trail
   * @param {Uint8Array} log
   */
  advance(trail, log) {
    for (const [x, y] of trail) {
      if (!this.flag) break;
      const [east, south, { radius }] = [x - this.flag.x, y - this.flag.y, this.saved.course];
      if (east * east + south * south <= radius * radius) this.reached += 1;
      this.ticks += 1;
      this.place = { x, y };
    }
    this.saved.inputs = btoa(String.fromCharCode(...log));
    savedRun.set(this.saved);
  }
}

/**
 * Where a player's best run was after some ticks.
 * @param {import("./routes.js").Standing} standing
 * @param {number} ticks
 * @returns {import("./routes.js").Place | undefined}
 */
export function ghostAt({ ghost, ghost_ticks }, ticks) {
  if (!ghost) return undefined;
  const [index, share] = [Math.floor(ticks / ghost_ticks), (ticks / ghost_ticks) % 1];
  const [from, to] = [index, index + 1].map((each) => ghost[Math.min(each, ghost.length - 1)]);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
