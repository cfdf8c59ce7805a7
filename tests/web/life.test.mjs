// The living island in the page: tending, time away, two tabs, and its save.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { PHONE, button, save, useBrowser } from "./browser.mjs";
import { ROOT, SLOW, meanDifference, nativeJson, picture, untilText } from "./support.mjs";

const { life } = JSON.parse(readFileSync(join(ROOT, "tests/vectors.json"), "utf8"));
const FIXTURE = readFileSync(join(ROOT, "tests/release/life-1.isolife"));
/** The instant of the fixture, and an hour, in milliseconds. */
const [SAVED_AT, HOUR] = [1_800_172_800_000, 3_600_000];
const LIFE = `?code=${life.code}&life=1`;

const folder = mkdtempSync(join(tmpdir(), "isoterra-"));
after(() => rmSync(folder, { recursive: true }));

/** What the program says of a save at an instant. */
function nativeLife(command, bytes, instant) {
  writeFileSync(join(folder, "a"), bytes);
  return nativeJson("life", command, join(folder, "a"), "--now", new Date(instant).toISOString());
}

/** Holds the page's clock at an instant, from its next load on if it has none yet. Its timers run as usual. */
async function setClock(page, instant) {
  const hold = (instant) => void (Date.now = () => instant);
  await page.addInitScript(hold, instant);
  await page.evaluate(hold, instant);
}

const upload = (page, buffer) => page.setInputFiles("#world-file", { name: "a.isolife", mimeType: "application/octet-stream", buffer });

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#life-download")]);
  return readFileSync(await file.path());
}

/** Writes into the page's store, as damage or a later release would. */
function store(page, bytes) {
  return page.evaluate(([code, bytes]) => new Promise((oncomplete) => {
    indexedDB.open("isoterra").onsuccess = ({ target }) =>
      Object.assign(target.result.transaction("lives", "readwrite"), { oncomplete }).objectStore("lives").put(Uint8Array.from(bytes), code);
  }), [life.code, [...bytes]]);
}

/** The pixel of a place, while the map shows the whole island. */
async function pixelOf(page, east, south) {
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  const metresPerPixel = 16_384 / Math.min(width, height);
  return [x + width / 2 + east / metresPerPixel, y + height / 2 + south / metresPerPixel];
}

/** Opens the small island's life at the fixture's instant, and says yes to every question. */
async function openLife(t, open, query = LIFE, options = {}) {
  const page = await open(t, query, options, (page) => setClock(page, SAVED_AT));
  page.on("dialog", (dialog) => dialog.accept());
  await page.waitForSelector("#life-help:enabled");
  return page;
}

describe("without WebGPU", () => {
  const { open, server } = useBrowser(false);

  test("an island is brought to life by touch, planted, and found again after time away", async (t) => {
    const page = await open(t, `?code=${life.code}`, PHONE, (page) => setClock(page, SAVED_AT));
    const green = await picture(page);
    await page.tap("#life-open");
    await untilText(page, "#life-trouble", /plant/);
    const bare = await picture(page);
    assert.ok(meanDifference(green.data, bare.data) > 0.3 && !(await page.isVisible("#seed")));
    await page.touchscreen.tap(...(await pixelOf(page, -7000, -7000)));
    await untilText(page, "#notice-text", /no bare soil/);
    await page.touchscreen.tap(...(await pixelOf(page, 4352, -1792)));
    await untilText(page, "#life-budget", /^5 of 6/);
    assert.ok(!(await page.isVisible("#notice")) && !(await picture(page)).data.equals(bare.data));
    const planted = await download(page);

    await setClock(page, SAVED_AT + 48 * HOUR);
    await page.goto(server.url);
    await page.tap("#my-worlds button:text('Tend')");
    await untilText(page, "#notice-text", /^in 2 days away, the island became/);
    await untilText(page, "#life-digest", `${nativeLife("status", planted, SAVED_AT + 48 * HOUR).digest} at tick 2880`);
    assert.ok(readFileSync(join(folder, "a")).equals(await download(page)));
    await page.goBack();
    await page.waitForSelector("body:not(.living)");
  });

  test("a long absence shows its progress, leaves the page usable, and one that is absurd gets a question", SLOW, async (t) => {
    const page = await openLife(t, open);
    await upload(page, FIXTURE);
    await untilText(page, "#life-digest", `${life.digest} at tick 2880`);
    await setClock(page, SAVED_AT - 99 * HOUR);
    await untilText(page, "#life-question", /4 days 3 h behind/);
    await page.click("#life-help");
    await untilText(page, "#life-budget", /^5 of 6/);
    const tended = await download(page);

    // Ten years take long enough to use the page meanwhile, and to leave it before they end.
    await setClock(page, SAVED_AT + 3650 * 24 * HOUR);
    await untilText(page, "#life-question", /3650 days/);
    await page.click(button({ away: "live" }));
    await untilText(page, "#life-time", /time away/);
    await page.click('#life-tools [value="water"]');
    await untilText(page, "#life-tool-help", /water/);
    await page.mouse.click(...(await pixelOf(page, 4352, -1792)));
    await untilText(page, "#notice-text", /still passing/);

    await setClock(page, SAVED_AT + 91 * 24 * HOUR);
    await page.reload();
    await untilText(page, "#life-question", /91 days/);
    assert.ok(tended.equals(await download(page)));
    await page.click(button({ away: "live" }));
    await untilText(page, "#life-digest", new RegExp(`at tick ${2880 + 91 * 1440}`));

    await setClock(page, SAVED_AT + 90_000 * HOUR * 24);
    await untilText(page, "#life-question", /89909 days/);
    assert.equal(await page.locator("#life-answers button").count(), 1);
    await page.click(button({ away: "skip" }));
    await page.waitForSelector("#life-question", { state: "hidden" });
    await setClock(page, SAVED_AT);
    await untilText(page, "#life-question", /behind the save/);
    await page.click(button({ away: "skip" }));
    await page.waitForSelector("#life-question", { state: "hidden" });
    await page.click("#life-reset");
    await untilText(page, "#life-record", "Generation 2");
  });

  test("two tabs lose no action, and a panel that has nothing new is left alone", async (t) => {
    const first = await openLife(t, open);
    const second = await first.context().newPage();
    await setClock(second, SAVED_AT);
    await second.goto(first.url());
    await second.waitForSelector("#life-help:enabled");
    const thrice = (page) => page.evaluate(() => [0, 20, 40].forEach((wait) => setTimeout(() => document.querySelector("#life-help").click(), wait)));
    await Promise.all([first, second].map(thrice));
    for (const page of [first, second]) await untilText(page, "#life-record", /planted 6 times/);
    assert.equal(nativeLife("check", await download(second), SAVED_AT).lifetime.planted, 6);

    const changes = await second.evaluate(() => new Promise((resolve) => {
      const observer = new MutationObserver(resolve);
      observer.observe(document.querySelector("#panel"), { subtree: true, childList: true, attributes: true, characterData: true });
      setTimeout(resolve, 4500, "none");
    }));
    assert.equal(changes, "none");
  });

  test("a sped-up copy grows with its gardener, and the save stays as it was", SLOW, async (t) => {
    const page = await openLife(t, open);
    const before = await download(page);
    await page.click(button({ life: 6000 }));
    await page.check("#gardener");
    await untilText(page, "#life-headline", /Scrub|forest/);
    // Download gives what is on screen, ready to go on from now.
    const copy = nativeLife("check", await download(page), SAVED_AT);
    assert.ok(copy.tick > 1000 && Date.parse(copy.instant) === SAVED_AT && page.url().includes("speed=6000"));
    await page.click(button({ life: null }));
    await untilText(page, "#life-digest", /at tick 0$/);
    assert.ok(before.equals(await download(page)));
  });

  test("a damaged or newer save is refused, and left as it is", async (t) => {
    const page = await openLife(t, open);
    const [whole, damaged, newer] = [await download(page), FIXTURE.subarray(0, 5000), FIXTURE.map((byte, index) => (index === 4 ? 3 : byte))];
    for (const [bytes, reason] of [[damaged, /damaged/], [newer, /newer release/], [Buffer.from("hello"), /line 1, column 1/]]) {
      await upload(page, bytes);
      await untilText(page, "#notice-text", reason);
      assert.ok(whole.equals(await download(page)));
    }
    await store(page, newer);
    await page.reload();
    await untilText(page, "#life-fault", /newer release/);
    // An upload is stored beside it.
    await upload(page, FIXTURE);
    await untilText(page, "#life-headline", "Scrub");
    await page.click("#my-worlds button:text('Delete')");
    await page.goto(server.url + LIFE);
    await untilText(page, "#life-fault", /newer release/);

    await store(page, damaged);
    await page.reload();
    await untilText(page, "#life-fault", /damaged.*delete it/);
    await page.click("#my-worlds button:text('Delete')");
    await page.click("#life-open");
    await untilText(page, "#life-headline", "Bare");
  });
});

describe("with WebGPU", () => {
  const { open } = useBrowser(true);

  test("the GPU's map of a life is the one that the CPU saves, and its 3D view draws", SLOW, async (t) => {
    const page = await openLife(t, open, `${LIFE}&view=map`);
    await page.waitForSelector("body:not(.cpu-map)");
    const bare = await picture(page);
    await upload(page, FIXTURE);
    await untilText(page, "#life-headline", "Scrub");
    const [shown, saved] = [await picture(page), await save(page, "savePicture")];
    const [fromSaved, fromBare] = [saved, bare].map(({ data }) => meanDifference(shown.data, data));
    assert.ok(fromSaved < 1 && fromBare > 3 * fromSaved, `${fromSaved} from the saved one, and ${fromBare} from the bare one`);

    await page.setViewportSize({ width: 640, height: 200 });
    await page.evaluate((buttons) => buttons.forEach((each) => document.querySelector(each).click()), [{ quality: "low" }, { mode: "3d" }].map(button));
    const { data } = await picture(page);
    assert.ok(data.filter((red, index) => index % 4 === 0 && red > data[index + 2]).length > 100);
  });
});
