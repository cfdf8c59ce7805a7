//! Draws the landscape: one instanced grid for the ground, and then the sky behind it.

use std::collections::HashMap;

use glam::{DVec3, Mat4, Vec3};
use wgpu::{
    BindingResource::{Sampler, TextureView},
    BufferUsages as Usage,
};

use super::{
    land_atlas::{COLUMNS, LandAtlas},
    pipelines::{Drawing, FILTERED, INTEGERS, SAMPLER, bilinear},
    scene::{Quality, Scene, Stats, Target, metres_per_view_metre},
    sources,
    staging::{NO_SLOT, Staging},
    tiles::{
        STEPS_PER_METRE, VERTICES_PER_SIDE,
        bounds::{BoundsCache, clearance},
        key::TileSource,
        lod::{LEAST_RANGE, Patch, REACH, Viewpoint},
    },
};
use crate::{
    gpu::{
        job::Job,
        setup::{READ_ONLY, UNIFORM, bind_group, buffer, layouts, shader},
    },
    world::units::Position,
};

/// The cells a side of one patch.
const PATCH: u32 = (VERTICES_PER_SIDE - 1) / 2;
/// Waves repeat after this many seconds, so time stays precise as a float.
const WAVE_PERIOD: f64 = 8192.0;

/// It has the layout of `Frame` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Frame {
    pub view_projection: [f32; 16],
    pub inverse: [f32; 16],
    pub eye: Vec3,
    pub clearance: f32,
    pub sun: Vec3,
    pub time: f32,
    pub sunlight: Vec3,
    pub pixel: f32,
    pub zenith: Vec3,
    pub reach: f32,
    pub horizon: Vec3,
    pub debug: u32,
    pub wrapped: [f32; 2],
    pub stride: u32,
    pub encode: u32,
}

/// `Patch` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
struct Instance {
    corner: [i32; 2],
    place: u32,
    slots: [u32; 2],
    morph: [f32; 3],
}

/// A patch's triangles, and after them those of its skirt.
struct PatchMesh {
    indices: wgpu::Buffer,
    ground: u32,
    with_skirt: u32,
}

impl PatchMesh {
    fn new(staging: &Staging, stride: u32) -> Self {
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
        let buffer = buffer(&staging.context.device, "patch", 2 * indices.len() as u64, Usage::INDEX | Usage::COPY_DST);
        staging.context.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&indices));
        Self { indices: buffer, ground, with_skirt: indices.len() as u32 }
    }
}

/// What a pair of pipelines depends on: full shading, the sample count and the depth format.
type Variant = (bool, u32, wgpu::TextureFormat);

pub(super) struct Land {
    pub atlas: LandAtlas,
    bounds: BoundsCache,
    /// The share of the quality's range that the atlas has room for.
    room: f64,
    format: wgpu::TextureFormat,
    frame: wgpu::Buffer,
    instances: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    layout: wgpu::PipelineLayout,
    pipelines: HashMap<Variant, [wgpu::RenderPipeline; 2]>,
    meshes: HashMap<u32, PatchMesh>,
}

impl Land {
    pub fn new(staging: &Staging, format: wgpu::TextureFormat) -> Self {
        let (device, atlas) = (&staging.context.device, LandAtlas::new(staging));
        let frame = buffer(device, "frame", size_of::<Frame>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        let instances = buffer(
            device,
            "patches",
            u64::from(4 * COLUMNS * COLUMNS) * size_of::<Instance>() as u64,
            Usage::VERTEX | Usage::COPY_DST,
        );
        let (group, layout) = layouts(
            device,
            wgpu::ShaderStages::VERTEX_FRAGMENT,
            &[UNIFORM, INTEGERS, READ_ONLY, FILTERED, FILTERED, SAMPLER, FILTERED],
        );
        let sampler = bilinear(device);
        let resources = [
            frame.as_entire_binding(),
            TextureView(&atlas.heights),
            atlas.lights.as_entire_binding(),
            TextureView(&atlas.albedo),
            TextureView(&atlas.normals),
            Sampler(&sampler),
            TextureView(&atlas.waters),
        ];
        let bindings = bind_group(device, &group, &resources);
        Self {
            atlas,
            bounds: BoundsCache::default(),
            room: 1.0,
            format,
            frame,
            instances,
            bindings,
            layout,
            pipelines: HashMap::new(),
            meshes: HashMap::new(),
        }
    }

    /// The ground's pipeline and the backdrop's.
    fn pipelines(&mut self, device: &wgpu::Device, variant: Variant) -> [wgpu::RenderPipeline; 2] {
        let (full, samples, depth_format) = variant;
        let make = || {
            let depth = |write, compare| wgpu::DepthStencilState {
                format: depth_format,
                depth_write_enabled: Some(write),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            };
            let ground = Drawing {
                layout: &self.layout,
                module: &shader(device, "land", &sources::land(full)),
                entries: ["ground_vertex", "ground_fragment"],
                instance: (
                    size_of::<Instance>(),
                    &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32, 2 => Uint32x2, 3 => Float32x3],
                ),
                format: self.format,
                samples,
                depth: Some(depth(true, wgpu::CompareFunction::Greater)),
                // No culling: a morphing sliver can be judged to face away, and leave a pinhole.
                primitive: Default::default(),
            };
            let backdrop = Drawing {
                entries: ["backdrop_vertex", "backdrop_fragment"],
                instance: (0, &[]),
                depth: Some(depth(false, wgpu::CompareFunction::GreaterEqual)),
                ..ground.clone()
            };
            [ground, backdrop].map(|drawing| drawing.pipeline(device))
        };
        self.pipelines.entry(variant).or_insert_with(make).clone()
    }

    fn instance(
        &self,
        source: TileSource<'_>,
        viewpoint: &Viewpoint,
        origin: Position,
        Patch { tile, quadrant }: Patch,
    ) -> Option<Instance> {
        let (own, parent) = (self.atlas.slots.get(source.key(tile))?, self.atlas.slots.get(source.key(tile.parent())));
        let (start, end) = viewpoint.morph(tile.level);
        Some(Instance {
            corner: [tile.corner().x.saturating_sub(origin.x), tile.corner().y.saturating_sub(origin.y)],
            place: tile.level | quadrant << 8 | tile.quadrant() << 16,
            slots: [own.slot, parent.map_or(NO_SLOT, |entry| entry.slot)],
            morph: if parent.is_some() {
                [start as f32, (1.0 / (end - start)) as f32, 1.0 - own.state.grown]
            } else {
                [0.0; 3]
            },
        })
    }

    pub fn draw(&mut self, staging: &mut Staging, scene: &Scene<'_>, target: &Target<'_>) -> Stats {
        let Scene { world, camera, quality, .. } = *scene;
        let scale = metres_per_view_metre(world);
        let matrix = Mat4::from_cols_array_2d(&camera.view_projection) * Mat4::from_scale(Vec3::splat(scale as f32));
        let lens = matrix.row(1).truncate().length() / matrix.row(3).truncate().length();
        let focal = f64::from(lens) * f64::from(target.colour.texture().height()) / 2.0;
        let eye = DVec3::from(camera.eye) / scale;
        let clearance = clearance(world, eye.to_array());
        let (params, source) = (world.params(), TileSource::of(world, scene.backend));

        // A picture with no budget is complete in itself, so it owes nothing to the pictures before it.
        if scene.tile_budget.is_none() {
            self.room = 1.0;
        }
        // A view that needs more than the atlas holds gets less detail.
        let (viewpoint, wanted) = loop {
            let viewpoint = Viewpoint::new(eye, clearance, quality.range(focal) * self.room, matrix.as_dmat4());
            let wanted = viewpoint.select(&params, |tile| self.bounds.get(source, tile), |_| true);
            if wanted.tiles.len() <= self.atlas.slots.capacity() || viewpoint.range <= LEAST_RANGE {
                break (viewpoint, wanted);
            }
            self.room *= 0.9;
        };
        let supply = self.atlas.supply(staging, scene, source, &wanted.tiles);
        if supply.full {
            self.room = (self.room * 0.95).max(0.3);
        } else if wanted.tiles.len() * 3 < self.atlas.slots.capacity() {
            self.room = (self.room * 1.005).min(1.0);
        }
        let shown = if supply.unsettled {
            viewpoint.select(
                &params,
                |tile| self.bounds.get(source, tile),
                |tile| self.atlas.slots.get(source.key(tile)).is_some(),
            )
        } else {
            wanted
        };
        let tiles_lit = self.atlas.light(staging, scene.sun, source, &shown.tiles);

        let origin = Position { x: (eye.x * STEPS_PER_METRE) as i32, y: (eye.z * STEPS_PER_METRE) as i32 };
        let instances: Vec<Instance> =
            shown.patches.iter().filter_map(|patch| self.instance(source, &viewpoint, origin, *patch)).collect();
        let daylight = scene.sun.daylight();
        let frame = Frame {
            view_projection: matrix.to_cols_array(),
            inverse: matrix.as_dmat4().inverse().as_mat4().to_cols_array(),
            eye: (eye - DVec3::new(origin.x.into(), 0.0, origin.y.into()) / STEPS_PER_METRE).as_vec3(),
            clearance: clearance as f32,
            sun: scene.sun.direction(),
            time: scene.time.rem_euclid(WAVE_PERIOD) as f32,
            sunlight: daylight.sunlight,
            pixel: (1.0 / focal) as f32,
            zenith: daylight.zenith,
            reach: if params.is_endless() { (1.0 / REACH) as f32 } else { 0.0 },
            horizon: daylight.horizon,
            debug: scene.shading as u32,
            wrapped: [eye.x, eye.z].map(|metres| ((metres + 512.0).rem_euclid(1024.0) - 512.0) as f32),
            stride: quality.stride(),
            encode: (!takes_linear(self.format)).into(),
        };
        // While a parent stands in, or a tile fades in, neighbours do not meet. Skirts close the gaps.
        let indices = self.submit(staging, target, &frame, &instances, quality, supply.unsettled);
        Stats {
            triangles: indices / 3 * instances.len() as u32,
            tiles_drawn: shown.tiles.len() as u32,
            tiles_made: supply.made,
            tiles_lit,
            tiles_held: self.atlas.slots.len() as u32,
            settled: !supply.unsettled || (supply.full && viewpoint.range <= LEAST_RANGE),
        }
    }

    /// Draws the patches and the sky, and returns how many indices each patch has.
    fn submit(
        &mut self,
        staging: &Staging,
        target: &Target<'_>,
        frame: &Frame,
        instances: &[Instance],
        quality: Quality,
        skirts: bool,
    ) -> u32 {
        let mut job = Job::new(&staging.context);
        job.upload(&self.frame, 0, &[*frame]);
        job.upload(&self.instances, 0, instances);
        let [ground, backdrop] = self.pipelines(
            &staging.context.device,
            (quality != Quality::Low, target.colour.texture().sample_count(), target.depth.texture().format()),
        );
        let mesh = self.meshes.entry(frame.stride).or_insert_with(|| PatchMesh::new(staging, frame.stride));
        let indices = if skirts { mesh.with_skirt } else { mesh.ground };

        let scratch = if target.keeps_only_picture { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let colour_store = if target.resolve.is_some() { scratch } else { wgpu::StoreOp::Store };
        let mut pass = job.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.colour,
                depth_slice: None,
                resolve_target: target.resolve,
                ops: wgpu::Operations { store: colour_store, ..Default::default() },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: target.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: scratch }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_pipeline(&ground);
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw_indexed(0..indices, 0, 0..instances.len() as u32);
        pass.set_pipeline(&backdrop);
        pass.draw(0..3, 0..1);
        drop(pass);
        job.submit();
        indices
    }
}

/// Whether a target encodes sRGB itself, or holds floats, which by convention are linear.
fn takes_linear(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}
