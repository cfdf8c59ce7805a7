//! `Renderer`: the landscape and the 2D map, each made when it is first drawn.

use std::fmt;

use isoterra_backend::Backend;
use isoterra_core::World;
use isoterra_gpu::{GpuError, context::Context};

use crate::{
    land::Landscape,
    life::Living,
    lists::{Draw, LIST_MESHES, LIST_MIRRORED_TREES},
    map::Map,
    pipelines::Pane,
    scene::{Scene, Scenery, Stats, Target},
    staging::{Patience, Purpose, Staging},
    tiles::map::MapView,
};

/// Streams tiles into an atlas of a fixed size as the camera moves, and draws them.
pub struct Renderer {
    pub(super) land: Option<Landscape>,
    map: Option<Map>,
    pub(super) format: wgpu::TextureFormat,
    pub(super) staging: Staging,
}

/// A view's atlas and pipelines, which are made on first use. `None` if the GPU has no room for them.
fn prepared<'a, T>(view: &'a mut Option<T>, context: &Context, make: impl FnOnce() -> T) -> Option<&'a mut T> {
    if view.is_none() && context.fault() != Some(GpuError::OutOfMemory) {
        match context.allocate(make) {
            (made, None) => *view = Some(made),
            (_, Some(error)) => context.record(error),
        }
    }
    view.as_mut()
}

fn ready_kernels(staging: &mut Staging, scene: &Scene<'_>, patience: Patience) {
    if scene.scenery == Scenery::NONE {
        staging.tile_kernel(scene.world, scene.backend, Purpose::Landscape, patience);
    } else {
        staging.object_kernels(scene.world, scene.backend, patience);
    }
}

impl Renderer {
    /// A renderer for colour targets of one format. WebGPU's default limits are enough.
    ///
    /// Its colours are tone-mapped to 0 to 1. A float format gets them linear, and any other
    /// holds them as sRGB, whether or not it encodes that itself.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self::on(&Context::borrow(device, queue), format)
    }

    /// A renderer that shares a context's record of faults.
    #[doc(hidden)]
    pub fn on(context: &Context, format: wgpu::TextureFormat) -> Self {
        Self { staging: Staging::new(context), format, land: None, map: None }
    }

    /// Generates what the view lacks, draws it, and submits the work to the queue.
    ///
    /// If the GPU has no room for the atlases, nothing is drawn, and [`Renderer::fault`] says so.
    pub fn draw(&mut self, scene: &Scene<'_>, target: &Target<'_>) -> Stats {
        let Self { land, staging, format, .. } = self;
        // A browser compiles in the order in which it is asked, so the first picture goes before any kernel.
        if scene.tile_budget.is_none() {
            ready_kernels(staging, scene, Patience::Wait);
        } else if land.is_some() {
            ready_kernels(staging, scene, Patience::Advance);
        }
        let Some(land) = prepared(land, &staging.context, || Landscape::new(staging, *format)) else {
            return Stats::NOTHING;
        };
        land.draw(staging, scene, target)
    }

    /// The triangles of the trees, shrubs, boulders and grass in the last landscape that was drawn, in
    /// all passes. It waits for the GPU, which chose them.
    pub async fn object_triangles(&self) -> Result<u32, GpuError> {
        self.triangles_of(|list| list == LIST_MIRRORED_TREES || list >= LIST_MESHES).await
    }

    /// The same of all that the GPU chose to draw, with the ground.
    #[doc(hidden)]
    pub async fn drawn_triangles(&self) -> Result<u32, GpuError> {
        self.triangles_of(|_| true).await
    }

    async fn triangles_of(&self, counts: fn(usize) -> bool) -> Result<u32, GpuError> {
        let Some(land) = &self.land else { return Ok(0) };
        let draws: Vec<Draw> = self.staging.context.read(&land.lists.draws).await?;
        let counted = draws.iter().enumerate().filter(|(list, _)| counts(*list));
        Ok(counted.map(|(_, [indices, instances, ..])| indices / 3 * instances).sum())
    }

    /// Whether the GPU would make the next tiles of a map or a landscape, which it does once its kernel has been checked.
    #[doc(hidden)]
    pub fn makes_tiles_on_gpu(&mut self, world: &World, backend: &Backend, is_map: bool) -> bool {
        let purpose = if is_map { Purpose::Map } else { Purpose::Landscape };
        self.staging.tile_kernel(world, backend, purpose, Patience::None).is_some()
    }

    /// Says whether the CPU's and the GPU's pictures are shown together. If so, the GPU's are not settled until it has
    /// made all of them itself.
    #[doc(hidden)]
    pub fn compare_backends(&mut self, compares: bool) {
        self.staging.compares_backends = compares;
    }

    /// Tints the map and the landscape where a walker cannot stand, or stops doing so.
    pub fn show_barriers(&mut self, shown: bool) {
        self.staging.shows_barriers = shown;
    }

    /// Why this renderer cannot draw, if it has met a reason. It then needs to be made anew.
    pub fn fault(&self) -> Option<GpuError> {
        self.staging.context.fault()
    }

    /// Draws one world's map, or where two differ.
    #[doc(hidden)]
    pub fn draw_map(
        &mut self,
        worlds: &[(&World, &Backend)],
        life: Option<Living<'_>>,
        view: &MapView,
        budget: u32,
        pane: &Pane<'_>,
    ) -> Stats {
        let Self { map, staging, format, .. } = self;
        match prepared(map, &staging.context, || Map::new(staging, *format)) {
            Some(map) => map.draw(staging, worlds, life, view, budget, pane),
            None => Stats::NOTHING,
        }
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Renderer({:?})", self.format)
    }
}
