//! The renderer's shaders, joined from their files.

use crate::shader_text::wgsl;

pub(super) const BLIT: &str = wgsl!("render/blit");
const FRAME: &str = wgsl!("render/tile", "render/grain", "render/frame");
const SURFACE: &str = wgsl!("render/surface");
const SHADOW: &str = wgsl!("render/shadow");
const INSTANCE: &str = wgsl!("scatter/kind", "render/instance");

pub(super) fn material() -> String {
    wgsl!("generator/biome", "world/spot", "render/tile", "render/jobs", "render/grain", "render/material").into()
}

pub(super) fn light() -> String {
    wgsl!("render/tile", "render/jobs", "render/light").into()
}

pub(super) fn map_tile() -> String {
    [crate::WATER_WGSL, wgsl!("render/tile", "render/jobs", "render/map_tile")].concat()
}

pub(super) fn land(full: bool, rivers: bool) -> String {
    let own = wgsl!("render/mottle", "render/stone", "render/sea", "render/fresh", "render/sky", "render/land");
    format!("const FULL = {full};\nconst RIVERS = {rivers};\nconst LIGHTING = 1;\n{FRAME}{SURFACE}{SHADOW}{own}")
}

pub(super) fn objects(smooth: bool) -> String {
    let own = wgsl!("render/objects");
    format!("const SMOOTH = {smooth};\nconst LIGHTING = 2;\n{FRAME}{SHADOW}{INSTANCE}{own}")
}

pub(super) fn place() -> String {
    [FRAME, SURFACE, INSTANCE, wgsl!("render/place")].concat()
}

pub(super) fn reflect() -> String {
    [FRAME, wgsl!("render/reflect")].concat()
}

pub(super) fn map([width, height]: [u32; 2], decode: bool) -> String {
    format!(
        "const MAP_ATLAS = vec2f({width}, {height});\nconst DECODE = {decode};\n{}",
        wgsl!("render/tile", "render/map")
    )
}
