// What wasm-bindgen makes of src/web/.

export default function init(options?: { module_or_path: Response }): Promise<unknown>;
export function tables(): string;

export class Finder {
  /** Searches the terrain that is on screen. It throws if a condition is mistyped or impossible. */
  constructor(conditions: string[]);
  try_seed(seed: number): string | undefined;
  thumbnail(seed: number, side: number): Uint8Array<ArrayBuffer>;
  free(): void;
}

/** Where one life is kept. */
export interface Store {
  read(): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** Writes `bytes` if what is there is still `expected`, and says whether it was. */
  replace(expected: Uint8Array<ArrayBuffer> | undefined, bytes: Uint8Array<ArrayBuffer>): Promise<boolean>;
}

/** Every life that is kept, by the name of its save. */
export interface Saves {
  names(): Promise<string[]>;
  store(name: string): Store;
  remove(name: string): Promise<void>;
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
  /** `pixels` are RGBA rows, which last only for the call. */
  showThumbnail(key: string, pixels: Uint8Array): void;
  saves: Saves;
  storedNames(): string[];
  stored(name: string): string | null;
  /** With no text, it removes what is there. */
  store(name: string, text?: string): void;
  save(name: string, bytes: Uint8Array<ArrayBuffer>, metadata?: string): void;
  fail(message: string): void;
}

export class Viewer {
  /** `query` is the JSON of a link's keys and values, as pairs, and `bookmark` that of the history's state. */
  constructor(browser: Browser, query: string, bookmark: string);
  /** Adds a file's world to My worlds, and opens it. `beside` has the names and texts of files that belong to it, in turn. */
  open_file(name: string, bytes: Uint8Array, beside: string[]): void;
  /** Takes the JSON of a `PageAction`. */
  send(action: string): void;
}
