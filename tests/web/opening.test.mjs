// Which world the page opens on, from its link, its settings and the clock. None of it depends on WebGPU.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { button, enter, useBrowser } from "./browser.mjs";
import { ROOT, nativeDigest, nativeJson, untilText } from "./support.mjs";

describe("opening the page", () => {
  const { open, server } = useBrowser(false);

  test("the released links and settings open whole", async (t) => {
    const page = await open(t, "?view=map");
    const released = (name) => readFileSync(`${ROOT}/tests/release/${name}`, "utf8");
    for (const { query, digest } of JSON.parse(released("links.json"))) {
      await page.goto(`${server.url}?${query}`);
      await untilText(page, "#digest", digest);
      assert.equal(new URL(page.url()).search, `?${query}`);
    }
    await page.evaluate((text) => localStorage.setItem("isoterra.settings", text), released("settings.json"));
    await page.goto(`${server.url}?view=map`);
    await untilText(page, "#digest", nativeJson("info", "--code", JSON.parse(released("settings.json")).pinned).digest);
  });

  test("the edits that the release kept open whole, and so do those that they replaced", async (t) => {
    const files = { "isoterra.edits-1234": "village-1.json", "isoterra.replaced-edits-1234": "world-1.json" };
    const page = await open(t, "?seed=5&view=map");
    for (const [key, name] of Object.entries(files)) {
      await page.evaluate((item) => localStorage.setItem(...item), [key, readFileSync(`${ROOT}/tests/release/${name}`, "utf8")]);
    }
    await page.goto(server.url);
    const digestOf = (name) => nativeJson("info", "--world", `${ROOT}/tests/release/${name}`).digest;
    await untilText(page, "#digest", digestOf("village-1.json"));
    await page.click("#my-worlds li:nth-child(2) button:text('Open')");
    await untilText(page, "#digest", digestOf("world-1.json"));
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
    await page.click(button({ dice: "a" }));
    await page.waitForFunction(() => /^\d{4}$/.test(document.querySelector("#seed").value));
    assert.deepEqual(await page.evaluate(() => [window.hit, document.images.length]), [undefined, 0]);
  });

  test("a failed download gets a readable message", async (t) => {
    const page = await open(t, "");
    await page.route(/\.wasm(\.xz)?$/, (route) => route.abort());
    await page.reload();
    await untilText(page, "#loading", /isoterra cannot run/);
  });
});
