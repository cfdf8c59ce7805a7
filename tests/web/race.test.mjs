// The daily race, played in a browser from the front page to the ranking.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { PHONE } from "./browser.mjs";
import { DESKTOP, SMALL_PHONE, assertFits, openTab, pushAs, startReferee, storedDatabase, useVisitors } from "./referee.mjs";
import { ROOT, SLOW, untilText } from "./support.mjs";

const NAME = "<img src=x onerror=a()>";
/** The keys for each eighth of a turn from up. */
const KEYS = ["w", "wd", "d", "sd", "s", "sa", "a", "wa"];

/** The seconds of a time such as 2:05.35. */
const secondsOf = (time) => time.split(":").reduce((minutes, seconds) => 60 * minutes + Number(seconds), 0);

/** Gives a function that steers at an angle from up, by the stick or the keys, and lets go when given none. */
async function controls(page) {
  if (page.isPhone) {
    const [screen, stick] = [await page.context().newCDPSession(page), await page.locator("#stick").boundingBox()];
    let isDown = false;
    return (degrees) => {
      const angle = (degrees * Math.PI) / 180;
      const thumb = { x: stick.x + 60 + 50 * Math.sin(angle), y: stick.y + 60 - 50 * Math.cos(angle) };
      const type = degrees === undefined ? "touchEnd" : isDown ? "touchMove" : "touchStart";
      isDown = true;
      return screen.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [thumb] });
    };
  }
  let held = "";
  return async (degrees) => {
    const wanted = degrees === undefined ? "" : KEYS.at(Math.round(degrees / 45) % 8);
    for (const key of held) if (!wanted.includes(key)) await page.keyboard.up(key);
    for (const key of wanted) if (!held.includes(key)) await page.keyboard.down(key);
    held = wanted;
  };
}

/** Follows the arrow until so many flags have been reached. */
async function runTo(page, flags) {
  await page.waitForSelector("body.walking #hud");
  const steer = await controls(page);
  for (;;) {
    const [isOver, next, degrees] = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const [hud, next, arrow] = ["hud", "next", "arrow"].map((id) => document.getElementById(id));
      return [hud.hidden, parseInt(next.textContent), parseInt(arrow.style.rotate)];
    });
    if (isOver || next > flags) return steer();
    await steer(degrees);
  }
}

/** Starts a run as a new player. */
async function begin(t, visit, device) {
  const referee = await startReferee(t, storedDatabase(t));
  const page = await visit(t, referee.url, device);
  await page.push("#race");
  await untilText(page, "#ranking", /1Ada0:/);
  await pushAs(page, "#start", NAME);
  return { referee, page };
}

async function assertRanked(page, referee) {
  await untilText(page, "#result", /You are in place \d/);
  await untilText(page, "#field", "2 players");
  const { rank, ticks } = (await referee.get("daily/ranking")).entries.find(({ name }) => name === NAME);
  const [place, name, time] = await page.locator("tr.you td").allTextContents();
  assert.deepEqual([Number(place), name, Math.round(20 * secondsOf(time))], [rank, NAME, ticks]);
  assert.equal(await page.textContent("#result"), `${time}. You are in place ${rank}.`);
  await assertFits(page);
}

describe("without WebGPU", { timeout: 1_800_000 }, () => {
  const visit = useVisitors(false);

  test("a run outlives a closed tab, a second tab and a dead server, is ranked, and comes back as a ghost", async (t) => {
    const { referee, page: first } = await begin(t, visit, DESKTOP);
    await first.waitForSelector("#barriers");
    await runTo(first, 1);
    // The viewer's own shortcuts would change the island or end the walk.
    for (const key of "rghf") await first.keyboard.press(key);
    await first.waitForTimeout(500);
    const progress = await Promise.all(["#time", "#next"].map((selector) => first.textContent(selector)));
    const page = await openTab(first, first.url());
    await untilText(first, "#start", "Go on with your run");
    await first.close();
    await untilText(page, "#time", progress[0]);
    assert.equal(await page.textContent("#next"), progress[1]);

    await referee.kill();
    await runTo(page, 4);
    await untilText(page, "#result", /Sending/);
    await referee.revive();
    await assertRanked(page, referee);

    await untilText(page, "#start", "Race your ghost");
    await page.push("#start");
    await page.waitForSelector(".pin.ghost");
    assert.equal(await page.textContent("#time"), "0:00.00");
    page.once("dialog", (dialog) => dialog.accept());
    await page.push("#give-up");
    await untilText(page, "#terms", /Runs left today: 8/);
  });

  test("tapping keys takes a run's time no further than the clock, which the referee would refuse", async (t) => {
    const { page } = await begin(t, visit, DESKTOP);
    await page.waitForSelector("body.walking #hud");
    const started = performance.now();
    for (const key of "ws".repeat(20)) {
      await page.keyboard.press(key);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    const [claimed, passed] = [secondsOf(await page.textContent("#time")), (performance.now() - started) / 1000];
    // A walker at rest takes its first step at once, and a frame may have begun before the first key.
    assert.ok(claimed > 0 && claimed <= passed + 0.55, `the run claims ${claimed} s of ${passed}`);
  });

  test("a start on the wrong database loses no token and no run, and midnight mixes no days", async (t) => {
    const { referee, page } = await begin(t, visit, DESKTOP);
    await page.waitForSelector("#hud");
    await referee.kill();
    await referee.revive({ on: storedDatabase(t) });
    await page.reload();
    await untilText(page, "#terms", /^Par is/);
    await pushAs(page, "#start", "Another");
    await page.waitForSelector("#hud");

    await referee.kill();
    await referee.revive({ later: 12 * 3_600_000 });
    // The run's time seems to be long past, until the server has been asked. It is asked only once.
    await Promise.all([page.waitForResponse(/daily\/runs\/\d+$/), page.reload()]);
    await page.waitForSelector("#hud");
    await untilText(page, "#terms", /^This is the island of 2027-01-15/);
    assert.deepEqual([await page.textContent("#day"), await page.isVisible("#hud")], ["2027-01-15", true]);
    await page.goto(referee.url);
    await untilText(page, "#who", /^You play as <img/);
  });

  for (const version of [1, 2]) {
    test(`a browser's keys of version ${version} name their player and match`, async (t) => {
      const referee = await startReferee(t, storedDatabase(t, version));
      const page = await visit(t, referee.url, DESKTOP);
      const keys = JSON.parse(readFileSync(`${ROOT}/crates/referee/tests/browser-keys-${version}.json`));
      await page.evaluate((keys) => Object.assign(localStorage, keys), keys);
      const [match] = await Promise.all([page.waitForResponse(/api\/matches\/1325115124403306$/), page.reload()]);
      assert.ok(match.ok());
      await untilText(page, "#who", /You play as Ada/);
      await page.push("#race");
      await untilText(page, "#ranking", /1Ada0:/);
      await page.waitForSelector("tr.you");
    });
  }

  test("a phone runs by its stick", SLOW, async (t) => {
    const { referee, page } = await begin(t, visit, PHONE);
    await runTo(page, 2);
    await assertFits(page);
    await runTo(page, 4);
    await assertRanked(page, referee);
  });
});

describe("with WebGPU", { timeout: 1_800_000 }, () => {
  const visit = useVisitors(true);

  test("a phone runs in 3D and then on the map", SLOW, async (t) => {
    const { referee, page } = await begin(t, visit, SMALL_PHONE);
    await page.waitForSelector('#mode-3d[aria-pressed="true"]');
    await page.waitForSelector(".pin.next");
    await assertFits(page);
    await runTo(page, 1);
    await page.push("#mode-map");
    await page.waitForSelector(".walker");
    await runTo(page, 4);
    await assertRanked(page, referee);
  });
});
