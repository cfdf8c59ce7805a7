//! The renderer's shaders, joined from their files.

macro_rules! wgsl {
    ($($name:literal),*) => { concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),*) };
}

pub(super) const MATERIAL: &str =
    wgsl!("generator/biome", "render/tile", "render/jobs", "render/grain", "render/material");
pub(super) const LIGHT: &str = wgsl!("render/tile", "render/jobs", "render/light");
pub(super) const BLIT: &str = wgsl!("render/blit");

pub(super) fn map_tile() -> String {
    [crate::WATER_WGSL, wgsl!("render/tile", "render/jobs", "render/map_tile")].concat()
}

pub(super) fn land(full: bool) -> String {
    format!(
        "const FULL = {full};\n{}",
        wgsl!("render/tile", "render/grain", "render/sky", "render/fresh", "render/land")
    )
}

pub(super) fn map([width, height]: [u32; 2], decode: bool) -> String {
    format!(
        "const MAP_ATLAS = vec2f({width}, {height});\nconst DECODE = {decode};\n{}",
        wgsl!("render/tile", "render/map")
    )
}
