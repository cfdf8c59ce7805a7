// Run from the repository's root, so that it covers src/ and examples/ too.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, GPUDevice: false, GPUAdapter: false } } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
