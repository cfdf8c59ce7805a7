//! Opens a device to draw with, and the backend that makes its tiles.

use isoterra_backend::{Backend, BackendOptions};
use isoterra_gpu::{
    Gpu, GpuError,
    adapters::{adapter_name, is_software},
    context::Context,
    sources::Sources,
};

#[derive(Clone, Debug)]
pub struct Graphics {
    pub adapter: wgpu::Adapter,
    pub context: Context,
    /// The same device, if it was wanted and passed the self-check. Otherwise the CPU or the reference.
    pub backend: Backend,
}

impl Graphics {
    /// Takes the first adapter that passes the self-check. If none does, `auto` still draws with
    /// the first one, and the CPU makes the tiles.
    pub async fn open(
        adapters: &[wgpu::Adapter],
        options: &BackendOptions,
        mut warn: impl FnMut(&GpuError),
    ) -> Result<Self, GpuError> {
        if options.choice.prefers_gpu()
            && let Some((adapter, gpu)) = options.choose_gpu(adapters, &Sources::default(), &mut warn).await?
        {
            return Ok(Self { adapter, context: gpu.context.clone(), backend: Backend::Gpu(gpu) });
        }
        // A browser's adapter gives only one device, so a second one needs a fresh adapter.
        let adapters = if cfg!(target_arch = "wasm32") { Gpu::adapters().await } else { adapters.to_vec() };
        let adapter = adapters.into_iter().next().ok_or(GpuError::NoAdapter)?;
        Ok(Self { context: Context::open(&adapter).await?, adapter, backend: options.without_gpu() })
    }

    pub fn name(&self) -> String {
        adapter_name(&self.adapter.get_info())
    }

    pub fn is_software(&self) -> bool {
        is_software(&self.adapter.get_info())
    }
}
