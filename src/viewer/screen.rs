//! A window's surface and the device that draws on it. All surface handling is here.

use std::{
    ops::Deref,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use isoterra_gpu::{adapters::adapters_of, panics::catch_loss, submit::submitting};
use isoterra_render::graphics::Graphics;
use wgpu::{CurrentSurfaceTexture as Acquired, TextureFormat};
use winit::window::Window;

use crate::{BackendOptions, GpuError};

/// A surface that can be dropped after its device was lost in the middle of a frame. wgpu then
/// still holds that frame, and panics once it has freed the swapchain.
struct GuardedSurface(Option<wgpu::Surface<'static>>);

impl Deref for GuardedSurface {
    type Target = wgpu::Surface<'static>;

    fn deref(&self) -> &Self::Target {
        self.0.as_ref().expect("it is taken only when it is dropped")
    }
}

impl Drop for GuardedSurface {
    fn drop(&mut self) {
        _ = catch_loss("still in use by a SurfaceTexture", || drop(self.0.take()));
    }
}

pub(crate) struct Screen {
    pub graphics: Graphics,
    /// The format of the views that [`Screen::acquire`] gives. It never encodes sRGB itself: the
    /// default does on the desktop and does not on a canvas.
    pub format: TextureFormat,
    surface: GuardedSurface,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    /// The frames that have been presented, and how many of them the GPU has finished.
    presented: u32,
    finished: Arc<AtomicU32>,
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
        let mut adapters = adapters_of(instance).await;
        let surface = GuardedSurface(Some(instance.create_surface(window).map_err(|_| GpuError::NoAdapter)?));
        adapters.retain(|adapter| adapter.is_surface_supported(&surface));
        let graphics = Graphics::open(&adapters, options, |_| ()).await?;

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
        Ok(Self { graphics, format, surface, config, configured: false, presented: 0, finished: Arc::default() })
    }

    /// The size that a window of `size` is drawn at.
    pub fn fit(&self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| side.min(self.graphics.context.device.limits().max_texture_dimension_2d))
    }

    /// Whether a browser should be given no frame for now. Its first would wait for the kernels that its second asks for.
    pub fn is_behind(&self, has_other_work: bool) -> bool {
        let is_on_first = self.presented > 0 && !self.has_drawn();
        let is_busy = has_other_work || self.presented - self.finished.load(Ordering::Relaxed) > 1;
        cfg!(target_arch = "wasm32") && (is_on_first || (self.graphics.is_software() && is_busy))
    }

    /// Whether the GPU has finished a frame.
    pub fn has_drawn(&self) -> bool {
        self.finished.load(Ordering::Relaxed) > 0
    }

    pub fn present(&mut self, frame: wgpu::SurfaceTexture) {
        let finished = self.finished.clone();
        self.presented += 1;
        self.graphics.context.queue.on_submitted_work_done(move || _ = finished.fetch_add(1, Ordering::Relaxed));
        submitting(&self.graphics.context.queue, |queue| queue.present(frame));
    }

    /// The next frame's texture at a size, and a view of it in [`Screen::format`].
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<(wgpu::SurfaceTexture, wgpu::TextureView), Unavailable> {
        if size.contains(&0) {
            return Err(Unavailable::Hidden);
        }
        if !self.configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            // This fails if another thread submits meanwhile, so the viewer uses its device from one thread only.
            self.surface.configure(&self.graphics.context.device, &self.config);
        }
        // Asking a surface that was never configured for a texture panics.
        if self.graphics.context.fault().is_some() {
            return Err(Unavailable::Lost);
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
