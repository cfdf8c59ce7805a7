// Walking in the page, the map's marks, and the camera in a link.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DIGEST, PHONE, button, readout, useBrowser } from "./browser.mjs";
import { SLOW, meanDifference, nativeJson, picture, untilText } from "./support.mjs";

const SPAWN = nativeJson("info").spawn_m;

/** Waits until the readout's place is more than some metres from another. */
async function untilAway(page, from, metres) {
  await page.waitForFunction(([from, metres]) => {
    const [, x, y] = document.querySelector("#probe").textContent.match(/at (-?\d+), (-?\d+)/) ?? [];
    return Math.hypot(x - from[0], y - from[1]) > metres;
  }, [from, metres]);
}

/** The middle of an element, in pixels from the middle of the view. */
function offset(page, selector) {
  return page.evaluate((selector) => {
    const [mark, stage] = [selector, "#stage"].map((each) => document.querySelector(each).getBoundingClientRect());
    return [mark.x + mark.width / 2 - stage.x - stage.width / 2, mark.y + mark.height / 2 - stage.y - stage.height / 2];
  }, selector);
}

const isNear = (a, b, distance) => Math.hypot(a[0] - b[0], a[1] - b[1]) <= distance;

describe("without WebGPU", () => {
  const { open } = useBrowser(false);

  test("the map has a true scale bar and marks the spawn, where a walk starts", async (t) => {
    const page = await open(t, "");
    await untilText(page, "#scale-bar", "2 km");
    const metresPerPixel = 2000 / (await page.locator("#scale-bar").boundingBox()).width;
    assert.ok(Math.abs(metresPerPixel - 32) < 0.05, `${metresPerPixel}`);
    assert.ok(isNear(await offset(page, ".spawn"), SPAWN.map((metres) => metres / 32), 1));
    assert.equal(new URL(page.url()).search, "?seed=1234");

    await page.click("#walk");
    await untilText(page, "#scale-bar", "20 m");
    assert.ok(isNear(await readout(page), SPAWN, 3) && !(await page.isVisible("#stick")));
    await page.keyboard.down("d");
    await untilAway(page, SPAWN, 6);
    await page.keyboard.up("d");
    const [x, y] = await readout(page);
    assert.ok(x - SPAWN[0] > 2 * Math.abs(y - SPAWN[1]) && isNear(await offset(page, ".walker"), [0, 0], 1));

    await page.waitForURL((url) => isNear(url.searchParams.get("camera")?.split("_").slice(1) ?? [], [x, y], 0.8));
    await page.reload();
    await untilText(page, "#digest", DIGEST);
    assert.deepEqual([await readout(page), await page.getAttribute("#walk", "aria-pressed")], [[x, y], "true"]);
    await page.click(button("home"));
    await page.waitForURL(/seed=1234$/);
  });

  test("a walk starts where you click, and not in the sea", async (t) => {
    const page = await open(t, "");
    await page.mouse.click(350, 20);
    await untilText(page, "#walk", "Walk here");
    await page.click("#walk");
    await untilText(page, "#notice", /nowhere to stand/);
    await page.mouse.click(588 + 62, 256 - 134);
    await page.keyboard.press("g");
    await untilText(page, "#scale-bar", "20 m");
    assert.ok(isNear(await readout(page), [62 * 32, -134 * 32], 10) && !(await page.isVisible("#notice")));
  });

  test("a tap walks there by the marked route", async (t) => {
    const page = await open(t, "?camera=walk_2000_-4300_0_0");
    await untilText(page, "#scale-bar", "20 m");
    const [stage, bar] = await Promise.all(["#stage", "#scale-bar"].map((each) => page.locator(each).boundingBox()));
    await page.mouse.click(stage.x + stage.width / 2 + bar.width, stage.y + stage.height / 2);
    await page.waitForSelector(".route");
    await page.waitForSelector(".route", { state: "detached" });
    assert.ok(isNear(await readout(page), [2020, -4300], 2));
  });

  test("every tile reaches the canvas whole, and the trunks near a walker are marked", async (t) => {
    const watch = (page) => page.addInitScript(() => {
      const { putImageData } = CanvasRenderingContext2D.prototype;
      window.areOpaque = [];
      CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
        window.areOpaque.push(image.data.every((byte, index) => index % 4 < 3 || byte === 255));
        putImageData.call(this, image, x, y);
      };
    });
    const page = await open(t, "?camera=walk_2000_-4300_0_0", {}, watch);
    await readout(page);
    assert.deepEqual(await page.evaluate(() => [...new Set(window.areOpaque)]), [true]);
    assert.ok((await page.locator(".solid").count()) > 5);
  });

  test("keys walk after a switch has been used, and a cliff says so", async (t) => {
    const page = await open(t, "?camera=walk_3560_-350_0_0");
    await page.check("#overlay");
    await page.keyboard.down("w");
    await untilText(page, "#hindrance", "Too steep ahead");
  });

  test("a thumb on the stick walks, and lifting it stops", async (t) => {
    const page = await open(t, "", PHONE);
    await page.tap("#walk");
    await page.waitForSelector("#stick");
    const [start, { x, y, width }] = [await readout(page), await page.locator("#stick").boundingBox()];
    const screen = await page.context().newCDPSession(page);
    const thumb = (type, ...downs) => screen.send("Input.dispatchTouchEvent", { type, touchPoints: downs.map((down) => ({ x: x + width / 2, y: y + down })) });
    await thumb("touchStart", width / 2);
    await thumb("touchMove", -30);
    await untilAway(page, start, 6);
    await thumb("touchEnd");
    const end = await readout(page);
    assert.ok(start[1] - end[1] > 2 * Math.abs(end[0] - start[0]), `${start} to ${end}`);
    await page.waitForTimeout(1500);
    assert.deepEqual(await readout(page), end);
  });

  test("a copied link opens the same view, and Back leaves the camera alone", async (t) => {
    const page = await open(t, "?seed=7", { permissions: ["clipboard-read", "clipboard-write"] });
    await page.mouse.move(500, 200);
    await page.mouse.wheel(0, -500);
    const seen = await picture(page);
    await page.click("#copy-link");
    await untilText(page, "#copy-link", "Copied");
    const { search } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    assert.match(search, /^\?seed=0*7&camera=orbit(_-?[\d.]+){5}$/);
    assert.ok(meanDifference((await picture(await open(t, search))).data, seen.data) < 0.05);

    await page.click(button({ dice: "a" }));
    await page.waitForURL((url) => Number(url.searchParams.get("seed")) !== 7);
    await page.click(button("home"));
    await page.waitForURL((url) => !url.searchParams.has("camera"));
    await page.goBack();
    await page.waitForURL(/seed=0*7$/);
  });
});

describe("with WebGPU", () => {
  const { open } = useBrowser(true);

  test("a link opens on foot, and W walks the way that the view faces", SLOW, async (t) => {
    const small = { viewport: { width: 732, height: 300 } };
    const store = (page) => page.addInitScript(() => localStorage.setItem("isoterra.settings", '{"version":1,"quality":"low"}'));
    const page = await open(t, `?camera=walk_${SPAWN.join("_")}_180_0`, small, store);
    await untilText(page, "#hint", /drag to look/);
    await page.keyboard.down("Shift");
    await page.keyboard.down("KeyW");
    await untilAway(page, SPAWN, 5);
    await page.keyboard.up("KeyW");
    await page.keyboard.up("Shift");
    await page.keyboard.press("m");
    await page.waitForSelector(".walker");
    const [x, y] = await readout(page);
    assert.ok(y - SPAWN[1] > 2 * Math.abs(x - SPAWN[0]), `${SPAWN} to ${[x, y]}`);
  });
});
