// Brushes, world files, facts and the search, in the page and in the JavaScript module.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { PHONE, button, swipe, useBrowser } from "./browser.mjs";
import { iso } from "./package.mjs";
import { ROOT, SLOW, meanDifference, nativeDigest, nativeJson, picture, untilText } from "./support.mjs";

const FIXTURE = join(ROOT, "tests/release/world-1.json");
const PLAIN = nativeDigest({ seed: "1234" });
const folder = mkdtempSync(join(tmpdir(), "isoterra-"));
after(() => rmSync(folder, { recursive: true }));

/** Saves the page's world file, and gives the digest that the program finds for it. */
async function savedDigest(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#save-world")]);
  writeFileSync(join(folder, "a.json"), readFileSync(await file.path()));
  return nativeJson("info", "--world", join(folder, "a.json")).digest;
}

async function takeBrush(page, name) {
  await page.click(`#brushes [value="${name}"]`);
  await page.waitForSelector("body.brushing");
}

const choose = (page, text) => page.setInputFiles("#world-file", { name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });

test("the module has the program's edited worlds and facts", () => {
  const [text, info] = [readFileSync(FIXTURE, "utf8"), nativeJson("info", "--world", FIXTURE)];
  const world = iso.World.fromFile(text);
  const again = new iso.World(1234).withEdits(JSON.parse(text).edits);
  // New edits have the rules of version 2.
  writeFileSync(join(folder, "upgraded.json"), JSON.stringify({ ...JSON.parse(text), format_version: 2 }));
  const upgraded = nativeJson("info", "--world", join(folder, "upgraded.json"));
  assert.deepEqual([world.digest(), again.digest(), world.facts()], [info.digest, upgraded.digest, info.facts]);
  assert.deepEqual([JSON.parse(world.toFile()), world.sample(-1440, -4930).biome], [JSON.parse(text), "earth"]);
  assert.throws(() => world.withEdits([{ kind: "raise", at: [0, 0], radius: NaN, by: 1 }]), /in edit 1, radius must be a number/);
  assert.equal(new iso.World(1234).digest(), PLAIN);
});

test("ten thousand edits, one at a time, leave the memory flat and every earlier world whole", async () => {
  const hill = (index) => ({ kind: "raise", at: [index % 100, index / 100], radius: 40, by: 0.25 });
  const count = SLOW.skip ? 600 : 10_000;
  let [world, early, start] = [new iso.World(1234, { preset: "wild" }), undefined, 0];
  for (let index = 0; index < count; index++) {
    world = world.withEdits([hill(index)]);
    // Each use finds its rivers, which take 16 MiB.
    if (index < 12 || index % 100 === 0) world.height(0, 0);
    if (index === 5) early = [world, world.height(0, 0), world.id];
    if (index === 12) start = process.memoryUsage().rss;
  }
  const grown = (process.memoryUsage().rss - start) / 2 ** 20;
  console.log(`${count} edits took ${grown.toFixed(0)} MiB more than the first 12`);
  assert.ok(grown < 48, `${grown} MiB`);
  assert.deepEqual([early[0].height(0, 0), early[0].id, JSON.parse(world.toFile()).edits.length], [early[1], early[2], count]);
});

test("a dear list of edits is refused until the limit is raised", () => {
  const hills = Array(501).fill({ kind: "raise", at: [0, 0], radius: 16_384, by: 1 });
  assert.throws(() => new iso.World().withEdits(hills), /cost is at least 501/);
  iso.setCostLimit(501);
  assert.equal(new iso.World().withEdits(hills).cost, 501);
  iso.setCostLimit(500);
});

describe("on the CPU's map", () => {
  const { open, server } = useBrowser(false);

  test("a stroke shows at once, is undone and redone, and is kept through a reload and in a second tab", async (t) => {
    const page = await open(t, "?seed=1234&view=map", { permissions: ["clipboard-write"] });
    await takeBrush(page, "raise");
    const before = await picture(page);
    await page.mouse.move(560, 250);
    await page.mouse.down();
    await page.mouse.move(660, 270, { steps: 5 });
    assert.ok(meanDifference((await picture(page)).data, before.data) > 0.05, "the ground changed before the release");
    await page.mouse.up();
    const digest = await savedDigest(page);
    await untilText(page, "#digest", digest);
    await page.keyboard.press("Control+z");
    await untilText(page, "#digest", PLAIN);
    await page.click("#redo");
    await untilText(page, "#digest", digest);

    for (const copy of ["#copy-code", "#copy-link"]) {
      await page.click(copy);
      await untilText(page, "#notice-text", /does not hold your \d+ edits/);
      await page.click(button("dismiss"));
    }
    await page.waitForURL(/edits=/);
    await page.reload();
    await untilText(page, "#digest", digest);
    const stranger = await open(t, new URL(page.url()).search);
    await untilText(stranger, "#notice-text", /ask for its world file/);

    const other = await page.context().newPage();
    await other.goto(server.url);
    await untilText(other, "#digest", digest);
    await other.click("#clear-edits");
    await untilText(page, "#digest", PLAIN);
    await other.reload();
    await other.click("#undo");
    await untilText(page, "#digest", digest);
  });

  test("a world file opens, a faulty one loses nothing, and its island lives apart from the plain one", async (t) => {
    const [page, text] = [await open(t, "?seed=7"), readFileSync(FIXTURE, "utf8")];
    const { digest } = nativeJson("info", "--world", FIXTURE);
    await choose(page, `\ufeff${text.replaceAll("\n", "\r\n")}`);
    await untilText(page, "#digest", digest);
    await choose(page, text.replace("width", "widht"));
    await untilText(page, "#notice-text", /line 4, column \d+: in edit 3, unknown field `widht`/);
    assert.equal(await page.textContent("#digest"), digest);

    await page.click("#life-open");
    await page.click("#life-help");
    await untilText(page, "#life-deed", /./);
    await page.goto(`${server.url}?seed=7`);
    await page.click("#my-worlds li:has-text('edits') button:text('Tend')");
    await untilText(page, "#digest", digest);
    await untilText(page, "#life-budget", /./);
  });

  test("a file of version 1 is upgraded, takes a dig, and is itself again after two undos", async (t) => {
    const [page, { digest }] = [await open(t, "?seed=7"), nativeJson("info", "--world", FIXTURE)];
    await choose(page, readFileSync(FIXTURE, "utf8"));
    await untilText(page, "#digest", digest);
    await page.click("#upgrade-edits");
    await takeBrush(page, "dig");
    await page.mouse.click(560, 250);
    await page.reload();
    await untilText(page, "#digest", await savedDigest(page));
    const { format_version, edits } = JSON.parse(readFileSync(join(folder, "a.json"), "utf8"));
    assert.deepEqual([format_version, edits.at(-1).kind, await page.isHidden("#upgrade-edits")], [2, "dig", true]);
    await page.click("#undo");
    await page.click("#undo");
    await untilText(page, "#digest", digest);
  });

  test("a finger draws a path on a phone, and the rivers follow", SLOW, async (t) => {
    const page = await open(t, "?seed=1234&preset=wild", PHONE);
    await takeBrush(page, "path");
    await swipe(page, [150, 200], [90, 60]);
    await untilText(page, "#show-edits-label", "Show my 1 edit");
    await untilText(page, "#digest", await savedDigest(page));
  });

  test("the search shows the program's seeds as it finds them, and stops when it is told to", async (t) => {
    const page = await open(t, "?seed=1234&land=28");
    await untilText(page, "#facts", new RegExp(`peak ${nativeJson("info", "--land", "28").facts.peak_m} m`));
    await page.fill('[name="islands"]', "2");
    await page.click("#search-go");
    await untilText(page, "#search-progress", /^12 found/);
    const { results } = nativeJson("search", "--where", "peak_m>=1500", "--where", "islands>=2", "--land", "28", "--top", "12");
    assert.deepEqual((await page.locator("#search-results button").allTextContents()).map(Number), results.map(({ seed }) => seed));
    await page.click("#search-results button");
    await untilText(page, "#digest", nativeJson("info", "--code", results[0].code).digest);

    await page.fill('[name="peak_m"]', "1.500");
    assert.equal(await page.locator("#search-results button").count(), 0);
    await page.click("#search-go");
    await untilText(page, "#search-progress", /only its digits/);
    await page.fill('[name="peak_m"]', "9000");
    await page.click("#search-go");
    await untilText(page, "#search-progress", /impossible/);
    await page.fill('[name="peak_m"]', "3400");
    await page.click("#search-go");
    await untilText(page, "#search-progress", /^0 found in \d\d/);
    await page.click("#search-go:text-is('Stop')");
    await untilText(page, "#search-go", "Search on");
    assert.doesNotMatch(await page.textContent("#search-progress"), /10000/);
  });
});

describe("with WebGPU", () => {
  const { open } = useBrowser(true);

  test("a pad that is brushed in 3D has the program's digest", SLOW, async (t) => {
    const page = await open(t, "?seed=1234");
    await takeBrush(page, "flatten");
    await page.mouse.click(590, 270);
    await untilText(page, "#show-edits-label", "Show my 1 edit");
    await untilText(page, "#digest", await savedDigest(page));
    assert.equal(await page.textContent("#backend"), "WebGPU");
  });
});
