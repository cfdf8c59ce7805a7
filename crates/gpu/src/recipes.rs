//! The sample kernels of recipes. Each is compiled when it is first needed, and trusted once it has given the reference's bits.

use isoterra_core::{Layer, Raster, World, world::reference};

use crate::{Gpu, GpuError, filler::Filler, job::Kernel, sampling::sample_kernel};

/// The samples on each side of the grid that checks a kernel.
const CHECKED_SIDE: u32 = 23;

impl Gpu {
    /// The kernel that makes a world's samples, unless that is a recipe's and has not passed its check yet.
    #[doc(hidden)]
    pub fn sample_kernel(&self, world: &World) -> Option<Kernel> {
        match world.stages.source.program() {
            Some(program) => self.recipes.get(program)?.ok(),
            None => Some(self.kernels.sample.clone()),
        }
    }

    /// The kernel that makes a world's samples. The first call for a recipe compiles it and checks it.
    #[doc(hidden)]
    pub async fn check_recipe(&self, world: &World) -> Result<Kernel, GpuError> {
        let Some(program) = world.stages.source.program() else { return Ok(self.kernels.sample.clone()) };
        if let Some(known) = self.recipes.get(program) {
            return known;
        }
        let checked = async {
            let kernel = self.context.compile(|device| sample_kernel(device, &self.sources, Some(program))).await?;
            let bare = world.without_edits().with_water_settings(None);
            let grid = bare.whole_grid(CHECKED_SIDE, CHECKED_SIDE).expect("the smallest world holds the grid");
            let mut filler = Filler::new(self, kernel.clone(), &bare, &grid, Layer::Samples);
            let [mut expected, mut actual] = [(); 2].map(|()| Raster::new(&grid, Layer::Samples));
            reference::fill(&bare, &mut expected);
            filler.next(&mut actual).await?;
            let mismatch = expected.mismatches(&actual).next();
            mismatch.map_or(Ok(kernel), |mismatch| Err(GpuError::SelfCheck { adapter: self.name(), mismatch }))
        };
        self.recipes.insert(program, checked.await)
    }
}
