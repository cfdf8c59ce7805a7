// The installed module answers tests/bindings.tsv in Node, and in a page and a worker that a bundler has built.
// Vite and webpack are installed for the test, and only with ISOTERRA_FULL=1.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { project, run } from "./package.mjs";
import { ROOT, SLOW, launch, serve } from "./support.mjs";

const vectors = readFileSync(join(ROOT, "tests/bindings.tsv"), "utf8");
const ALL_RIGHT = `${vectors.match(/^\w/gm).length} right`;
const browser = await launch(false);
after(() => browser.close());

const write = (name, text) => writeFileSync(join(project, name), text);
copyFileSync(join(ROOT, "tests/web/vectors.js"), join(project, "vectors.js"));
write("text.js", `export default ${JSON.stringify(vectors)};`);

/** Writes a page that answers on its own thread and in a worker. Only "isoterra/core" calls init. */
function writePage(entry, newWorker) {
  const imports = `import * as iso from "${entry}"; import { check } from "./vectors.js"; import text from "./text.js";`;
  const answer = `${entry === "isoterra" ? "Promise.resolve()" : "iso.init()"}.then(() => check(iso, text))`;
  write("worker.js", `${imports} ${answer}.catch(String).then((said) => postMessage(said));`);
  write("main.js", `${imports}
    const fromWorker = new Promise((resolve, reject) => Object.assign(${newWorker}, { onmessage: (event) => resolve(event.data), onerror: reject }));
    Promise.all([${answer}, fromWorker]).then((said) => (window.said = said), (error) => (window.said = String(error)));`);
}
const BUNDLED_WORKER = 'new Worker(new URL("./worker.js", import.meta.url), { type: "module" })';

async function check(url) {
  const page = await browser.newPage();
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  await page.goto(url);
  const said = await Promise.race([page.waitForFunction("window.said", null, { timeout: 300_000 }), failed]);
  assert.deepEqual(await said.jsonValue(), [ALL_RIGHT, ALL_RIGHT]);
  await page.close();
}

/** Checks the page in one of the project's folders, served from a sub-path. */
async function checkBuilt(folder, script) {
  if (script) write(`${folder}/index.html`, `<!doctype html><meta charset="utf-8">${script}`);
  const server = await serve(undefined, join(project, folder));
  await check(server.url).finally(server.close);
}

/** Installs packages beside the module, where they cannot disturb it. */
function install(name, ...packages) {
  mkdirSync(join(project, name));
  write(`${name}/package.json`, "{}");
  run("npm", "install", "--prefix", name, "--silent", "--no-audit", ...packages);
  return (program) => join(project, name, "node_modules/.bin", program);
}

test("Node can require the core, which says what to do until it is ready", () => {
  write("required.cjs", `const iso = require("isoterra/core");
    const { BIOMES, World } = iso;
    try { new World(); } catch (error) { console.log(error.message); }
    iso.init(new Uint8Array(8)).catch(() => Promise.all([iso.init(), iso.init()])).then(async () => {
      const [{ check }, text] = await Promise.all([import("./vectors.js"), import("./text.js")]);
      console.log(BIOMES[0], check(iso, text.default));
    });`);
  assert.equal(run("node", "required.cjs"), `isoterra is not ready: await init() first\nocean ${ALL_RIGHT}\n`);
});

test("both entries are one module, which also starts from a compiled one", () => {
  write("both.js", `import { readFileSync } from "node:fs"; import { World, init } from "isoterra/core";
    await init(new WebAssembly.Module(readFileSync(new URL(import.meta.resolve("isoterra/raw_bg.wasm")))));
    console.log(new World().code, (await import("isoterra")).World === World);`);
  assert.equal(run("node", "both.js"), "iso-1-2kx667pw true\n");
});

for (const [format, entry, type] of [["iife", "isoterra/core", "classic"], ["esm", "isoterra", "module"]]) {
  test(`esbuild's ${format} with ${entry}`, format === "esm" ? SLOW : {}, async () => {
    writePage(entry, `new Worker("worker.js", { type: "${type}" })`);
    const esbuild = join(ROOT, "tests/web/node_modules/.bin/esbuild");
    run(esbuild, "main.js", "worker.js", "--bundle", "--minify", `--format=${format}`, `--outdir=${format}`, "--log-level=warning");
    await checkBuilt(format, `<script ${type === "module" ? 'type="module"' : ""} src="main.js"></script>`);
  });
}

test("no bundler, with the package's folder as it is", SLOW, async () => {
  writePage("isoterra", BUNDLED_WORKER);
  cpSync(join(project, "node_modules/isoterra"), join(project, "plain/isoterra"), { recursive: true });
  for (const name of ["main.js", "worker.js", "vectors.js", "text.js"]) {
    write(`plain/${name}`, readFileSync(join(project, name), "utf8").replace('"isoterra"', '"./isoterra/index.js"'));
  }
  await checkBuilt("plain", '<script type="module" src="main.js"></script>');
});

test("webpack 5 with each entry", SLOW, async () => {
  const webpack = install("webpack", "webpack@5", "webpack-cli")("webpack");
  for (const entry of ["isoterra/core", "isoterra"]) {
    writePage(entry, BUNDLED_WORKER);
    run(webpack, "./main.js", "--mode", "production", "--output-path", "packed", "--output-clean");
    await checkBuilt("packed", '<script src="main.js"></script>');
  }
});

for (const version of [6, 7, 8]) {
  test(`Vite ${version}, built and in its dev server`, SLOW, async () => {
    const vite = install(`vite${version}`, `vite@${version}`)("vite");
    write("index.html", '<!doctype html><meta charset="utf-8"><script type="module" src="./main.js"></script>');
    writePage("isoterra/core", BUNDLED_WORKER);
    run(vite, "build", "--base", "./", "--outDir", "built", "--logLevel", "error");
    await checkBuilt("built");

    const server = spawn(vite, ["--host", "127.0.0.1", "--force"], { cwd: project });
    try {
      let printed = "";
      while (!/http:\S+/.test(printed)) printed += stripVTControlCharacters(String(await once(server.stdout, "data")));
      await check(printed.match(/http:\S+/)[0]);
    } finally {
      server.kill();
    }
  });
}
