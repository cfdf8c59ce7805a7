//! The renderer's shaders, joined from their files.

use crate::shader_text::wgsl;

pub(super) const BLIT: &str = wgsl!("render/blit");
// A file that several shaders share is named once, so that the page holds it once.
const TILE: &str = wgsl!("render/tile");
const JOBS: &str = wgsl!("render/jobs");
const GRAIN: &str = wgsl!("render/grain");
const FRAME: &str = wgsl!("render/frame");
const SURFACE: &str = wgsl!("render/surface");
const LIFE: &str = wgsl!("render/life");
const SHADOW: &str = wgsl!("render/shadow");
const INSTANCE: &str = wgsl!("scatter/kind", "render/instance");

pub(super) fn material() -> String {
    [TILE, JOBS, GRAIN, wgsl!("generator/biome", "world/spot", "render/material")].concat()
}

pub(super) fn light() -> String {
    [TILE, JOBS, wgsl!("render/light")].concat()
}

pub(super) fn map_tile() -> String {
    [crate::WATER_WGSL, TILE, JOBS, wgsl!("render/map_tile")].concat()
}

pub(super) fn land(full: bool, rivers: bool, living: bool) -> String {
    let own = wgsl!("render/mottle", "render/stone", "render/sea", "render/fresh", "render/sky", "render/land");
    let settings =
        format!("const FULL = {full};\nconst RIVERS = {rivers};\nconst LIVING = {living};\nconst LIGHTING = 1;\n");
    [settings.as_str(), TILE, GRAIN, FRAME, SURFACE, LIFE, SHADOW, own].concat()
}

pub(super) fn objects(smooth: bool) -> String {
    let settings = format!("const SMOOTH = {smooth};\nconst LIGHTING = 2;\n");
    [settings.as_str(), TILE, GRAIN, FRAME, SHADOW, INSTANCE, wgsl!("render/objects")].concat()
}

pub(super) fn place(living: bool) -> String {
    let settings = format!("const LIVING = {living};\n");
    [settings.as_str(), TILE, GRAIN, FRAME, SURFACE, LIFE, INSTANCE, wgsl!("render/place")].concat()
}

pub(super) fn weather() -> String {
    [TILE, GRAIN, FRAME, LIFE, wgsl!("render/weather")].concat()
}

pub(super) fn reflect() -> String {
    [TILE, GRAIN, FRAME, wgsl!("render/reflect")].concat()
}

pub(super) fn map([width, height]: [u32; 2], decode: bool) -> String {
    let settings = format!("const MAP_ATLAS = vec2f({width}, {height});\nconst DECODE = {decode};\n");
    [settings.as_str(), TILE, wgsl!("render/map")].concat()
}
