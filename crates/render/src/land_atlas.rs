//! The landscape's tiles on the GPU: making the missing ones, and lighting them for the sun.

use glam::DVec2;
use isoterra_core::world::cache_key::CacheKey;
use isoterra_gpu::setup::{READ_ONLY, READ_WRITE, buffer};
use wgpu::{
    BindingResource::TextureView,
    TextureFormat::{R32Sint, Rgba8Unorm},
};

use crate::{
    pipelines::{FILTERED, INTEGERS, atlas, written},
    scene::{Scene, Sun},
    staging::{BATCH, NO_SLOT, Purpose, Staging, TileJob, TileKernel},
    tiles::{
        COARSEST, HEIGHTS_PER_SIDE, TEXELS_PER_SIDE, Tile, VERTICES_PER_SIDE,
        key::TileSource,
        slots::{Eviction, Slots},
    },
};

/// Slots a side.
pub const LAND_COLUMNS: u32 = 21;
/// A tile is surveyed in squares, so many a side.
pub const SQUARES: u32 = 8;
/// The size of `Summary` in WGSL.
const SUMMARY_BYTES: u64 = 16;
/// A new tile grows out of its parent over this many seconds, or this many draws if that is sooner.
const FADE_SECONDS: f64 = 0.3;
const FADE_DRAWS: f32 = 20.0;

/// How far a new tile or plot has come into the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Growth {
    made_at: f64,
    /// From 0 to 1.
    pub grown: f32,
}

impl Growth {
    /// Nothing fades in a picture that has no budget.
    pub fn new(scene: &Scene<'_>, fades: bool) -> Self {
        Self { made_at: scene.time, grown: if fades && scene.tile_budget.is_some() { 0.0 } else { 1.0 } }
    }

    /// Grows it for one more draw.
    pub fn advance(&mut self, scene: &Scene<'_>) {
        let by_time =
            if scene.tile_budget.is_some() { ((scene.time - self.made_at) / FADE_SECONDS) as f32 } else { 1.0 };
        self.grown = (self.grown + 1.0 / FADE_DRAWS).max(by_time).min(1.0);
    }
}

#[derive(Clone, Debug)]
pub(super) struct TileState {
    /// The sun, and the ground that could shade the tile, when its light was worked out.
    lit_for: Option<(Sun, CacheKey)>,
    /// From the parent's look to its own.
    pub growth: Growth,
}

pub(super) struct LandAtlas {
    pub slots: Slots<TileState>,
    pub heights: wgpu::TextureView,
    pub albedo: wgpu::TextureView,
    pub normals: wgpu::TextureView,
    pub waters: wgpu::TextureView,
    pub growths: wgpu::Buffer,
    pub lights: wgpu::Buffer,
    /// What each square of each tile holds.
    pub summaries: wgpu::Buffer,
    paint: TileKernel,
    survey: TileKernel,
    light: TileKernel,
}

/// What [`LandAtlas::supply`] did.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Supply {
    pub made: u32,
    /// Whether a tile is still missing, or still fading in.
    pub unsettled: bool,
    /// Whether a tile found no room.
    pub full: bool,
}

impl LandAtlas {
    pub fn new(staging: &Staging) -> Self {
        let device = &staging.context.device;
        let heights = atlas(device, [LAND_COLUMNS * HEIGHTS_PER_SIDE; 2], R32Sint);
        let [albedo, normals, waters] =
            [(); 3].map(|()| atlas(device, [LAND_COLUMNS * TEXELS_PER_SIDE; 2], Rgba8Unorm));
        let for_each_vertex = |label, bytes: u64| {
            buffer(
                device,
                label,
                bytes * u64::from((LAND_COLUMNS * VERTICES_PER_SIDE).pow(2)),
                wgpu::BufferUsages::STORAGE,
            )
        };
        let (growths, lights) = (for_each_vertex("growths", 4), for_each_vertex("lights", 8));
        let painted = [
            (READ_ONLY, staging.staged.as_entire_binding()),
            (written(R32Sint), TextureView(&heights)),
            (written(Rgba8Unorm), TextureView(&albedo)),
            (written(Rgba8Unorm), TextureView(&normals)),
            (written(Rgba8Unorm), TextureView(&waters)),
            (READ_WRITE, growths.as_entire_binding()),
        ];
        let paint = TileKernel::new(staging, &isoterra_shaders::MATERIAL, "paint", TEXELS_PER_SIDE, &painted);
        let bytes = SUMMARY_BYTES * u64::from((LAND_COLUMNS * SQUARES).pow(2));
        let summaries = buffer(device, "summaries", bytes, wgpu::BufferUsages::STORAGE);
        let surveyed = [
            (INTEGERS, TextureView(&heights)),
            (FILTERED, TextureView(&normals)),
            (FILTERED, TextureView(&waters)),
            (READ_WRITE, summaries.as_entire_binding()),
        ];
        let survey = TileKernel::new(staging, &isoterra_shaders::SURVEY, "survey", SQUARES, &surveyed);
        let light = TileKernel::new(
            staging,
            &isoterra_shaders::LIGHT,
            "light",
            VERTICES_PER_SIDE,
            &[(INTEGERS, TextureView(&heights)), (READ_WRITE, lights.as_entire_binding())],
        );
        Self {
            slots: Slots::new(LAND_COLUMNS, LAND_COLUMNS),
            heights,
            albedo,
            normals,
            waters,
            growths,
            lights,
            summaries,
            paint,
            survey,
            light,
        }
    }

    /// Makes as many of the `wanted` tiles, which come coarsest first, as the budget allows.
    pub fn supply(
        &mut self,
        staging: &mut Staging,
        scene: &Scene<'_>,
        source: TileSource<'_>,
        wanted: &[Tile],
    ) -> Supply {
        let (mut supply, mut missing, mut jobs) = (Supply::default(), Vec::new(), Vec::new());
        self.slots.begin_draw(if scene.tile_budget.is_some() { Eviction::SpareLastDraw } else { Eviction::AnyUnused });
        for &tile in wanted {
            match self.slots.touch(source.key(tile)).map(|entry| &mut entry.state) {
                Some(state) => {
                    state.growth.advance(scene);
                    supply.unsettled |= state.growth.grown < 1.0;
                }
                None => missing.push(tile),
            }
        }
        for tile in missing {
            // The coarsest tiles are always made, so that the ground has no holes.
            let key = source.key(tile);
            let is_urgent = tile.level == COARSEST || self.slots.showed_version_of(key);
            if !is_urgent && scene.tile_budget.is_some_and(|budget| jobs.len() >= budget as usize) {
                supply.unsettled = true;
                continue;
            }
            // Only a tile whose parent has been on screen in its place needs to fade in.
            let parent_is_new = jobs.iter().any(|(made, _)| *made == tile.parent());
            let growth = Growth::new(scene, !is_urgent && !parent_is_new);
            let Some(slot) = self.slots.insert(key, TileState { lit_for: None, growth }) else {
                (supply.unsettled, supply.full) = (true, true);
                break;
            };
            supply.unsettled |= growth.grown < 1.0;
            jobs.push((tile, slot));
        }
        staging.make(scene.world, scene.backend, &jobs, Purpose::Landscape, &self.paint);
        for batch in jobs.chunks(BATCH) {
            staging.run(&batch.iter().map(|(tile, slot)| TileJob::new(*tile, *slot)).collect::<Vec<_>>(), &self.survey);
        }
        Supply { made: jobs.len() as u32, ..supply }
    }

    /// Lights the tiles that are new, were lit for another sun, or can be shaded by ground that has
    /// changed, and returns how many those were. In `tiles`, parents come before children.
    pub fn light(&mut self, staging: &Staging, sun: Sun, source: TileSource<'_>, tiles: &[Tile]) -> u32 {
        let direction = sun.direction();
        let longer = direction.x.abs().max(direction.z.abs());
        let over_ground = [direction.x, direction.z].map(|part| part / longer);
        let towards_sun = over_ground.map(|part| (part * 32767.0).round() as i16);
        let sun_rise = direction.y / direction.x.hypot(direction.z);
        let mut jobs = Vec::new();
        for &tile in tiles {
            let parent = self.slots.get(source.key(tile.parent())).map_or(NO_SLOT, |entry| entry.slot);
            let lighting = (sun, source.shading_ground(tile, DVec2::from(over_ground.map(f64::from))));
            if let Some(entry) = self.slots.touch(source.key(tile))
                && entry.state.lit_for.replace(lighting) != Some(lighting)
            {
                jobs.push(TileJob { parent, towards_sun, sun_rise, ..TileJob::new(tile, entry.slot) });
            }
        }
        for batch in jobs.chunk_by(|a, b| a.level == b.level).flat_map(|level| level.chunks(BATCH)) {
            staging.run(batch, &self.light);
        }
        jobs.len() as u32
    }
}
