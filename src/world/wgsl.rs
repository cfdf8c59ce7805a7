//! The public texts of the shaders, joined from its files.

use crate::shader_text::wgsl;

/// The generator's files, and any more after them.
macro_rules! generator {
    ($($more:literal),* $(,)?) => {
        wgsl!(
            "math/fixed",
            "math/hash",
            "generator/lattice",
            "generator/recipe",
            "generator/noise",
            "generator/landform",
            "generator/coast",
            "generator/gully",
            "generator/terrain",
            "generator/biome",
            "generator/climate",
            "generator/shade",
            "world/units",
            "world/stages",
            "world/layer",
            $($more),*
        )
    };
}

/// The generator as WGSL, for your own pipeline on any version of wgpu or WebGPU.
///
/// Every name in it starts with `iso`, and it has no bindings. Declare
/// `var<uniform> iso_world: IsoWorld` at a binding of your choice, fill it with
/// [`World::uniform`](crate::World::uniform), and call `iso_height(x, y)` or `iso_sample(x, y)` with position steps.
/// It knows nothing of rivers, erosion and edits, which [`WATER_WGSL`] adds.
///
/// ```
/// let source = format!(
///     "{}
///     @group(0) @binding(0) var<uniform> iso_world: IsoWorld;
///     @group(0) @binding(1) var<storage, read_write> heights: array<i32>;
///     @compute @workgroup_size(64)
///     fn main(@builtin(global_invocation_id) id: vec3u) {{
///         heights[id.x] = iso_height(i32(id.x) * 128, 0);
///     }}",
///     isoterra::WGSL
/// );
/// assert!(naga::front::wgsl::parse_str(&source).is_ok());
/// ```
pub const WGSL: &str = generator!();

/// [`WGSL`], followed by erosion, edits, rivers, lakes and cover. It gives any world.
///
/// Beside `iso_world`, declare `var<storage, read> iso_water: array<i32>` and fill it with
/// [`World::water_table`](crate::World::water_table), and likewise `iso_edits` with
/// [`World::edit_table`](crate::World::edit_table). Then `iso_spot(x, y, ISO_WANT_SURFACE)` gives
/// an `IsoSpot`: the `height`, the sample's surface in `wanted`, the water's `depth` where that is
/// above 0, and the nearest river's current in `course`. `ISO_WANT_COVER` adds the paint and the forest's
/// density in `cover`.
///
/// ```
/// let source = format!(
///     "{}
///     @group(0) @binding(0) var<uniform> iso_world: IsoWorld;
///     @group(0) @binding(1) var<storage, read> iso_water: array<i32>;
///     @group(0) @binding(2) var<storage, read> iso_edits: array<i32>;
///     @group(0) @binding(3) var<storage, read_write> depths: array<i32>;
///     @compute @workgroup_size(64)
///     fn main(@builtin(global_invocation_id) id: vec3u) {{
///         depths[id.x] = max(iso_spot(i32(id.x) * 128, 0, ISO_WANT_NOTHING).depth, 0);
///     }}",
///     isoterra::WATER_WGSL
/// );
/// assert!(naga::front::wgsl::parse_str(&source).is_ok());
/// ```
pub const WATER_WGSL: &str = generator!(
    "generator/cover",
    "world/spot",
    "edit/piece",
    "edit/table",
    "edit/shaping",
    "water/table",
    "water/spline",
    "water/ground",
    "water/channel",
    "water/map",
    "water/stages",
    "water/layer",
);
