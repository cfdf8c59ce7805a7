// What wasm-bindgen makes of src/web/.

export default function init(): Promise<unknown>;
export function tables(): string;
/** The name of a save's world. It throws if the save cannot be opened. */
export function world_of_save(bytes: Uint8Array): string;
export function is_newer_save(bytes: Uint8Array): boolean;
export function world_file_of_save(bytes: Uint8Array): string;
export function world_name(name: string): string;
/** The text of a world file. It throws if the file is not a sound one. */
export function read_world_file(bytes: Uint8Array): string;

export class Finder {
  /** It throws if a condition is mistyped or impossible. */
  constructor(code: string, conditions: string[]);
  try_seed(seed: number): string | undefined;
  thumbnail(seed: number, side: number): Uint8Array<ArrayBuffer>;
  free(): void;
}

/** Where one life is kept. */
export interface Store {
  read(): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** Writes `bytes` if what is there is still `expected`, and says whether it was. */
  replace(expected: Uint8Array<ArrayBuffer> | undefined, bytes: Uint8Array<ArrayBuffer> | undefined): Promise<boolean>;
}

export interface Browser {
  canvas: HTMLCanvasElement;
  plainCanvas: HTMLCanvasElement;
  newCanvas(width: number, height: number): HTMLCanvasElement;
  /** Takes the JSON of a `View`. */
  show(view: string): void;
  /**
   * An embedded viewer's walk has begun or gone on. `trail` has the east and south of each new step's end,
   * and `log` is the whole walk. Both are the viewer's own memory, and last only for the call.
   */
  walked?(trail: Float64Array, log: Uint8Array): void;
  lifeStore(worldName: string): Store;
  stored(name: string): string | null;
  store(name: string, text: string): void;
  save(name: string, type: string, bytes: Uint8Array<ArrayBuffer>): void;
  fail(message: string): void;
}

export class Viewer {
  /** `query` is the JSON of a link's keys and values, as pairs. */
  constructor(browser: Browser, query: string);
  /** Takes the JSON of a `PageAction`. */
  send(action: string): void;
}
