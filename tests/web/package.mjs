// Installs the packed JavaScript module in an empty project, and imports it from there.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "./support.mjs";

export const project = mkdtempSync(join(tmpdir(), "isoterra-"));
after(() => rmSync(project, { recursive: true }));
export const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const packed = join(ROOT, "target/npm", readdirSync(join(ROOT, "target/npm")).find((name) => name.endsWith(".tgz")));
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
writeFileSync(join(project, "entry.js"), 'export * from "isoterra";');
run("npm", "install", "--offline", "--silent", "--no-audit", packed);
export const iso = await import(pathToFileURL(join(project, "entry.js")));
