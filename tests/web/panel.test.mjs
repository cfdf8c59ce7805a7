// The page's panel, used as people use it: slowly, by touch, in two tabs, past midnight, and on other keyboards.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { DIGEST, PHONE, button, enter, readout, save, swipe, tapKey, untilValue, useBrowser } from "./browser.mjs";
import { SLOW, meanDifference, nativeDigest, nativeJson, picture, untilText } from "./support.mjs";

const digestOf = (...flags) => nativeJson("info", ...flags).digest;
const recent = (page) => page.locator("#recent button").allTextContents();
/** Longer than the pause after which typing is previewed. */
const SLOWLY = { delay: 400 };

async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).last().boundingBox();
  return [x + width / 2, y + height / 2];
}

describe("the panel", () => {
  const { open, server } = useBrowser(false);

  test("a wrong code typed slowly leaves the world, and half-typed text is never recent", SLOW, async (t) => {
    const page = await open(t, "?seed=7");
    await page.click("#seed");
    await page.keyboard.type("is", SLOWLY);
    await untilText(page, "#digest", nativeDigest({ seed: "is" }));
    await page.keyboard.type("o-1-x", SLOWLY);
    await page.keyboard.press("Enter");
    await untilText(page, "#notice", /mistyped/);
    await untilText(page, "#digest", nativeDigest({ seed: "7" }));

    await page.keyboard.press("Control+a");
    await page.keyboard.type("Atoll", SLOWLY);
    await page.keyboard.press("Enter");
    await untilText(page, "#digest", nativeDigest({ seed: "atoll" }));
    assert.ok(await page.isHidden("#notice"));
    await page.click(button({ preset: "alpine" }));
    await untilText(page, "#digest", nativeDigest({ seed: "atoll", preset: "alpine" }));
    assert.deepEqual(await recent(page), ["Atoll · alpine", "Atoll · island", "0007 · island"]);
  });

  test("the seed field follows the world, and takes what is pasted", async (t) => {
    const page = await open(t, "?seed=1234");
    await page.click("#seed");
    await page.keyboard.type("1234");
    await page.keyboard.press("Enter");
    await page.click(button({ dice: "a" }));
    await page.waitForURL((url) => url.searchParams.get("seed") !== "1234");
    await untilValue(page, "#seed", new URL(page.url()).searchParams.get("seed"));

    await page.fill("#seed", "Code: `iso\u20131\u20135kx6z7pw`.");
    await untilText(page, "#digest", nativeDigest({ seed: "1234", preset: "alpine" }));
    await page.click(button({ preset: "classic" }));
    await untilValue(page, "#seed", "1234");
    await enter(page, "#seed", `${server.url}?seed=Reef&land=20`);
    await untilText(page, "#digest", digestOf("--seed", "reef", "--land", "20"));
    await untilValue(page, "#seed", "Reef");
    await enter(page, "#seed", "1,234");
    await untilText(page, "#notice", /read as text/);
  });

  test("Compare is still under the pointer after a second seed is typed", async (t) => {
    const page = await open(t, "?seed=1234", { viewport: { width: 844, height: 800 } });
    const aim = await middleOf(page, "#comparing");
    await page.click("#compare");
    await page.keyboard.type("77");
    await untilText(page, "#verdict", "≠");
    assert.deepEqual(await middleOf(page, "#comparing"), aim);
    await page.mouse.click(...aim);
    await picture(page);
    assert.equal(new URL(page.url()).searchParams.get("compare"), "0077");
    await page.click(button({ comparing: false }));
    await untilValue(page, "#compare", "");

    // A click that comes before the preview lands where it was aimed, too.
    const terrain = await middleOf(page, "#tab-terrain");
    await page.evaluate(() => {
      const setTimer = window.setTimeout;
      window.setTimeout = (call, delay, ...values) => setTimer(call, values[0] === "preview" ? 1e9 : delay, ...values);
    });
    await page.click("#compare");
    await page.keyboard.type("8");
    await page.mouse.click(...terrain, { delay: 100 });
    await page.waitForSelector("#group-terrain");
    await page.waitForURL(/compare=0008/);
  });

  test("the world before the changes is the link's, and a reload or a slider loses no change", async (t) => {
    const page = await open(t, "?seed=1234&land=60&moisture=10");
    const named = ["--land", "60", "--moisture", "10"];
    await page.fill("#param-hills", "5");
    await page.check("#before");
    await page.waitForURL(/after=/);
    await page.reload();
    await untilText(page, "#digest", digestOf(...named));
    assert.ok(await page.isChecked("#before"));
    await page.fill("#param-cliffs", "9");
    await untilText(page, "#digest", digestOf(...named, "--hills", "5", "--cliffs", "9"));
  });

  test("a preset keeps the extent, and a good value clears an error", async (t) => {
    const page = await open(t, "");
    await enter(page, "#param-extent", "5");
    await untilText(page, "#notice", /extent must be/);
    await enter(page, "#param-extent", "2 km");
    await page.waitForSelector("#notice", { state: "hidden" });
    await page.click(button({ preset: "alpine" }));
    await page.waitForURL(/preset=alpine&extent=2000/);
    await untilValue(page, "#param-extent", "2000");
    assert.match(await page.textContent('label[for="param-extent"]'), / m$/);
  });

  test("today's map is everyone's, its zone is remembered, and midnight is announced", async (t) => {
    // A minute before midnight in Seoul. The clock can be moved on, as it is when a machine has slept.
    const clock = (page) => page.addInitScript(() => (Date.now = () => Number(localStorage.now ?? 1_790_953_140_000)));
    const page = await open(t, "?preset=alpine&land=70", {}, clock);
    await enter(page, "#zone", "Asia/Seoul");
    await untilText(page, "#digest", digestOf("--daily", "2026-10-02"));
    await page.click("#pin");
    await page.fill("#param-land", "40");
    await untilText(page, "#day", /changed/);

    await page.evaluate(() => (localStorage.now = 1_790_953_260_000));
    await untilText(page, "#notice", /2026-10-03/);
    await page.reload();
    await untilText(page, "#notice", /2026-10-03/);
    await page.goto(server.url);
    await untilText(page, "#day", /2026-10-02 in Asia.Seoul. Today has a newer one/);
    await page.goto(`${server.url}?seed=5`);
    await untilValue(page, "#zone", "Asia/Seoul");
    await page.click("#today");
    await untilText(page, "#day", "The map of 2026-10-03 in Asia/Seoul");
  });

  test("two tabs share one pin, and newer settings are left alone", async (t) => {
    const first = await open(t, "?seed=Reef");
    const second = await first.context().newPage();
    await second.goto(`${server.url}?seed=2`);
    for (const page of [first, second]) {
      await page.bringToFront();
      await page.click("#pin");
      await page.waitForSelector('#pin[aria-pressed="true"]');
    }
    await first.bringToFront();
    await first.waitForSelector('#pin[aria-pressed="false"]');
    await first.click("#pin");
    await second.waitForSelector('#pin[aria-pressed="false"]');
    await second.goto(server.url);
    await untilValue(second, "#seed", "Reef");

    const newer = '{"version":2,"pins":[]}';
    await second.evaluate((text) => localStorage.setItem("isoterra.settings", text), newer);
    await second.waitForTimeout(100);
    await second.click("#pin");
    await untilText(second, "#notice", /newer/);
    assert.equal(await second.evaluate(() => localStorage.getItem("isoterra.settings")), newer);
  });

  test("a held key stays within Safari's limit on the address, and Copy link is never behind", SLOW, async (t) => {
    const likeSafari = (page) =>
      page.addInitScript(() => {
        const times = (window.times = []);
        for (const name of ["pushState", "replaceState"]) {
          const change = history[name].bind(history);
          history[name] = (...values) => {
            times.push(performance.now());
            if (window.refuse) throw new DOMException("too many changes", "SecurityError");
            change(...values);
          };
        }
      });
    const page = await open(t, "?seed=0000", { permissions: ["clipboard-read", "clipboard-write"] }, likeSafari);
    await page.evaluate(() => (window.refuse = true));
    await page.locator("#side-a .dial").last().press("ArrowUp");
    await untilText(page, "#digest", nativeDigest({ seed: "1" }));
    await page.evaluate(() => (window.refuse = false));

    for (let turn = 0; turn < 125; turn++) await page.keyboard.down("ArrowUp");
    await page.keyboard.up("ArrowUp");
    await page.fill("#param-land", "50");
    await page.click("#copy-link");
    await untilText(page, "#copy-link", "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${server.url}?seed=0006&land=50`);
    await page.waitForURL(/seed=0006&land=50/);
    const times = await page.evaluate(() => window.times);
    assert.ok(times.every((time, index) => index < 45 || time - times[index - 45] > 10_000), `${times.length} changes`);
    assert.equal((await recent(page)).length, 3);
  });

  test("a finger scrolls past sliders, slides them sideways, and turns a dial", SLOW, async (t) => {
    const page = await open(t, "?seed=1234", PHONE);
    await page.tap("#tab-terrain");
    const onTrack = async () => {
      await page.waitForSelector("#param-erosion");
      await page.locator("#param-erosion").evaluate((slider) => slider.scrollIntoView({ block: "center" }));
      const [x, y] = await middleOf(page, "#param-erosion");
      return [x - 70, y];
    };
    const scrolled = () => page.evaluate(() => document.querySelector("#rest").scrollTop);
    const [start, top] = [await onTrack(), await scrolled()];
    await swipe(page, start, [4, -90]);
    await picture(page);
    assert.ok((await scrolled()) > top + 40);
    assert.deepEqual([new URL(page.url()).search, await page.inputValue("#param-erosion")], ["?seed=1234", "60"]);

    const [x, y] = await onTrack();
    await swipe(page, [x + 90, y], [70, 0]);
    await page.waitForURL(/erosion=(8|9|10)\d/);
    await page.tap("#tab-island");
    await page.waitForSelector("#group-island");
    await swipe(page, await middleOf(page, "#side-a .dial"), [0, -60]);
    await untilValue(page, "#seed", "1236");

    // The map moves with the finger, so the readout still describes the spot that it took hold of.
    await page.touchscreen.tap(120, 200);
    const held = await readout(page);
    await swipe(page, [120, 200], [100, 60]);
    assert.deepEqual(await readout(page), held);
  });

  test("with a keyboard open, a phone still has a map and every control", async (t) => {
    const page = await open(t, "", { ...PHONE, viewport: { width: 412, height: 400 } });
    const { width, height } = await page.locator("#stage").boundingBox();
    assert.ok(width === 412 && height > 200, `${width} by ${height}`);
    await page.tap(button({ preset: "alpine" }));
    await page.waitForURL(/alpine/);
  });

  test("keys work at once, by what they type, with a focus ring and a readout", async (t) => {
    const page = await open(t, "");
    const stepEast = async () => {
      const [before] = await readout(page);
      await tapKey(page, "ArrowRight", "ArrowRight");
      return (await readout(page))[0] - before;
    };
    await tapKey(page, "ArrowDown", "ArrowDown");
    assert.ok((await readout(page))[1] > 0 && (await page.isVisible("#aim")));
    assert.equal(await page.evaluate(() => getComputedStyle(document.querySelector("#stage"), "::before").borderTopWidth), "3px");
    assert.ok((await stepEast()) > 0);

    // On a German keyboard, + is where a US one has ].
    const eastEdge = async () => {
      await page.mouse.move(830, 250);
      await page.mouse.move(832, 256);
      return (await readout(page))[0];
    };
    const wide = await eastEdge();
    await tapKey(page, "BracketRight", "+");
    await readout(page);
    const closer = await eastEdge();
    await tapKey(page, "Slash", "-");
    await readout(page);
    assert.ok(closer < wide - 300 && (await eastEdge()) > closer + 300, `${wide} then ${closer}`);
  });

  test("what needs WebGPU is off, and is not listed", async (t) => {
    const page = await open(t, "");
    for (const control of ["#azimuth", "#elevation", "#levels", button({ quality: "low" }), button("timeFrames")]) {
      assert.ok(await page.isDisabled(control), control);
    }
    assert.ok(await page.isEnabled("#overlay"));
    assert.doesNotMatch(await page.textContent("#help"), /sun|3D|fly|flight|Levels|Turn/);
  });

  test("saved files say what they are, and a picture at full zoom is the screen's", SLOW, async (t) => {
    const page = await open(t, "?seed=1234&extent=4096");
    const metadata = page.waitForEvent("download", (download) => download.suggestedFilename().endsWith(".png.json"));
    await save(page, "saveHeightmap");
    const { metres_per_u16, region_m } = JSON.parse(readFileSync(await (await metadata).path()));
    assert.deepEqual([metres_per_u16, region_m], [0.015625, [-2048, -2048, 4096, 4096]]);
    await untilText(page, "#notice", /4096 m wide/);

    await page.mouse.move(640, 220);
    for (let notch = 0; notch < 10; notch++) await page.mouse.wheel(0, -500);
    const [shown, saved] = [await picture(page), await save(page, "savePicture")];
    assert.ok(new Set(saved.data).size > 8 && meanDifference(shown.data, saved.data) < 0.4, `${meanDifference(shown.data, saved.data)}`);

    await page.click(button("timeFills"));
    await untilText(page, "#notice", /million samples a second[^]*same samples/);
    await untilText(page, "#digest", DIGEST);
  });
});
