// The duel, played in browsers from the invitation to the winner.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DIGEST, PHONE } from "./browser.mjs";
import { DESKTOP, SMALL_PHONE, assertFits, pushAs, startReferee, storedDatabase, useVisitors } from "./referee.mjs";
import { SLOW, untilText } from "./support.mjs";

const NAME = "<img src=x onerror=a()>";
const HOUR = 3_600_000;
const ISLAND = { x: 0, y: 0, radius: 7200 };
/** Gentle land on the island of the tests' day. */
const MEADOW = { x: -782, y: 2606 };

const visit = useVisitors(false);

/** Taps a place on a map that holds a circle. */
async function tapPlace(page, place, circle) {
  await page.waitForFunction(() => document.querySelector("#pins") && document.querySelector("#canvas").ariaBusy === "false");
  await page.waitForTimeout(300);
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  const scale = Math.min(width, height) / (2.2 * circle.radius);
  const at = [x + width / 2 + (place.x - circle.x) * scale, y + height / 2 + (place.y - circle.y) * scale];
  await (page.isPhone ? page.touchscreen.tap(...at) : page.mouse.click(...at));
  await page.waitForSelector(".pin.choice");
}

async function untilCounts(pages, counts) {
  for (const page of pages) {
    for (const [index, id] of ["#try", "#hit", "#out"].entries()) await untilText(page, id, String(counts[index]));
  }
}

/**
 * Plays a HIT and three OUTs, so that the sides swap. The guest is on the second referee.
 * `midway` runs when the guest has a spot to find and the watcher has come.
 */
async function playThroughSwap(t, referees, [makersDevice, guestsDevice], midway, visitAsGuest = visit) {
  const maker = await visit(t, referees[0].url, makersDevice);
  await pushAs(maker, "#invite", "Ada");
  await maker.waitForSelector("#link");
  const link = await maker.inputValue("#link");
  const guest = await visitAsGuest(t, link.replace(referees[0].url, referees.at(-1).url), guestsDevice);
  await untilText(guest, "#rules:not([hidden])", /Within 100 m is a HIT[^]*After one inning/);
  await pushAs(guest, "#join", NAME);
  const area = async () => (await referees[0].get(`matches/${link.split("=")[1]}`)).area;

  await untilText(maker, "#prompt", /Tap a place on land/);
  await tapPlace(maker, { x: 7000, y: -7000 }, ISLAND);
  await maker.push("#hide");
  await untilText(maker, "#trouble", /dry land/);
  await tapPlace(maker, MEADOW, ISLAND);
  await maker.waitForSelector("#trouble", { state: "hidden" });
  await maker.push("#hide");
  await guest.waitForSelector('#panorama[aria-busy="false"]');
  await maker.reload();
  await untilText(maker, "#prompt", /is seeking/);

  const watcher = await visit(t, link, PHONE);
  await watcher.waitForSelector('#panorama[aria-busy="false"]');
  await Promise.all([maker.waitForSelector(".pin.spot"), watcher.waitForSelector("path.area", { state: "attached" })]);
  assert.deepEqual([await watcher.locator(".pin, #actions .main:visible").count(), await guest.locator(".pin").count()], [0, 0]);
  assert.deepEqual(await watcher.locator("#players bdi").allTextContents(), ["Ada", NAME]);
  const pages = [maker, guest, watcher];

  await tapPlace(guest, MEADOW, await area());
  await midway({ guest, watcher });
  await guest.push("#guess");
  await untilCounts(pages, [1, 1, 0]);
  await untilText(watcher, "#prompt", /^HIT! .* guessed \d+ m from the spot/);
  await maker.waitForSelector(".pin.hit");
  await Promise.all([maker.push("#continue"), guest.push("#continue")]);

  await tapPlace(maker, MEADOW, ISLAND);
  await maker.push("#hide");
  await untilText(guest, "#prompt", /Tap where/);
  const circle = await area();
  const wrong = { x: circle.x + (MEADOW.x < circle.x ? 700 : -700), y: circle.y };
  for (const counts of [[2, 1, 1], [3, 1, 2], [4, 1, 3]]) {
    await tapPlace(guest, { ...wrong, y: wrong.y + 50 * Number(await guest.textContent("#out")) }, circle);
    await assertFits(guest);
    await guest.push("#guess");
    await untilCounts(pages, counts);
  }
  await untilText(maker, "#prompt", /^Third OUT.*Sides swap: you seek now/);
  await untilText(watcher, "#prompt", /Sides swap: .Ada. seeks now/);
  await Promise.all([maker.push("#continue"), guest.push("#continue")]);
  await untilCounts([maker, guest], [0, 0, 0]);
  await guest.push("#surprise");
  await untilText(maker, "#prompt", /Tap where/);
  assert.deepEqual([await maker.title(), await guest.title()], ["Your move · The duel", "The duel"]);
  assert.deepEqual(await watcher.locator("#players p").allTextContents(), ["0Adaseeking", `1${NAME}hiding`]);
  await Promise.all(pages.map(assertFits));
}

/** Kills the referees under the pages, which say so and then carry on. */
const crash = (referees) => async ({ guest, watcher }) => {
  await Promise.all(referees.map((referee) => referee.kill()));
  await watcher.waitForSelector("#offline");
  await guest.push("#guess");
  await untilText(guest, "#trouble", /out of reach/);
  await Promise.all(referees.map((referee) => referee.revive()));
  await watcher.waitForSelector("#offline", { state: "hidden" });
  await guest.waitForSelector("#trouble", { state: "hidden" });
};

describe("without WebGPU", () => {
  test("a duel goes through a swap, with a late watcher and a killed server", async (t) => {
    const referees = [await startReferee(t, storedDatabase(t))];
    await playThroughSwap(t, referees, [DESKTOP, PHONE], crash(referees));
  });

  const server = process.env.ISOTERRA_POSTGRES;
  test("so does one between two servers", { skip: !server && "needs PostgreSQL, which scripts/release-check starts" }, async (t) => {
    const referees = [await startReferee(t, `${server}/postgres`), await startReferee(t, `${server}/postgres`)];
    await playThroughSwap(t, referees, [PHONE, DESKTOP], crash(referees));
  });

  test("a page catches up when its stream has gone silent, and the front page leads back to it", async (t) => {
    const referee = await startReferee(t, storedDatabase(t));
    const maker = await visit(t, referee.url, SMALL_PHONE);
    await assertFits(maker);
    await maker.route("**/events", () => {}, { times: 1 });
    await pushAs(maker, "#invite", "Ada");
    await maker.waitForSelector("#link");
    await pushAs(await visit(t, await maker.inputValue("#link"), DESKTOP), "#join", "Bo");
    await untilText(maker, "#prompt", /Tap a place on land/);
    await maker.goto(`${referee.url}index.html`);
    await maker.push("#practise");
    await maker.waitForSelector("#guess");
    await maker.goto(referee.url);
    await untilText(maker, "#return", "Return to your practiceReturn to your duel with Bo");
    await maker.push("#return a:last-child");
    await untilText(maker, "#prompt", /Tap a place on land/);
    await maker.goto(`${referee.url}viewer`);
    await untilText(maker, "#digest", DIGEST);
  });

  test("a duel is played by keyboard, names who ran out of time, and has a rematch", async (t) => {
    const referee = await startReferee(t, storedDatabase(t));
    const maker = await visit(t, referee.url, DESKTOP);
    await pushAs(maker, "#invite", "Ada");
    await maker.waitForSelector("#link");
    const guest = await visit(t, await maker.inputValue("#link"), DESKTOP);
    await pushAs(guest, "#join", "Bo");
    await maker.push("#surprise");
    await guest.waitForSelector("path.area", { state: "attached" });
    await guest.keyboard.press("ArrowRight");
    await guest.waitForSelector("#aim");
    await guest.keyboard.press("Enter");
    await guest.waitForSelector("#guess:focus");
    await guest.keyboard.press("Enter");
    await untilText(maker, "#try", "1");

    const mover = (await guest.textContent("#hit")) === "1" ? [maker, "Ada"] : [guest, "Bo"];
    await referee.skip(2 * HOUR);
    await untilText(mover[0], "#prompt", /wins, as you ran out of time/);
    await untilText(mover[0] === maker ? guest : maker, "#prompt", new RegExp(`You win, as .${mover[1]}. ran out of time`));
    await guest.push("#rematch");
    await untilText(maker, "#prompt", /A rematch is on offer/);
    await maker.push("#rematch");
    await untilText(guest, "#prompt", /place on land to hide/);
    await maker.waitForURL(guest.url());
    await untilText(maker, "#prompt", /is hiding/);
  });

  test("practice ends with its score, and a link to no match says so", SLOW, async (t) => {
    const referee = await startReferee(t, storedDatabase(t));
    const page = await visit(t, referee.url, PHONE);
    await pushAs(page, "#practise", "Ada");
    await page.waitForSelector("#guess");
    for (let state; (state = await referee.get(`matches/${page.url().split("=")[1]}`)).area; ) {
      if (await page.isVisible("#continue")) await page.push("#continue");
      await tapPlace(page, { x: state.area.x + 300 * (state.turn % 3), y: state.area.y }, state.area);
      await page.push("#guess");
      await page.waitForSelector(".pin.choice", { state: "detached" });
    }
    await untilText(page, "#prompt", /Practice is over/);
    await page.goto(`${referee.url}duel.html?match=12`);
    await untilText(page, "#trouble", /no such match/);
  });
});

describe("with WebGPU", () => {
  const visitWithWebGpu = useVisitors(true);

  test("a seeker looks from a place in 3D, and plays through a swap", SLOW, async (t) => {
    async function lookAround({ guest }) {
      await guest.push("#look");
      await guest.waitForSelector('#mode-3d[aria-pressed="true"]');
      await guest.push("#mode-map");
      await guest.waitForSelector('#mode-map[aria-pressed="true"]');
    }
    await playThroughSwap(t, [await startReferee(t, storedDatabase(t))], [DESKTOP, SMALL_PHONE], lookAround, visitWithWebGpu);
  });
});
