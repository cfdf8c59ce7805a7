// isoterra for JavaScript games and servers, with no top-level await: call `init` first.
// The types in the package are made from this file and those that it imports.

export { drain } from "./drain.js";
export { Ecosystem } from "./ecosystem.js";
export { Ground } from "./ground.js";
export { BIOMES, INSTRUCTIONS, init } from "./loader.js";
export { FlowField, Follower, Passability, Route } from "./routes.js";
export { Stream, dayAt, hash2, hashText, nextRollover, parseSeed } from "./seeds.js";
export { Walker, readWalkLog } from "./walker.js";
export * from "./world.js";
