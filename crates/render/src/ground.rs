//! Draws the chunks of ground, the water over them, and the sky behind them.

use std::collections::HashMap;

use isoterra_gpu::{meter::Pass, setup::shader};

use crate::{
    land_atlas::LAND_COLUMNS,
    lighting::REFLECTION_SOURCE,
    lists::{
        Entry, LIST_DEEP_SEA, LIST_FAR_ROCK, LIST_FAR_TURF, LIST_FRESH, LIST_MIRRORED_GROUND, LIST_ROCK, LIST_SEA,
        LIST_SKIRTS, LIST_SPRAY, LIST_TURF, Lists,
    },
    pipelines::{Compositing, Drawing, Group, Output, can_blend, per_instance},
    tiles::VERTICES_PER_SIDE,
};

/// A patch is a quarter of a tile, and is culled and drawn as four chunks of this many cells a side.
pub const CHUNK_CELLS: u32 = (VERTICES_PER_SIDE - 1) / 4;
pub(crate) const MOST_PATCHES: u32 = 4 * LAND_COLUMNS * LAND_COLUMNS;
pub(crate) const MOST_CHUNKS: u32 = 4 * MOST_PATCHES;

// A patch's `place` has its level in 4 bits. These are where its other fields start.
/// Its quadrant of its tile, and that tile's quadrant of its parent.
pub const PATCH_QUADRANT: u32 = 4;
pub const PATCH_IN_PARENT: u32 = 6;
/// Once it is listed: which of its chunks this is, which edge of that, and twice the logarithm of a skirt's depth.
pub const PATCH_CHUNK: u32 = 8;
pub const PATCH_EDGE: u32 = 10;
pub const PATCH_SKIRT: u32 = 27;
/// It stands in for a missing tile or is fading in, so it may not meet its neighbours.
pub const PATCH_IS_IRREGULAR: u32 = 1 << 12;
/// What a listed chunk needs of its shaders.
pub const PATCH_HAS_LAND: u32 = 1 << 13;
pub const PATCH_HAS_ROCK: u32 = 1 << 14;
pub const PATCH_HAS_SEA: u32 = 1 << 15;
pub const PATCH_HAS_FRESH: u32 = 1 << 16;
pub const PATCH_HAS_FAR_SHADOWS: u32 = 1 << 17;

/// A patch to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct PatchInstance {
    /// The tile's corner, in position steps from the frame's origin.
    pub corner: [i32; 2],
    pub slots: [u32; 2],
    /// Where the morph to the parent starts, 1 over its length, and its least value.
    pub morph: [f32; 3],
    pub place: u32,
}

/// What the ground's pipelines depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// False at the lowest quality.
    pub full: bool,
    pub rivers: bool,
    pub living: bool,
    pub own_look: bool,
    pub airless: bool,
    pub calm: bool,
    pub output: Output,
}

/// A pipeline, and the lists that it draws.
type Draws = Vec<(wgpu::RenderPipeline, &'static [usize])>;

#[derive(Clone)]
pub(super) struct GroundDraw {
    land: Draws,
    water: Draws,
    reflected: Draws,
    spray: Draws,
    open_sea: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
}

#[derive(Default)]
pub(super) struct GroundPass(HashMap<Variant, GroundDraw>);

impl GroundPass {
    /// `groups` are the scene's and the lighting's.
    pub fn prepare(&mut self, device: &wgpu::Device, groups: &[&Group], variant: Variant) -> GroundDraw {
        self.0.entry(variant).or_insert_with(|| GroundDraw::new(device, groups, variant)).clone()
    }
}

/// Each method that draws returns the draw calls that it took, and needs the scene's and the lighting's groups set.
impl GroundDraw {
    fn new(device: &wgpu::Device, groups: &[&Group], variant: Variant) -> Self {
        let Variant { full, rivers, living, own_look, airless, calm, output } = variant;
        let blends = output.colour.is_some_and(can_blend);
        let switches = [full, rivers, living, own_look, airless, calm, output.needs_encoding(), blends];
        let module = shader(device, &isoterra_shaders::LAND.source(&switches));
        let patch = wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32x2, 2 => Float32x3, 3 => Uint32];
        let spray = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint32];
        let (patches, sprays) = (&[per_instance::<Entry>(&patch)], &[per_instance::<Entry>(&spray)]);
        let drawing = |entries, compositing| Drawing { compositing, ..Drawing::new(groups, &module, entries, output) };
        let chunks = |fragment, compositing| Drawing {
            buffers: patches,
            cull_mode: Some(wgpu::Face::Back),
            ..drawing(["ground_vertex", fragment], compositing)
        };
        // The sea has no backs to cull, and a driver that culls before it rounds its vertices can lose a pixel of a sliver.
        let sea = |fragment, compositing| Drawing { cull_mode: None, ..chunks(fragment, compositing) };
        let needed = |drawings: &[(bool, Drawing<'_>, &'static [usize])]| {
            let needed = drawings.iter().filter(|(is_needed, ..)| *is_needed);
            needed.map(|(_, drawing, lists)| (drawing.pipeline(device), *lists)).collect()
        };
        let open_sea = drawing(["open_sea_vertex", "open_sea_fragment"], Compositing::Backdrop);
        let reflected = Output { is_mirrored: output.is_mirrored, ..REFLECTION_SOURCE };
        let spray = drawing(["spray_vertex", "spray_fragment"], Compositing::AlphaBlend);
        // The lowest quality has one shader for all its land, which is cheap enough.
        Self {
            land: needed(&[
                (full, chunks("turf_fragment", Compositing::Opaque), &[LIST_TURF]),
                (full, chunks("rock_fragment", Compositing::Opaque), &[LIST_ROCK]),
                (full, chunks("far_turf_fragment", Compositing::Opaque), &[LIST_FAR_TURF]),
                (true, chunks("far_rock_fragment", Compositing::Opaque), &[LIST_FAR_ROCK, LIST_SKIRTS]),
            ]),
            water: needed(&[
                (rivers, chunks("fresh_fragment", Compositing::Coat), &[LIST_FRESH]),
                (true, sea("sea_fragment", Compositing::Coat), &[LIST_SEA]),
                (true, sea("deep_sea_fragment", Compositing::Opaque), &[LIST_DEEP_SEA]),
            ]),
            reflected: needed(&[(
                full,
                Drawing { output: reflected, ..chunks("ground_reflected", Compositing::Opaque) },
                &[LIST_MIRRORED_GROUND],
            )]),
            spray: needed(&[(full && rivers && blends, Drawing { buffers: sprays, ..spray }, &[LIST_SPRAY])]),
            open_sea: Drawing { topology: wgpu::PrimitiveTopology::TriangleStrip, ..open_sea }.pipeline(device),
            sky: drawing(["sky_vertex", "sky_fragment"], Compositing::Backdrop).pipeline(device),
        }
    }

    fn draw(draws: &Draws, pass: &mut Pass, lists: &Lists) -> u32 {
        draws.iter().map(|(pipeline, own)| lists.draw(pass, pipeline, own)).sum()
    }

    /// The ground for the water to reflect.
    pub fn reflected(&self, pass: &mut Pass, lists: &Lists) -> u32 {
        Self::draw(&self.reflected, pass, lists)
    }

    pub fn land(&self, pass: &mut Pass, lists: &Lists) -> u32 {
        Self::draw(&self.land, pass, lists)
    }

    pub fn water(&self, pass: &mut Pass, lists: &Lists) -> u32 {
        Self::draw(&self.water, pass, lists)
    }

    /// The sky, and the open sea over it.
    pub fn backdrop(&self, pass: &mut Pass) -> u32 {
        pass.set_pipeline(&self.sky);
        pass.draw(0..12, 0..1);
        pass.set_pipeline(&self.open_sea);
        pass.draw(0..10, 0..1);
        2
    }

    pub fn spray(&self, pass: &mut Pass, lists: &Lists) -> u32 {
        Self::draw(&self.spray, pass, lists)
    }
}
