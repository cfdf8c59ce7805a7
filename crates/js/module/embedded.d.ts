/** The wasm, gzipped and in base 64. scripts/module writes it. */
declare const embedded: string;
export default embedded;
