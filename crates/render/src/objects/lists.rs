//! The lists of what to draw, which two kernels fill for each frame.

use std::ops::Range;

use isoterra_gpu::{
    job::{Dispatch, Job, Kernel},
    setup::{READ_ONLY, READ_WRITE, UNIFORM, buffer},
};
use wgpu::BufferUsages as Usage;

use super::{
    assets::{IMPOSTOR_INDICES, Instance},
    models::{KINDS, MODELS},
    plots::{Present, SLOTS},
};
use crate::{
    frame::Frame,
    lighting::CASCADES,
    pipelines::Binding,
    scene::Scenery,
    tiles::{COARSEST, FINEST, STEPS_PER_METRE, lod::Patch},
};

// After a list for each model's mesh come those for impostors, as in place.wgsl.
pub const LIST_IMPOSTORS: usize = MODELS;
pub const LIST_MIRRORED: usize = MODELS + 1;
pub const LIST_SHADOWS: usize = MODELS + 2;
pub const LISTS: usize = LIST_SHADOWS + CASCADES;

/// The patches of a level are indexed by their place modulo this, which is more than any view's range.
const INDEX_SIDE: i32 = 32;
const INDEX_LENGTH: usize = ((COARSEST + 1 - FINEST) as i32 * INDEX_SIDE * INDEX_SIDE) as usize;

/// Rings around the eye start at this many of the objects' metres, and every second one is twice as far, as in place.wgsl.
pub const FIRST_RING: f64 = 8.0;
pub const LAST_RING: u32 = 10;
/// The threads that share the objects of a plot, as in place.wgsl.
pub const PLOT_THREADS: u32 = 32;
/// Every plot once, and the few near the eye once for each ring that crosses them.
pub const MOST_PLACINGS: usize = SLOTS + 256;

/// The instances that a list has room for, which is what a closed wood needs in a view of 180°.
fn room(list: usize) -> u32 {
    match list {
        0..KINDS => 1024,
        KINDS..MODELS | LIST_MIRRORED | LIST_SHADOWS => 24_576,
        LIST_IMPOSTORS => 229_376,
        _ if list == LISTS - 1 => 131_072,
        _ => 24_576,
    }
}

/// Where a list is in the buffer, counted in instances.
pub(crate) fn span(list: usize) -> Range<u32> {
    let start = (0..list).map(room).sum();
    start..start + room(list)
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Placing {
    /// A bit for each of trees, shrubs and boulders that are drawn.
    pub classes: u32,
    /// A bit for each shadow map that is drawn anew.
    pub shadows: u32,
    /// The position steps between tufts of grass, and the tufts across the square around the eye.
    pub tuft_steps: i32,
    pub tufts: u32,
    /// Where each list starts (x), and its room (y).
    pub lists: [[u32; 4]; LISTS],
    /// What to place, nearest first. Each is a plot's slot in 12 bits, a ring around the eye in 4, a byte
    /// for how far the plot has grown in, and a bit for each shadow map that it casts into.
    pub plots: [u32; MOST_PLACINGS],
}

/// The arguments of one indexed indirect draw: indices, instances, the first index, and two zeros.
pub(crate) type Draw = [u32; 5];

/// What one frame's lists are filled from.
pub(super) struct Sources<'a> {
    pub frame: &'a Frame,
    pub scenery: Scenery,
    pub plots: &'a [Present],
    /// The patches that are drawn, in the order of their buffer.
    pub patches: &'a [Patch],
    /// A bit for each shadow map that is drawn anew.
    pub shadows: u32,
    /// The distance between tufts of grass in the objects' metres, if there is grass.
    pub tuft_spacing: Option<f64>,
}

pub(crate) struct Lists {
    pub instances: wgpu::Buffer,
    pub draws: wgpu::Buffer,
    placing: wgpu::Buffer,
    patch_index: wgpu::Buffer,
    kernels: [Kernel; 2],
    bindings: wgpu::BindGroup,
    /// Whether the kernels are those for a living island.
    pub is_living: bool,
}

/// For each level, 1 more than the index of each patch by its place.
fn patch_index(patches: &[Patch]) -> Vec<u32> {
    let mut index = vec![0; INDEX_LENGTH];
    for (number, Patch { tile, quadrant }) in (1..).zip(patches) {
        let square = tile.child(*quadrant);
        let [column, row] = [square.column, square.row].map(|place| place.rem_euclid(INDEX_SIDE));
        index[(((tile.level - FINEST) as i32 * INDEX_SIDE + row) * INDEX_SIDE + column) as usize] = number;
    }
    index
}

/// The entries of [`Placing::plots`].
fn placings(Sources { frame, plots, shadows, .. }: &Sources<'_>) -> Vec<u32> {
    // The kernel works in f32, so a plot is listed for the rings a hair beyond its own too.
    let ring_at = |distance: f64| {
        ((2.0 * (distance / (FIRST_RING * f64::from(frame.object_scale))).log2()) as u32).min(LAST_RING)
    };
    let is_in = |plot: &Present, ring: u32| {
        (ring_at(0.999 * plot.distances[0])..=ring_at(1.001 * plot.distances[1])).contains(&ring)
    };
    let plots = plots.iter().filter(|plot| plot.is_in_view || plot.casts & shadows != 0);
    let entries = (0..=LAST_RING).flat_map(|ring| {
        plots
            .clone()
            .filter(move |plot| is_in(plot, ring))
            .map(move |plot| plot.slot | ring << 12 | plot.grown << 16 | plot.casts << 24)
    });
    entries.collect()
}

impl Lists {
    pub(super) fn new(
        device: &wgpu::Device,
        scene: &[Binding<'_>],
        records: &wgpu::Buffer,
        patches: &wgpu::Buffer,
        is_living: bool,
    ) -> Self {
        let bytes = u64::from(span(LISTS - 1).end) * size_of::<Instance>() as u64;
        let instances = buffer(device, "instances", bytes, Usage::STORAGE | Usage::VERTEX | Usage::COPY_SRC);
        let usage = Usage::STORAGE | Usage::INDIRECT | Usage::COPY_DST | Usage::COPY_SRC;
        let draws = buffer(device, "draws", size_of::<[Draw; LISTS]>() as u64, usage);
        let placing = buffer(device, "placing", size_of::<Placing>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        let patch_index = buffer(device, "patch index", 4 * INDEX_LENGTH as u64, Usage::STORAGE | Usage::COPY_DST);
        let own = [
            (UNIFORM, &placing),
            (READ_ONLY, records),
            (READ_ONLY, patches),
            (READ_ONLY, &patch_index),
            (READ_WRITE, &instances),
            (READ_WRITE, &draws),
        ];
        let (types, resources): (Vec<_>, Vec<_>) =
            scene.iter().cloned().chain(own.map(|(ty, buffer)| (ty, buffer.as_entire_binding()))).unzip();
        let kernels = Kernel::compile_with(
            device,
            &isoterra_shaders::PLACE.source(&[is_living]),
            ["place_objects", "place_grass"],
            &types,
        );
        let bindings = kernels[0].bind(device, &resources);
        Self { instances, draws, placing, patch_index, kernels, bindings, is_living }
    }

    /// Empties the lists, and adds the kernels that fill them to a job. `meshes` are each model's indices.
    pub(super) fn fill(&self, job: &mut Job<'_>, meshes: &[Range<u32>], sources: &Sources<'_>) {
        let Sources { frame, scenery, shadows, .. } = *sources;
        let draws: [Draw; LISTS] = std::array::from_fn(|list| {
            let indices = meshes.get(list).unwrap_or(&IMPOSTOR_INDICES);
            [indices.end - indices.start, 0, indices.start, 0, 0]
        });
        let tuft_steps = (sources.tuft_spacing.unwrap_or(1.0) * f64::from(frame.object_scale) * STEPS_PER_METRE).ceil();
        let tufts = sources
            .tuft_spacing
            .map_or(0, |_| (2.0 * f64::from(frame.ranges.z) * STEPS_PER_METRE / tuft_steps) as u32 + 4);
        let mut placing = Placing {
            classes: u32::from(scenery.trees) | u32::from(scenery.shrubs) << 1 | u32::from(scenery.rocks) << 2,
            shadows,
            tuft_steps: tuft_steps as i32,
            tufts,
            lists: std::array::from_fn(|list| [span(list).start, room(list), 0, 0]),
            plots: [0; MOST_PLACINGS],
        };
        let plots = placings(sources);
        placing.plots[..plots.len()].copy_from_slice(&plots);
        job.upload(&self.draws, 0, &draws);
        job.upload(&self.placing, 0, &[placing]);
        job.upload(&self.patch_index, 0, &patch_index(sources.patches));
        let dispatch = |kernel, threads| Dispatch { kernel, bindings: self.bindings.clone(), threads };
        let [objects, grass] = &self.kernels;
        job.compute(&[dispatch(objects, [PLOT_THREADS, plots.len() as u32, 1]), dispatch(grass, [tufts, tufts, 1])]);
    }

    /// Draws one list with the pipeline that is set.
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, list: usize) {
        let [start, end] =
            [span(list).start, span(list).end].map(|index| u64::from(index) * size_of::<Instance>() as u64);
        pass.set_vertex_buffer(0, self.instances.slice(start..end));
        pass.draw_indexed_indirect(&self.draws, (list * size_of::<Draw>()) as u64);
    }
}
