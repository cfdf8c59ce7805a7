// What wasm-bindgen makes of ../src/.

export default function init(options: { module_or_path: WebAssembly.Module | BufferSource }): Promise<unknown>;
export function hash2(i: number, j: number, seed: number): number;
export function set_cost_limit(limit: number): void;
export function hash_text(text: string): number;
export function parse_seed(text: string): number;
export function parse_day(text: string): string;
export function day_at(seconds: number, zone: string): string;
export function next_rollover(seconds: number, zone: string): number;
export function stream_start(seed: number, purpose: number): number;
export function stream_draw(state: number, bound?: number): Uint32Array;
export function biome_names(): string[];
export function kind_names(): string[];
export function classes_of_kinds(): string[];
export function param_names(): string[];
export function drain(heights: Uint16Array, width: number, height: number, rain?: Uint8Array): RawDrainage;
export function instructions(): string;
export function solid_radius(kind: number, size: number): number;

export class RawLog {
  constructor(bytes: Uint8Array);
  code(): string;
  start(): Float64Array;
  steps(): number;
  strides(): Uint16Array;
}

export class RawWorld {
  constructor(text: string, options: string[], names: string[], sizes: Uint32Array, values: Float32Array);
  static from_bytes(bytes: Uint8Array): RawWorld;
  with_edits(edits: string): RawWorld;
  is_large(): boolean;
  cost(): number;
  to_file(): string;
  to_bytes(): Uint8Array<ArrayBuffer>;
  facts(): string;
  free(): void;
  id(): string;
  seed(): number;
  note(): string | undefined;
  code(): string;
  params(): Uint32Array;
  metres_per_u16(): number;
  sea_level_u16(): number;
  size(): number | undefined;
  digest(): string;
  height(x: number, y: number): number;
  sample(x: number, y: number): Float64Array;
  prepare(): void;
  rivers(): RawRiver[];
  starts(): Float64Array;
  roads(): Float64Array;
  lakes(): RawLake[];
  cover(x: number, y: number): Float64Array;
  mask(layer: string, x: number, y: number): number;
  biome_names(): string[];
  scatter_names(): string[];
  objects(region: Float64Array): Float64Array;
  scatter(spacing: number, purpose: number, region: Float64Array): Float64Array;
  slope(x: number, y: number): Float64Array;
  normal(x: number, y: number): Float64Array;
  spawn(): Float64Array | undefined;
  fill(layer: string, width: number, height: number, region: Float64Array, window: Uint32Array): Uint8Array<ArrayBuffer>;
  mesh(width: number, height: number, region: Float64Array): RawMesh;
  ground(spacing?: number, cacheBytes?: number): RawGround;
  ecosystem(): RawEcosystem;
}

export class RawEcosystem {
  constructor(bytes: Uint8Array);
  free(): void;
  to_bytes(): Uint8Array<ArrayBuffer>;
  copy(): RawEcosystem;
  code(): string;
  tick(): number;
  digest(): string;
  advance(ticks: number): Float64Array;
  tend(care: string, x: number, y: number): number;
  weather(): Float64Array;
  census(): Uint32Array;
  parcel(x: number, y: number): Float64Array;
  parcels(): Float64Array;
}

export interface RawGround {
  free(): void;
  spacing(): number;
  height(x: number, y: number): number;
  water_depth(x: number, y: number): number;
  normal(x: number, y: number): Float64Array;
  height_range(x: number, y: number, width: number, height: number): Float64Array;
  mesh(x: number, y: number, width: number, height: number): RawMesh;
  raycast(x: number, y: number, z: number, toX: number, toY: number, toZ: number): Float64Array;
  line_of_sight(x: number, y: number, z: number, toX: number, toY: number, toZ: number): boolean;
  walker(x: number, y: number): RawWalker;
  replay(bytes: Uint8Array): RawWalker;
  for_world(world: RawWorld): RawGround;
  passability(region: Float64Array, mover: Float64Array, spacing?: number): RawPassability;
  route(x: number, y: number, toX: number, toY: number, mover: Float64Array): RawRoute | undefined;
}

export interface RawPassability {
  free(): void;
  info(): Float64Array;
  parts(): Uint32Array;
  part(x: number, y: number): number;
  connects(x: number, y: number, toX: number, toY: number): boolean;
  prepare(): void;
  route(x: number, y: number, toX: number, toY: number): RawRoute | undefined;
  flow_field(x: number, y: number): RawFlowField;
  sites(count: number, radius: number, near?: string): Float64Array;
}

export interface RawRoute {
  free(): void;
  info(): Float64Array;
  points(): Float64Array;
  follower(): RawFollower;
}

export interface RawFollower {
  free(): void;
  stride(x: number, y: number): Uint16Array;
}

export interface RawFlowField {
  free(): void;
  way(x: number, y: number): Float64Array;
}

export interface RawWalker {
  free(): void;
  step(heading: number, pace: number): "cliff" | "water" | "object" | "edge" | undefined;
  place(): Float64Array;
  log(): Uint8Array<ArrayBuffer>;
  copy(): RawWalker;
}

export interface RawMesh {
  x: number;
  y: number;
  positions: Float32Array;
  normals: Float32Array;
  colours: Uint8Array;
  water: Float32Array;
  indices: Uint32Array;
  free(): void;
}

interface RawRiver {
  points: Float64Array;
  mouth: "sea" | "lake" | "river" | "edge";
  free(): void;
}

interface RawLake {
  level: number;
  points: Float64Array;
  lengths: Uint32Array;
  free(): void;
}

interface RawDrainage {
  directions: Uint8Array;
  flow: Uint32Array;
  level: Uint16Array;
  free(): void;
}
