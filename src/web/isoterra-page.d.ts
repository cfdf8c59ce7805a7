// What wasm-bindgen makes of src/web/mod.rs.

export default function init(): Promise<unknown>;
export function tables(): string;

export interface Host {
  canvas: HTMLCanvasElement;
  plainCanvas: HTMLCanvasElement;
  newCanvas(width: number, height: number): HTMLCanvasElement;
  show(view: string): void;
  status(probe: string | undefined, figures: string | undefined, settled: boolean): void;
  stored(): string | null;
  store(settings: string): void;
  save(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  fail(message: string): void;
}

export class Viewer {
  constructor(host: Host, query: string[]);
  send(name: string, values: string[]): void;
}
