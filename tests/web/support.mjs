// What the browser and Node tests share: a server for dist/, the browsers, and the native program.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PRESETS = ["island", "classic", "archipelago", "alpine", "endless"];
/** Several seeds, and every preset. */
export const WORLDS = [
  ...PRESETS.map((preset) => ({ seed: "1234", preset })),
  ...["0", "4294967295", "오늘의 지도", "🏝"].map((seed, index) => ({ seed, preset: PRESETS[index + 1] })),
];
export const WILD = { seed: "1234", preset: "wild" };
/** The options of a test that is kept for a full run. */
export const SLOW = { skip: process.env.ISOTERRA_FULL !== "1" && "slow, so scripts/release-check runs it" };

const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".xz": "application/x-xz" };
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
];

export function native(...words) {
  return execFileSync(process.env.ISOTERRA ?? join(ROOT, "target/debug/isoterra"), words, { encoding: "utf8" });
}

export function nativeJson(...words) {
  return JSON.parse(native(...words, "--backend", "cpu", "--json"));
}

export function nativeDigest({ seed, preset = "island" }) {
  return nativeJson("info", "--seed", seed, "--preset", preset).digest;
}

export function findProgram(...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`none of ${names} is on PATH`);
  return found;
}

/** Serves a folder from a sub-path on this machine. `extra` may answer a request first. */
export async function serve(extra = () => false, folder = join(ROOT, "dist")) {
  const server = createServer(async (request, response) => {
    if (extra(request, response)) return;
    const path = new URL(request.url, "http://localhost").pathname.match(/^\/some\/where\/(.*)/)?.[1];
    try {
      const name = path === "" ? "index.html" : path;
      const body = await readFile(join(folder, name));
      response.writeHead(200, { "content-type": TYPES[extname(name)] }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/some/where/`, close };
}

export function launch(webgpu) {
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-quic", ...(webgpu ? WEBGPU : [])] });
}

/** Waits until an element's text is `expected`, or matches it. */
export async function untilText(page, selector, expected) {
  const pattern = typeof expected === "string" ? `^${expected}$` : expected.source;
  const matches = ([selector, pattern]) => new RegExp(pattern).test(document.querySelector(selector)?.textContent ?? "");
  await page.waitForFunction(matches, [selector, pattern], { polling: 50 }).catch(async () => {
    const textOf = async (each) => (await page.locator(each).allTextContents()).join(" ").trim();
    throw new Error(`${selector} holds "${await textOf(selector)}", not ${expected} (${await textOf("#notice, #trouble, #loading")})`);
  });
}

/** The view's pixels, without what lies over them, once no tile is missing or, if `whileBusy`, as they are. */
export async function picture(page, { whileBusy = false } = {}) {
  for (let calm = 0; calm < 4; ) {
    await page.waitForTimeout(150);
    calm = whileBusy || (await page.getAttribute("#canvas", "aria-busy")) === "false" ? calm + 1 : 0;
  }
  const clip = await page.locator("#stage").boundingBox();
  return PNG.sync.read(await page.screenshot({ clip, style: "#stage > :not(canvas), #stage::before, header { visibility: hidden }" }));
}

/** The RGBA bytes of a rectangle. */
export function crop({ data, width: stride }, left, top, width, height) {
  const start = (row) => 4 * ((top + row) * stride + left);
  return Buffer.concat(Array.from({ length: height }, (_, row) => data.subarray(start(row), start(row) + 4 * width)));
}

export function meanDifference(a, b) {
  return a.reduce((sum, value, index) => sum + Math.abs(value - b[index]), 0) / a.length;
}
