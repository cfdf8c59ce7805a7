// Images in the page and in the JavaScript module: dropped files, sketches, arrays and .isoworld.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { DIGEST, PHONE, button, swipe, useBrowser } from "./browser.mjs";
import { iso } from "./package.mjs";
import { ROOT, SLOW, native, nativeJson, untilText } from "./support.mjs";

const FIXTURE = join(ROOT, "tests/release/valley-2.isoworld");
const folder = mkdtempSync(join(tmpdir(), "isoterra-"));
after(() => rmSync(folder, { recursive: true }));

/** Drops some files on the page, from their paths. */
async function drop(page, ...paths) {
  const files = paths.map((path) => [path.split("/").at(-1), readFileSync(path).toString("base64")]);
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, files);
}

async function untilWorld(page, { id, digest }) {
  await untilText(page, "#id", new RegExp(id.slice(0, 12)));
  await untilText(page, "#digest", digest);
}

test("the module opens the program's .isoworld, and takes arrays in each shape", () => {
  const [world, info] = [iso.World.fromBytes(readFileSync(FIXTURE)), nativeJson("info", "--world", FIXTURE)];
  assert.deepEqual([world.id, world.digest()], [info.id, info.digest]);
  assert.throws(() => world.toFile(), /isoworld/);
  const make = (ground) => new iso.World(1, { recipe: "heightmap", set: { size: 100 }, images: { ground } });
  const worlds = [new Float32Array([1, 2, 3, 4]), [[1, 2], [3, 4]], { size: [2, 2], values: new Int16Array([1, 2, 3, 4]) }].map(make);
  assert.deepEqual([new Set(worlds.map(({ id }) => id)).size, worlds[0].height(50, -50)], [1, 2]);
  for (const bad of [[1, 2, 3], [[1, 2], [3]], ["1", "2", "3", "4"], "a.png", new Uint8ClampedArray(16)]) assert.throws(() => make(bad), /an image is/);
  // A world that has been let go for newer ones is made again, with its image.
  for (let index = 0; index < 9; index++) make([1, 2, 3, index]);
  assert.equal(worlds[0].height(50, 50), 4);
});

for (const webgpu of [false, true]) {
  describe(`images ${webgpu ? "with" : "without"} WebGPU`, webgpu ? SLOW : {}, () => {
    const { open } = useBrowser(webgpu);

    test("a dropped file has the program's bits, in another tab too and after a reload", async (t) => {
      const page = await open(t, "?view=map&seed=9");
      // Its image is too large for localStorage.
      const path = join(folder, "a.exr");
      native("export", "--size", "193", "--backend", "cpu", "-o", path);
      const info = nativeJson("info", "--seed", "9", "--heightmap", path);
      await drop(page, `${path}.json`, path);
      await untilText(page, "#notice-text", /an EXR that isoterra exported, 193 by 193/);
      await untilWorld(page, info);
      await page.waitForFunction(() => localStorage.getItem("isoterra-large"));
      await page.waitForURL(/recipe=/);
      await page.reload();
      await untilWorld(page, info);
      if (!SLOW.skip) {
        const other = await page.context().newPage();
        await other.goto(page.url());
        await untilWorld(other, info);
        await other.close();
      }
      await drop(page, FIXTURE);
      await untilWorld(page, nativeJson("info", "--world", FIXTURE));
      writeFileSync(path, readFileSync(path).subarray(0, 9000));
      await drop(page, path);
      await untilText(page, "#notice-text", /not opened: it is cut short/);
    });

    test("a sketch is drawn by touch and by mouse, and its file opens in the program", SLOW, async (t) => {
      const page = await open(t, "?view=map", PHONE);
      await page.tap("#new-sketch");
      await page.waitForSelector("body.brushing");
      await swipe(page, [100, 200], [180, 30]);
      await page.tap('#pens [value="mountain"]');
      await page.waitForSelector('#pens [value="mountain"][aria-pressed="true"]');
      await page.mouse.move(130, 205);
      await page.mouse.down();
      await page.mouse.move(250, 225, { steps: 4 });
      await page.mouse.up();
      const [file] = await Promise.all([page.waitForEvent("download"), page.tap("#save-world")]);
      assert.match(file.suggestedFilename(), /\.isoworld$/);
      await file.saveAs(join(folder, "a.isoworld"));
      const info = nativeJson("info", "--world", join(folder, "a.isoworld"));
      assert.ok(info.finished.islands === 1 && info.finished.peak_m > 300, JSON.stringify(info.finished));
      await untilWorld(page, info);
      await page.reload();
      await untilWorld(page, info);
      await page.tap(button("undo"));
      await page.waitForFunction((old) => document.querySelector("#digest").textContent !== old, info.digest);
      await untilText(page, "#digest", DIGEST);
    });
  });
}
