// Prints the Khronos validator's report on a .glb file.

import { readFileSync } from "node:fs";
import validator from "gltf-validator";

console.log(JSON.stringify(await validator.validateBytes(new Uint8Array(readFileSync(process.argv[2])))));
