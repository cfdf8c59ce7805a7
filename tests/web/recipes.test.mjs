// Recipes in the page: the built-in ones by button and by link, and a person's own file.

import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { button, useBrowser } from "./browser.mjs";
import { ROOT, nativeJson, untilText } from "./support.mjs";

const RECIPE = join(ROOT, "tests/release/recipe-1.iso");
const digest = (...flags) => nativeJson("info", "--seed", "7", ...flags).digest;

async function opensAFile(page) {
  await page.setInputFiles("#world-file", RECIPE);
  await untilText(page, "#digest", digest("--recipe", RECIPE));
}

describe("without WebGPU", () => {
  const { open } = useBrowser(false);

  test("a link and a button give the program's worlds", async (t) => {
    const page = await open(t, "?seed=7&recipe=isle&set=size%3D500m;hills%3D2");
    await untilText(page, "#digest", digest("--recipe", "isle", "--set", "size=500m", "--set", "hills=2"));
    assert.equal(await page.locator("#params label:not([hidden])").count(), 2);
    await page.locator(button({ recipe: "isle" })).evaluate((element) => element.click());
    await untilText(page, "#digest", digest("--recipe", "isle"));
    await page.waitForURL((url) => url.searchParams.get("recipe") === "isle" && !url.searchParams.has("set"));
  });

  test("a file opens and outlives a reload, and a faulty one is named by its line", async (t) => {
    const page = await open(t, "?seed=7");
    await opensAFile(page);
    await page.waitForURL(/recipe=/);
    await page.reload();
    await untilText(page, "#digest", digest("--recipe", RECIPE));
    await page.setInputFiles("#world-file", { name: "bad.iso", mimeType: "text/plain", buffer: Buffer.from("\nheight = <b>") });
    await untilText(page, "#notice", /line 2/);
    await untilText(page, "#digest", digest("--recipe", RECIPE));
  });
});

describe("with WebGPU", () => {
  const { open } = useBrowser(true);

  test("the generated shader gives the program's digest", async (t) => {
    const page = await open(t, "?seed=7&view=map");
    await opensAFile(page);
  });
});
