// Recipes in the page: the gallery, the editor, links, and a person's own file.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { deflateSync } from "node:zlib";
import { PHONE, button, useBrowser } from "./browser.mjs";
import { ROOT, SLOW, launch, nativeJson, untilText } from "./support.mjs";

const RECIPE = join(ROOT, "tests/release/recipe-1.iso");
const digest = (...flags) => nativeJson("info", "--seed", "7", ...flags).digest;

async function opensAFile(page) {
  await page.setInputFiles("#world-file", RECIPE);
  await untilText(page, "#digest", digest("--recipe", RECIPE));
}

const TYPED = `size = 900 m
param tall = 60 m in 0 m .. 200 m
let hills = fbm(cell: 300 m, octaves: 2)
biome bog when hills < 0, colour: #405060
height = 9 m + tall * hills`;
const FIELD = "#text textarea";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const linkTo = (text) => `?seed=7&view=map#iso=${deflateSync(text).toString("base64url")}z`;

/** What the program says of a text. */
function info(text, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "isoterra-"));
  try {
    writeFileSync(join(folder, "a.iso"), text);
    return nativeJson("info", "--seed", "7", "--recipe", join(folder, "a.iso"), ...flags);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function untilWorld(page, { id, digest }) {
  await untilText(page, "#id", id);
  await untilText(page, "#digest", digest);
}

/** Types a recipe, breaks it, mends it, moves its slider, and opens its link in another browser. */
async function writesAndShares(t, open, webgpu, options = {}) {
  const page = await open(t, "?seed=7&view=map", { ...options, ...CLIPBOARD });
  const press = (selector) => (options.hasTouch ? page.tap(selector) : page.click(selector));
  await page.evaluate(() => {
    globalThis.shaders = 0;
    const [prototype, create] = [globalThis.GPUDevice?.prototype ?? {}, globalThis.GPUDevice?.prototype.createShaderModule];
    prototype.createShaderModule = function (...inputs) {
      globalThis.shaders++;
      return create.apply(this, inputs);
    };
  });
  await press("#edit");
  await page.fill(FIELD, TYPED.slice(0, -8));
  await page.keyboard.type(TYPED.slice(-8));
  const typed = info(TYPED);
  await untilWorld(page, typed);

  await page.keyboard.type(" + 2");
  await untilText(page, "#problems", /^Line 5: .*length/);
  await page.locator("#text .mark.error").waitFor();
  await untilWorld(page, typed);
  await page.keyboard.type(" m");
  await untilWorld(page, info(`${TYPED} + 2 m`));
  assert.equal(await page.locator("#problems li, #text .mark").count(), 0);

  const shaders = () => page.evaluate(() => globalThis.shaders);
  await page.locator("#canvas[aria-busy=false]").waitFor();
  const compiled = await shaders();
  assert.equal(compiled > 0, webgpu);
  await page.fill("#set-tall", "85");
  const shared = info(`${TYPED} + 2 m`, "--set", "tall=85");
  await untilWorld(page, shared);
  await page.locator("#canvas[aria-busy=false]").waitFor();
  assert.equal(await shaders(), compiled);

  await press("#copy-link");
  await untilText(page, "#copy-link", "Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /^[^#]{1,200}#iso=[\w-]+$/);
  assert.equal(nativeJson("info", "--seed", link).id, shared.id);
  const browser = await launch(webgpu);
  t.after(() => browser.close());
  const other = await browser.newPage({ viewport: page.viewportSize() });
  await other.goto(link);
  await untilWorld(other, shared);
  if (webgpu) await untilText(other, "#backend", /GPU/);
  return page;
}

describe("without WebGPU", () => {
  const { open } = useBrowser(false);

  test("a recipe is typed, broken, mended and shared", (t) => writesAndShares(t, open, false));

  test("the same on a phone, where the land stays in view", async (t) => {
    const page = await writesAndShares(t, open, false, PHONE);
    await page.tap(FIELD);
    const [stage, text] = await Promise.all(["#stage", "#text"].map((each) => page.locator(each).boundingBox()));
    assert.ok(stage.height > 200 && text.x >= 0 && text.x + text.width <= PHONE.viewport.width, JSON.stringify([stage, text]));
  });

  test("a linked text stays text, is completed and shown in grey, and outlives a reload and the gallery", async (t) => {
    const text = `# <img src=x onerror="document.title = 'run'">\n${TYPED}\n`;
    const page = await open(t, linkTo(text));
    await untilWorld(page, info(text));
    assert.equal(await page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /editor/.test(name)).length), 0);
    await page.click("#edit");
    await page.locator("#text .token.keyword").first().waitFor();
    await page.selectOption("#grey-name", "hills");
    await untilText(page, "#grey-caption", /hills/);
    await page.press(FIELD, "Control+End");
    await page.keyboard.type("moisture = smoothst");
    await page.getByRole("option", { name: /smoothstep/, selected: true }).waitFor();
    await page.keyboard.press("Enter");
    await untilText(page, "#problems", /^Line 7/);
    await page.reload();
    await untilText(page, "#problems", /^Line 7/);
    await page.click(button({ recipe: "dunes" }));
    await untilText(page, "#digest", digest("--recipe", "dunes"));
    await page.click("#my-worlds li button");
    await untilWorld(page, info(text));
    assert.equal(await page.inputValue(FIELD), `${text}moisture = smoothstep`);
    assert.ok((await page.locator("img[src=x]").count()) === 0 && (await page.title()) !== "run");
  });

  test("a heavy link is shown and not run", async (t) => {
    const text = `height = 0 m${" + 9 m * fbm(octaves: 16, at: warp())".repeat(20)}`;
    const page = await open(t, linkTo(text));
    await page.locator("#run-anyway").waitFor();
    await untilText(page, "#digest", digest());
    assert.equal(await page.inputValue(FIELD), text);
  });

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

  test("a recipe is typed, broken, mended and shared", SLOW, (t) => writesAndShares(t, open, true));

  test("the same on a phone", SLOW, (t) => writesAndShares(t, open, true, PHONE));
});
