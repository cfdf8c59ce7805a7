//! Draws the landscape: chooses its patches, and runs the passes for shadows, reflections and the picture.

use isoterra_core::Position;
use isoterra_gpu::{
    job::Job,
    setup::{READ_ONLY, UNIFORM, buffer},
};
use wgpu::{
    BindingResource::{Sampler, TextureView},
    BufferUsages as Usage, TextureUsages,
};

use crate::{
    atmosphere::{Daylight, TABLE_SIDE},
    frame::{Frame, Lens},
    ground::{GroundDraw, GroundPass, PatchInstance, Variant},
    land_atlas::{LandAtlas, Supply},
    life::{
        overlay::Overlay,
        texels::landscape_texels,
        weather::{Weather, WeatherDraw},
    },
    lighting::Lighting,
    objects::{ObjectPass, ObjectsDraw, View},
    pipelines::{Binding, FILTERED, Group, INTEGERS, Output, SAMPLER, bilinear, texture, write_texels},
    scene::{Quality, Scene, Stats, Target},
    staging::{NO_SLOT, Staging},
    tiles::{
        bounds::BoundsCache,
        key::TileSource,
        lod::{LEAST_RANGE, Patch, Selection, Viewpoint},
    },
};

/// What every shader of the landscape reads beside the atlas.
struct Shared {
    frame: wgpu::Buffer,
    sampler: wgpu::Sampler,
    sky: wgpu::TextureView,
    life: Overlay,
}

impl Shared {
    /// The bindings of frame.wgsl, surface.wgsl and life.wgsl.
    fn bindings<'a>(&'a self, atlas: &'a LandAtlas) -> [Binding<'a>; 10] {
        [
            (UNIFORM, self.frame.as_entire_binding()),
            (SAMPLER, Sampler(&self.sampler)),
            (FILTERED, TextureView(&self.sky)),
            (INTEGERS, TextureView(&atlas.heights)),
            (READ_ONLY, atlas.lights.as_entire_binding()),
            (READ_ONLY, atlas.growths.as_entire_binding()),
            (FILTERED, TextureView(&atlas.albedo)),
            (FILTERED, TextureView(&atlas.normals)),
            (FILTERED, TextureView(&atlas.waters)),
            (FILTERED, TextureView(&self.life.view)),
        ]
    }
}

pub(super) struct Landscape {
    pub atlas: LandAtlas,
    pub objects: ObjectPass,
    bounds: BoundsCache,
    /// The share of the quality's range that the atlas has room for.
    room: f64,
    format: wgpu::TextureFormat,
    shared: Shared,
    group: Group,
    ground: GroundPass,
    lighting: Lighting,
    weather: Weather,
    /// The last height of the sun and depth of night, and their colours.
    daylight: Option<([f32; 2], Daylight)>,
}

impl Landscape {
    pub fn new(staging: &Staging, format: wgpu::TextureFormat) -> Self {
        let (device, atlas) = (&staging.context.device, LandAtlas::new(staging));
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let shared = Shared {
            frame: buffer(device, "frame", size_of::<Frame>() as u64, Usage::UNIFORM | Usage::COPY_DST),
            sampler: bilinear(device),
            sky: texture(device, [TABLE_SIDE; 2], wgpu::TextureFormat::Rgba16Float, 1, usage),
            life: Overlay::new(device),
        };
        Self {
            group: Group::new(device, &shared.bindings(&atlas)),
            atlas,
            objects: ObjectPass::default(),
            bounds: BoundsCache::default(),
            room: 1.0,
            format,
            shared,
            ground: GroundPass::new(device),
            lighting: Lighting::new(device),
            weather: Weather::new(device),
            daylight: None,
        }
    }

    fn instance(
        &self,
        source: TileSource<'_>,
        viewpoint: &Viewpoint,
        origin: Position,
        Patch { tile, quadrant }: Patch,
    ) -> Option<PatchInstance> {
        let (own, parent) = (self.atlas.slots.get(source.key(tile))?, self.atlas.slots.get(source.key(tile.parent())));
        let (start, end) = viewpoint.morph(tile.level);
        Some(PatchInstance {
            corner: [tile.corner().x.saturating_sub(origin.x), tile.corner().y.saturating_sub(origin.y)],
            place: tile.level | quadrant << 8 | tile.quadrant() << 16,
            slots: [own.slot, parent.map_or(NO_SLOT, |entry| entry.slot)],
            morph: if parent.is_some() {
                [start as f32, (1.0 / (end - start)) as f32, 1.0 - own.state.growth.grown]
            } else {
                [0.0; 3]
            },
        })
    }

    /// Chooses the patches in view, and makes as many of their tiles as the budget allows.
    fn select(&mut self, staging: &mut Staging, scene: &Scene<'_>, lens: &Lens) -> (Viewpoint, Selection, Supply) {
        let (params, source) = (scene.world.params(), TileSource::of(scene.world, scene.backend));
        // A picture with no budget is complete in itself, so it owes nothing to the pictures before it.
        if scene.tile_budget.is_none() {
            self.room = 1.0;
        }
        // A view that needs more than the atlas holds gets less detail.
        let (viewpoint, wanted) = loop {
            let range = scene.quality.range(lens.focal) * self.room;
            let viewpoint = Viewpoint::new(lens.eye, lens.clearance, range, lens.matrix.as_dmat4());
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
        (viewpoint, shown, supply)
    }

    /// The colours of a scene's sun. They are worked out again only when its height or the night has changed.
    fn daylight(&mut self, queue: &wgpu::Queue, scene: &Scene<'_>) -> &Daylight {
        let light @ [height, night] = [scene.sun.direction().y, scene.life.map_or(0.0, |life| life.night)];
        self.daylight.take_if(|(last, _)| *last != light);
        let (_, daylight) = self.daylight.get_or_insert_with(|| {
            let daylight = Daylight::new(height).by_night(night);
            write_texels(queue, self.shared.sky.texture(), 0, 0, &daylight.texels());
            (light, daylight)
        });
        daylight
    }

    pub fn draw(&mut self, staging: &mut Staging, scene: &Scene<'_>, target: &Target<'_>) -> Stats {
        let (lens, source) = (Lens::new(scene, target), TileSource::of(scene.world, scene.backend));
        let (viewpoint, shown, supply) = self.select(staging, scene, &lens);
        let tiles_lit = self.atlas.light(staging, scene.sun, source, &shown.tiles);
        let with_instance = |patch: &Patch| Some((*patch, self.instance(source, &viewpoint, lens.origin, *patch)?));
        let (patches, instances): (Vec<_>, Vec<_>) = shown.patches.iter().filter_map(with_instance).unzip();

        let (context, format, picture) = (staging.context.clone(), self.format, target.colour.texture());
        let mut frame = Frame::new(scene, &lens, self.daylight(&context.queue, scene), format);
        let output = Output {
            colour: Some(format),
            depth: Some(target.depth.texture().format()),
            samples: picture.sample_count(),
        };
        let (full, rivers) = (scene.quality != Quality::Low, scene.world.params().has_rivers());
        let variant = Variant { full, rivers, living: scene.life.is_some(), output };
        if let Some(life) = &scene.life {
            self.shared.life.update(&context.queue, life, || landscape_texels(life.ecosystem));
        }
        if variant.full {
            self.lighting.fit(&context.device, picture);
        }
        let (mut job, groups) = (Job::new(&context), [&self.group, &self.lighting.group]);
        // While a parent stands in, or a tile fades in, neighbours do not meet. Skirts close the gaps.
        let ground = self.ground.prepare(&job, &groups, variant, &instances, frame.stride, supply.unsettled);
        let view = View {
            scene,
            lens: &lens,
            viewpoint: &viewpoint,
            output,
            patches: (&patches, &self.ground.patches),
            bindings: &self.shared.bindings(&self.atlas),
            groups,
        };
        let objects = self.objects.prepare(staging, &mut job, &view, &mut frame);
        job.upload(&self.shared.frame, 0, &[frame]);
        // Blending into 32-bit floats is an optional feature.
        let in_the_air = scene.life.filter(|_| format != wgpu::TextureFormat::Rgba32Float);
        let weather = in_the_air.map(|life| self.weather.prepare(&job, &self.group, &life, lens.origin, output));

        let passes = Passes { scene: &self.group, ground: &ground, objects: objects.as_ref(), weather };
        let before = if variant.full { passes.lighting(&mut job, &mut self.lighting) } else { 0 };
        let draw_calls = before + passes.picture(&mut job, &self.lighting, target);
        job.submit();
        let has_ground = !supply.unsettled || (supply.full && viewpoint.range <= LEAST_RANGE);
        Stats {
            triangles: ground.triangles() * (1 + u32::from(variant.full)),
            draw_calls,
            tiles_drawn: shown.tiles.len() as u32,
            tiles_made: supply.made,
            tiles_lit,
            tiles_held: self.atlas.slots.held() as u32,
            settled: has_ground && objects.is_none_or(|objects| objects.is_settled),
        }
    }
}

/// What a frame's passes draw. Each returns the draw calls that it took.
struct Passes<'a> {
    scene: &'a Group,
    ground: &'a GroundDraw,
    objects: Option<&'a ObjectsDraw<'a>>,
    weather: Option<WeatherDraw<'a>>,
}

impl Passes<'_> {
    /// Draws the shadow maps and the reflections.
    fn lighting(&self, job: &mut Job<'_>, lighting: &mut Lighting) -> u32 {
        let groups = [self.scene, &lighting.group];
        let mut calls = self.objects.map_or(0, |objects| objects.shadows(&mut job.encoder, self.scene, lighting));
        let mut pass = lighting.reflection_pass(&mut job.encoder);
        calls += self.ground.draw_reflected(&mut pass, &groups);
        calls += self.objects.map_or(0, |objects| objects.draw_reflected(&mut pass, groups));
        drop(pass);
        lighting.reflect(&job.context.device, &mut job.encoder, self.scene);
        calls + 1
    }

    fn picture(&self, job: &mut Job<'_>, lighting: &Lighting, target: &Target<'_>) -> u32 {
        let scratch = if target.keeps_only_picture { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let colour_store = if target.resolve.is_some() { scratch } else { wgpu::StoreOp::Store };
        let mut pass = job.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.colour,
                depth_slice: None,
                resolve_target: target.resolve,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: colour_store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: target.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: scratch }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        // Objects go first, since they hide ground that costs more to shade than they do.
        let groups = [self.scene, &lighting.group];
        let mut calls = self.objects.map_or(0, |objects| objects.draw_main(&mut pass, groups));
        calls += self.ground.picture(&mut pass, &groups);
        calls + self.weather.as_ref().map_or(0, |weather| weather.picture(&mut pass, self.scene))
    }
}
