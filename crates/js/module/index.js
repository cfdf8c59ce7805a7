// isoterra, ready as soon as it is imported.

import { init } from "./core.js";

export * from "./core.js";

await init();
