//! The models and their textures on the GPU, and the pipelines that draw them.

use std::{collections::HashMap, ops::Range};

use isoterra_gpu::{
    context::Context,
    setup::{UNIFORM, buffer, shader},
};
use wgpu::{
    BindingResource::{Sampler, TextureView},
    BufferUsages as Usage,
};

use super::{
    foliage::{SIDE, Sheet, Texel, halved},
    impostors::impostor,
    models::{Corner, FIRST_SHEET, KINDS, Model, VIEWS},
    outline::outline,
};
use crate::{
    lighting::{REFLECTION_SOURCE, SHADOW_MAP},
    pipelines::{Drawing, Group, Output, SAMPLER, layered, per_instance, write_texels},
};

/// The size of `Instance` in WGSL.
pub type Instance = [u32; 8];
/// The indices of the outline that an impostor is drawn within. They come first.
pub(super) const IMPOSTOR_INDICES: Range<u32> = 0..12;
/// Smaller mip levels than four texels a side would blur a crown into its empty corners.
const MIP_LEVELS: u32 = 7;

#[derive(Clone)]
pub(super) struct Pipelines {
    pub mesh: wgpu::RenderPipeline,
    pub impostor: wgpu::RenderPipeline,
    /// For reflections and for shadows, which the lowest quality does without.
    pub reflected_and_caster: Option<[wgpu::RenderPipeline; 2]>,
}

pub(super) struct ObjectAssets {
    pub corners: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// Each model's indices.
    pub meshes: Vec<Range<u32>>,
    pub group: Group,
    /// By whether the shading is full, and by the target.
    pipelines: HashMap<(bool, Output), Pipelines>,
}

fn foliage_texture(Context { device, queue, .. }: &Context, layers: Vec<Vec<Texel>>) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("foliage"),
        size: wgpu::Extent3d { width: SIDE as u32, height: SIDE as u32, depth_or_array_layers: layers.len() as u32 },
        mip_level_count: MIP_LEVELS,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    });
    for (layer, mut texels) in (0..).zip(layers) {
        for level in 0..MIP_LEVELS {
            write_texels(queue, &texture, layer, level, &texels);
            texels = halved(&texels, SIDE >> level);
        }
    }
    texture.create_view(&Default::default())
}

impl ObjectAssets {
    pub fn new(context: &Context) -> Self {
        let (device, models) = (&context.device, Model::all());
        let filled = |label, bytes: &[u8], usage| {
            let buffer = buffer(device, label, bytes.len() as u64, usage | Usage::COPY_DST);
            context.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let quad_from = |first: usize| [0, 1, 2, 2, 1, 3].map(|corner| (first + corner) as u16);
        let (mut quads, mut indices, mut meshes) = (Vec::new(), [0, 2].map(quad_from).concat(), Vec::new());
        for model in &models {
            let first = indices.len() as u32;
            indices.extend((quads.len()..quads.len() + model.quads.len()).flat_map(|quad| quad_from(4 * quad)));
            quads.extend_from_slice(&model.quads);
            meshes.push(first..indices.len() as u32);
        }
        let sheets = Sheet::ALL.map(Sheet::paint);
        let mut layers: Vec<_> =
            (0..FIRST_SHEET).map(|layer| impostor(&models[layer / VIEWS], layer % VIEWS, &sheets)).collect();
        let outlines: Vec<_> = layers.chunks(VIEWS).flat_map(|views| views.windows(2).map(outline)).collect();
        debug_assert_eq!(outlines.len(), super::models::OUTLINES);
        layers.extend(sheets);
        let widths: Vec<[f32; 4]> = models[..KINDS].iter().map(|model| [model.half_width(); 4]).collect();
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let group = Group::new(
            device,
            &[
                (
                    layered(wgpu::TextureSampleType::Float { filterable: true }),
                    TextureView(&foliage_texture(context, layers)),
                ),
                (SAMPLER, Sampler(&sampler)),
                (UNIFORM, filled("widths", bytemuck::cast_slice(&widths), Usage::UNIFORM).as_entire_binding()),
                (UNIFORM, filled("outlines", bytemuck::cast_slice(&outlines), Usage::UNIFORM).as_entire_binding()),
            ],
        );
        Self {
            corners: filled("models", bytemuck::cast_slice(&quads), Usage::VERTEX),
            indices: filled("model indices", bytemuck::cast_slice(&indices), Usage::INDEX),
            meshes,
            group,
            pipelines: HashMap::new(),
        }
    }

    pub fn pipelines(
        &mut self,
        device: &wgpu::Device,
        [scene, lighting]: [&Group; 2],
        full: bool,
        output: Output,
    ) -> Pipelines {
        let make = || {
            let (groups, module) = (
                [scene, &self.group, lighting],
                shader(device, &isoterra_shaders::OBJECTS.source(&[output.samples > 1])),
            );
            let instance = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Uint32, 3 => Uint32, 4 => Uint32, 5 => Uint32];
            let corner = wgpu::vertex_attr_array![6 => Float32x3, 7 => Float32x3, 8 => Float32x3, 9 => Float32x2, 10 => Float32x3];
            let buffers = [
                per_instance::<Instance>(&instance),
                Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Corner>() as u64,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &corner,
                }),
            ];
            let impostor = |groups, entries, output| Drawing {
                buffers: &buffers[..1],
                ..Drawing::new(groups, &module, entries, output)
            };
            let [meshes, impostors] = if full {
                [["mesh_vertex", "mesh_fragment"], ["impostor_vertex", "impostor_fragment"]]
            } else {
                [["plain_mesh_vertex", "plain_fragment"], ["plain_impostor_vertex", "plain_fragment"]]
            };
            let cut_out = Drawing { alpha_to_coverage: true, ..impostor(&groups, impostors, output) };
            Pipelines {
                mesh: Drawing { entries: meshes, buffers: &buffers, ..cut_out }.pipeline(device),
                impostor: cut_out.pipeline(device),
                reflected_and_caster: full.then(|| {
                    let reflected = impostor(&groups, ["impostor_vertex", "impostor_reflected"], REFLECTION_SOURCE);
                    let caster = impostor(&groups[..2], ["caster_vertex", "caster_fragment"], SHADOW_MAP);
                    [reflected, caster].map(|drawing| drawing.pipeline(device))
                }),
            }
        };
        self.pipelines.entry((full, output)).or_insert_with(make).clone()
    }
}
