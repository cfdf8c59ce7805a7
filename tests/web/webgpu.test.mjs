// The page's use of WebGPU: how it starts, what it asks of the GPU, its 3D controls, and a GPU that keeps failing.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DIGEST, button, readout, tapKey, useBrowser } from "./browser.mjs";
import { SLOW, meanDifference, nativeDigest, picture, untilText } from "./support.mjs";

/** A view of 256 by 256, which a software driver draws quickly. */
const SMALL = { viewport: { width: 588, height: 256 } };

/** Records what the page asks of WebGPU. It gets no adapter until `window.letStart()` if `held`. */
const watch = (held) => (page) =>
  page.addInitScript((held) => {
    localStorage.setItem("isoterra.settings", '{"version":1,"pinned":null,"quality":"low"}');
    const allowed = new Promise((resolve) => (held ? (window.letStart = resolve) : resolve()));
    const seen = (window.seen = { preferences: [], devices: [], stores: new Set() });
    const wrap = (owner, name, around) => {
      const original = owner[name];
      owner[name] = function (...values) {
        return around(() => original.apply(this, values), ...values);
      };
    };
    wrap(navigator.gpu, "requestAdapter", (call, options) => {
      seen.preferences.push(options?.powerPreference);
      seen.mapWasDrawn ??= document.querySelector("#plain").getContext("2d").getImageData(0, 0, 1, 1).data[3] === 255;
      return allowed.then(call);
    });
    wrap(GPUAdapter.prototype, "requestDevice", async (call) => {
      const device = await call();
      seen.devices.push(device);
      if (window.isBroken) device.destroy();
      return device;
    });
    wrap(window.GPUCommandEncoder.prototype, "beginRenderPass", (call, { colorAttachments: [colour], depthStencilAttachment: depth }) => {
      if (colour && depth) seen.stores.add(`${colour.resolveTarget ? "samples" : "picture"} ${colour.storeOp}, depth ${depth.depthStoreOp}`);
      return call();
    });
  }, held);

const isGreen = (data, index) => index % 4 === 1 && data[index] > data[index + 1];
const landIn = ({ data }) => data.filter((_, index) => isGreen(data, index)).length;
const pressed = (page, action) => page.waitForSelector(`${button(action)}[aria-pressed="true"]`);

describe("with WebGPU", () => {
  const { visit, open } = useBrowser(true);

  for (const where of ["in an error scope", "outside any"]) {
    test(`a driver that rejects a shader ${where} leaves the CPU's map`, where === "outside any" ? {} : SLOW, async (t) => {
      const reject = (isInScope) => {
        const error = new GPUInternalError("the driver cannot compile this");
        const { popErrorScope, createRenderPipeline } = GPUDevice.prototype;
        if (isInScope) GPUDevice.prototype.popErrorScope = function () { return popErrorScope.call(this).then(() => error); };
        GPUDevice.prototype.createRenderPipeline = function (descriptor) {
          setTimeout(() => this.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error })));
          return createRenderPipeline.call(this, descriptor);
        };
      };
      const page = await open(t, "?seed=7&view=map", {}, (page) => page.addInitScript(reject, where === "in an error scope"));
      await page.waitForSelector("body.map-only");
      await untilText(page, "#digest", nativeDigest({ seed: "7" }));
      assert.deepEqual([await page.textContent("#backend"), await page.isVisible("#loading")], ["CPU", false]);
    });
  }

  test("the CPU's map is on screen before the GPU is asked for, and the GPU then takes over", SLOW, async (t) => {
    const page = await visit(t, "?seed=7", SMALL, watch(true));
    await page.waitForFunction(() => window.seen.preferences.length);
    assert.ok((await page.isVisible("#starting")) && (await page.isHidden("#no-webgpu")));
    const map = await picture(page, { whileBusy: true });
    assert.ok(landIn(map) > 10_000, `${landIn(map)} pixels of land`);
    await page.click(button({ dice: "a" }));
    await page.waitForURL((url) => url.searchParams.get("seed") !== "0007");
    assert.ok(meanDifference((await picture(page, { whileBusy: true })).data, map.data) > 3);

    await page.evaluate(() => window.letStart());
    await untilText(page, "#backend", "WebGPU");
    await untilText(page, "#digest", nativeDigest({ seed: await page.inputValue("#seed") }));
    assert.ok(landIn(await picture(page)) > 3000 && (await page.isHidden("#starting")));
    assert.deepEqual(await page.evaluate(() => [window.seen.mapWasDrawn, ...window.seen.preferences]), [true, "high-performance"]);

    await page.click(button({ quality: "medium" }));
    await page.waitForFunction(() => window.seen.stores.size === 2);
    assert.deepEqual(await page.evaluate(() => [...window.seen.stores]), ["picture store, depth discard", "samples discard, depth discard"]);
  });

  test("the 3D view turns, moves, zooms and flies, and keeps its camera when the device is lost", SLOW, async (t) => {
    const page = await open(t, "?backend=cpu", SMALL, watch(false));
    const { x, y, width, height } = await page.locator("#stage").boundingBox();
    const middle = [x + width / 2, y + height / 2];
    /** The place that is drawn 60 pixels to the right of the middle. */
    const toTheRight = async () => {
      await page.mouse.move(middle[0] + 59, middle[1]);
      await page.mouse.move(middle[0] + 60, middle[1]);
      return readout(page);
    };
    const drag = async (button, across) => {
      await page.mouse.move(...middle);
      await page.mouse.down({ button });
      await page.mouse.move(middle[0] + across, middle[1], { steps: 2 });
      await page.mouse.up({ button });
    };
    const home = await toTheRight();
    assert.ok(home[0] > 2000, `${home}`);

    // A drag of the view's height turns it by 130 degrees, so this one faces east.
    await drag("left", (height * 102) / 130);
    const turned = await toTheRight();
    assert.ok(turned[1] > 2000 && Math.abs(turned[0]) < turned[1], `${turned}`);
    await drag("right", 60);
    const moved = await toTheRight();
    assert.ok(moved[1] < turned[1] - 1500, `${turned} then ${moved}`);
    await page.keyboard.press("h");
    assert.deepEqual(await toTheRight(), home);
    await page.mouse.move(...middle);
    await page.mouse.wheel(0, -300);
    const closer = await toTheRight();
    assert.ok(closer[0] < 0.8 * home[0], `${home} then ${closer}`);

    // M on a French keyboard, and ] with AltGr on a German one.
    for (const mode of ["map", "3d"]) {
      await tapKey(page, "Semicolon", "m");
      await pressed(page, { mode });
    }
    const sun = await page.inputValue("#azimuth");
    // Windows reports AltGr as Control and Alt, which are bits 2 and 1.
    for (const key of ["Control", "Alt"]) await page.keyboard.down(key);
    await tapKey(page, "Digit9", "]", 3);
    for (const key of ["Control", "Alt"]) await page.keyboard.up(key);
    await page.waitForFunction((before) => Number(document.querySelector("#azimuth").value) > Number(before), sun);
    await page.keyboard.press("f");
    await pressed(page, { mode: "fly" });
    const still = await toTheRight();
    await page.keyboard.press("d");
    await readout(page);
    assert.ok((await toTheRight())[0] > still[0] + 100);

    const before = await picture(page);
    await page.evaluate(() => window.seen.devices[0].destroy());
    await page.waitForFunction(() => window.seen.devices.length === 2);
    assert.ok(meanDifference((await picture(page)).data, before.data) < 0.5);
  });

  test("a GPU that keeps failing is given up, and the map goes on from the CPU", SLOW, async (t) => {
    const page = await open(t, "?seed=7&view=map", SMALL, watch(false));
    const before = await picture(page);
    await page.evaluate(() => {
      window.isBroken = true;
      window.seen.devices[0].destroy();
    });
    await page.waitForSelector("#no-webgpu", { state: "visible" });
    await untilText(page, "#backend", "CPU");
    await untilText(page, "#digest", DIGEST);
    assert.ok(meanDifference((await picture(page)).data, before.data) < 1);
  });
});
