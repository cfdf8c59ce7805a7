//! Ways in for this repository's own tests, behind the `test-hooks` feature. None of it is promised.

pub mod probes;

#[cfg(feature = "gpu")]
use std::sync::Arc;

pub use crate::verify::awkward::AwkwardGrid;
#[cfg(feature = "gpu")]
use crate::{Backend, BackendOptions, Gpu, GpuError};

/// Opens a device with `generator` in place of [`WATER_WGSL`](crate::WATER_WGSL), and checks nothing.
#[cfg(feature = "gpu")]
pub async fn unchecked_gpu(adapter: &wgpu::Adapter, generator: &str) -> Result<Gpu, GpuError> {
    Gpu::without_check(adapter, generator).await
}

/// The same device, whose kernels of drainage and erosion are compiled afresh with one piece of their text replaced.
#[cfg(feature = "gpu")]
pub fn with_altered_drainage(gpu: &Gpu, from: &str, to: &str) -> Gpu {
    let mut altered = gpu.clone();
    assert!(gpu.flow_prelude.contains(from), "the text has no {from}");
    (altered.flow_prelude, altered.flow) = (gpu.flow_prelude.replace(from, to).into(), Arc::default());
    altered
}

/// The same device, whose kernel of an ecosystem's tick is compiled afresh with one piece of its text replaced.
#[cfg(feature = "gpu")]
pub fn with_altered_ticks(gpu: &Gpu, from: &str, to: &str) -> Gpu {
    let mut altered = gpu.clone();
    assert!(gpu.tick_source.contains(from), "the text has no {from}");
    (altered.tick_source, altered.ticking) = (gpu.tick_source.replace(from, to).into(), Arc::default());
    altered
}

/// [`Backend::open`], with `generator` in place of [`WATER_WGSL`](crate::WATER_WGSL).
#[cfg(feature = "gpu")]
pub async fn open_backend(
    options: BackendOptions,
    generator: &str,
    warn: impl FnMut(&GpuError),
) -> Result<Backend, GpuError> {
    Backend::open_with(options, generator, warn).await
}
