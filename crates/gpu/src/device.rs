//! `Gpu`: a device with the fill kernels compiled for it.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use isoterra_core::{Cpu, recipe::program::Program};

use crate::{
    GpuError,
    adapters::{adapter_name, adapters_of, instance, is_software},
    context::Context,
    drainage,
    job::Kernel,
    kernels::Kernels,
    recent::Recent,
    sources::Sources,
};

/// A device that fills grids with compute shaders. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    #[doc(hidden)]
    pub context: Context,
    pub(super) kernels: Arc<Kernels>,
    /// The renderer compiles the same sample kernel from these, for its own device.
    #[doc(hidden)]
    pub sources: Sources,
    /// The kernels of drainage, or why they cannot be used, once they have been needed.
    pub(crate) drainage: Arc<OnceLock<Result<drainage::kernels::Kernels, GpuError>>>,
    /// Likewise the kernel of an ecosystem's tick.
    pub(crate) ticking: Arc<OnceLock<Result<Kernel, GpuError>>>,
    /// And the sample kernels of recipes.
    pub(crate) recipes: Arc<Recent<Program, Result<Kernel, GpuError>>>,
    /// What finishes a fill that this device fails, if anything should.
    #[doc(hidden)]
    pub fallback: Option<Cpu>,
}

impl Gpu {
    /// Every adapter that runs compute shaders, real hardware first. `WGPU_BACKEND` narrows them.
    pub async fn adapters() -> Vec<wgpu::Adapter> {
        match instance(None) {
            Some(instance) => adapters_of(&instance).await,
            None => Vec::new(),
        }
    }

    /// Compiles the kernels that fill grids, and checks none of their results.
    pub(crate) async fn compile(context: Context, sources: &Sources) -> Result<Self, GpuError> {
        let kernels = context.compile(|device| Kernels::new(device, sources)).await?.into();
        let (drainage, ticking, recipes) = Default::default();
        Ok(Self { context, kernels, sources: sources.clone(), drainage, ticking, recipes, fallback: None })
    }

    /// The same device, which takes the kernels that it compiles on first need from other sources.
    #[doc(hidden)]
    pub fn with_sources(&self, sources: Sources) -> Self {
        Self { sources, drainage: Arc::default(), ticking: Arc::default(), recipes: Arc::default(), ..self.clone() }
    }

    /// The CPU that is to do the work which has failed with an error, or else that error.
    #[doc(hidden)]
    pub fn fallback_for(&self, error: GpuError) -> Result<&Cpu, GpuError> {
        let Some(cpu) = &self.fallback else { return Err(error) };
        self.context.record(error);
        Ok(cpu)
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.context.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.context.queue
    }

    /// The adapter's name and API, and whether it is software.
    pub fn name(&self) -> String {
        adapter_name(&self.device().adapter_info())
    }

    /// Whether the adapter is a driver that runs on the CPU.
    pub fn is_software(&self) -> bool {
        is_software(&self.device().adapter_info())
    }

    /// What has gone wrong on this device, if anything has: its loss, a lack of memory or a refused command.
    ///
    /// Under [`BackendChoice::Auto`](isoterra_backend::BackendChoice::Auto), the CPU does the fills from then
    /// on. A device that you lent reports to your own handlers, so only its failed fills show here.
    pub fn fault(&self) -> Option<GpuError> {
        self.context.fault()
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gpu({})", self.name())
    }
}
