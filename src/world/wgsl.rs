//! The public text of the shaders, joined from its files.

/// The generator as WGSL, for your own pipeline on any version of wgpu or WebGPU.
///
/// Every name in it starts with `iso`, and it has no bindings. Declare
/// `var<uniform> iso_world: IsoWorld` at a binding of your choice, fill it with
/// [`World::uniform`](crate::World::uniform), and call `iso_height(x, y)` or `iso_sample(x, y)` with position steps.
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
pub const WGSL: &str = concat!(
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
);
