// The JSON that src/web/json.rs sends to the page.

export interface Tables {
  params: { name: string; help: string; min: number; max: number; choices: string[]; unit: string }[];
  presets: string[];
  biomes: [name: string, rgb: number[]][];
  help: [control: string, effect: string, without3d: string | null][];
  differenceLegend: string;
  brushes: string[];
  mostNotch: number;
  mostStrength: number;
  cares: string[];
  /** What the `life` command takes for each, and its label. */
  clocks: [clock: string, label: string][];
}

export interface Side {
  label: string;
  digits: string;
  code: string;
  digest: string | null;
  /** Whether the GPU makes it, once that is known. */
  gpu: boolean | null;
}

/** The brush, and the edits of world A. */
export interface Shape {
  heading: string;
  tool: string | null;
  /** Whether a drag uses it now. */
  isInHand: boolean;
  help: string;
  notch: number;
  size: [name: string, length: string];
  strength: number;
  hasStrength: boolean;
  canUndo: boolean;
  canRedo: boolean;
  hasEdits: boolean;
  isShown: boolean;
  switchLabel: string;
  /** The label of the button for edits that were replaced, if any were. */
  bringBack: string | null;
  /** What to say when a code or a link is copied, if it leaves edits out. */
  leftOut: string | null;
}

export interface View {
  sides: Side[];
  /** The text of both seed fields. */
  fields: string[];
  pinned: boolean;
  equal: boolean | null;
  stacked: boolean;
  zone: string;
  day: string;
  preset: string | null;
  params: Record<string, number>;
  changed: boolean;
  riversLabel: string;
  canHaveRivers: boolean;
  /** World A's land and its biomes in words, once they are known. */
  facts: [land: string, biomes: string] | null;
  shape: Shape;
  /** What is still being made for the worlds on screen. */
  progress: string | null;
  switches: Record<string, boolean>;
  mode: "map" | "fly" | "3d";
  walking: boolean;
  walkLabel: string;
  /** The keys of a view that is steered. */
  hint: string | null;
  sun: [azimuth: number, elevation: number];
  quality: string;
  canDraw3d: boolean;
  gpuHasDrawn: boolean;
  hasGpu: boolean;
  recent: [code: string, label: string][];
  notice: { text: string; isError: boolean } | null;
  busy: string | null;
  saving: boolean;
  link: [key: string, value: string][];
  /** It grows with each change that Back should undo. */
  step: number;
}

export interface Status {
  /** Places and lengths are shares of the view's width or height. `amount` is a solid's radius, or the walker's heading. */
  marks: [kind: "solid" | "spawn" | "picked" | "reach" | "walker", across: number, down: number, amount: number][];
  /** Where each place of the `places` command is, in the same shares. One behind the eye is null. */
  places: ([across: number, down: number] | null)[];
  /** The place that was last clicked or tapped, in metres. */
  picked: [east: number, south: number, up: number] | null;
  scale: [label: string, length: number] | null;
  /** The link's `camera`, unless this is the Home view. */
  camera: string | null;
  probe: string | null;
  /** Why the walker cannot go straight on. */
  hindrance: string | null;
  aimsAtMiddle: boolean;
  figures: string | null;
  settled: boolean;
}

/** An open life. */
export interface Life {
  /** The name of its world, under which it is saved. */
  world: string;
  clock: string;
  isCopy: boolean;
  tool: string | null;
  gardener: boolean;
  /** Null until the save has been read and has caught up. */
  board: {
    headline: string;
    time: string;
    stages: [reached: number, all: number];
    goal: string;
    budget: string;
    store: string;
    trouble: string | null;
    record: string;
    digest: string;
    canAct: boolean;
  } | null;
  /** How much of a time away has been lived through. */
  percent: number | null;
  deed: string | null;
  question: string | null;
  /** What the `away` command takes for each, and its label. */
  answers: [answer: string, label: string][];
  /** What the tool does. */
  help: string;
  fault: string | null;
  isDamaged: boolean;
}

/** Sends a command to the viewer. src/web/commands.rs lists them. */
export type Send = (name: string, ...values: (string | number | boolean)[]) => void;
