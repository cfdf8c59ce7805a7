// The page in real Chromium, with WebGPU and without.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { button, enter, nativePicture, save, useBrowser } from "./browser.mjs";
import { SLOW, WORLDS, crop, meanDifference, nativeDigest, nativeJson, picture, untilText } from "./support.mjs";

/** The number of pixels whose red and green pass a test. */
const count = ({ data }, passes) => data.filter((red, index) => index % 4 === 0 && passes(red, data[index + 1])).length;

/** The mean RGBA of each square of 8 by 8 pixels. */
function thumbnail({ data, width }) {
  const means = new Float64Array(data.length / 64);
  data.forEach((value, index) => {
    const [column, row] = [(index >> 2) % width, Math.floor((index >> 2) / width)];
    means[4 * ((row >> 3) * (width >> 3) + (column >> 3)) + (index % 4)] += value / 64;
  });
  return means;
}

for (const webgpu of [true, false]) {
  describe(webgpu ? "with WebGPU" : "without WebGPU", () => {
    const { open } = useBrowser(webgpu);
    const slowOnTheGpu = webgpu ? SLOW : {};

    test("digests equal the native ones, and Back works", async (t) => {
      const page = await open(t, "?view=map");
      assert.equal(await page.textContent("#backend"), webgpu ? "WebGPU" : "CPU");
      assert.equal(await page.isVisible("#no-webgpu"), !webgpu);
      // SwiftShader is slow, so it makes all of the worlds, and goes Back through them, only in a full run.
      for (const world of WORLDS.slice(webgpu && SLOW.skip ? -3 : 0)) {
        await page.click(button({ preset: world.preset }));
        await enter(page, "#seed", world.seed);
        await untilText(page, "#digest", nativeDigest(world));
        await page.waitForURL((url) => url.searchParams.get("seed") === (world.seed === "0" ? "0000" : world.seed));
      }
      if (webgpu && SLOW.skip) return;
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

    test("the map has the native colours, and saves them", slowOnTheGpu, async (t) => {
      const page = await open(t, "?seed=7&view=map");
      const map = (size) => PNG.sync.read(nativePicture("export", "--seed", "7", "--layer", "map", "--size", size));
      // Each pixel of the view lies midway between four samples of the 513² map.
      const samples = map("513");
      const corners = [0, 1, 2, 3].map((corner) => crop(samples, corner & 1, corner >> 1, 512, 512));
      const expected = corners[0].map((_, index) => Math.round(corners.reduce((sum, each) => sum + each[index], 0) / 4));
      const difference = meanDifference((await picture(page)).data, expected);
      assert.ok(difference < 0.6, `${difference}`);
      assert.ok((await save(page, "savePicture")).data.equals(map("512").data));
    });

    test("the saved heightmap has the native heights", slowOnTheGpu, async (t) => {
      const page = await open(t, "?seed=7&view=map");
      const heights = PNG.sync.read(nativePicture("export", "--seed", "7", "--size", "2049"), { skipRescale: true });
      assert.ok(Buffer.from((await save(page, "saveHeightmap")).data.buffer).equals(Buffer.from(heights.data.buffer)));
    });

    test("equal seeds give identical maps and =, and one digit gives ≠", slowOnTheGpu, async (t) => {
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
      const isGrey = ({ data }) => data.every((value, index) => index % 4 !== 0 || value === data[index + 1]);
      const middle = (view) => ({ data: crop(view, 100, 100, 300, 300) });
      assert.ok(isGrey(middle(await picture(page))) && !isGrey(middle(parted)));
    });

    test("the difference view has a legend, is in the link, and is what Save picture saves", slowOnTheGpu, async (t) => {
      const page = await open(t, "?seed=1234&compare=1234");
      await enter(page, "#compare", nativeJson("info", "--moisture", "60").code);
      await untilText(page, "#label-b", /^B 1234 · island, moisture 60/);
      await page.check("#difference");
      await page.waitForURL(/view=difference/);
      await page.reload();
      await untilText(page, "#verdict", "≠");
      assert.ok(await page.isVisible("#difference-legend"));
      const [shown, saved] = [await picture(page), await save(page, "savePicture")];
      // The screen's samples lie up to half a pixel from the file's, so they are compared as thumbnails.
      const apart = meanDifference(thumbnail(shown), thumbnail(saved));
      assert.ok(apart < 1, `${apart}`);
      assert.ok(count(saved, (red, green) => red > 2 * green) > 20_000);
      // Snow has the same colour in both worlds, and is marked for its moisture alone.
      const greyOnTheSummit = (view) => count({ data: crop(view, 290, 260, 80, 60) }, (red, green) => red === green);
      assert.deepEqual([shown, saved].map(greyOnTheSummit), [0, 0]);
    });

    test("sliders reach the URL, and the switch shows the world before", SLOW, async (t) => {
      const page = await open(t, "?view=map");
      await page.fill("#param-land", "50");
      await untilText(page, "#digest", nativeJson("info", "--land", "50").digest);
      await page.waitForURL(/land=50/);
      await page.check("#before");
      await untilText(page, "#digest", nativeDigest({ seed: "1234" }));
      await page.click(button("verify"));
      await untilText(page, "#notice", webgpu ? /parity holds.*WebGPU/ : /parity holds.*wasm SIMD/);
    });

    test("a phone gets a sharp map that takes a pinch, and every control has a name", slowOnTheGpu, async (t) => {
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

    if (!webgpu) return;

    /** Changes the shaders' text as the browser receives it, as a faulty compiler might. */
    const alter = (from, to) => (page) =>
      page.addInitScript(([from, to]) => {
        const compile = GPUDevice.prototype.createShaderModule;
        GPUDevice.prototype.createShaderModule = function (descriptor) {
          return compile.call(this, { ...descriptor, code: descriptor.code.replace(from, to) });
        };
      }, [from, to]);

    test("equal seeds give ≠ when one side's shader is altered", SLOW, async (t) => {
      // Only the classic preset has bays, so this gets past the self-check.
      const prepare = alter("ISO_BAY_STRENGTH:i32=", "ISO_BAY_STRENGTH:i32=16777+");
      const page = await open(t, "?preset=classic&compare=1234&compare_backend=cpu", {}, prepare);
      await untilText(page, "#verdict", "≠");
      await page.click(button("verify"));
      await untilText(page, "#notice", /parity fails.*WebGPU.*position/);
      await page.click(button({ gpu: ["a", false] }));
      await untilText(page, "#verdict", "=");
    });

    test("a GPU that fails the self-check leaves the terrain to the CPU", SLOW, async (t) => {
      const page = await open(t, "?view=map", {}, alter("ISO_CLIFF_HEIGHT:i32=", "ISO_CLIFF_HEIGHT:i32=16384+"));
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

    test("a wood is drawn with shadows and reflections, and the browser has no complaint", slowOnTheGpu, async (t) => {
      const complaints = [];
      const page = await open(t, "?preset=wild&backend=cpu", { viewport: { width: 844, height: 400 } }, (page) => {
        page.on("console", (message) => complaints.push(message.text()));
        return page.addInitScript(() => {
          localStorage.setItem("isoterra.settings", '{"version":1,"pinned":null,"quality":"medium"}');
          // Only objects are drawn indirectly.
          const draw = GPURenderPassEncoder.prototype.drawIndexedIndirect;
          GPURenderPassEncoder.prototype.drawIndexedIndirect = function (...parts) {
            window.hasDrawnObjects = true;
            draw.apply(this, parts);
          };
        });
      });
      await page.waitForSelector('#canvas[aria-busy="false"]');
      await page.mouse.move(530, 290);
      for (let turn = 0; turn < 12; turn++) {
        await page.mouse.wheel(0, -240);
        await page.waitForTimeout(200);
      }
      const view = await picture(page);
      assert.ok(count(view, (red, green) => green > red) > 0.7 * view.width * view.height);
      assert.ok(await page.evaluate(() => window.hasDrawnObjects));
      assert.deepEqual(complaints, []);
    });

    test("a change of pixel ratio is followed", slowOnTheGpu, async (t) => {
      const page = await open(t, "?view=map");
      const emulation = await page.context().newCDPSession(page);
      await emulation.send("Emulation.setDeviceMetricsOverride", { width: 832, height: 400, deviceScaleFactor: 2, mobile: false });
      await page.waitForFunction(() => document.querySelector("#canvas").width === 1000);
    });
  });
}
