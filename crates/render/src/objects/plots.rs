//! The exact objects of the plots around the eye, kept on the GPU.

use std::collections::HashMap;

use bytemuck::Zeroable;
use glam::{DVec2, DVec3};
use isoterra_backend::Backend;
use isoterra_core::{
    Position, Region,
    math::sorting::{rank_of, sort_by_rank},
    surface::scatter::{choice::PROBES, lattice::Plot},
    world::{cache_key::CacheKey, objects::ObjectRecord, plots::Plots},
};
use isoterra_gpu::{
    job::Job,
    scatter::{PLOT_BATCH, PLOT_BYTES, PLOT_ROOM, Scattering},
    setup::buffer,
};
use wgpu::BufferUsages as Usage;

use super::cascades::Cascade;
use crate::{
    land_atlas::Growth,
    scene::Scene,
    staging::{Patience, Staging},
    tiles::{
        STEPS_PER_METRE,
        bounds::ground,
        key::{Maker, TileSource},
        lod::Viewpoint,
        slots::{Eviction, Slot, SlotKey, Slots},
    },
};

/// The plots that the buffer holds.
pub(super) const SLOTS: usize = 1024;
/// A plot costs so much less than a tile that this many are made for each tile that the budget has to spare. Some are made
/// even when it has none.
const PLOTS_PER_TILE: u32 = 5;
const LEAST_PLOTS: u32 = 2;
/// The ground and the crowns of a plot are within this many of its sides from its middle.
const PLOT_RADIUS: f64 = 1.2;
/// All but the usual trees are drawn to a share of the trees' range: the first, and the second for each metre of their size.
pub const LEAST_REACH: f64 = 0.03;
pub const REACH_PER_METRE: f64 = 0.1;

/// Everything that a plot's objects depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PlotKey {
    plot: Plot,
    maker: Maker,
    ground: CacheKey,
}

impl SlotKey for PlotKey {}

/// A plot within range of the eye.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearby {
    key: PlotKey,
    /// The least and the greatest distance over the ground from the eye.
    distances: [f64; 2],
    is_in_view: bool,
    /// A bit for each shadow map that it can cast into.
    casts: u32,
}

impl Nearby {
    fn is_needed(&self) -> bool {
        self.is_in_view || self.casts != 0
    }
}

/// A plot that is in the buffer, and that a frame needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Present {
    pub slot: Slot,
    /// From 0, when it has just been made, to 255.
    pub grown: u32,
    pub distances: [f64; 2],
    pub is_in_view: bool,
    pub casts: u32,
}

/// Finds the plots around the eye. It needs no GPU.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// The height of the ground in the middle of each plot.
    heights: HashMap<PlotKey, f64>,
}

impl Survey {
    /// The plots within `range`: those that the frame needs, nearest first, and then the others.
    pub fn nearby(
        &mut self,
        source: TileSource<'_>,
        viewpoint: &Viewpoint,
        range: f64,
        cascades: &[Cascade],
    ) -> Vec<Nearby> {
        if self.heights.len() > 8 * SLOTS {
            self.heights.clear();
        }
        let mut nearby = self.of_scatter(source, 0, viewpoint, range, cascades);
        for (scatter, rule) in (1..).zip(source.world.scatters()) {
            // Small things are not drawn as far.
            let metres = f64::from(rule.largest) / 100.0;
            let share = (LEAST_REACH + REACH_PER_METRE * metres).min(1.0);
            nearby.extend(self.of_scatter(source, scatter, viewpoint, share * range, cascades));
        }
        sort_by_rank(&mut nearby, |plot| [(!plot.is_needed()).into(), rank_of(plot.distances[0])]);
        nearby
    }

    fn of_scatter(
        &mut self,
        TileSource { world, maker, .. }: TileSource<'_>,
        scatter: u8,
        viewpoint: &Viewpoint,
        range: f64,
        cascades: &[Cascade],
    ) -> Vec<Nearby> {
        let (lattice, eye) = (world.object_lattice(scatter), viewpoint.eye);
        let (steps, side) = (lattice.plot_side(), f64::from(lattice.plot_side()) / STEPS_PER_METRE);
        let [x, y] = [eye.x, eye.z].map(|metres| ((metres - range) * STEPS_PER_METRE) as i32);
        let width = (2.0 * range * STEPS_PER_METRE) as u32;
        let describe = |plot: Plot| {
            // An object also reads the ground a little way around it.
            let corner = |offset: i32| [plot.column, plot.row].map(|index| (index * steps).saturating_add(offset));
            let corners = [corner(PROBES[0][0]), corner(steps + PROBES[1][0])];
            let key = PlotKey { plot, maker, ground: world.cache_key_within(corners) };
            let [east, south] = [plot.column, plot.row].map(|index| (f64::from(index) + 0.5) * side);
            let offset = DVec2::new(east - eye.x, south - eye.z).abs();
            let distances = [(offset - 0.5 * side).max(DVec2::ZERO).length(), (offset + 0.5 * side).length()];
            let height = (distances[0] < range)
                .then(|| *self.heights.entry(key).or_insert_with(|| ground(world, east, south)))?;
            let (middle, radius) = (DVec3::new(east, height.max(0.0), south), PLOT_RADIUS * side);
            let casts = (0..).zip(cascades).filter(|(_, map)| map.centre.distance(middle) < map.reach + radius);
            let is_in_view = viewpoint.sees_box(middle - radius, middle + radius);
            (middle.distance(eye) < range + radius).then(|| Nearby {
                key,
                distances,
                is_in_view,
                casts: casts.map(|(index, _)| 1 << index).sum(),
            })
        };
        let region = Region { corner: Position { x, y }, width, height: width };
        Plots::new(&lattice, scatter, region).filter_map(describe).collect()
    }
}

pub(super) struct PlotStore {
    pub records: wgpu::Buffer,
    slots: Slots<Growth, PlotKey>,
    /// Made when a GPU backend first needs it.
    scattering: Option<Scattering>,
}

impl PlotStore {
    pub fn new(device: &wgpu::Device) -> Self {
        let records = buffer(device, "objects", PLOT_BYTES * SLOTS as u64, Usage::STORAGE | Usage::COPY_DST);
        Self { records, slots: Slots::new(SLOTS as u32, 1), scattering: None }
    }

    /// Makes as many of the missing plots as the budget allows. It gives those that the frame
    /// needs and has, and whether they are all there and fully grown.
    pub fn supply(
        &mut self,
        staging: &mut Staging,
        scene: &Scene<'_>,
        nearby: &[Nearby],
        tiles_made: u32,
    ) -> (Vec<Present>, bool) {
        self.slots.begin_draw(if scene.tile_budget.is_some() { Eviction::SpareLastDraw } else { Eviction::AnyUnused });
        // A moving view also gets the plots behind it, so that turning finds them ready. They leave room for a second view.
        let spare = if scene.tile_budget.is_some() { SLOTS / 2 } else { 0 };
        let wanted = &nearby[..nearby.partition_point(Nearby::is_needed).max(spare).min(nearby.len())];
        for plot in wanted {
            if let Some(entry) = self.slots.touch(plot.key) {
                entry.state.advance(scene);
            }
        }
        let budget = scene.tile_budget.map_or(usize::MAX, |tiles| {
            tiles.saturating_sub(tiles_made).saturating_mul(PLOTS_PER_TILE).max(LEAST_PLOTS * tiles.min(1)) as usize
        });
        let (mut jobs, mut present, mut is_settled) = (Vec::new(), Vec::new(), true);
        for &plot @ Nearby { key, distances, is_in_view, casts } in wanted {
            if self.slots.get(key).is_none() && jobs.len() >= budget {
                is_settled &= !plot.is_needed();
            } else if self.slots.get(key).is_none() {
                // If there is no room, the farthest go without.
                jobs.extend(self.slots.insert(key, Growth::new(scene, is_in_view)).map(|slot| (key.plot, slot)));
            }
            if let Some(entry) = self.slots.get(key).filter(|_| plot.is_needed()) {
                is_settled &= entry.state.grown == 1.0;
                present.push(Present {
                    slot: entry.slot,
                    grown: (255.0 * entry.state.grown) as u32,
                    distances,
                    is_in_view,
                    casts,
                });
            }
        }
        sort_by_rank(&mut jobs, |(plot, slot)| [plot.scatter.into(), (*slot).into()]);
        for batch in jobs.chunk_by(|a, b| a.0.scatter == b.0.scatter).flat_map(|alike| alike.chunks(PLOT_BATCH)) {
            self.make(staging, scene, batch);
        }
        (present, is_settled)
    }

    fn make(&mut self, staging: &mut Staging, Scene { world, backend, .. }: &Scene<'_>, batch: &[(Plot, Slot)]) {
        let context = staging.context.clone();
        let (mut job, plots) = (Job::new(&context), batch.iter().map(|(plot, _)| *plot).collect::<Vec<_>>());
        let kernels = staging.object_kernels(world, backend, Patience::None);
        let made = match (backend, &kernels) {
            (Backend::Cpu(cpu), _) => cpu.records(world, &plots, None),
            (Backend::Gpu(_), None) => isoterra_core::Cpu::new().records(world, &plots, None),
            (_, Some(kernels)) => {
                let new = || Scattering::new(&context.device, &kernels.scatter, &self.records);
                self.scattering.get_or_insert_with(new).record(&mut job, kernels, world, batch);
                Vec::new()
            }
            (_reference, None) => plots.iter().map(|plot| world.records(*plot, None)).collect(),
        };
        for ((_, slot), mut records) in batch.iter().zip(made) {
            records.resize(PLOT_ROOM as usize, ObjectRecord::zeroed());
            job.upload(&self.records, PLOT_BYTES * u64::from(*slot), &records);
        }
        job.submit();
    }
}
