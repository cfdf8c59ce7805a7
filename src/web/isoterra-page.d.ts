// What wasm-bindgen makes of src/web/.

export default function init(): Promise<unknown>;
export function tables(): string;

export interface Browser {
  canvas: HTMLCanvasElement;
  plainCanvas: HTMLCanvasElement;
  newCanvas(width: number, height: number): HTMLCanvasElement;
  show(view: string): void;
  status(status: string): void;
  /**
   * An embedded viewer's walk has begun or gone on. `trail` has the east and south of each new step's end,
   * and `log` is the whole walk. Both are the viewer's own memory, and last only for the call.
   */
  walked?(trail: Float64Array, log: Uint8Array): void;
  stored(): string | null;
  store(settings: string): void;
  save(name: string, type: string, bytes: Uint8Array<ArrayBuffer>): void;
  fail(message: string): void;
}

export class Viewer {
  constructor(browser: Browser, query: string[]);
  send(name: string, values: string[]): void;
}
