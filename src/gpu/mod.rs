//! The GPU twin: a device, the fill kernels, and the check that they give the reference's bits.

mod filler;
mod kernels;
mod readback;
pub(crate) mod setup;
#[cfg(test)]
pub(crate) mod tests;

use std::{fmt, sync::Arc};

pub(crate) use filler::Filler;
use kernels::Kernels;
pub(crate) use readback::Readback;

use crate::world::{
    WGSL, World,
    grid::{Grid, Region},
    layer::Layer,
    raster::{Mismatch, Raster},
    reference,
    units::Position,
};

/// Why a GPU cannot be used, or stopped working.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine offers no adapter that runs compute shaders.
    #[error("no GPU adapter was found: install a Vulkan, Metal, Direct3D 12 or OpenGL driver, or use the CPU backend")]
    NoAdapter,
    /// An adapter refused a device or a shader.
    #[error("{adapter} cannot run the generator: {reason}")]
    #[non_exhaustive]
    Refused {
        /// The adapter's name.
        adapter: String,
        /// What its driver said.
        reason: String,
    },
    /// An adapter's results differ from the reference.
    #[error("{adapter} failed the self-check: {mismatch}")]
    #[non_exhaustive]
    SelfCheck {
        /// The adapter's name.
        adapter: String,
        /// The first difference.
        mismatch: Mismatch,
    },
    /// A job did not finish, as when the device is lost or the system times it out.
    #[error("the GPU did not finish its work (the device was lost or timed out): try again, or use the CPU backend")]
    Unfinished,
    /// A picture cannot be read back as four bytes a pixel.
    #[error("only a picture with four 8-bit channels can be read back: copy others from the target's texture")]
    Unreadable,
}

/// A device that fills grids with compute shaders. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    kernels: Arc<Kernels>,
    /// The generator's text. Tests alter it to show that the checks can fail.
    generator: Arc<str>,
}

impl Gpu {
    /// Every adapter that runs compute shaders, real hardware first. `WGPU_BACKEND` narrows them.
    pub async fn adapters() -> Vec<wgpu::Adapter> {
        match instance(None) {
            Some(instance) => Self::adapters_of(&instance).await,
            None => Vec::new(),
        }
    }

    pub(crate) async fn adapters_of(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
        let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
        adapters.retain(|adapter| {
            adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
        });
        adapters.sort_by_key(|adapter| {
            let info = adapter.get_info();
            let rank = match info.device_type {
                wgpu::DeviceType::DiscreteGpu => 0,
                wgpu::DeviceType::IntegratedGpu => 1,
                wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
                wgpu::DeviceType::Cpu => 3,
            };
            (is_software(&info), info.backend == wgpu::Backend::Gl, rank)
        });
        adapters
    }

    /// Opens a device of its own on an adapter, and runs the self-check.
    pub async fn from_adapter(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        let gpu = Self::unchecked(adapter, WGSL).await?;
        gpu.self_check().await?;
        Ok(gpu)
    }

    /// The first of the adapters that passes the self-check. `warn` hears of each before it.
    pub(crate) async fn first_sound(
        adapters: &[wgpu::Adapter],
        generator: &str,
        warn: &mut impl FnMut(&GpuError),
    ) -> Result<(wgpu::Adapter, Self), GpuError> {
        let mut failure = GpuError::NoAdapter;
        for adapter in adapters {
            let checked = async {
                let gpu = Self::unchecked(adapter, generator).await?;
                gpu.self_check().await.map(|()| gpu)
            };
            match checked.await {
                Ok(gpu) => return Ok((adapter.clone(), gpu)),
                Err(error) => failure = error,
            }
            warn(&failure);
        }
        Err(failure)
    }

    /// Borrows your device, and runs the self-check. WebGPU's default limits are enough.
    pub async fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Result<Self, GpuError> {
        let gpu = Self::compile(device, queue, WGSL).await?;
        gpu.self_check().await?;
        Ok(gpu)
    }

    /// Opens a device with `generator` in place of [`WGSL`], and checks nothing.
    #[doc(hidden)]
    pub async fn unchecked(adapter: &wgpu::Adapter, generator: &str) -> Result<Self, GpuError> {
        let (device, queue) = open_device(adapter).await?;
        Self::compile(device, queue, generator).await
    }

    async fn compile(device: wgpu::Device, queue: wgpu::Queue, generator: &str) -> Result<Self, GpuError> {
        let filters = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation];
        let [internal, validation] = filters.map(|filter| device.push_error_scope(filter));
        let kernels = Kernels::new(&device, generator).into();
        let (validation, internal) = (validation.pop(), internal.pop());
        match validation.await.or(internal.await) {
            Some(error) => Err(refused(&device.adapter_info(), &error)),
            None => Ok(Self { device, queue, kernels, generator: generator.into() }),
        }
    }

    /// Compares a small grid of land and sea, astride both axes, with the reference.
    pub async fn self_check(&self) -> Result<(), GpuError> {
        let world = World::default();
        let region = Region { corner: Position { x: -800_001, y: -700_003 }, width: 1_600_007, height: 1_500_011 };
        let grid = Grid::new(region, 37, 23).expect("the region holds the grid");
        // All are sent before any is awaited, because a readback is slow in some browsers.
        let fillers =
            [Layer::Samples, Layer::Map, Layer::Fbm].map(|layer| (layer, Filler::new(self, &world, &grid, layer)));
        for (layer, mut filler) in fillers {
            let (mut expected, mut actual) = (Raster::new(&grid, layer), Raster::new(&grid, layer));
            reference::fill(&world, &mut expected);
            filler.next(&mut actual).await?;
            if let Some(mismatch) = expected.mismatches(&actual).next() {
                return Err(GpuError::SelfCheck { adapter: self.name(), mismatch });
            }
        }
        Ok(())
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// The device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// The adapter's name and API, and whether it is software.
    pub fn name(&self) -> String {
        adapter_name(&self.device.adapter_info())
    }

    /// Whether the adapter is a driver that runs on the CPU.
    pub fn is_software(&self) -> bool {
        is_software(&self.device.adapter_info())
    }

    #[cfg(feature = "render")]
    pub(crate) fn generator(&self) -> &str {
        &self.generator
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gpu({}, {} bytes of WGSL)", self.name(), self.generator.len())
    }
}

/// An instance that honours `WGPU_BACKEND`, unless this is a browser without WebGPU.
pub(crate) fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> Option<wgpu::Instance> {
    #[cfg(target_arch = "wasm32")]
    {
        let navigator = js_sys::Reflect::get(&js_sys::global(), &"navigator".into()).ok()?;
        js_sys::Reflect::get(&navigator, &"gpu".into()).ok().filter(|gpu| gpu.is_object())?;
    }
    Some(wgpu::Instance::new(wgpu::InstanceDescriptor {
        display,
        ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
    }))
}

pub(crate) async fn open_device(adapter: &wgpu::Adapter) -> Result<(wgpu::Device, wgpu::Queue), GpuError> {
    let descriptor = wgpu::DeviceDescriptor {
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits: wgpu::Limits::defaults().or_worse_values_from(&adapter.limits()),
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    };
    let opened = adapter.request_device(&descriptor).await;
    let (device, queue) = opened.map_err(|error| refused(&adapter.get_info(), &error))?;
    // The default handler panics. A job that went wrong is caught by its stamp.
    device.on_uncaptured_error(Arc::new(|error| eprintln!("GPU error: {error}")));
    Ok((device, queue))
}

pub(crate) fn is_software(info: &wgpu::AdapterInfo) -> bool {
    info.device_type == wgpu::DeviceType::Cpu
}

pub(crate) fn adapter_name(info: &wgpu::AdapterInfo) -> String {
    let api = match info.backend {
        wgpu::Backend::Vulkan => "Vulkan",
        wgpu::Backend::Metal => "Metal",
        wgpu::Backend::Dx12 => "Direct3D 12",
        wgpu::Backend::Gl => "OpenGL",
        wgpu::Backend::BrowserWebGpu => "WebGPU",
        wgpu::Backend::Noop => "no API",
    };
    let name = format!("{} [{api}{}]", info.name, if is_software(info) { ", software" } else { "" });
    name.trim_start().into()
}

fn refused(info: &wgpu::AdapterInfo, reason: &dyn fmt::Display) -> GpuError {
    let reason = reason.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    GpuError::Refused { adapter: adapter_name(info), reason }
}
