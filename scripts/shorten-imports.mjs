// Renames the imports of a wasm file, there and in its script: node shorten-imports.mjs FILE.wasm FILE.js
//
// wasm-bindgen ends each name with a hash, which cannot be compressed. A padded number takes 10 KB off
// the gzipped page, and has the same length, so nothing in the wasm moves.

import { readFileSync, writeFileSync } from "node:fs";

const files = process.argv.slice(2);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(files[0])));
const names = new Map(imports.map(({ name }, index) => [name, index.toString(36).padStart(name.length, "_")]));
for (const file of files) {
  const renamed = readFileSync(file, "latin1").replace(/__wbg_\w+?_[0-9a-f]{16}/g, (name) => names.get(name) ?? name);
  writeFileSync(file, renamed, "latin1");
}
