//! Short ways to make the textures, pipelines and passes of the landscape and the map.

use wgpu::{TextureFormat, TextureUsages};

pub(super) const FILTERED: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
pub(super) const INTEGERS: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Sint);
pub(super) const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

pub(super) const fn written(format: TextureFormat) -> wgpu::BindingType {
    wgpu::BindingType::StorageTexture {
        access: wgpu::StorageTextureAccess::WriteOnly,
        format,
        view_dimension: wgpu::TextureViewDimension::D2,
    }
}

pub(super) fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
    samples: u32,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

/// A texture that compute shaders write and the views read.
pub(super) fn atlas(device: &wgpu::Device, size: [u32; 2], format: TextureFormat) -> wgpu::TextureView {
    texture(
        device,
        size,
        format,
        1,
        TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
    )
}

pub(super) fn bilinear(device: &wgpu::Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    })
}

/// What sets one render pipeline apart from another.
#[derive(Clone)]
pub(super) struct Drawing<'a> {
    pub layout: &'a wgpu::PipelineLayout,
    pub module: &'a wgpu::ShaderModule,
    pub entries: [&'a str; 2],
    /// The size of an instance and its attributes, if there are any.
    pub instance: (usize, &'a [wgpu::VertexAttribute]),
    pub format: TextureFormat,
    pub samples: u32,
    pub depth: Option<wgpu::DepthStencilState>,
    pub primitive: wgpu::PrimitiveState,
}

impl Drawing<'_> {
    pub fn pipeline(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let (module, (size, attributes)) = (self.module, self.instance);
        let instance = [Some(wgpu::VertexBufferLayout {
            array_stride: size as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.entries[1]),
            layout: Some(self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.entries[0]),
                compilation_options: Default::default(),
                buffers: if size == 0 { &[] } else { &instance },
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.entries[1]),
                compilation_options: Default::default(),
                targets: &[Some(self.format.into())],
            }),
            primitive: self.primitive,
            depth_stencil: self.depth,
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A rectangle of a texture, in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pane<'a> {
    pub view: &'a wgpu::TextureView,
    pub origin: [u32; 2],
    pub size: [u32; 2],
    /// What the whole texture is cleared to first, if it is.
    pub clear: Option<wgpu::Color>,
}

impl Pane<'_> {
    pub fn pass(&self, encoder: &mut wgpu::CommandEncoder) -> wgpu::RenderPass<'static> {
        let ops = wgpu::Operations {
            load: self.clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
            store: wgpu::StoreOp::Store,
        };
        let colour = wgpu::RenderPassColorAttachment { view: self.view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            ..Default::default()
        });
        let ([x, y], [width, height]) = (self.origin.map(|pixel| pixel as f32), self.size.map(|pixel| pixel as f32));
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass.forget_lifetime()
    }
}
