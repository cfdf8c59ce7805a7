//! The self-check of the kernels that drain and erode.

use isoterra_core::world::trial::Trial;

use super::{kernels::Kernels, script::Script};
use crate::{Gpu, GpuError};

impl Gpu {
    /// The kernels of drainage. The first call compiles them, and compares a small grid with the
    /// reference. Opening a GPU does not wait for that, since most programs never need them.
    pub(super) async fn flow_kernels(&self) -> Result<&Kernels, GpuError> {
        if self.drainage.get().is_none() {
            _ = self.drainage.set(self.checked_flow_kernels().await);
        }
        self.drainage.get().expect("it has just been set").as_ref().map_err(Clone::clone)
    }

    async fn checked_flow_kernels(&self) -> Result<Kernels, GpuError> {
        let kernels = self.context.compile(|device| Kernels::new(device, &self.kernels.sources)).await?;
        let trial = Trial::new(37, 29);
        let mut script = Script::new(&self.context, &kernels, trial.erosion.shape);
        let found = (script.drain(&trial.relief()).await?, script.erode(&trial.erosion, async || ()).await?);
        let mismatch = trial.mismatches(&found.0, &found.1).next();
        match mismatch {
            Some(mismatch) => Err(GpuError::SelfCheck { adapter: self.name(), mismatch }),
            None => Ok(kernels),
        }
    }
}
