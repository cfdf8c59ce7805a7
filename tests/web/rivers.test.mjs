// Rivers in the page: the switch, the wait while they are made, and the same bits as the native program.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { button, enter, useBrowser } from "./browser.mjs";
import { WILD, meanDifference, nativeDigest, picture, untilText } from "./support.mjs";

describe("rivers without WebGPU", () => {
  const { open } = useBrowser(false);

  test("the switch makes them while the page goes on drawing, and they survive a reload", async (t) => {
    const page = await open(t, "?seed=1234");
    const bare = await picture(page);
    await page.evaluate(() => {
      window.framesWhileWaiting = 0;
      const count = () => {
        window.framesWhileWaiting += document.querySelector("#progress").textContent === "Making rivers…";
        requestAnimationFrame(count);
      };
      count();
    });
    await page.check("#rivers");
    await untilText(page, "#digest", nativeDigest(WILD));
    // Work that was done in one piece would leave one frame before it and one after.
    const frames = await page.evaluate(() => window.framesWhileWaiting);
    assert.ok(frames >= 8, `${frames} frames`);
    assert.ok(meanDifference((await picture(page)).data, bare.data) > 0.5 && (await page.isHidden("#progress")));

    await page.waitForURL(/preset=wild/);
    await page.reload();
    await untilText(page, "#digest", nativeDigest(WILD));
    await page.uncheck("#rivers");
    await untilText(page, "#digest", nativeDigest({ seed: "1234" }));
  });

  test("a seed that is entered meanwhile is the one that is shown, and an endless world has no switch", async (t) => {
    const page = await open(t, "?seed=1234");
    await page.check("#rivers");
    await enter(page, "#seed", "7");
    await untilText(page, "#digest", nativeDigest({ ...WILD, seed: "7" }));
    await page.click(button({ preset: "endless" }));
    await untilText(page, "#rivers-label", /an endless world has none/);
    assert.ok(await page.isDisabled("#rivers"));
  });
});

describe("rivers with WebGPU", () => {
  const { open } = useBrowser(true);

  test("the GPU's samples have the native digest, and equal the CPU's", async (t) => {
    const page = await open(t, "?seed=1234&preset=wild&compare=1234&compare_backend=cpu");
    await untilText(page, "#verdict", "=");
    assert.deepEqual([await page.textContent("#backend"), await page.textContent("#digest")], ["WebGPU", nativeDigest(WILD)]);
  });
});
