//! `Gpu`: a device with its kernels, which are compiled as they are needed.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use isoterra_core::Cpu;

use crate::{
    GpuError,
    adapters::{adapter_name, adapters_of, instance, is_software},
    contest::Contest,
    context::Context,
    drainage,
    job::Kernel,
    kernels::Kernels,
    sources::Sources,
};

/// A device that fills grids with compute shaders. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    #[doc(hidden)]
    pub context: Context,
    #[doc(hidden)]
    pub kernels: Arc<Kernels>,
    /// The kernels of drainage, or why they cannot be used, once they have been needed.
    pub(crate) drainage: Arc<OnceLock<Result<drainage::kernels::Kernels, GpuError>>>,
    /// Likewise the kernel of an ecosystem's tick.
    pub(crate) ticking: Arc<OnceLock<Result<Kernel, GpuError>>>,
    /// What finishes a fill that this device fails, if anything should.
    #[doc(hidden)]
    pub fallback: Option<Cpu>,
    /// With this, the fallback also does the fills that it would finish sooner.
    #[doc(hidden)]
    pub contest: Option<Arc<Contest>>,
}

impl Gpu {
    /// Every adapter that runs compute shaders, real hardware first. `WGPU_BACKEND` narrows them.
    pub async fn adapters() -> Vec<wgpu::Adapter> {
        match instance(None) {
            Some(instance) => adapters_of(&instance).await,
            None => Vec::new(),
        }
    }

    /// A device that has compiled nothing yet. Unless `are_checked`, its fills and objects are trusted as they come.
    #[doc(hidden)]
    pub fn on(context: &Context, sources: &Sources, are_checked: bool) -> Self {
        let (kernels, (drainage, ticking)) = (Kernels::new(context, sources, are_checked).into(), Default::default());
        Self { context: context.clone(), kernels, drainage, ticking, fallback: None, contest: None }
    }

    /// The same device, with kernels from other sources.
    #[doc(hidden)]
    pub fn with_sources(&self, sources: Sources) -> Self {
        Self::on(&self.context, &sources, self.kernels.are_checked)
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
