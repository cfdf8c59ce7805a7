//! A picture in textures of its own, to read back or to stretch over part of a window.

use wgpu::{
    BindingResource::{Sampler, TextureView},
    TextureUsages as Usage,
};

use super::{
    Renderer,
    pipelines::{Drawing, FILTERED, Pane, SAMPLER, bilinear, texture},
    scene::Target,
    sources,
};
use crate::gpu::{
    GpuError, Readback,
    setup::{bind_group, buffer, layouts, shader},
};

/// Colour and depth textures for a [`Renderer`] to draw into.
#[derive(Debug)]
pub struct Offscreen {
    device: wgpu::Device,
    queue: wgpu::Queue,
    picture: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Offscreen {
    /// The most pixels a side, which is WebGPU's default limit.
    pub const MAX_SIDE: u32 = 8192;

    /// Textures in the renderer's format, with four samples a pixel if `antialiased`. Each side is
    /// kept from 1 to [`Offscreen::MAX_SIDE`].
    pub fn new(renderer: &Renderer, size: [u32; 2], antialiased: bool) -> Self {
        let (device, format) = (&renderer.staging.device, renderer.format);
        let (size, samples) = (size.map(|side| side.clamp(1, Self::MAX_SIDE)), if antialiased { 4 } else { 1 });
        Self {
            picture: texture(
                device,
                size,
                format,
                1,
                Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC,
            ),
            multisampled: antialiased.then(|| texture(device, size, format, samples, Usage::RENDER_ATTACHMENT)),
            depth: texture(device, size, wgpu::TextureFormat::Depth32Float, samples, Usage::RENDER_ATTACHMENT),
            device: device.clone(),
            queue: renderer.staging.queue.clone(),
        }
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.picture.texture().width(), self.picture.texture().height()]
    }

    /// What to pass to [`Renderer::draw`]. The depth format is `Depth32Float`.
    pub fn target(&self) -> Target<'_> {
        Target {
            colour: self.multisampled.as_ref().unwrap_or(&self.picture),
            depth: &self.depth,
            resolve: self.multisampled.as_ref().map(|_| &self.picture),
        }
    }

    /// The picture as RGBA rows from the top, if the format has four 8-bit channels.
    pub async fn read(&self) -> Result<Vec<u8>, GpuError> {
        let texture = self.picture.texture();
        let blue_first = match texture.format().remove_srgb_suffix() {
            wgpu::TextureFormat::Rgba8Unorm => false,
            wgpu::TextureFormat::Bgra8Unorm => true,
            _ => return Err(GpuError::Unreadable),
        };
        let mut bytes = read_texels(&self.device, &self.queue, texture.as_image_copy(), self.size()).await?;
        if blue_first {
            bytes.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(bytes)
    }
}

/// A rectangle of four-byte texels, with no padding.
pub(super) async fn read_texels(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    from: wgpu::TexelCopyTextureInfo<'_>,
    [width, height]: [u32; 2],
) -> Result<Vec<u8>, GpuError> {
    let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = buffer(
        device,
        "picture",
        u64::from(stride * height),
        wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
    );
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        from,
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
    let unpad = |bytes: &[u8]| {
        bytes.chunks_exact(stride as usize).map(|row| &row[..4 * width as usize]).collect::<Vec<_>>().concat()
    };
    Ok(Readback::submit(queue, encoder, buffer).read(device, unpad).await?.0)
}

/// Stretches offscreen pictures over panes.
pub(crate) struct Blitter {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pipeline: wgpu::RenderPipeline,
}

impl Blitter {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let (layout, pipeline_layout) = layouts(device, wgpu::ShaderStages::FRAGMENT, &[FILTERED, SAMPLER]);
        let drawing = Drawing {
            layout: &pipeline_layout,
            module: &shader(device, "blit", sources::BLIT),
            entries: ["blit_vertex", "blit_fragment"],
            instance: (0, &[]),
            format,
            samples: 1,
            depth: None,
            primitive: Default::default(),
        };
        Self { pipeline: drawing.pipeline(device), layout, sampler: bilinear(device) }
    }

    pub fn draw(&self, from: &Offscreen, to: &Pane<'_>) {
        let mut encoder = from.device.create_command_encoder(&Default::default());
        let mut pass = to.pass(&mut encoder);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &bind_group(&from.device, &self.layout, &[TextureView(&from.picture), Sampler(&self.sampler)]),
            &[],
        );
        pass.draw(0..3, 0..1);
        drop(pass);
        from.queue.submit([encoder.finish()]);
    }
}
