// The page in real Chromium, with WebGPU and without.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import { WORLDS, crop, launch, meanDifference, native, nativeDigest, nativeJson, picture, serve, untilText } from "./support.mjs";

const DIGEST = /^[0-9a-f]{16}$/;
/** With the panel of 332, this leaves a view of 512 by 512. */
const viewport = { width: 844, height: 512 };
const server = await serve();
const folder = mkdtempSync(join(tmpdir(), "isoterra-"));
after(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

function nativePicture(...words) {
  native(...words, "-o", join(folder, "a.png"), "--backend", "cpu");
  return readFileSync(join(folder, "a.png"));
}

async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

for (const webgpu of [true, false]) {
  describe(webgpu ? "with WebGPU" : "without WebGPU", () => {
    let browser;
    before(async () => (browser = await launch(webgpu)));
    after(() => browser.close());

    /** A fresh profile, in which any error fails the test. */
    async function open(t, query, options = {}, prepare = () => {}) {
      const context = await browser.newContext({ viewport, ...options });
      // The limit only ends a run that has failed.
      context.setDefaultTimeout(180_000);
      const [page, errors] = [await context.newPage(), []];
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => /while (validating|calling|encoding)|WGSL/i.test(message.text()) && errors.push(message.text()));
      t.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
      });
      await prepare(page);
      await page.goto(server.url + query);
      await untilText(page, "#digest", DIGEST);
      return page;
    }

    test("digests equal the native ones, and Back works", async (t) => {
      const page = await open(t, "?view=map");
      assert.equal(await page.textContent("#backend"), webgpu ? "WebGPU" : "CPU");
      assert.equal(await page.isVisible("#no-webgpu"), !webgpu);
      for (const world of WORLDS) {
        await page.click(`[data-send="preset ${world.preset}"]`);
        await enter(page, "#seed", world.seed);
        await untilText(page, "#digest", nativeDigest(world));
        assert.equal(new URL(page.url()).searchParams.get("seed"), world.seed === "0" ? "0000" : world.seed);
      }
      await page.goBack();
      await untilText(page, "#digest", nativeDigest({ seed: "오늘의 지도", preset: "endless" }));
      assert.equal(await page.inputValue("#seed"), "오늘의 지도");
      await page.goForward();
      await untilText(page, "#digest", nativeDigest(WORLDS.at(-1)));

      for (const seed of ["1111", "2222"]) {
        await enter(page, "#seed", seed);
        await page.waitForURL(new RegExp(seed));
      }
      await page.goBack();
      await untilText(page, "#digest", nativeDigest({ seed: "1111", preset: "endless" }));
    });

    test("the map has the native colours, and exports the native heights", async (t) => {
      const page = await open(t, "?seed=7&view=map");
      const map = (size) => PNG.sync.read(nativePicture("export", "--seed", "7", "--layer", "map", "--size", size));
      // Each pixel of the view lies midway between four samples of the 513² map.
      const samples = map("513");
      const corners = [0, 1, 2, 3].map((corner) => crop(samples, corner & 1, corner >> 1, 512, 512));
      const expected = corners[0].map((_, index) => Math.round(corners.reduce((sum, each) => sum + each[index], 0) / 4));
      const difference = meanDifference((await picture(page)).data, expected);
      assert.ok(difference < 0.6, `${difference}`);

      const save = async (what) => {
        const [download] = await Promise.all([page.waitForEvent("download"), page.click(`[data-send="${what}"]`)]);
        return PNG.sync.read(readFileSync(await download.path()), { skipRescale: true });
      };
      const heights = PNG.sync.read(nativePicture("export", "--seed", "7", "--size", "2049"), { skipRescale: true });
      assert.ok(Buffer.from((await save("heightmap")).data.buffer).equals(Buffer.from(heights.data.buffer)));
      assert.ok((await save("picture")).data.equals(map("512").data));
    });

    test("equal seeds give identical maps and =, and one digit gives ≠", async (t) => {
      const page = await open(t, "?seed=1234&compare=1234&compare_backend=cpu");
      const halves = async () => {
        const view = await picture(page);
        return [0, 257].map((left) => crop(view, left, 0, 255, 512));
      };
      await untilText(page, "#verdict", "=");
      const [a, b] = await halves();
      assert.ok(a.equals(b) && new Set(a).size > 100);

      await page.locator("#side-b .dial").last().press("ArrowUp");
      await untilText(page, "#verdict", "≠");
      assert.equal(await page.inputValue("#compare"), "1235");
      assert.ok(meanDifference(...(await halves())) > 3);

      await page.check("#difference");
      const parted = await picture(page);
      await enter(page, "#compare", "１２３４");
      await untilText(page, "#verdict", "=");
      // A 2D canvas rounds its blends, so its black is only within a step.
      const isGrey = ({ data }) => data.every((value, index) => index % 4 !== 0 || Math.abs(value - data[index + 1]) <= 1);
      const middle = (view) => ({ data: crop(view, 100, 100, 300, 300) });
      assert.ok(isGrey(middle(await picture(page))) && !isGrey(middle(parted)));
    });

    test("the pinned seed comes back at a bare URL, and a link wins over it", async (t) => {
      const page = await open(t, "?seed=0042&preset=alpine&view=map");
      await page.click("#pin");
      await page.waitForSelector('#pin[aria-pressed="true"]');
      await page.goto(`${server.url}?seed=5&view=map`);
      await untilText(page, "#digest", nativeDigest({ seed: "5" }));
      await page.goto(server.url);
      await untilText(page, "#digest", nativeDigest({ seed: "42", preset: "alpine" }));

      await page.evaluate(() => localStorage.setItem("isoterra.settings", "{broken"));
      await page.goto(`${server.url}?view=map`);
      await untilText(page, "#notice", /damaged/);
      await untilText(page, "#digest", nativeDigest({ seed: "1234" }));
    });

    test("browsers in different time zones get one daily map", async (t) => {
      // Just after midnight in Seoul, while UTC is still on the 2nd.
      const clock = (page) => page.addInitScript(() => (Date.now = () => 1_790_953_230_000));
      for (const timezoneId of ["Pacific/Kiritimati", "America/Los_Angeles"]) {
        const page = await open(t, "?daily&view=map", { timezoneId }, clock);
        await untilText(page, "#digest", nativeJson("info", "--daily", "2026-10-02").digest);
        await enter(page, "#zone", "asia/seoul");
        await untilText(page, "#day", "The map of 2026-10-03 in Asia/Seoul");
        await untilText(page, "#digest", nativeJson("info", "--daily", "2026-10-03").digest);
        assert.match(page.url(), /daily=2026-10-03&tz=Asia%2FSeoul/);
      }
    });

    test("markup stays text, and bad parameters leave a working page", async (t) => {
      const markup = "<script>window.hit=1</script><img src=x onerror=window.hit=1>";
      const page = await open(t, `?${new URLSearchParams({ seed: markup, land: markup, tz: "Mars/Olympus", view: "map" })}`);
      await untilText(page, "#digest", nativeDigest({ seed: markup }));
      const notice = await page.textContent("#notice");
      assert.ok(notice.includes(markup) && notice.includes("time zone"));
      assert.equal(await page.inputValue("#seed"), markup);

      await page.locator("#seed").blur();
      await page.click("#seed");
      await page.keyboard.type("iso-1-mistake");
      await page.keyboard.press("Enter");
      await untilText(page, "#notice", /mistyped/);
      assert.equal(await page.inputValue("#seed"), "iso-1-mistake");
      await page.click('[data-send="dice a"]');
      await page.waitForFunction(() => /^\d{4}$/.test(document.querySelector("#seed").value));
      assert.deepEqual(await page.evaluate(() => [window.hit, document.images.length]), [undefined, 0]);
    });

    test("sliders reach the URL, and the switch shows the world before", async (t) => {
      const page = await open(t, "?view=map");
      await page.fill("#param-land", "50");
      await untilText(page, "#digest", nativeJson("info", "--land", "50").digest);
      await page.waitForURL(/land=50/);
      await page.check("#before");
      await untilText(page, "#digest", nativeDigest({ seed: "1234" }));
      await page.click('[data-send="verify"]');
      await untilText(page, "#notice", webgpu ? /parity holds.*WebGPU/ : /parity holds.*wasm SIMD/);
    });

    test("a phone gets a sharp map that takes a pinch, and every control has a name", async (t) => {
      const page = await open(t, "?view=map", { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true });
      await picture(page);
      const facts = await page.evaluate((id) => {
        const unnamed = [...document.querySelectorAll("input, select, button, [role=spinbutton]")].filter(
          (control) => !(control.ariaLabel || control.labels?.length || control.textContent.trim()),
        );
        return [document.querySelector(id).width, document.documentElement.scrollWidth, unnamed.length];
      }, webgpu ? "#canvas" : "#plain");
      assert.deepEqual(facts, [1170, 390, 0]);

      const touch = await page.context().newCDPSession(page);
      const fingers = (type, ...xs) => touch.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 236, id })) });
      const eastOfCentre = async () => {
        await page.touchscreen.tap(295, 236);
        await picture(page);
        return Number((await page.textContent("#probe")).match(/at (-?\d+)/)[1]);
      };
      const wide = await eastOfCentre();
      await fingers("touchStart", 155, 235);
      await fingers("touchMove", 115, 275);
      await fingers("touchEnd");
      const close = await eastOfCentre();
      assert.ok(Math.abs(wide - 4201) < 30 && Math.abs(close - wide / 2) < 30, `${wide} then ${close}`);
    });

    if (!webgpu) {
      test("a failed download gets a readable message", async (t) => {
        const page = await open(t, "");
        await page.route("**/*.wasm", (route) => route.abort());
        await page.reload();
        await untilText(page, "#loading", /isoterra cannot run/);
      });
      return;
    }

    /** Changes the shaders' text as the browser receives it, as a faulty compiler might. */
    const alter = (from, to) => (page) =>
      page.addInitScript(([from, to]) => {
        const compile = GPUDevice.prototype.createShaderModule;
        GPUDevice.prototype.createShaderModule = function (descriptor) {
          return compile.call(this, { ...descriptor, code: descriptor.code.replace(from, to) });
        };
      }, [from, to]);

    test("equal seeds give ≠ when one side's shader is altered", async (t) => {
      // Only the classic preset has bays, so this gets past the self-check.
      const prepare = alter("ISO_BAY_STRENGTH: i32 = 120", "ISO_BAY_STRENGTH: i32 = 121");
      const page = await open(t, "?preset=classic&compare=1234&compare_backend=cpu", {}, prepare);
      await untilText(page, "#verdict", "≠");
      await page.click('[data-send="verify"]');
      await untilText(page, "#notice", /parity fails.*WebGPU.*position/);
      await page.click('[data-send="gpu a false"]');
      await untilText(page, "#verdict", "=");
    });

    test("a GPU that fails the self-check leaves the terrain to the CPU", async (t) => {
      const page = await open(t, "?view=map", {}, alter("ISO_CLIFF_HEIGHT: i32 = 42", "ISO_CLIFF_HEIGHT: i32 = 43"));
      await untilText(page, "#notice", /self-check/);
      await untilText(page, "#backend", "CPU");
      await untilText(page, "#digest", nativeDigest({ seed: "1234" }));
    });

    test("the landscape has the desktop's colours, and comes back when the device is destroyed", async (t) => {
      const page = await open(t, "", {}, (page) =>
        page.addInitScript(() => {
          localStorage.setItem("isoterra.settings", '{"version":1,"pinned":null,"quality":"low"}');
          const request = GPUAdapter.prototype.requestDevice;
          window.devices = [];
          GPUAdapter.prototype.requestDevice = async function (descriptor) {
            return window.devices[window.devices.push(await request.call(this, descriptor)) - 1];
          };
        }),
      );
      const expected = PNG.sync.read(nativePicture("render", "--size", "512", "--quality", "low"));
      for (const devices of [1, 2]) {
        await page.waitForFunction((count) => window.devices.length === count, devices);
        await page.waitForSelector('#canvas[aria-busy="false"]');
        const difference = meanDifference((await picture(page)).data, expected.data);
        assert.ok(difference < 1.5, `${difference} on device ${devices}`);
        await page.evaluate(() => {
          document.querySelector("#canvas").ariaBusy = "true";
          window.devices.at(-1).destroy();
        });
      }
    });

    test("a change of pixel ratio is followed", async (t) => {
      const page = await open(t, "?view=map");
      const emulation = await page.context().newCDPSession(page);
      await emulation.send("Emulation.setDeviceMetricsOverride", { width: 832, height: 400, deviceScaleFactor: 2, mobile: false });
      await page.waitForFunction(() => document.querySelector("#canvas").width === 1000);
    });
  });
}
