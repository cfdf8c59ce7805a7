// Fetches the viewer's wasm, and starts it.

/**
 * An optimised build has its wasm packed with xz, which is a quarter smaller than a server's gzip would make it. It is
 * unpacked and compiled as it arrives.
 * @returns {Promise<Response>}
 */
async function unpacked() {
  const [packed, { XzReadableStream }] = await Promise.all([fetch(new URL("isoterra-page.wasm.xz", import.meta.url)), import("xz-decompress")]);
  if (!packed.ok || !packed.body) throw new Error(`its wasm could not be fetched (${packed.status})`);
  return new Response(new XzReadableStream(packed.body), { headers: { "content-type": "application/wasm" } });
}

/** @returns {Promise<typeof import("./isoterra-page.js")>} */
export async function loadViewer() {
  // scripts/page says whether it has packed it.
  const [wasm, packed] = await Promise.all([import("./isoterra-page.js"), /** @type {any} */ (globalThis).IS_PACKED && unpacked()]);
  await wasm.default(packed ? { module_or_path: packed } : undefined);
  return wasm;
}
