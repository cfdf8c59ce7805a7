// Chromium for a suite of tests, and the things that a person does in the page.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { PNG } from "pngjs";
import { launch, native, serve, untilText } from "./support.mjs";

export const DIGEST = /^[0-9a-f]{16}$/;
/** With the panel of 332, this leaves a view of 512 by 512. */
const viewport = { width: 844, height: 512 };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Makes a page press the tab of a control's group before it uses that control, as a person must. */
function findControlsInGroups(page) {
  for (const method of ["click", "tap", "fill", "check", "uncheck"]) {
    const use = page[method].bind(page);
    page[method] = async (selector, ...others) => {
      await page.locator(selector).first().waitFor({ state: "attached" });
      const inGroups = await page.locator("[role=tabpanel]").locator(selector).count();
      if (inGroups && !(await page.locator(selector).filter({ visible: true }).count())) {
        const group = await page.locator(selector).first().evaluate((control) => control.closest("[role=tabpanel]").id);
        await page.locator(`#${group.replace("group", "tab")}`).click();
      }
      return use(inGroups ? `${selector} >> visible=true` : selector, ...others);
    };
  }
}

/** A page in a fresh profile, in which any error fails the test. */
export async function freshPage(t, browser, options) {
  const context = await browser.newContext(options);
  // The limit only ends a run that has failed.
  context.setDefaultTimeout(Number(process.env.ISOTERRA_PATIENCE ?? 180_000));
  context.on("page", findControlsInGroups);
  const [page, errors] = [await context.newPage(), []];
  const complaint = /while (validating|calling|encoding)|WGSL|refused a command|TypeError|Content.Security/i;
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => complaint.test(message.text()) && errors.push(message.text()));
  t.after(async () => {
    // Chromium may never finish closing a page that is changing documents. Closing the browser ends that one.
    await Promise.race([context.close(), setTimeout(10_000, null, { ref: false })]);
    assert.deepEqual(errors, []);
  });
  return page;
}

/** Starts a server and a browser for the suite that calls it. */
export function useBrowser(webgpu) {
  const server = {};
  let browser;
  before(async () => {
    Object.assign(server, await serve());
    browser = await launch(webgpu);
  });
  after(async () => {
    await browser.close();
    server.close();
  });

  /** Opens the page in a fresh profile. */
  async function visit(t, query, options = {}, prepare = () => {}) {
    const page = await freshPage(t, browser, { viewport, ...options });
    await prepare(page);
    await page.goto(server.url + query);
    return page;
  }

  /** Visits the page, and waits until it has made its world. */
  async function open(...where) {
    const page = await visit(...where);
    await untilText(page, "#digest", DIGEST);
    return page;
  }
  return { visit, open, server };
}

export function nativePicture(...words) {
  const folder = mkdtempSync(join(tmpdir(), "isoterra-"));
  try {
    native(...words, "-o", join(folder, "a.png"), "--backend", "cpu");
    return readFileSync(join(folder, "a.png"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

export async function untilValue(page, selector, expected) {
  await page.waitForFunction(([selector, expected]) => document.querySelector(selector).value === expected, [selector, expected]);
}

/** The selector of the button that sends an action. */
export const button = (action) => `[data-send='${JSON.stringify(action)}']`;

/** Presses a Save button, and decodes the PNG that comes down. */
export async function save(page, what) {
  const coming = page.waitForEvent("download", (download) => download.suggestedFilename().endsWith(".png"));
  const [download] = await Promise.all([coming, page.click(button(what))]);
  return PNG.sync.read(readFileSync(await download.path()), { skipRescale: true });
}

/** Moves one finger from a point, in ten steps. */
export async function swipe(page, [x, y], [across, down]) {
  const screen = await page.context().newCDPSession(page);
  const finger = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await finger("touchStart", { x, y });
  for (let step = 1; step <= 10; step++) {
    await finger("touchMove", { x: x + (across * step) / 10, y: y + (down * step) / 10 });
    await page.waitForTimeout(30);
  }
  // A finger that stops before it lifts does not fling the panel on.
  await page.waitForTimeout(200);
  await finger("touchEnd");
}

/** Taps a key of any layout: `code` is its place, and `key` what it types. */
export async function tapKey(page, code, key, modifiers = 0) {
  const keyboard = await page.context().newCDPSession(page);
  for (const type of ["keyDown", "keyUp"]) await keyboard.send("Input.dispatchKeyEvent", { type, code, key, modifiers });
}

/** The place in the readout, in metres east and south, once the view has stopped moving. */
export async function readout(page) {
  for (let last, calm = 0; ; ) {
    await page.waitForTimeout(100);
    const [text, busy] = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return [document.querySelector("#probe").textContent, document.querySelector("#canvas").ariaBusy];
    });
    calm = text === last && busy === "false" ? calm + 1 : 0;
    last = text;
    if (calm === 3) return text.match(/at (-?\d+), (-?\d+)/)?.slice(1).map(Number);
  }
}
