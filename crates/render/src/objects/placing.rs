//! The kernels that stand objects and undergrowth on the ground, cull them, and list them to draw.

use isoterra_gpu::{
    job::{Dispatch, Job, Kernel},
    scatter::PLOT_ROOM,
    setup::{READ_ONLY, UNIFORM, buffer},
};
use wgpu::BufferUsages as Usage;

use super::{
    assets::ObjectAssets,
    models::MOST_MESHLETS,
    plots::{Present, SLOTS},
};
use crate::{
    culling::{BIN_COLUMNS, BIN_ROWS, CROWN_RINGS, CROWN_RINGS_PER_OCTAVE, FIRST_CROWN_RING},
    frame::Frame,
    pipelines::{Binding, bound_kernels},
    scene::{Scene, Shading},
    tiles::STEPS_PER_METRE,
};

/// Rings around the eye start at this many of the objects' metres, and every second one is twice as far.
pub const FIRST_RING: f64 = 8.0;
pub const LAST_RING: u32 = 10;
/// The threads that share the objects of a plot, and the workgroups that share the meshes.
pub const PLOT_THREADS: u32 = 32;
pub const MESH_THREADS: u32 = 32;
/// Every plot once, and the few near the eye once for each ring that crosses them.
pub const MOST_PLACINGS: usize = SLOTS + 256;
/// Undergrowth reaches this many times as far as the meshes of objects, from places this many of the objects' metres apart.
pub const UNDERGROWTH_REACH: f64 = 1.3;
const UNDERGROWTH_SPACING: f64 = 1.6;

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Placing {
    /// The position steps between the places of each lattice, and its places across the square around the eye.
    pub tufts: [i32; 2],
    pub undergrowth: [i32; 2],
    /// A bit for each of trees, shrubs and boulders that are drawn.
    pub classes: u32,
    /// A bit for each shadow map that is drawn anew.
    pub shadows: u32,
    padding: [u32; 2],
    /// For each scatter, its sRGB colour as opaque RGBA, or 0 if its model keeps its own.
    pub tints: [u32; 16],
    /// What to place, nearest first, and then what only casts shadows. Each is a plot's slot in 12 bits, a ring around the eye in 4, a byte
    /// for how far the plot has grown in, and a bit for each shadow map that it casts into.
    pub plots: [u32; MOST_PLACINGS],
}

pub(super) struct Placer {
    placing: wgpu::Buffer,
    kernels: [Kernel; 7],
    bindings: wgpu::BindGroup,
    pub switches: [bool; 3],
}

/// The switches of the kernels that a scene needs.
pub(super) fn switches(scene: &Scene<'_>) -> [bool; 3] {
    [scene.life.is_some(), scene.has_own_look(), !scene.world.scatters().is_empty()]
}

/// The ring that holds a distance in the objects' metres.
fn ring_at(metres: f64) -> u32 {
    ((2.0 * (metres / FIRST_RING).log2()) as u32).min(LAST_RING)
}

/// The entries of [`Placing::plots`] for some plots.
fn placings<'a>(plots: impl Iterator<Item = &'a Present> + Clone, object_scale: f64) -> Vec<u32> {
    // The kernel works in f32, so a plot is listed for the rings a hair beyond its own too.
    let is_in = |plot: &Present, ring: u32| {
        let [near, far] = plot.distances.map(|distance| distance / object_scale);
        (ring_at(0.999 * near)..=ring_at(1.001 * far)).contains(&ring)
    };
    let entries = (0..=LAST_RING).flat_map(|ring| {
        plots
            .clone()
            .filter(move |plot| is_in(plot, ring))
            .map(move |plot| plot.slot | ring << 12 | plot.grown << 16 | plot.casts << 24)
    });
    entries.collect()
}

impl Placer {
    /// `common` are the bindings of the scene, of what is visible and of the lists.
    pub fn new(
        device: &wgpu::Device,
        common: &[Binding<'_>],
        records: &wgpu::Buffer,
        assets: &ObjectAssets,
        switches: [bool; 3],
    ) -> Self {
        let placing = buffer(device, "placing", size_of::<Placing>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        let own = [(UNIFORM, placing.as_entire_binding()), (READ_ONLY, records.as_entire_binding())];
        let entries = [
            "add_crowns",
            "resolve_crowns",
            "place_undergrowth",
            "place_objects",
            "place_tufts",
            "list_meshlets",
            "list_casters",
        ];
        let source = isoterra_shaders::PLACE.source(&switches);
        let (kernels, bindings) = bound_kernels(device, &source, entries, &[common, &own, &assets.bindings()].concat());
        Self { placing, kernels, bindings, switches }
    }

    /// Uploads what is to be placed, and gives the dispatches that do so. `shadows` has a bit for each map that is drawn anew.
    pub fn dispatches(
        &self,
        job: &Job<'_>,
        scene: &Scene<'_>,
        frame: &Frame,
        plots: &[Present],
        shadows: u32,
    ) -> Vec<Dispatch<'_>> {
        let (scenery, scale, clearance) = (scene.scenery, f64::from(frame.object_scale), f64::from(frame.clearance));
        let lattice = |spacing: f64, range: f64| {
            let steps = (spacing * scale * STEPS_PER_METRE).ceil();
            let is_drawn = scenery.grass && clearance < range;
            [steps as i32, if is_drawn { (2.0 * range * STEPS_PER_METRE / steps) as i32 + 4 } else { 0 }]
        };
        let mut placing = Placing {
            tufts: lattice(scene.quality.tuft_spacing(), frame.ranges.z.into()),
            undergrowth: lattice(
                UNDERGROWTH_SPACING,
                if frame.is_plain == 1 { 0.0 } else { UNDERGROWTH_REACH * f64::from(frame.ranges.x) },
            ),
            classes: u32::from(scenery.trees) | u32::from(scenery.shrubs) << 1 | u32::from(scenery.rocks) << 2,
            shadows,
            padding: [0; 2],
            tints: std::array::from_fn(|scatter| {
                let colour = scatter.checked_sub(1).and_then(|index| scene.world.scatters().get(index)?.colour);
                colour.map_or(0, |[red, green, blue]| u32::from_le_bytes([red, green, blue, u8::MAX]))
            }),
            plots: [0; MOST_PLACINGS],
        };
        let mut in_view = placings(plots.iter().filter(|plot| plot.is_in_view), scale);
        let out_of_view = placings(plots.iter().filter(|plot| !plot.is_in_view && plot.casts & shadows != 0), scale);
        let mut entries = [&in_view[..], &out_of_view].concat();
        // With many scatters, the farthest go without.
        in_view.truncate(MOST_PLACINGS);
        entries.truncate(MOST_PLACINGS);
        placing.plots[..entries.len()].copy_from_slice(&entries);
        job.upload(&self.placing, 0, &[placing]);

        // From above the trees, crowns hide little but the ground. At the lowest quality, trees end before many are hidden.
        let hides =
            frame.is_plain == 0 && scene.shading != Shading::Unculled && clearance < 2.0 * FIRST_CROWN_RING * scale;
        let last_ring = ring_at(FIRST_CROWN_RING * 2_f64.powf(f64::from(CROWN_RINGS - 2) / CROWN_RINGS_PER_OCTAVE));
        let hiding = in_view.iter().take_while(|entry| hides && *entry >> 12 & 15 <= last_ring).count() as u32;
        let square = |[_, side]: [i32; 2]| [side as u32, side as u32, 1];
        let threads = [
            [PLOT_ROOM, hiding, 1],
            [BIN_COLUMNS * BIN_ROWS, hiding.min(1), 1],
            square(placing.undergrowth),
            [PLOT_THREADS, in_view.len() as u32, 1],
            square(placing.tufts),
            [MOST_MESHLETS as u32, MESH_THREADS, 1],
            [PLOT_ROOM, if shadows == 0 { 0 } else { entries.len() as u32 }, 1],
        ];
        self.kernels
            .iter()
            .zip(threads)
            .map(|(kernel, threads)| Dispatch { kernel, bindings: self.bindings.clone(), threads })
            .collect()
    }
}
