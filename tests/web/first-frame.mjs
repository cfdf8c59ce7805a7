// Prints the seconds from the start of loading the page in a folder until its GPU has finished a first 3D frame.
//   node tests/web/first-frame.mjs dist

import { launch, serve } from "./support.mjs";

/** A 3D frame is a submit after a pass that has both colour and depth. */
function watchForFrame() {
  const { GPUCommandEncoder, GPUQueue } = window;
  const { beginRenderPass } = GPUCommandEncoder.prototype;
  const { submit } = GPUQueue.prototype;
  let is3d = false;
  GPUCommandEncoder.prototype.beginRenderPass = function (descriptor) {
    is3d ||= Boolean(descriptor.depthStencilAttachment && descriptor.colorAttachments[0]);
    return beginRenderPass.call(this, descriptor);
  };
  GPUQueue.prototype.submit = function (commands) {
    submit.call(this, commands);
    if (is3d) this.onSubmittedWorkDone().then(() => (window.firstFrame ??= performance.now()));
  };
}

const [server, browser] = await Promise.all([serve(undefined, process.argv[2]), launch(true)]);
const page = await browser.newPage({ viewport: { width: 844, height: 512 } });
await page.addInitScript(watchForFrame);
await page.goto(server.url);
const found = await page.waitForFunction(() => window.firstFrame, null, { polling: 100, timeout: 180_000 });
console.log((await found.jsonValue()) / 1000);
await browser.close();
server.close();
