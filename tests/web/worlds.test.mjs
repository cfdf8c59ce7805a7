// My worlds in the page, and the panel on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PHONE, button, enter, save, useBrowser } from "./browser.mjs";
import { ROOT, crop, nativeJson, untilText } from "./support.mjs";

const fixture = (name) => join(ROOT, "tests/release", name);
const [WORLD, LIFE] = ["world-1.json", "life-1.isolife"].map(fixture);
const names = (page) => page.locator("#my-worlds input").evaluateAll((fields) => fields.map(({ value }) => value));

async function untilListed(page, count) {
  await page.waitForFunction((count) => document.querySelectorAll("#my-worlds li").length === count, count);
}

async function dab(page) {
  await page.click('#brushes [value="raise"]');
  await page.waitForSelector("body.brushing");
  await page.keyboard.press("t");
  await untilText(page, "#show-edits-label", /Show my/);
}

/** Asserts that each is whole on screen, with nothing over its middle and no scrolling needed. */
async function assertInView(page, selectors) {
  const hidden = await page.evaluate((selectors) => selectors.filter((selector) => {
    const element = document.querySelector(selector);
    const { left, top, right, bottom } = element.getBoundingClientRect();
    element.style.pointerEvents = "auto";
    const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || !element.contains(uppermost);
  }), selectors);
  assert.deepEqual(hidden, []);
}

describe("without WebGPU", () => {
  const { open, server } = useBrowser(false);

  test("what the last release stored is listed, named, deleted and restored, and the browser is asked to keep it", async (t) => {
    const page = await open(t, "?seed=7", {}, (page) => page.addInitScript(() => {
      navigator.storage.persist = async () => void (window.wasAsked = true);
    }));
    await page.evaluate(([edits, code, life]) => new Promise((oncomplete) => {
      localStorage.setItem("isoterra.edits-1234", edits);
      const opening = indexedDB.open("isoterra", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("lives");
      opening.onsuccess = () => Object.assign(opening.result.transaction("lives", "readwrite"), { oncomplete }).objectStore("lives").put(Uint8Array.from(life), code);
    }), [readFileSync(WORLD, "utf8"), "iso-1-2c264u2w", [...readFileSync(LIFE)]]);
    assert.equal(await page.evaluate(() => window.wasAsked), undefined);
    await page.reload();
    await untilListed(page, 2);
    assert.ok((await page.evaluate(() => window.wasAsked)) && (await page.getAttribute("#worlds-at-risk", "hidden")) === null);

    const edited = "#my-worlds li:has-text('edits')";
    await page.click(`${edited} button:text('Open')`);
    await untilText(page, "#digest", nativeJson("info", "--world", WORLD).digest);
    await page.waitForFunction(() => [...document.querySelectorAll("#my-worlds canvas")].every((canvas) => canvas.getContext("2d").getImageData(64, 64, 1, 1).data[3]));
    await enter(page, `${edited} input`, "<b>Harbour</b>");
    await page.click(`${edited} button:text('Delete')`);
    await untilListed(page, 1);
    await page.reload();
    await page.click("#deleted-worlds button:text('Restore')");
    await untilListed(page, 2);
    assert.ok((await names(page)).includes("<b>Harbour</b>") && (await page.locator("#my-worlds button:text('Tend'):visible").count()) === 1);
  });

  test("a file takes nothing from a person's own world, a look adds no life, and an uploaded life outlives a reload", async (t) => {
    const page = await open(t, "?seed=1234");
    await dab(page);
    await page.waitForURL(/edits=/);
    const own = page.url();
    await page.setInputFiles("#world-file", WORLD);
    await untilListed(page, 2);
    await page.click("#clear-edits");
    await page.click("#life-open");
    await page.waitForSelector("#life-help:enabled");
    await page.goto(own);
    await untilText(page, "#show-edits-label", "Show my 1 edit");
    assert.deepEqual((await names(page)).sort(), ["1234", "world-1"]);
    assert.equal(await page.locator("#my-worlds button:text('Tend'):not([hidden])").count(), 0);

    await page.setInputFiles("#world-file", fixture("village-1.isolife"));
    await untilText(page, "#life-headline", /./);
    await page.waitForURL(/edits=.*life=1/);
    await page.goto(page.url());
    await untilText(page, "#life-record", /planted/);
    assert.equal(await page.locator("#notice.error").count(), 0);
  });

  test("on a small phone each tool is in view with its undo, its goal and its warning", async (t) => {
    for (const viewport of [{ width: 320, height: 568 }, PHONE.viewport]) {
      const page = await open(t, "?code=iso-1-2c264u2w", { ...PHONE, viewport });
      await assertInView(page, ["#seed", "#copy-link", "#tab-more"]);
      await dab(page);
      await assertInView(page, ["#brushes", "#undo", "#brush-size", "#brush-strength"]);
      await page.tap("#life-open");
      await untilText(page, "#life-trouble", /plant/);
      await assertInView(page, ["#life-trouble", "#life-goal", "#life-tools", "#life-clocks", "#gardener", "#life-help"]);

      for (const view of ["map", "difference"]) {
        await page.goto(`${server.url}?seed=1&compare=2&view=${view}`);
        await untilText(page, "#verdict", "≠");
        await page.touchscreen.tap(100, 120);
        await assertInView(page, ["#verdict"]);
      }
    }
  });

  test("a browser that keeps one download keeps the heightmap, and a comparison is saved whole", async (t) => {
    const page = await open(t, "?seed=1&compare=2");
    const downloads = [];
    page.on("download", (download) => downloads.push(download.suggestedFilename()));
    await save(page, "saveHeightmap");
    assert.match(downloads.at(-1), /height.*\.png$/);
    const [again] = await Promise.all([page.waitForEvent("download"), page.click("#save-metadata")]);
    assert.match(again.suggestedFilename(), /\.png\.json$/);

    const picture = await save(page, "savePicture");
    const [left, right] = [0, 1].map((half) => crop(picture, (half * picture.width) / 2, 0, picture.width / 2, picture.height));
    assert.ok(picture.width > 500 && picture.height > 500 && !left.equals(right));
    await page.click(button({ comparing: false }));
  });
});
