//! Draws the 2D map straight from its tiles on the GPU.

use isoterra_backend::Backend;
use isoterra_core::World;
use isoterra_gpu::{
    job::Job,
    setup::{READ_ONLY, UNIFORM, buffer, shader},
};
use wgpu::{
    BindingResource::{Sampler, TextureView},
    BufferUsages as Usage,
    TextureFormat::Rgba8Unorm,
};

use crate::{
    life::{Living, map_look::MapLook, overlay::Overlay},
    pipelines::{Drawing, FILTERED, Group, Output, Pane, SAMPLER, atlas, bilinear, per_instance, written},
    scene::Stats,
    staging::{Patience, Purpose, Staging, TileKernel},
    tiles::{
        TEXELS_PER_SIDE,
        map::{ATLAS, MapView, Piece},
        slots::Slots,
    },
};

/// Powers of two, so that texture coordinates are exact and every slot filters alike.
pub const ATLAS_SIZE: [u32; 2] =
    [(ATLAS.0 * TEXELS_PER_SIDE).next_power_of_two(), (ATLAS.1 * TEXELS_PER_SIDE).next_power_of_two()];

pub(super) struct Map {
    slots: Slots<()>,
    colour: TileKernel,
    frame: wgpu::Buffer,
    pieces: wgpu::Buffer,
    group: Group,
    life: Overlay,
    /// For one world, for the difference of two, and for a living island.
    pipelines: [wgpu::RenderPipeline; 3],
}

impl Map {
    pub fn new(staging: &Staging, format: wgpu::TextureFormat) -> Self {
        let (device, slots) = (&staging.context.device, Slots::new(ATLAS.0, ATLAS.1));
        let atlas = atlas(device, ATLAS_SIZE, Rgba8Unorm);
        let rest = [(READ_ONLY, staging.staged.as_entire_binding()), (written(Rgba8Unorm), TextureView(&atlas))];
        let colour = TileKernel::new(staging, &isoterra_shaders::MAP_TILE, "colour_map", TEXELS_PER_SIDE, &rest);
        let frame = buffer(device, "map frame", 32, Usage::UNIFORM | Usage::COPY_DST);
        let pieces = buffer(
            device,
            "map pieces",
            (slots.capacity() * size_of::<Piece>()) as u64,
            Usage::VERTEX | Usage::COPY_DST,
        );
        let (sampler, life) = (bilinear(device), Overlay::new(device));
        let group = Group::new(
            device,
            &[
                (UNIFORM, frame.as_entire_binding()),
                (FILTERED, TextureView(&atlas)),
                (SAMPLER, Sampler(&sampler)),
                (FILTERED, TextureView(&life.view)),
            ],
        );
        let module = shader(device, &isoterra_shaders::MAP.source(&[format.is_srgb()]));
        let attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Uint32x2];
        let (buffers, topology) = (&[per_instance::<Piece>(&attributes)], wgpu::PrimitiveTopology::TriangleStrip);
        let pipelines = ["map_fragment", "difference_fragment", "living_fragment"].map(|fragment| {
            Drawing {
                buffers,
                topology,
                ..Drawing::new(&[&group], &module, ["map_vertex", fragment], Output::flat(format))
            }
            .pipeline(device)
        });
        Self { slots, colour, frame, pieces, group, life, pipelines }
    }

    pub fn draw(
        &mut self,
        staging: &mut Staging,
        worlds: &[(&World, &Backend)],
        life: Option<Living<'_>>,
        view: &MapView,
        budget: u32,
        pane: &Pane<'_>,
    ) -> Stats {
        let sources: Vec<_> =
            worlds.iter().map(|(world, backend)| staging.source(world, backend, Purpose::Map)).collect();
        let plan = view.plan(&mut self.slots, &sources, budget);
        for (index, (world, backend)) in worlds.iter().enumerate() {
            let tiles: Vec<_> = plan.jobs.iter().filter(|job| job.0 == index).map(|job| (job.1, job.2)).collect();
            staging.make(world, backend, &tiles, Purpose::Map, &self.colour);
        }
        if let Some(life) = &life {
            self.life.update(&staging.context.queue, life, || MapLook::new(life).texels);
        }
        let [origin, size] = [pane.origin, pane.size].map(|pair| pair.map(|pixels| pixels as f32));
        let frame = [origin, size, view.centre.map(|metres| metres as f32), [view.metres_per_pixel as f32, 0.0]];
        let mut job = Job::new(&staging.context);
        job.upload(&self.frame, 0, &frame);
        job.upload(&self.pieces, 0, &plan.pieces);

        let mut pass = pane.pass(&mut job, "map");
        pass.set_pipeline(&self.pipelines[if life.is_some() { 2 } else { usize::from(worlds.len() > 1) }]);
        Group::set(&[&self.group], &mut pass);
        pass.set_vertex_buffer(0, self.pieces.slice(..));
        pass.draw(0..4, 0..plan.pieces.len() as u32);
        drop(pass);
        job.submit();
        for (world, backend) in worlds {
            staging.tile_kernel(world, backend, Purpose::Map, Patience::Advance);
        }
        let stats = plan.stats(&self.slots);
        let is_provisional = sources.iter().any(|source| staging.is_provisional(source.maker));
        Stats { settled: stats.settled && !is_provisional, ..stats }
    }
}
