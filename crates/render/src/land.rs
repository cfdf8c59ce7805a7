//! Draws the landscape: chooses its patches, supplies their tiles, and records a frame.

use isoterra_core::Position;
use isoterra_gpu::{
    adapters::is_software,
    job::Job,
    setup::{READ_ONLY, UNIFORM, buffer},
};
use wgpu::{
    BindingResource::{Sampler, TextureView},
    BufferUsages as Usage, TextureUsages,
};

use crate::{
    atmosphere::{Daylight, TABLE_SIDE},
    culling::{GroundCulling, Visibility},
    frame::{Frame, Lens},
    ground::{CHUNK_CELLS, GroundPass, PATCH_IN_PARENT, PATCH_IS_IRREGULAR, PATCH_QUADRANT, PatchInstance, Variant},
    land_atlas::{LandAtlas, Supply},
    life::{overlay::Overlay, texels::landscape_texels, weather::Weather},
    lighting::Lighting,
    lists::Lists,
    objects::{ObjectPass, View},
    passes::Passes,
    patterns,
    pipelines::{
        Binding, FILTERED, Group, INTEGERS, LAYERED, Output, SAMPLER, bilinear, can_blend, repeating, texture,
        write_texels,
    },
    scene::{Quality, Scene, Shading, Stats, Target},
    staging::{NO_SLOT, Purpose, Staging},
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
    patterns: wgpu::TextureView,
    tiling: wgpu::Sampler,
}

impl Shared {
    /// The bindings of frame.wgsl, surface.wgsl and life.wgsl.
    fn bindings<'a>(&'a self, atlas: &'a LandAtlas) -> [Binding<'a>; 12] {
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
            (LAYERED, TextureView(&self.patterns)),
            (SAMPLER, Sampler(&self.tiling)),
        ]
    }
}

pub(super) struct Landscape {
    pub atlas: LandAtlas,
    pub lists: Lists,
    objects: ObjectPass,
    visibility: Visibility,
    culling: GroundCulling,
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
    daylight: Option<(Option<[f32; 2]>, Daylight)>,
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
            patterns: patterns::texture(&staging.context),
            tiling: repeating(device, wgpu::MipmapFilterMode::Linear),
        };
        let (visibility, lists) = (Visibility::new(device), Lists::new(&staging.context));
        let common = [&shared.bindings(&atlas)[..], &visibility.bindings(), &lists.bindings()].concat();
        Self {
            group: Group::new(device, &shared.bindings(&atlas)),
            culling: GroundCulling::new(device, &common, &atlas.summaries),
            visibility,
            lists,
            atlas,
            objects: ObjectPass::default(),
            bounds: BoundsCache::default(),
            room: 1.0,
            format,
            shared,
            ground: GroundPass::default(),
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
        Patch { tile, quadrant, stands_in }: Patch,
    ) -> Option<PatchInstance> {
        let (own, parent) = (self.atlas.slots.get(source.key(tile))?, self.atlas.slots.get(source.key(tile.parent())));
        let (start, end) = viewpoint.morph(tile.level);
        let irregular = if stands_in || own.state.growth.grown < 1.0 { PATCH_IS_IRREGULAR } else { 0 };
        Some(PatchInstance {
            corner: [tile.corner().x.saturating_sub(origin.x), tile.corner().y.saturating_sub(origin.y)],
            place: tile.level | quadrant << PATCH_QUADRANT | tile.quadrant() << PATCH_IN_PARENT | irregular,
            slots: [own.slot, parent.map_or(NO_SLOT, |entry| entry.slot)],
            morph: if parent.is_some() {
                [start as f32, (1.0 / (end - start)) as f32, 1.0 - own.state.growth.grown]
            } else {
                [0.0; 3]
            },
        })
    }

    /// Chooses the patches in view, and makes as many of their tiles as the budget allows.
    fn select(
        &mut self,
        staging: &mut Staging,
        scene: &Scene<'_>,
        source: TileSource<'_>,
        lens: &Lens,
    ) -> (Viewpoint, Selection, Supply) {
        let params = scene.world.params();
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
        let light = scene.has_air().then(|| [scene.sun.direction().y, scene.life.map_or(0.0, |life| life.night)]);
        self.daylight.take_if(|(last, _)| *last != light);
        let (_, daylight) = self.daylight.get_or_insert_with(|| {
            let daylight =
                light.map_or_else(Daylight::without_air, |[height, night]| Daylight::new(height).by_night(night));
            write_texels(queue, self.shared.sky.texture(), 0, 0, &daylight.texels());
            (light, daylight)
        });
        daylight
    }

    pub fn draw(&mut self, staging: &mut Staging, scene: &Scene<'_>, target: &Target<'_>) -> Stats {
        let (lens, source) = (Lens::new(scene, target), staging.source(scene.world, scene.backend, Purpose::Landscape));
        let (viewpoint, shown, supply) = self.select(staging, scene, source, &lens);
        let tiles_lit = self.atlas.light(staging, scene.sun, source, &shown.tiles);
        let with_instance = |patch: &Patch| Some((*patch, self.instance(source, &viewpoint, lens.origin, *patch)?));
        let (patches, instances): (Vec<_>, Vec<_>) = shown.patches.iter().filter_map(with_instance).unzip();

        let (context, format, picture) = (staging.context.clone(), self.format, target.colour.texture());
        let mut frame = Frame::new(scene, &lens, self.daylight(&context.queue, scene), picture);
        let output = Output {
            colour: Some(format),
            depth: Some(target.depth.texture().format()),
            samples: picture.sample_count(),
            is_mirrored: lens.is_mirrored(),
        };
        let (full, rivers) = (scene.quality != Quality::Low, scene.world.params().has_rivers());
        let (living, own_look, airless) = (scene.life.is_some(), scene.has_own_look(), !scene.has_air());
        let calm = scene.world.recipe().is_some_and(|recipe| !recipe.has_surf());
        let variant = Variant { full, rivers, living, own_look, airless, calm, output };
        if let Some(life) = &scene.life {
            self.shared.life.update(&context.queue, life, || landscape_texels(life.ecosystem));
        }
        if full {
            frame.mirror_size =
                self.lighting.fit(&context.device, picture, scene.quality).map(|side| 1.0 / side as f32);
        }
        frame.patches = instances.len() as u32;
        frame.has_skirts = instances.iter().any(|patch| patch.place & PATCH_IS_IRREGULAR != 0).into();

        let (mut job, groups) = (Job::new(&context), [&self.group, &self.lighting.group]);
        self.lists.empty(&job, frame.stride);
        self.visibility.begin(&mut job, &patches, &instances);
        let ground = self.ground.prepare(&context.device, &groups, variant);
        let bindings =
            &[&self.shared.bindings(&self.atlas)[..], &self.visibility.bindings(), &self.lists.bindings()].concat();
        let view =
            View { scene, lens: &lens, viewpoint: &viewpoint, output, tiles_made: supply.made, bindings, groups };
        let objects = self.objects.prepare(staging, &job, &view, &mut frame);
        job.upload(&self.shared.frame, 0, &[frame]);
        let in_the_air = scene.life.filter(|_| can_blend(format));
        let weather = in_the_air.map(|life| self.weather.prepare(&job, &self.group, &life, lens.origin, output));

        // Crowns hide ground too, so its chunks are listed last.
        let horizon = (frame.horizon.z > 0.0).then(|| self.culling.trace_horizon());
        let placings = objects.iter().flat_map(|objects| objects.placings.clone());
        let culling: Vec<_> =
            horizon.into_iter().chain(placings).chain(self.culling.list_chunks(frame.patches)).collect();
        job.compute("culling", &culling);
        let is_for_phones = !full && !is_software(&context.device.adapter_info());
        let shows_holes = scene.shading == Shading::LoudBackground;
        let passes = Passes {
            scene: &self.group,
            lists: &self.lists,
            ground,
            objects: objects.as_ref(),
            weather,
            shows_holes,
            is_for_phones,
        };
        let before = if full { passes.lighting(&mut job, &mut self.lighting) } else { 0 };
        let draw_calls = before + passes.picture(&mut job, &self.lighting, target);
        job.submit();
        let has_ground = !supply.unsettled || (supply.full && viewpoint.range <= LEAST_RANGE);
        Stats {
            triangles: frame.patches * 8 * (CHUNK_CELLS / frame.stride).pow(2) * (1 + u32::from(full)),
            draw_calls,
            tiles_drawn: shown.tiles.len() as u32,
            tiles_made: supply.made,
            tiles_lit,
            tiles_held: self.atlas.slots.held() as u32,
            settled: has_ground
                && !staging.is_provisional(source.maker)
                && objects.is_none_or(|objects| objects.is_settled),
        }
    }
}
