//! `Gpu`: a device with the fill kernels compiled for it.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use super::{
    GpuError,
    adapters::{adapter_name, adapters_of, instance, is_software},
    context::Context,
    flow,
    job::Kernel,
    kernels::Kernels,
};
use crate::{cpu::Cpu, shader_text::wgsl};

pub(super) const TICK_SOURCE: &str = wgsl!("math/fixed", "ecosystem/cell", "ecosystem/rules", "ecosystem/sweep");

/// A device that fills grids with compute shaders. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) context: Context,
    pub(super) kernels: Arc<Kernels>,
    /// The generator's WGSL, from which the renderer compiles the same kernel for its own device.
    pub(crate) generator: Arc<str>,
    /// The text that the kernels of drainage start with.
    pub(crate) flow_prelude: Arc<str>,
    /// Those kernels, or why they cannot be used, once they have been needed.
    pub(crate) flow: Arc<OnceLock<Result<flow::kernels::Kernels, GpuError>>>,
    /// The text of the kernel of an ecosystem's tick, and that kernel or why it cannot be used, once it has been needed.
    pub(crate) tick_source: Arc<str>,
    pub(crate) ticking: Arc<OnceLock<Result<Kernel, GpuError>>>,
    /// What finishes a fill that this device fails, if anything should.
    pub(crate) fallback: Option<Cpu>,
}

impl Gpu {
    /// Every adapter that runs compute shaders, real hardware first. `WGPU_BACKEND` narrows them.
    pub async fn adapters() -> Vec<wgpu::Adapter> {
        match instance(None) {
            Some(instance) => adapters_of(&instance).await,
            None => Vec::new(),
        }
    }

    /// Compiles the kernels around the text of a generator, and checks none of their results.
    pub(crate) async fn compile(context: Context, generator: &str) -> Result<Self, GpuError> {
        let kernels = context.compile(|device| Kernels::new(device, generator)).await?.into();
        let (generator, flow_prelude) = (generator.into(), flow::kernels::PRELUDE.into());
        let (tick_source, ticking) = (TICK_SOURCE.into(), Arc::default());
        Ok(Self {
            context,
            kernels,
            generator,
            flow_prelude,
            flow: Arc::default(),
            tick_source,
            ticking,
            fallback: None,
        })
    }

    /// The CPU that is to do the work which has failed with an error, or else that error.
    pub(crate) fn stand_in(&self, error: GpuError) -> Result<&Cpu, GpuError> {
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
    /// Under [`BackendChoice::Auto`](crate::BackendChoice::Auto), the CPU does the fills from then
    /// on. A device that you lent reports to your own handlers, so only its failed fills show here.
    pub fn fault(&self) -> Option<GpuError> {
        self.context.fault()
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gpu({}, {} bytes of WGSL)", self.name(), self.generator.len())
    }
}
