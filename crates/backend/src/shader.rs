//! `Shader`: any world as WGSL, with the bytes that it reads.

use std::fmt;

use isoterra_core::{Region, World, edit::table::NO_EDITS};
use isoterra_shaders::recipe::pages::{PAGES, page};

/// A world as WGSL, for your own pipeline on any version of wgpu or WebGPU.
///
/// Put [`Shader::wgsl`] in front of your own text, and bind each of [`Shader::bindings`] in the group that you
/// named. Every name in the text starts with `iso`. These are promised, and take x and y in position steps:
///
/// | In WGSL | Gives |
/// |---|---|
/// | `iso_height(x, y) -> i32` | The steps of [`World::height`], with erosion, edits and river beds |
/// | `iso_sample(x, y) -> IsoSample` | That `height`, and a `surface` whose bytes, from the lowest, are the moisture, the biome, the temperature and the steepness |
/// | `iso_spot(x, y, want) -> IsoSpot` | The `height`, the water's `depth` where that is above 0, and the nearest river's current in `course`. `ISO_WANT_NOTHING` adds no more, `ISO_WANT_SURFACE` adds the `surface`, `ISO_WANT_FLOW` the `flow`, and `ISO_WANT_COVER` both of those and the `cover`: from the lowest byte, rock, sand, snow and forest. The `flow` is then the lowest byte of its word, and the `road` layer the next |
/// | `iso_height_u16(height) -> i32` | A height in its 16-bit form |
/// | `iso_hash2(i, j, seed) -> u32` | [`hash2`](isoterra_core::hash2) |
///
/// How many bindings there are, and what they hold, belongs to the world, the region and the release. Each fits
/// WebGPU's default limits. Two shaders with the same text have the same bindings, and can share a pipeline.
/// So can the worlds of one recipe, whatever their seeds and values.
///
/// ```
/// # mod isoterra { pub use {isoterra_backend::*, isoterra_core::*}; }
/// use isoterra::{Region, Shader, World};
///
/// let shader = Shader::new(&World::default(), Region::ISLAND, 0);
/// let source = shader.wgsl().to_owned()
///     + "@group(1) @binding(0) var<storage, read_write> heights: array<i32>;
///     @compute @workgroup_size(64)
///     fn main(@builtin(global_invocation_id) id: vec3u) {
///         heights[id.x] = iso_height(i32(id.x) * 128, 0);
///     }";
/// assert!(naga::front::wgsl::parse_str(&source).is_ok());
/// for binding in shader.bindings() {
///     let kind = if binding.is_uniform { "uniform" } else { "read-only storage" };
///     println!("bind {} bytes as {kind} at {}", binding.bytes.len(), binding.index);
/// }
/// ```
#[derive(Clone)]
pub struct Shader {
    world: World,
    wgsl: String,
    /// Whether an edit reaches the region. The edit table is left out if none does.
    has_edits: bool,
    /// The recipe's words, and the pages of its images, as far as it has them.
    of_recipe: Vec<Vec<i32>>,
}

/// One buffer that a [`Shader`] reads.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding<'a> {
    /// Its `@binding` in the shader's group.
    pub index: u32,
    /// Whether it is a uniform buffer. Otherwise it is read-only storage.
    pub is_uniform: bool,
    /// What to fill it with.
    pub bytes: &'a [u8],
}

/// The address space, the name and the type of each binding, in order. Every world has the first three.
const VARIABLES: [&str; 6] = [
    "<uniform> iso_world: IsoWorld",
    "<storage, read> iso_water: array<i32>",
    "<storage, read> iso_edits: array<i32>",
    "<storage, read> iso_recipe: array<i32>",
    "<storage, read> iso_first_page: array<i32>",
    "<storage, read> iso_second_page: array<i32>",
];

impl Shader {
    /// The shader that gives a world's own bits at every position of a region, edges included. Its bindings are in
    /// `@group(group)`. It prepares the world's water, unless that has been done.
    pub fn new(world: &World, region: Region, group: u32) -> Self {
        let declare = |(index, variable)| format!("@group({group}) @binding({index}) var{variable};\n");
        let recipe = world.stages.source.recipe.as_deref();
        let mut wgsl = isoterra_shaders::WORLD.source_for(&[], recipe.map(|recipe| &*recipe.program)).text;
        let mut of_recipe = Vec::from_iter(recipe.map(isoterra_shaders::recipe::words));
        if let Some(recipe) = recipe.filter(|recipe| !recipe.program.images.is_empty()) {
            of_recipe.extend((0..PAGES).map(|index| page(recipe, index).into_owned()));
        }
        wgsl.extend(VARIABLES.into_iter().take(3 + of_recipe.len()).enumerate().map(declare));

        world.stages.watershed();
        let Region { corner, width, height } = region;
        let far = [corner.x.saturating_add_unsigned(width), corner.y.saturating_add_unsigned(height)];
        let (edits, corners) = (world.stages.edit_table(), [[corner.x, corner.y], far]);
        let has_edits = world.stages.edited_rectangles(corners).any(|[of_table, of_digs]| {
            edits.is_some_and(|table| !table.list_within(of_table).is_empty()) || world.stages.digs.meets(of_digs)
        });
        Self { world: world.clone(), wgsl, has_edits, of_recipe }
    }

    /// The text. It declares its own bindings, and has no entry point.
    pub fn wgsl(&self) -> &str {
        &self.wgsl
    }

    /// The buffers to bind, in the order of their indices.
    pub fn bindings(&self) -> impl Iterator<Item = Binding<'_>> {
        let stages = &*self.world.stages;
        let edits = if self.has_edits { stages.edit_words() } else { &NO_EDITS };
        let tables = [stages.hydrology(), edits].into_iter().chain(self.of_recipe.iter().map(Vec::as_slice));
        let buffers =
            std::iter::once(bytemuck::bytes_of(&stages.source.config)).chain(tables.map(bytemuck::cast_slice));
        (0..).zip(buffers).map(|(index, bytes)| Binding { index, is_uniform: index == 0, bytes })
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shader({:?}, {} bytes of WGSL)", self.world, self.wgsl.len())
    }
}

impl fmt::Debug for Binding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Binding({}, {} bytes)", self.index, self.bytes.len())
    }
}
