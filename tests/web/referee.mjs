// Referees and visitors for the tests of its games.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { PHONE, freshPage } from "./browser.mjs";
import { ROOT, launch } from "./support.mjs";

export const DESKTOP = { viewport: { width: 760, height: 560 } };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

/** A copy of the stored database, whose key and course are known, and in which Ada has a run. */
export function storedDatabase(t, version = 1) {
  const folder = mkdtempSync(join(tmpdir(), "isoterra-"));
  t.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(ROOT, `crates/referee/tests/referee-${version}.db`), join(folder, "referee.db"));
  return `sqlite:${join(folder, "referee.db")}`;
}

/**
 * Starts a referee on the stored database's day. `kill` is `kill -9`, and `revive` starts it again on its
 * port, perhaps on another database, or some ms later.
 */
export async function startReferee(t, database) {
  const program = process.env.ISOTERRA_REFEREE ?? join(ROOT, "target/debug/isoterra-referee");
  let [started, child] = [Date.now(), undefined];
  async function start(address, url = database) {
    const now = new Date(Date.parse("2027-01-15T13:00:00Z") + Date.now() - started).toISOString();
    const flags = ["--now", now, "--innings", "1", "--idle-seconds", "3600", "--log", "error"];
    child = spawn(program, ["--listen", address, "--database", url, ...flags], { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
    return String(line).match(/http\S+/)[0];
  }
  const url = await start("127.0.0.1:0");
  t.after(() => child.kill("SIGKILL"));
  const kill = () => child.kill("SIGKILL") && once(child, "exit");
  function revive({ on = database, later = 0 } = {}) {
    started -= later;
    return start(new URL(url).host, on);
  }
  return {
    url,
    get: async (path) => (await fetch(`${url}api/${path}`)).json(),
    kill,
    revive,
    /** Moves its clock on, as if it had been up all the while. */
    async skip(later) {
      await kill();
      const execute = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
      execFileSync("python3", ["-c", execute, database.slice("sqlite:".length), `UPDATE heartbeat SET beat_at = beat_at + ${later}`]);
      await revive({ later });
    },
  };
}

/** Starts a browser for the suite that calls it. Each visitor has a fresh profile. */
export function useVisitors(webgpu) {
  let browser;
  before(async () => (browser = await launch(webgpu)));
  after(() => browser.close());
  return async (t, url, device) => {
    const page = await freshPage(t, browser, device);
    await page.goto(url);
    return Object.assign(page, { isPhone: Boolean(device.hasTouch), push: (selector) => (device.hasTouch ? page.tap(selector) : page.click(selector)) });
  };
}

/** Opens another tab of a visitor's browser. */
export async function openTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return Object.assign(tab, { push: (selector) => tab.click(selector) });
}

/** Presses a button that asks a new visitor for a name, and gives one. */
export async function pushAs(page, selector, name) {
  await page.push(selector);
  await page.fill("#name", name);
  await page.keyboard.press("Enter");
}

/** Checks that nothing of the page lies beyond the screen's sides. */
export async function assertFits(page) {
  const outside = await page.evaluate(() =>
    [...document.querySelectorAll("button, output, td, dd, footer p")]
      .filter((element) => element.checkVisibility())
      .filter((element) => element.getBoundingClientRect().left < 0 || element.getBoundingClientRect().right > document.documentElement.clientWidth)
      .map((element) => element.textContent),
  );
  assert.deepEqual(outside, []);
}
