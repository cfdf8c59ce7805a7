// Firefox's digests, with WebGPU and without. A harness page loads the real page in a frame and reports back.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { SLOW, WORLDS, findProgram, nativeDigest, serve } from "./support.mjs";

async function harness(links) {
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { width: 500, height: 200 }));
  frame.src = `./?${links[0]}`;
  const text = (id) => frame.contentDocument?.getElementById(id)?.textContent ?? "";
  const found = [];
  for (const link of links) {
    if (found.length) {
      frame.contentWindow.history.pushState(null, "", `?${link}`);
      frame.contentWindow.dispatchEvent(new Event("popstate"));
    }
    while (["", found.at(-1)?.digest].includes(text("digest")) && !text("loading").includes("cannot")) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    found.push({ digest: text("digest"), backend: text("backend"), failure: text("loading") });
  }
  await fetch("report", { method: "POST", body: JSON.stringify(found) });
}

for (const webgpu of [true, false]) {
  test(`Firefox gets the native digests ${webgpu ? "with" : "without"} WebGPU`, { ...SLOW, timeout: 300_000 }, async (t) => {
    const links = WORLDS.map((world) => String(new URLSearchParams({ ...world, view: "map" })));
    let report;
    const reported = new Promise((resolve) => (report = resolve));
    const server = await serve((request, response) => {
      if (request.url.endsWith("/report")) return json(request).then(report).then(() => response.end());
      const page = `<body><script>(${harness})(${JSON.stringify(links)})</script>`;
      return request.url.endsWith("/harness") && response.writeHead(200, { "content-type": "text/html" }).end(page);
    });
    const profile = mkdtempSync(join(tmpdir(), "isoterra-"));
    const preferences = {
      "dom.webgpu.enabled": webgpu,
      "gfx.webgpu.ignore-blocklist": true,
      // Our own server is the proxy for every other host, and refuses, so the browser stays offline.
      "network.proxy.type": 2,
      "network.proxy.autoconfig_url": `data:,function FindProxyForURL() { return "PROXY ${new URL(server.url).host}"; }`,
      "network.proxy.failover_direct": false,
      "network.dns.disabled": true,
    };
    const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
    writeFileSync(join(profile, "user.js"), lines.join(""));
    const words = ["--headless", "--no-remote", "--profile", profile, `${server.url}harness`];
    const firefox = spawn(findProgram("firefox-esr", "firefox"), words, { stdio: "ignore" });
    const exited = once(firefox, "exit");
    t.after(async () => {
      firefox.kill();
      await exited;
      server.close();
      rmSync(profile, { recursive: true, maxRetries: 10 });
    });

    const backend = webgpu ? "WebGPU" : "CPU";
    assert.deepEqual(await reported, WORLDS.map((world) => ({ digest: nativeDigest(world), backend, failure: "" })));
  });
}
