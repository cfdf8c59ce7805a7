//! A GPU as the executor that makes a world's watershed.

use isoterra_core::{
    Grid, Layer, Raster, Sample, World,
    edit::table::EditTable,
    recipe::{graph::Word, program::Program},
    simd::solver::SimdSolver,
    water::{
        drainage::{
            erosion::{Eroded, Erosion},
            routes::{Relief, Routes},
            shape::Shape,
        },
        watershed::{
            executor::{Executor, OnCpu},
            node_grid::NodeGrid,
        },
    },
};

use super::script::Script;
use crate::{Gpu, GpuError};

#[derive(Debug)]
pub struct OnGpu<'a, P> {
    pub gpu: &'a Gpu,
    /// The world whose source gives the heights.
    pub world: &'a World,
    pub pause: P,
}

impl Gpu {
    async fn script(&self, shape: Shape) -> Result<Script<'_>, GpuError> {
        Ok(Script::new(&self.context, self.flow_kernels().await?, shape))
    }

    #[doc(hidden)]
    pub async fn drain(&self, relief: &Relief<'_>) -> Result<Routes, GpuError> {
        self.script(relief.shape).await?.drain(relief).await
    }

    #[doc(hidden)]
    pub async fn erode(&self, erosion: &Erosion, pause: impl AsyncFn()) -> Result<Eroded, GpuError> {
        self.script(erosion.shape).await?.erode(erosion, pause).await
    }

    pub(crate) async fn check_flow(&self) -> Result<(), GpuError> {
        self.flow_kernels().await.map(drop)
    }
}

impl<P: AsyncFn()> Executor for OnGpu<'_, P> {
    type Error = GpuError;

    async fn apply_edits(&mut self, edits: &EditTable, grid: &NodeGrid, heights: &mut [i32]) {
        let (source, pause) = (&self.world.stages.source, &self.pause);
        OnCpu { solver: SimdSolver::default(), source, pause }.apply_edits(edits, grid, heights).await;
    }

    async fn field(&mut self, grid: &NodeGrid, pick: fn(&Program) -> Option<Word>) -> Option<Vec<i32>> {
        let (source, pause) = (&self.world.stages.source, &self.pause);
        OnCpu { solver: SimdSolver::default(), source, pause }.field(grid, pick).await
    }

    async fn heights(&mut self, grid: &NodeGrid) -> Result<Vec<i32>, GpuError> {
        let grid = Grid::of_nodes(grid);
        let bare = self.world.with_water_settings(None).bare();
        let mut readback = self.gpu.filler(&bare, Layer::Samples).await?.read_back(&grid, false);
        let (mut heights, mut band) =
            (Vec::with_capacity(grid.sample_count() as usize), Raster::new(&grid.part(0..1, 0..1), Layer::Samples));
        while readback.next(&mut band).await? {
            heights.extend(bytemuck::cast_slice::<_, Sample>(band.bytes()).iter().map(|sample| sample.height));
            self.pause().await;
        }
        Ok(heights)
    }

    async fn drain(&mut self, relief: &Relief<'_>) -> Result<Routes, GpuError> {
        self.gpu.drain(relief).await
    }

    async fn erode(&mut self, erosion: &Erosion) -> Result<Eroded, GpuError> {
        self.gpu.erode(erosion, &self.pause).await
    }

    async fn pause(&self) {
        (self.pause)().await;
    }
}
