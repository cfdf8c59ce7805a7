//! The models and their textures on the GPU, and the pipelines that draw them.

use std::collections::HashMap;

use bytemuck::Zeroable;
use isoterra_gpu::{
    context::Context,
    setup::{UNIFORM, shader},
};
use wgpu::{
    BindingResource::{Sampler, TextureView},
    TextureUsages,
};

use super::{
    foliage::{SIDE, Sheet, mip_levels},
    impostors::{HEIGHT, VIEWS, WIDTH, crown_core, impostor, span},
    meshlets::MESHLET_TRAITS,
    models::{self, MODEL_GRASS},
    outline::{OUTLINE_ROWS, outline},
};
use crate::{
    lighting::{CONTACT_MAP, REFLECTION_SOURCE, SHADOW_MAP},
    lists::Entry,
    pipelines::{
        Binding, Compositing, Drawing, Group, INTEGERS, LAYERED, Output, SAMPLER, bilinear, mipmapped_array,
        per_instance, repeating, texture, write_texels,
    },
};

/// What the shaders know of a model.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Model {
    pub first_meshlet: u32,
    pub meshlets: u32,
    /// How far it reaches from its axis, and how far it darkens the ground.
    pub half_width: f32,
    pub contact_radius: f32,
    /// The height of its crown's core, that core's radius across and up, and its optical depth.
    pub crown: [f32; 4],
    /// For each view and the next, how far its middle is above the model's, and half its height.
    pub spans: [[f32; 4]; VIEWS - 1],
    /// The rows of the outline of each view, and between those of one that holds two.
    pub outlines: [[f32; 4]; OUTLINE_ROWS * (2 * VIEWS - 1)],
}

#[derive(Clone)]
pub(super) struct Pipelines {
    pub solid: wgpu::RenderPipeline,
    pub leaf: wgpu::RenderPipeline,
    pub impostor: wgpu::RenderPipeline,
    /// The lowest quality does without these.
    pub lighting: Option<LightingPipelines>,
}

#[derive(Clone)]
pub(super) struct LightingPipelines {
    pub reflected: wgpu::RenderPipeline,
    pub caster: wgpu::RenderPipeline,
    pub contact: wgpu::RenderPipeline,
}

pub(super) struct ObjectAssets {
    models: wgpu::Buffer,
    meshlets: wgpu::TextureView,
    pub group: Group,
    /// By whether the shading is full, and by the target.
    pipelines: HashMap<(bool, Output), Pipelines>,
}

impl ObjectAssets {
    pub fn new(context: &Context) -> Self {
        /// The ground is dark to this far beyond whatever stands on it, as a share of that thing's size.
        const CONTACT_REACH: f32 = 0.07;
        let (device, sheets) = (&context.device, Sheet::ALL.map(Sheet::paint));
        let (mut models, mut rows, mut impostors) = (Vec::new(), Vec::new(), Vec::new());
        for (number, mesh) in models::all().iter().enumerate() {
            let low = mesh.corners().filter(|corner| corner.position.y < 0.1);
            let mut model = Model {
                first_meshlet: rows.len() as u32,
                meshlets: mesh.0.len() as u32,
                half_width: mesh.half_width(),
                contact_radius: CONTACT_REACH
                    + 1.7 * low.map(|corner| corner.position.with_y(0.0).length()).fold(0.0, f32::max),
                ..Model::zeroed()
            };
            if number < MODEL_GRASS {
                let views: Vec<_> = (0..VIEWS).map(|view| impostor(mesh, view, &sheets)).collect();
                model.crown = crown_core(mesh, &views[0]);
                model.spans = std::array::from_fn(|view| bytemuck::cast([span(mesh, view), span(mesh, view + 1)]));
                model.outlines.copy_from_slice(
                    &(0..2 * VIEWS - 1)
                        .flat_map(|index| outline(&views[index / 2..=index.div_ceil(2)]))
                        .collect::<Vec<_>>(),
                );
                impostors.extend(views.into_iter().map(|view| mip_levels(view, WIDTH)));
            }
            rows.extend(mesh.0.iter().map(|meshlet| meshlet.texels()));
            models.push(model);
        }
        let (size, usage) =
            ([MESHLET_TRAITS as u32 + 1, rows.len() as u32], TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        let meshlets = texture(device, size, wgpu::TextureFormat::Rgba16Sint, 1, usage);
        write_texels(&context.queue, meshlets.texture(), 0, 0, &rows.concat());
        let models = context.buffer_of("models", &models, wgpu::BufferUsages::UNIFORM);
        let group = Group::new(
            device,
            &[
                (
                    LAYERED,
                    TextureView(&mipmapped_array(context, [SIDE; 2], &sheets.map(|sheet| mip_levels(sheet, SIDE)))),
                ),
                (LAYERED, TextureView(&mipmapped_array(context, [WIDTH, HEIGHT], &impostors))),
                (SAMPLER, Sampler(&repeating(device, wgpu::MipmapFilterMode::Nearest))),
                (UNIFORM, models.as_entire_binding()),
                (INTEGERS, TextureView(&meshlets)),
                (SAMPLER, Sampler(&bilinear(device))),
            ],
        );
        Self { models, meshlets, group, pipelines: HashMap::new() }
    }

    /// What the kernels that place objects read.
    pub fn bindings(&self) -> [Binding<'_>; 2] {
        [(UNIFORM, self.models.as_entire_binding()), (INTEGERS, TextureView(&self.meshlets))]
    }

    pub fn pipelines(
        &mut self,
        device: &wgpu::Device,
        [scene, lighting]: [&Group; 2],
        full: bool,
        output: Output,
    ) -> Pipelines {
        let make = || {
            let source = isoterra_shaders::OBJECTS.source(&[full, output.samples > 1, output.needs_encoding()]);
            let (groups, module) = ([scene, &self.group, lighting], shader(device, &source));
            let instance = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Uint32, 3 => Uint32, 4 => Uint32, 5 => Uint32];
            let buffers = &[per_instance::<Entry>(&instance)];
            let drawing = |groups, entries, output, compositing| Drawing {
                buffers,
                compositing,
                ..Drawing::new(groups, &module, entries, output)
            };
            let cut_out = |entries| drawing(&groups, entries, output, Compositing::AlphaToCoverage).pipeline(device);
            let solid = drawing(&groups, ["solid_vertex", "solid_fragment"], output, Compositing::Opaque);
            let lighting = || LightingPipelines {
                reflected: drawing(
                    &groups,
                    ["mirrored_vertex", "impostor_reflected"],
                    REFLECTION_SOURCE,
                    Compositing::Opaque,
                )
                .pipeline(device),
                caster: drawing(&groups[..2], ["caster_vertex", "caster_fragment"], SHADOW_MAP, Compositing::Opaque)
                    .pipeline(device),
                contact: drawing(
                    &groups[..2],
                    ["contact_vertex", "contact_fragment"],
                    CONTACT_MAP,
                    Compositing::AlphaBlend,
                )
                .pipeline(device),
            };
            Pipelines {
                // A quad's corners run clockwise from outside.
                solid: Drawing { cull_mode: Some(wgpu::Face::Front), ..solid }.pipeline(device),
                leaf: cut_out(["leaf_vertex", "leaf_fragment"]),
                impostor: cut_out(["impostor_vertex", "impostor_fragment"]),
                lighting: full.then(lighting),
            }
        };
        self.pipelines.entry((full, output)).or_insert_with(make).clone()
    }
}
