//! The objects of a region, in batches of bounded size, from any backend.

use isoterra_core::{
    Cpu, Object, Region, World,
    surface::scatter::lattice::Plot,
    world::{objects::ObjectRecord, plots::Plots},
};

use crate::{Backend, FillError};

/// The plots in a batch.
const BATCH: usize = 32;

/// A region's objects on their way from a backend. They come in the order of [`World::objects`].
#[derive(Debug)]
pub struct Objects {
    backend: Backend,
    world: World,
    region: Region,
    plots: Plots,
}

impl Objects {
    /// The next batch, which may be empty, or `None` after the last.
    pub async fn next(&mut self) -> Result<Option<Vec<Object>>, FillError> {
        let mut rest = self.plots.clone();
        let plots: Vec<Plot> = rest.by_ref().take(BATCH).collect();
        if plots.is_empty() {
            return Ok(None);
        }
        self.backend.prepare(&self.world).await?;
        let (records, lattices) = (self.records(&plots).await?, self.world.object_lattices());
        // Only now, so that a call that fails or is dropped leaves nothing out.
        self.plots = rest;
        let objects = records.into_iter().filter_map(|record| record.object(&lattices));
        Ok(Some(objects.filter(|object| self.region.holds(object.position)).collect()))
    }

    /// The world that they stand in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many batches are still to come.
    pub fn batches_left(&self) -> u64 {
        self.plots.remaining().div_ceil(BATCH as u64)
    }

    /// All that are still to come, unless their region is larger than an island of the default extent.
    pub async fn collect(mut self) -> Result<Vec<Object>, FillError> {
        self.plots.check_count()?;
        let mut all = Vec::new();
        while let Some(batch) = self.next().await? {
            all.extend(batch);
        }
        Ok(all)
    }

    async fn records(&self, plots: &[Plot]) -> Result<Vec<ObjectRecord>, FillError> {
        let (world, region) = (&self.world, Some(self.region));
        let on_cpu = |cpu: &Cpu| cpu.records(world, plots, region).concat();
        Ok(match &self.backend {
            Backend::Reference => plots.iter().flat_map(|plot| world.records(*plot, region)).collect(),
            Backend::Cpu(cpu) => on_cpu(cpu),
            #[cfg(feature = "gpu")]
            // Its plots can hold more places than a kernel has room for.
            Backend::Gpu(_) if world.params().fold().wraps() => on_cpu(&Cpu::new()),
            #[cfg(feature = "gpu")]
            Backend::Gpu(gpu) => {
                const { assert!(BATCH <= isoterra_gpu::scatter::PLOT_BATCH) };
                gpu.records(world, plots).await.or_else(|error| gpu.fallback_for(error).map(on_cpu))?
            }
        })
    }
}

impl Backend {
    /// Starts on the trees, shrubs and boulders of a region. It holds its west and north edges only.
    pub fn objects(&self, world: &World, region: Region) -> Objects {
        Objects { backend: self.clone(), world: world.clone(), region, plots: world.object_plots(region) }
    }
}
