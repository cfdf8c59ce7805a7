//! The public texts of the shaders, joined from its files.

macro_rules! generator {
    () => {
        concat!(
            include_str!("../../shaders/math/fixed.wgsl"),
            include_str!("../../shaders/math/hash.wgsl"),
            include_str!("../../shaders/generator/lattice.wgsl"),
            include_str!("../../shaders/generator/recipe.wgsl"),
            include_str!("../../shaders/generator/noise.wgsl"),
            include_str!("../../shaders/generator/landform.wgsl"),
            include_str!("../../shaders/generator/coast.wgsl"),
            include_str!("../../shaders/generator/gully.wgsl"),
            include_str!("../../shaders/generator/terrain.wgsl"),
            include_str!("../../shaders/generator/biome.wgsl"),
            include_str!("../../shaders/generator/climate.wgsl"),
            include_str!("../../shaders/generator/shade.wgsl"),
            include_str!("../../shaders/world/units.wgsl"),
            include_str!("../../shaders/world/stages.wgsl"),
            include_str!("../../shaders/world/layer.wgsl"),
        )
    };
}

/// The generator as WGSL, for your own pipeline on any version of wgpu or WebGPU.
///
/// Every name in it starts with `iso`, and it has no bindings. Declare
/// `var<uniform> iso_world: IsoWorld` at a binding of your choice, fill it with
/// [`World::uniform`](crate::World::uniform), and call `iso_height(x, y)` or `iso_sample(x, y)` with position steps.
/// It knows nothing of rivers and erosion, which [`WATER_WGSL`] adds.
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

/// [`WGSL`], followed by erosion, rivers, lakes and cover. It gives any world.
///
/// Beside `iso_world`, declare `var<storage, read> iso_water: array<i32>` and fill it with
/// [`World::water_table`](crate::World::water_table). Then `iso_spot(x, y, ISO_WANT_SURFACE)` gives
/// an `IsoSpot`: the `height`, the sample's surface in `wanted`, the water's `depth` where that is
/// above 0, and the nearest river's current in `course`. `ISO_WANT_COVER` adds the paint and the forest's
/// density in `cover`.
///
/// ```
/// let source = format!(
///     "{}
///     @group(0) @binding(0) var<uniform> iso_world: IsoWorld;
///     @group(0) @binding(1) var<storage, read> iso_water: array<i32>;
///     @group(0) @binding(2) var<storage, read_write> depths: array<i32>;
///     @compute @workgroup_size(64)
///     fn main(@builtin(global_invocation_id) id: vec3u) {{
///         depths[id.x] = max(iso_spot(i32(id.x) * 128, 0, ISO_WANT_NOTHING).depth, 0);
///     }}",
///     isoterra::WATER_WGSL
/// );
/// assert!(naga::front::wgsl::parse_str(&source).is_ok());
/// ```
pub const WATER_WGSL: &str = concat!(
    generator!(),
    include_str!("../../shaders/generator/cover.wgsl"),
    include_str!("../../shaders/world/spot.wgsl"),
    include_str!("../../shaders/water/table.wgsl"),
    include_str!("../../shaders/water/spline.wgsl"),
    include_str!("../../shaders/water/ground.wgsl"),
    include_str!("../../shaders/water/channel.wgsl"),
    include_str!("../../shaders/water/map.wgsl"),
    include_str!("../../shaders/water/stages.wgsl"),
    include_str!("../../shaders/water/layer.wgsl"),
);
