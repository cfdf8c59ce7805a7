//! Opens a device to draw with, and the backend that makes its tiles.

use isoterra_backend::{Backend, BackendOptions};
use isoterra_gpu::{
    Gpu, GpuError,
    adapters::{adapter_name, first_that, is_software},
    context::Context,
    sources::Sources,
};

#[derive(Clone, Debug)]
pub struct Graphics {
    pub adapter: wgpu::Adapter,
    pub context: Context,
    /// The same device, if it was wanted. Otherwise the CPU or the reference.
    pub backend: Backend,
}

impl Graphics {
    /// Takes the first adapter that opens. Nothing is compiled yet: the CPU makes tiles until the GPU's kernel has passed
    /// its check.
    pub async fn open(
        adapters: &[wgpu::Adapter],
        options: &BackendOptions,
        mut warn: impl FnMut(&GpuError),
    ) -> Result<Self, GpuError> {
        let (adapter, context) = first_that(adapters, Context::open, &mut warn).await?;
        let backend = if options.choice.prefers_gpu() {
            Backend::Gpu(Gpu::on(&context, &Sources::default(), true))
        } else {
            options.without_gpu()
        };
        Ok(Self { adapter, context, backend })
    }

    pub fn name(&self) -> String {
        adapter_name(&self.adapter.get_info())
    }

    pub fn is_software(&self) -> bool {
        is_software(&self.adapter.get_info())
    }
}
