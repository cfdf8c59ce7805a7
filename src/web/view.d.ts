// The JSON that src/web/mod.rs sends to the page.

export interface Tables {
  params: { name: string; help: string; min: number; max: number; choices: string[] }[];
  presets: string[];
  biomes: [name: string, rgb: number[]][];
  help: [control: string, effect: string][];
}

export interface Side {
  text: string;
  digits: string;
  code: string;
  digest: string | null;
  gpu: boolean;
  day: string | null;
  pinned: boolean;
}

export interface View {
  sides: Side[];
  equal: boolean | null;
  stacked: boolean;
  zone: string;
  preset: string | null;
  params: Record<string, number>;
  changed: boolean;
  switches: Record<string, boolean>;
  mode: "map" | "fly" | "3d";
  sun: [azimuth: number, elevation: number];
  quality: string;
  canDraw3d: boolean;
  hasGpu: boolean;
  recent: [code: string, label: string][];
  notice: { text: string; isError: boolean } | null;
  busy: string | null;
  link: [key: string, value: string][];
}

/** Sends a command to the viewer. src/web/commands.rs lists them. */
export type Send = (name: string, ...values: (string | number | boolean)[]) => void;
