//! Opens a device to draw with, and the backend that makes its tiles.

use crate::{
    Backend, BackendChoice, BackendOptions, Gpu, GpuError,
    gpu::{adapter_name, is_software, open_device},
};

#[derive(Clone, Debug)]
pub(crate) struct Graphics {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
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
        let mut failure = GpuError::NoAdapter;
        if options.choice.prefers_gpu() {
            match Gpu::first_sound(adapters, &options.generator, &mut warn).await {
                Ok((adapter, gpu)) => {
                    return Ok(Self {
                        adapter,
                        device: gpu.device().clone(),
                        queue: gpu.queue().clone(),
                        backend: Backend::Gpu(gpu),
                    });
                }
                Err(error) if options.choice == BackendChoice::Gpu => return Err(error),
                Err(error) => failure = error,
            }
        }
        // A browser's adapter gives only one device, so a second one needs a fresh adapter.
        let adapters = if cfg!(target_arch = "wasm32") { Gpu::adapters().await } else { adapters.to_vec() };
        let adapter = adapters.into_iter().next().ok_or(failure)?;
        let (device, queue) = open_device(&adapter).await?;
        Ok(Self { adapter, device, queue, backend: options.host() })
    }

    #[cfg(feature = "cli")]
    pub async fn headless(options: &BackendOptions, warn: impl FnMut(&GpuError)) -> Result<Self, GpuError> {
        Self::open(&Gpu::adapters().await, options, warn).await
    }

    pub fn name(&self) -> String {
        adapter_name(&self.adapter.get_info())
    }

    pub fn is_software(&self) -> bool {
        is_software(&self.adapter.get_info())
    }
}
