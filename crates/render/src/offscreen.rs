//! A picture in textures of its own, to read back or to stretch over part of a window.

use isoterra_gpu::{GpuError, context::Context, job::Job, setup::buffer};
use wgpu::TextureUsages as Usage;

use crate::{Renderer, pipelines::texture, scene::Target};

/// Colour and depth textures for a [`Renderer`] to draw into.
#[derive(Debug)]
pub struct Offscreen {
    pub(super) picture: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    fault: Option<GpuError>,
    pub(super) context: Context,
}

impl Offscreen {
    /// The most pixels a side, which is WebGPU's default limit.
    pub const MAX_SIDE: u32 = 8192;

    /// Textures in the renderer's format, with four samples a pixel if `antialiased`. Each side is
    /// kept from 1 to [`Offscreen::MAX_SIDE`].
    pub fn new(renderer: &Renderer, size: [u32; 2], antialiased: bool) -> Self {
        let (context, format) = (&renderer.staging.context, renderer.format);
        let (size, samples) = (size.map(|side| side.clamp(1, Self::MAX_SIDE)), if antialiased { 4 } else { 1 });
        let attachment =
            |format, samples, usage| texture(&context.device, size, format, samples, Usage::RENDER_ATTACHMENT | usage);
        let ((picture, multisampled, depth), fault) = context.allocate(|| {
            (
                attachment(format, 1, Usage::TEXTURE_BINDING | Usage::COPY_SRC),
                antialiased.then(|| attachment(format, samples, Usage::empty())),
                attachment(wgpu::TextureFormat::Depth32Float, samples, Usage::empty()),
            )
        });
        Self { picture, multisampled, depth, fault, context: context.clone() }
    }

    /// Why the textures could not be made, if they could not. Draw nothing into them then.
    pub fn fault(&self) -> Option<GpuError> {
        self.fault.clone()
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.picture.texture().width(), self.picture.texture().height()]
    }

    /// What to pass to [`Renderer::draw`]. The depth format is `Depth32Float`.
    pub fn target(&self) -> Target<'_> {
        let colour = self.multisampled.as_ref().unwrap_or(&self.picture);
        Target { resolve: self.multisampled.as_ref().map(|_| &self.picture), ..Target::new(colour, &self.depth) }
    }

    /// A target that keeps only the finished picture. Writing out depth and the four samples of each
    /// pixel would cost a phone's GPU more than drawing them.
    #[doc(hidden)]
    pub fn picture_target(&self) -> Target<'_> {
        Target { keeps_only_picture: true, ..self.target() }
    }

    /// The picture as RGBA rows from the top, if the format has four 8-bit channels.
    pub async fn read(&self) -> Result<Vec<u8>, GpuError> {
        self.fault().or(self.context.fault()).map_or(Ok(()), Err)?;
        let texture = self.picture.texture();
        let blue_first = match texture.format().remove_srgb_suffix() {
            wgpu::TextureFormat::Rgba8Unorm => false,
            wgpu::TextureFormat::Bgra8Unorm => true,
            _ => return Err(GpuError::Unreadable),
        };
        let mut bytes = read_texels(&self.context, texture.as_image_copy(), self.size()).await?;
        if blue_first {
            bytes.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(bytes)
    }
}

/// Reads back a rectangle of four-byte texels, with no padding.
pub(super) async fn read_texels(
    context: &Context,
    from: wgpu::TexelCopyTextureInfo<'_>,
    [width, height]: [u32; 2],
) -> Result<Vec<u8>, GpuError> {
    let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let (buffer, fault) = context.allocate(|| buffer(&context.device, "picture", u64::from(stride * height), usage));
    fault.map_or(Ok(()), Err)?;
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    let mut job = Job::new(context);
    job.encoder.copy_texture_to_buffer(
        from,
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
    let unpad = |bytes: &[u8]| {
        bytes.chunks_exact(stride as usize).map(|row| &row[..4 * width as usize]).collect::<Vec<_>>().concat()
    };
    Ok(job.submit_and_download(buffer).read(unpad).await?.0)
}
