//! Short ways to make the textures, pipelines and passes of the landscape and the map.

use isoterra_gpu::{
    context::Context,
    job::{Job, Kernel},
    meter::Pass,
    setup::{bind_group, layouts},
};
use isoterra_shaders::Source;
use wgpu::{TextureFormat, TextureUsages};

pub(super) const FILTERED: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
pub(super) const INTEGERS: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Sint);
pub(super) const LAYERED: wgpu::BindingType = layered(wgpu::TextureSampleType::Float { filterable: true });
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
    let size = wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size().mip_level_size(level, texture.dimension()) };
    let origin = wgpu::Origin3d { x: 0, y: 0, z: layer };
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.width * size_of::<T>() as u32), ..Default::default() };
    let target = wgpu::TexelCopyTextureInfo { mip_level: level, origin, ..texture.as_image_copy() };
    queue.write_texture(target, bytemuck::cast_slice(texels), layout, size);
}

/// An array of RGBA textures, from each layer's mip levels.
pub(super) fn mipmapped_array(
    context: &Context,
    [width, height]: [usize; 2],
    layers: &[Vec<Vec<[u8; 4]>>],
) -> wgpu::TextureView {
    // Under OpenGL, wgpu takes square layers in sixes for a cube map.
    let count = layers.len() as u32 + u32::from(width == height && layers.len().is_multiple_of(6));
    let texture = context.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: count },
        mip_level_count: layers[0].len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: TextureFormat::Rgba8Unorm,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    for (layer, levels) in (0..).zip(layers) {
        for (level, texels) in (0..).zip(levels) {
            write_texels(&context.queue, &texture, layer, level, texels);
        }
    }
    texture.create_view(&Default::default())
}

/// A bilinear sampler that repeats its texture.
pub(super) fn repeating(device: &wgpu::Device, mipmap_filter: wgpu::MipmapFilterMode) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter,
        ..Default::default()
    })
}

/// Whether a target leaves the sRGB encoding to us. One of floats is linear by convention.
pub(super) fn needs_encoding(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    !format.is_srgb() && !matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}

/// Blending into 32-bit floats is an optional feature.
pub(super) fn can_blend(format: TextureFormat) -> bool {
    format != TextureFormat::Rgba32Float
}

/// A resource, and how a shader reads it.
pub(super) type Binding<'a> = (wgpu::BindingType, wgpu::BindingResource<'a>);

/// Compiles some kernels of one shader, and binds them. The bindings count from 0.
pub(super) fn bound_kernels<const N: usize>(
    device: &wgpu::Device,
    source: &Source,
    entries: [&str; N],
    bindings: &[Binding<'_>],
) -> ([Kernel; N], wgpu::BindGroup) {
    let (types, resources): (Vec<_>, Vec<_>) = bindings.iter().cloned().unzip();
    let kernels = Kernel::compile_with(device, source, entries, &types);
    let group = kernels[0].bind(device, &resources);
    (kernels, group)
}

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
    pub(super) fn set(groups: &[&Self], pass: &mut Pass) {
        (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, &group.bindings, &[]));
    }
}

/// The textures that a pipeline draws into. Depth is reversed: greater is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Output {
    pub colour: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
    /// Whether the camera shows a mirror image, in which faces turn the other way.
    pub is_mirrored: bool,
}

impl Output {
    /// One colour texture, with no depth.
    pub(super) fn flat(format: TextureFormat) -> Self {
        Self { colour: Some(format), depth: None, samples: 1, is_mirrored: false }
    }

    pub(super) fn needs_encoding(self) -> bool {
        self.colour.is_some_and(needs_encoding)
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
    pub cull_mode: Option<wgpu::Face>,
    pub compositing: Compositing,
}

/// How a pipeline's pixels meet those that are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compositing {
    Opaque,
    /// It fills only what nothing else has been drawn on.
    Backdrop,
    /// Its alpha is the share of a pixel's samples that it covers.
    AlphaToCoverage,
    /// It is blended by its alpha, and hides nothing that comes later.
    AlphaBlend,
    /// It is blended over a surface of the same depth, if the target can blend.
    Coat,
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
            cull_mode: None,
            compositing: Compositing::Opaque,
        }
    }

    pub fn pipeline(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let Self { module, entries: [vertex, fragment], output, buffers, .. } = self;
        let groups: Vec<_> = self.groups.iter().map(|group| Some(&group.layout)).collect();
        let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &groups, immediate_size: 0 };
        use wgpu::{
            ColorWrites,
            CompareFunction::{Greater, GreaterEqual},
        };
        let (blends, writes_depth, compare, write_mask) = match self.compositing {
            Compositing::Opaque => (false, true, Greater, ColorWrites::ALL),
            Compositing::Backdrop => (false, false, GreaterEqual, ColorWrites::ALL),
            Compositing::AlphaToCoverage => (false, true, Greater, ColorWrites::COLOR),
            Compositing::AlphaBlend => (true, false, Greater, ColorWrites::COLOR),
            Compositing::Coat => (output.colour.is_some_and(can_blend), true, GreaterEqual, ColorWrites::COLOR),
        };
        let blend = blends.then_some(wgpu::BlendState::ALPHA_BLENDING);
        let target = output.colour.map(|format| Some(wgpu::ColorTargetState { format, blend, write_mask }));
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
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: self.cull_mode,
                front_face: if output.is_mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                ..Default::default()
            },
            depth_stencil: output.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(writes_depth),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: output.samples,
                alpha_to_coverage_enabled: self.compositing == Compositing::AlphaToCoverage && output.samples > 1,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A pass that clears its textures to 0.
pub(super) fn pass(
    job: &mut Job<'_>,
    name: &'static str,
    colour: Option<&wgpu::TextureView>,
    depth: Option<&wgpu::TextureView>,
) -> Pass {
    let colour = colour.map(|view| {
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() })
    });
    // Depth is read afterwards only where it is the whole result, as in a shadow map.
    let store = if colour.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
    job.render_pass(
        name,
        &wgpu::RenderPassDescriptor {
            color_attachments: colour.as_slice(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        },
    )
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
    pub fn pass(&self, job: &mut Job<'_>, name: &'static str) -> Pass {
        let ops = wgpu::Operations {
            load: self.clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
            store: wgpu::StoreOp::Store,
        };
        let colour = wgpu::RenderPassColorAttachment { view: self.view, depth_slice: None, resolve_target: None, ops };
        let mut pass = job.render_pass(
            name,
            &wgpu::RenderPassDescriptor { color_attachments: &[Some(colour)], ..Default::default() },
        );
        let ([x, y], [width, height]) = (self.origin.map(|pixel| pixel as f32), self.size.map(|pixel| pixel as f32));
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass
    }
}
