//! Finds the adapters that can run the generator, and names them.

use isoterra_core::math::sorting::sort_by_rank;

use crate::GpuError;

/// An instance that honours `WGPU_BACKEND`, unless this is a browser without WebGPU.
pub fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> Option<wgpu::Instance> {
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

/// An instance's adapters that run compute shaders, real hardware first.
pub async fn adapters_of(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    // A browser lists only its default adapter, which on a laptop is the one that saves power.
    let mut adapters: Vec<wgpu::Adapter> = if cfg!(target_arch = "wasm32") {
        let fastest = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        instance.request_adapter(&fastest).await.into_iter().collect()
    } else {
        instance.enumerate_adapters(wgpu::Backends::all()).await
    };
    adapters.retain(runs_compute_shaders);
    sort_by_rank(&mut adapters, |adapter| {
        let info = adapter.get_info();
        let rank = match info.device_type {
            wgpu::DeviceType::DiscreteGpu => 0,
            wgpu::DeviceType::IntegratedGpu => 1,
            wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
            wgpu::DeviceType::Cpu => 3,
        };
        [2 * i64::from(is_software(&info)) + i64::from(info.backend == wgpu::Backend::Gl), rank]
    });
    adapters
}

/// The first of the adapters that `open` succeeds with. `warn` hears of each that is passed over for the next, and the
/// last one's failure is returned.
pub async fn first_that<T>(
    adapters: &[wgpu::Adapter],
    open: impl AsyncFn(&wgpu::Adapter) -> Result<T, GpuError>,
    warn: &mut impl FnMut(&GpuError),
) -> Result<(wgpu::Adapter, T), GpuError> {
    let mut failure = None;
    for adapter in adapters {
        if let Some(it) = &failure {
            warn(it);
        }
        match open(adapter).await {
            Ok(opened) => return Ok((adapter.clone(), opened)),
            Err(error) => failure = Some(error),
        }
    }
    Err(failure.unwrap_or(GpuError::NoAdapter))
}

/// NVIDIA's driver gives wgpu an OpenGL 3.3 context with an extension for compute shaders. wgpu
/// reports that it has them, but can write none for a version before 4.3, and so opens no device.
fn runs_compute_shaders(adapter: &wgpu::Adapter) -> bool {
    let info = adapter.get_info();
    // Only desktop OpenGL starts this text with its version.
    let is_old_opengl = info.backend == wgpu::Backend::Gl && ("0".."4.3").contains(&info.driver_info.as_str());
    !is_old_opengl && adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
}

/// Whether the adapter is a driver that runs on the CPU.
pub fn is_software(info: &wgpu::AdapterInfo) -> bool {
    info.device_type == wgpu::DeviceType::Cpu
}

/// The adapter's name and API, and whether it is software.
pub fn adapter_name(info: &wgpu::AdapterInfo) -> String {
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
