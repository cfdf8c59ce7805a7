// Hands files to the browser's downloads.

import { find, make } from "./dom.js";

/** Safari drops a download that another follows at once, so the second waits for this many ms. */
const PAUSE = 500;
/** @type {Record<string, string>} */
const TYPES = { png: "image/png", json: "application/json" };

/**
 * @param {string} name
 * @param {BlobPart} content
 * @returns {() => void} Starts the download.
 */
function prepare(name, content) {
  const blob = new Blob([content], { type: TYPES[name.split(".").at(-1) ?? ""] ?? "application/octet-stream" });
  return () => {
    const href = URL.createObjectURL(blob);
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}

/**
 * Saves a file, and any metadata beside it. The file goes last, for a browser that keeps only one, and a button offers the other again.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} [metadata]
 */
export function download(name, bytes, metadata) {
  const saveFile = prepare(name, bytes);
  if (metadata === undefined) return saveFile();
  const saveMetadata = prepare(`${name}.json`, metadata);
  Object.assign(find("#save-metadata"), { hidden: false, onclick: saveMetadata });
  saveMetadata();
  setTimeout(saveFile, PAUSE);
}
