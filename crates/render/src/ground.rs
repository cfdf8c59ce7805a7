//! Draws the ground as one instanced grid, and the sky behind it.

use std::collections::HashMap;

use isoterra_gpu::{
    job::Job,
    setup::{buffer, shader},
};
use wgpu::BufferUsages as Usage;

use crate::{
    land_atlas::LAND_COLUMNS,
    lighting::REFLECTION_SOURCE,
    pipelines::{Drawing, Group, Output, per_instance},
    tiles::VERTICES_PER_SIDE,
};

/// The cells a side of one patch.
const PATCH: u32 = (VERTICES_PER_SIDE - 1) / 2;

/// A patch to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct PatchInstance {
    /// The tile's corner, in position steps from the frame's origin.
    pub corner: [i32; 2],
    pub slots: [u32; 2],
    /// Where the morph to the parent starts, 1 over its length, and its least value.
    pub morph: [f32; 3],
    /// The level, the quadrant of the tile, and the tile's quadrant of its parent, a byte each.
    pub place: u32,
}

/// A patch's triangles, and after them those of its skirt.
#[derive(Clone)]
struct PatchMesh {
    indices: wgpu::Buffer,
    ground: u32,
    with_skirt: u32,
}

impl PatchMesh {
    fn new(job: &Job<'_>, stride: u32) -> Self {
        let vertex = |x: u32, y: u32| (x | y << 6) as u16;
        let steps = || (0..PATCH).step_by(stride as usize).map(|from| (from, from + stride));
        let mut indices = Vec::new();
        // The diagonal runs the way that odd vertices slide, so a morphed mesh is the parent's.
        for ((top, bottom), (left, right)) in steps().flat_map(|rows| steps().map(move |columns| (rows, columns))) {
            let (first, last) = (vertex(left, top), vertex(right, bottom));
            indices.extend([first, vertex(left, bottom), last, first, last, vertex(right, top)]);
        }
        let ground = indices.len() as u32;
        for (from, to) in steps() {
            let edges = [
                (vertex(from, 0), vertex(to, 0)),
                (vertex(PATCH, from), vertex(PATCH, to)),
                (vertex(to, PATCH), vertex(from, PATCH)),
                (vertex(0, to), vertex(0, from)),
            ];
            indices.extend(edges.into_iter().flat_map(|(a, b)| [a, b, b | 1 << 12, a, b | 1 << 12, a | 1 << 12]));
        }
        let buffer = buffer(&job.context.device, "patch", 2 * indices.len() as u64, Usage::INDEX | Usage::COPY_DST);
        job.upload(&buffer, 0, &indices);
        Self { indices: buffer, ground, with_skirt: indices.len() as u32 }
    }
}

/// What the ground's pipelines depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    /// False at the lowest quality.
    pub full: bool,
    pub rivers: bool,
    pub living: bool,
    pub output: Output,
}

#[derive(Clone)]
struct Pipelines {
    ground: wgpu::RenderPipeline,
    backdrop: wgpu::RenderPipeline,
    /// The lowest quality reflects no land.
    reflected: Option<wgpu::RenderPipeline>,
}

impl Pipelines {
    fn new(device: &wgpu::Device, groups: &[&Group], Variant { full, rivers, living, output }: Variant) -> Self {
        let module = shader(device, &isoterra_shaders::LAND.source(&[full, rivers, living]));
        let attributes = wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32x2, 2 => Float32x3, 3 => Uint32];
        let buffers = &[per_instance::<PatchInstance>(&attributes)];
        // No culling: a morphing sliver can be judged to face away, and leave a pinhole.
        let patches = |fragment, output| Drawing {
            buffers,
            ..Drawing::new(groups, &module, ["ground_vertex", fragment], output)
        };
        let backdrop = Drawing::new(groups, &module, ["backdrop_vertex", "backdrop_fragment"], output);
        Self {
            ground: patches("ground_fragment", output).pipeline(device),
            backdrop: Drawing { is_backdrop: true, ..backdrop }.pipeline(device),
            reflected: full.then(|| patches("ground_reflected", REFLECTION_SOURCE).pipeline(device)),
        }
    }
}

pub(super) struct GroundPass {
    pub patches: wgpu::Buffer,
    pipelines: HashMap<Variant, Pipelines>,
    meshes: HashMap<u32, PatchMesh>,
}

/// One frame's ground, ready to draw.
pub(super) struct GroundDraw {
    pipelines: Pipelines,
    indices: wgpu::Buffer,
    patches: wgpu::Buffer,
    index_count: u32,
    patch_count: u32,
}

impl GroundPass {
    pub fn new(device: &wgpu::Device) -> Self {
        let bytes = u64::from(4 * LAND_COLUMNS * LAND_COLUMNS) * size_of::<PatchInstance>() as u64;
        let patches = buffer(device, "patches", bytes, Usage::VERTEX | Usage::STORAGE | Usage::COPY_DST);
        Self { patches, pipelines: HashMap::new(), meshes: HashMap::new() }
    }

    /// Uploads a frame's patches, whose mesh takes every `stride`-th vertex. `groups` are the scene's and the lighting's.
    pub fn prepare(
        &mut self,
        job: &Job<'_>,
        groups: &[&Group],
        variant: Variant,
        patches: &[PatchInstance],
        stride: u32,
        skirts: bool,
    ) -> GroundDraw {
        job.upload(&self.patches, 0, patches);
        let mesh = self.meshes.entry(stride).or_insert_with(|| PatchMesh::new(job, stride));
        let pipelines =
            self.pipelines.entry(variant).or_insert_with(|| Pipelines::new(&job.context.device, groups, variant));
        GroundDraw {
            pipelines: pipelines.clone(),
            indices: mesh.indices.clone(),
            patches: self.patches.clone(),
            index_count: if skirts { mesh.with_skirt } else { mesh.ground },
            patch_count: patches.len() as u32,
        }
    }
}

impl GroundDraw {
    /// The triangles of one draw of the patches.
    pub fn triangles(&self) -> u32 {
        self.index_count / 3 * self.patch_count
    }

    fn patches(&self, pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.patches.slice(..));
        pass.draw_indexed(0..self.index_count, 0, 0..self.patch_count);
    }

    /// Draws the ground for the water to reflect, and returns the draw calls that took.
    pub fn draw_reflected(&self, pass: &mut wgpu::RenderPass<'_>, groups: &[&Group]) -> u32 {
        Group::set(groups, pass);
        self.pipelines.reflected.as_ref().inspect(|pipeline| self.patches(pass, pipeline)).is_some().into()
    }

    /// Draws the ground and the sky, and returns the draw calls that took.
    pub fn picture(&self, pass: &mut wgpu::RenderPass<'_>, groups: &[&Group]) -> u32 {
        Group::set(groups, pass);
        self.patches(pass, &self.pipelines.ground);
        pass.set_pipeline(&self.pipelines.backdrop);
        pass.draw(0..3, 0..1);
        2
    }
}
