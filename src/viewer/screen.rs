//! A window's surface and the device that draws on it. All surface handling is here.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use wgpu::{CurrentSurfaceTexture as Acquired, TextureFormat};
use winit::window::Window;

use super::graphics::Graphics;
use crate::{BackendOptions, Gpu, GpuError};

pub(crate) struct Screen {
    pub graphics: Graphics,
    /// The format of the views that [`Screen::acquire`] gives. It never encodes sRGB itself: the
    /// default does on the desktop and does not on a canvas.
    pub format: TextureFormat,
    /// Why adapters were passed over.
    pub warnings: Vec<GpuError>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    /// Frames that the GPU has not finished.
    unfinished: Arc<AtomicU32>,
}

/// Why there is nothing to draw on just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unavailable {
    /// The window is hidden or has no size. It will ask to be drawn when that changes.
    Hidden,
    TryAgain,
    /// The screen must be opened anew.
    Lost,
}

impl Screen {
    pub async fn open(
        instance: &wgpu::Instance,
        window: Arc<Window>,
        options: &BackendOptions,
    ) -> Result<Self, GpuError> {
        let mut adapters = Gpu::adapters_of(instance).await;
        let surface = instance.create_surface(window).map_err(|_| GpuError::NoAdapter)?;
        adapters.retain(|adapter| adapter.is_surface_supported(&surface));
        let mut warnings = Vec::new();
        let graphics = Graphics::open(&adapters, options, |warning| warnings.push(warning.clone())).await?;

        let mut config = surface.get_default_config(&graphics.adapter, 1, 1).ok_or(GpuError::NoAdapter)?;
        let offered = surface.get_capabilities(&graphics.adapter).formats;
        let plain =
            offered.into_iter().find(|format| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm));
        let format = plain.unwrap_or(config.format.remove_srgb_suffix());
        match plain {
            Some(plain) => config.format = plain,
            None => config.view_formats.push(format),
        }
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { graphics, format, warnings, surface, config, configured: false, unfinished: Arc::default() })
    }

    /// The size that a window of `size` is drawn at.
    pub fn fit(&self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| side.min(self.graphics.device.limits().max_texture_dimension_2d))
    }

    /// Whether a browser's software driver should be given no frame for now.
    pub fn is_behind(&self, has_other_work: bool) -> bool {
        cfg!(target_arch = "wasm32")
            && self.graphics.is_software()
            && (has_other_work || self.unfinished.load(Ordering::Relaxed) > 1)
    }

    pub fn present(&self, frame: wgpu::SurfaceTexture) {
        let unfinished = self.unfinished.clone();
        unfinished.fetch_add(1, Ordering::Relaxed);
        self.graphics.queue.on_submitted_work_done(move || _ = unfinished.fetch_sub(1, Ordering::Relaxed));
        self.graphics.queue.present(frame);
    }

    pub fn acquire(&mut self, size: [u32; 2]) -> Result<(wgpu::SurfaceTexture, wgpu::TextureView), Unavailable> {
        if size.contains(&0) {
            return Err(Unavailable::Hidden);
        }
        if !self.configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.graphics.device, &self.config);
        }
        let acquired = self.surface.get_current_texture();
        self.configured = matches!(acquired, Acquired::Success(_) | Acquired::Timeout | Acquired::Occluded);
        match acquired {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => {
                let view = frame
                    .texture
                    .create_view(&wgpu::TextureViewDescriptor { format: Some(self.format), ..Default::default() });
                Ok((frame, view))
            }
            Acquired::Occluded => Err(Unavailable::Hidden),
            Acquired::Timeout | Acquired::Outdated | Acquired::Validation => Err(Unavailable::TryAgain),
            Acquired::Lost => Err(Unavailable::Lost),
        }
    }
}
