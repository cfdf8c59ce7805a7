/** The wasm, as xz in base 64. scripts/module writes it. */
declare const embedded: string;
export default embedded;
