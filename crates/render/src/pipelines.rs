//! Short ways to make the textures, pipelines and passes of the landscape and the map.

use isoterra_gpu::setup::{bind_group, layouts};
use wgpu::{TextureFormat, TextureUsages};

pub(super) const FILTERED: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
pub(super) const INTEGERS: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Sint);
pub(super) const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

/// An array of textures.
pub(super) const fn layered(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2Array, multisampled: false }
}

pub(super) const fn written(format: TextureFormat) -> wgpu::BindingType {
    wgpu::BindingType::StorageTexture {
        access: wgpu::StorageTextureAccess::WriteOnly,
        format,
        view_dimension: wgpu::TextureViewDimension::D2,
    }
}

pub fn texture(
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

/// Writes the whole of one layer and mip level of a texture.
pub(super) fn write_texels<T: bytemuck::NoUninit>(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    layer: u32,
    level: u32,
    texels: &[T],
) {
    let size =
        wgpu::Extent3d { width: texture.width() >> level, height: texture.height() >> level, depth_or_array_layers: 1 };
    let origin = wgpu::Origin3d { x: 0, y: 0, z: layer };
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.width * size_of::<T>() as u32), ..Default::default() };
    let target = wgpu::TexelCopyTextureInfo { mip_level: level, origin, ..texture.as_image_copy() };
    queue.write_texture(target, bytemuck::cast_slice(texels), layout, size);
}

/// A resource, and how a shader reads it.
pub(super) type Binding<'a> = (wgpu::BindingType, wgpu::BindingResource<'a>);

/// A bind group for drawing, with its layout.
pub(crate) struct Group {
    layout: wgpu::BindGroupLayout,
    bindings: wgpu::BindGroup,
}

impl Group {
    /// Its bindings count from 0.
    pub(super) fn new(device: &wgpu::Device, bindings: &[Binding<'_>]) -> Self {
        let (types, resources): (Vec<_>, Vec<_>) = bindings.iter().cloned().unzip();
        let (layout, _) = layouts(device, wgpu::ShaderStages::VERTEX_FRAGMENT, &types);
        Self { bindings: bind_group(device, &layout, &resources), layout }
    }

    /// Sets some groups, counted from 0.
    pub(super) fn set(groups: &[&Self], pass: &mut wgpu::RenderPass<'_>) {
        (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, &group.bindings, &[]));
    }
}

/// The textures that a pipeline draws into. Depth is reversed: greater is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Output {
    pub colour: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
}

impl Output {
    /// One colour texture, with no depth.
    pub(super) fn flat(format: TextureFormat) -> Self {
        Self { colour: Some(format), depth: None, samples: 1 }
    }
}

/// A vertex buffer that holds a `T` for each instance.
pub(super) fn per_instance<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    })
}

/// What sets one render pipeline apart from another.
#[derive(Clone, Copy)]
pub(super) struct Drawing<'a> {
    pub groups: &'a [&'a Group],
    pub module: &'a wgpu::ShaderModule,
    pub entries: [&'a str; 2],
    pub output: Output,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub topology: wgpu::PrimitiveTopology,
    /// Whether it fills only what nothing else has been drawn on.
    pub is_backdrop: bool,
    /// Whether its alpha is the share of a pixel that it covers, and is not stored.
    pub alpha_to_coverage: bool,
    /// Whether it is blended over what is there by its alpha, which is not stored, and hides nothing that comes later.
    pub alpha_blend: bool,
}

impl<'a> Drawing<'a> {
    /// Solid triangles with no vertex buffers.
    pub fn new(groups: &'a [&'a Group], module: &'a wgpu::ShaderModule, entries: [&'a str; 2], output: Output) -> Self {
        let topology = wgpu::PrimitiveTopology::TriangleList;
        Self {
            groups,
            module,
            entries,
            output,
            buffers: &[],
            topology,
            is_backdrop: false,
            alpha_to_coverage: false,
            alpha_blend: false,
        }
    }

    pub fn pipeline(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let Self { module, entries: [vertex, fragment], output, buffers, .. } = self;
        let groups: Vec<_> = self.groups.iter().map(|group| Some(&group.layout)).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &groups, immediate_size: 0 };
        let write_mask =
            if self.alpha_to_coverage || self.alpha_blend { wgpu::ColorWrites::COLOR } else { wgpu::ColorWrites::ALL };
        let blend = self.alpha_blend.then_some(wgpu::BlendState::ALPHA_BLENDING);
        let target = output.colour.map(|format| Some(wgpu::ColorTargetState { format, blend, write_mask }));
        let compare =
            if self.is_backdrop { wgpu::CompareFunction::GreaterEqual } else { wgpu::CompareFunction::Greater };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: target.as_slice(),
            }),
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: output.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(!self.is_backdrop && !self.alpha_blend),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: output.samples,
                alpha_to_coverage_enabled: self.alpha_to_coverage && output.samples > 1,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A pass that clears its textures to 0.
pub(super) fn pass(
    encoder: &mut wgpu::CommandEncoder,
    colour: Option<&wgpu::TextureView>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'static> {
    let colour = colour.map(|view| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() })
    });
    // Depth is read afterwards only where it is the whole result, as in a shadow map.
    let store = if colour.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
    let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.forget_lifetime()
}

/// A rectangle of a texture, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Pane<'a> {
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
