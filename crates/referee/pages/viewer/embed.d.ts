// The server mounts the built viewer here. This gives the type checker its source.

export * from "../../../../src/web/embed.js";
