// Generated from src/viewer/protocol/ by scripts/generate. Do not edit.

/**
 * The parts of the viewer that have changed since the page was last shown them.
 */
export type View = { panel?: Panel, editor?: Editor, frame?: Frame,
/**
 * It is null once the life has been left.
 */
life?: Life | null, };

export type Panel = { group: Group, sides: Array<Side>,
/**
 * The text of both seed fields.
 */
fields: [string, string], pinned: boolean, equal: boolean | null, stacked: boolean, zone: string, day: string, preset: string | null, recipe: string | null,
/**
 * The code of world A's terrain with seed 0, among whose seeds a search looks.
 */
terrain: string,
/**
 * The name and the value of each parameter that can be changed.
 */
params: Array<[string, number]>, changed: boolean, riversLabel: string, canHaveRivers: boolean,
/**
 * World A's land and its biomes in words, once they are known.
 */
facts: [string, string] | null, shape: Shape, worlds: Worlds,
/**
 * What is said of a life before it is opened, and the label of the button that opens it.
 */
invitation: [string, string],
/**
 * What is still being made for the worlds on screen.
 */
progress: string | null, switches: Switches, mode: Camera, walking: boolean, walkLabel: string,
/**
 * The keys of a view that is steered.
 */
hint: string | null,
/**
 * Its azimuth and its elevation.
 */
sun: [number, number], quality: string, canDraw3d: boolean, gpuHasDrawn: boolean, hasGpu: boolean,
/**
 * Each one's code and label.
 */
recent: Array<[string, string]>, notice: Notice | null, busy: string | null,
/**
 * Whether closing the page now would lose something.
 */
saving: boolean,
/**
 * The keys and values of the link to what is on screen.
 */
link: Array<[string, string]>, bookmark: Bookmark,
/**
 * It grows with each change that Back should undo.
 */
step: number, };

export type Side = { label: string, digits: string,
/**
 * Its short name, and the share code of its world before any edits.
 */
code: string, origin: string, id: string, digest: string | null,
/**
 * Whether the GPU makes it, once that is known.
 */
gpu: boolean | null, };

export type Switches = { rivers: boolean, before: boolean, difference: boolean, overlay: boolean, levels: boolean, barriers: boolean, };

export type Notice = { text: string, isError: boolean, };

/**
 * The brush, and the edits of world A.
 */
export type Shape = { tool: string | null,
/**
 * Whether a drag uses it now.
 */
isInHand: boolean, help: string, notch: number,
/**
 * What its size is called, and that length.
 */
size: [string, string], strength: number, hasStrength: boolean,
/**
 * The notch of its edge, and that in words.
 */
edge: [number, string], keeps: boolean, erodes: boolean,
/**
 * Whether it takes an edge and can keep the paint, and whether it can be eroded.
 */
hasOptions: [boolean, boolean],
/**
 * Whether the edits have the rules of version 1.
 */
canUpgrade: boolean, canUndo: boolean, canRedo: boolean, hasEdits: boolean,
/**
 * Whether the pens can be used.
 */
hasSketch: boolean, isShown: boolean, switchLabel: string,
/**
 * What to say when a link is copied, and when a code is, if that leaves something out.
 */
leftOut: [string | null, string | null], };

export type Worlds = { listed: Array<ListedWorld>, deleted: Array<ListedWorld>,
/**
 * The key of the one that is open.
 */
open: string | null, caption: string | null, };

export type ListedWorld = { key: string, name: string, details: string, hasLife: boolean, };

/**
 * What a tab remembers beside its address, and keeps through Back and a reload. It is never shared.
 */
export type Bookmark = {
/**
 * The key of the one of My worlds that is open.
 */
kept: string | null,
/**
 * The share code of each side before any slider moved.
 */
originals: Array<string>, group: Group, };

/**
 * What a person came to do. The panel shows one at a time.
 */
export type Group = "island" | "terrain" | "shape" | "life" | "worlds" | "more";

export type Editor = {
/**
 * A preset has none.
 */
text: string | null,
/**
 * The number of the last change that has been taken.
 */
written: number,
/**
 * Why the text is not the world's, or else its warnings.
 */
problems: Array<Problem>, sliders: Array<Slider>,
/**
 * What can be shown as a grey map, and the name and the caption of what is.
 */
names: Array<string>, grey: [string, string] | null,
/**
 * Each of the recipe's own biomes, with its red, green and blue.
 */
biomes: Array<[string, [number, number, number]]>, };

export type Problem = { text: string,
/**
 * Its line and its column from 1, and its length, in characters.
 */
place: [number, number, number] | null, isError: boolean,
/**
 * Whether the text can be run all the same.
 */
isHeavy: boolean, };

export type Slider = { name: string, help: string,
/**
 * Its least, its greatest and its step.
 */
range: [number, number, number], value: number, unit: string, };

export type Writing = { text: string,
/**
 * The editor counts its changes, so that it can tell an echo of an old one from news.
 */
number: number,
/**
 * Whether it is to be run even if it is heavy.
 */
isForced: boolean, };

/**
 * Places and lengths are shares of the view's width or height.
 */
export type Frame = { marks: Array<Mark>,
/**
 * Where each place of the `places` action is, across and down. One behind the eye is null.
 */
places: Array<[number, number] | null>,
/**
 * The place that was last clicked or tapped, in metres east, south and up.
 */
picked: [number, number, number] | null,
/**
 * The label and the length of the map's scale bar.
 */
scale: [string, number] | null,
/**
 * The link's `camera`, unless this is the Home view.
 */
camera: string | null, probe: string | null,
/**
 * Why the walker cannot go straight on.
 */
hindrance: string | null, aimsAtMiddle: boolean, figures: string | null, settled: boolean, };

export type Mark = { kind: "solid" | "spawn" | "picked" | "reach" | "route" | "walker", across: number, down: number,
/**
 * A solid's radius, or the walker's heading.
 */
amount: number, };

export type Life = {
/**
 * The speed of a copy that is never saved, or null for the real one.
 */
speed: number | null, tool: string | null, gardener: boolean,
/**
 * It is null until the save has been read and has caught up.
 */
board: Board | null,
/**
 * How much of a time away has been lived through.
 */
percent: number | null, deed: string | null, question: string | null,
/**
 * Each answer to the question, and its label.
 */
answers: Array<[Answer, string]>,
/**
 * What the tool does.
 */
help: string, fault: string | null, };

export type Board = { headline: string, time: string,
/**
 * How many it has reached, and how many there are.
 */
stages: [number, number], goal: string, kind: string, budget: string, store: string, trouble: string | null, record: string, digest: string, canAct: boolean, };

export type Tables = {
/**
 * Each group of controls, and its label.
 */
groups: Array<[Group, string]>, thumbnailSide: number, params: Array<Parameter>, presets: Array<string>, recipes: Array<string>,
/**
 * The key of a link that belongs in its fragment.
 */
fragmentKey: string,
/**
 * Each word of the language, its sort, its inputs and its help.
 */
words: Array<[string, string, string, string]>,
/**
 * Each name, with its red, green and blue.
 */
biomes: Array<[string, [number, number, number]]>,
/**
 * Each control, its effect, and its effect where there is no 3D view.
 */
help: Array<[string, string, string | null]>, differenceLegend: string, brushes: Array<string>, pens: Array<string>, mostNotch: number, mostStrength: number, mostEdge: number, cares: Array<string>,
/**
 * Each clock's speed, which is null for real time, and its label.
 */
clocks: Array<[number | null, string]>, };

export type Parameter = { name: string, help: string, min: number, max: number, choices: Array<string>, unit: string, };

/**
 * A name in it is one that the viewer has given the page. Text that a person typed is judged by the state.
 */
export type PageAction = { "link": [Array<[string, string]>, Bookmark] } | "readStorage" | { "error": string } | "dismiss" | { "group": Group } | { "draft": [Which, string] } | "preview" | { "enter": Which } | { "roll": { side: Which, place: number, up: boolean, } } | { "dice": Which } | { "today": string } | { "revisit": string } | "pin" | { "preset": string } | { "recipe": string } | { "param": [string, string] } | { "set": [string, string] } | { "write": Writing } | { "grey": string | null } | "release" | { "rivers": boolean } | { "before": boolean } | { "comparing": boolean } | { "difference": boolean } | { "gpu": [Which, boolean] } | { "mode": Camera } | { "walking": boolean } | "home" | { "stick": [number, number] } | { "sun": { azimuth: number, elevation: number, } } | { "quality": string } | { "overlay": boolean } | { "levels": boolean } | { "barriers": boolean } | { "brush": string | null } | "newSketch" | { "brushSize": number } | { "brushStrength": number } | { "brushEdge": number } | { "brushKeeps": boolean } | { "brushErodes": boolean } | "undo" | "redo" | "clearEdits" | "upgradeEdits" | { "showEdits": boolean } | "keep" | { "open": string } | { "tend": string } | { "rename": [string, string] } | { "delete": string } | { "restore": string } | { "erase": string } | { "life": number | null } | "leaveLife" | { "tool": string | null } | { "gardener": boolean } | "helpLife" | "resetLife" | { "away": Answer } | "savePicture" | "saveHeightmap" | "saveWorld" | "saveLife" | "verify" | "timeFills" | "timeFrames" | "embed" | { "places": Array<[number, number]> } | { "camera": string } | { "span": number } | { "retrace": Array<number> } | "pickMiddle";

/**
 * The three buttons that choose a view.
 */
export type Camera = "3d" | "fly" | "map";

/**
 * The first world, or the one that it is compared with.
 */
export type Which = "a" | "b";

/**
 * The answer to the question about a long absence.
 */
export type Answer = "live" | "skip";
