//! One frame's objects, from the plots around the eye to the draws of each pass.

use isoterra_gpu::{
    adapters::is_software,
    context::Context,
    job::{Dispatch, Job},
    meter::Pass,
};

use super::{
    assets::{ObjectAssets, Pipelines},
    cascades::{CONTACT_CASCADE, Cascade, ShadowMaps, Shadows},
    placing::{Placer, switches},
    plots::{PlotStore, Survey},
};
use crate::{
    frame::{Frame, Lens},
    lighting::{CASCADES, Lighting},
    lists::{LIST_IMPOSTORS, LIST_LEAVES, LIST_MIRRORED_TREES, LIST_SHADOWS, LIST_SOLIDS, LIST_TUFTS, Lists},
    pipelines::{Binding, Group, Output},
    scene::{Quality, Scene, Scenery},
    staging::{Patience, Staging},
    tiles::{key::TileSource, lod::Viewpoint},
};

/// What is made when objects are first needed.
struct Kit {
    assets: ObjectAssets,
    store: PlotStore,
    placer: Placer,
}

#[derive(Default)]
pub(crate) struct ObjectPass {
    survey: Survey,
    kit: Option<Kit>,
    shadows: ShadowMaps,
}

/// What the ground's part of a frame has settled.
pub(crate) struct View<'a> {
    pub scene: &'a Scene<'a>,
    pub lens: &'a Lens,
    pub viewpoint: &'a Viewpoint,
    pub output: Output,
    pub tiles_made: u32,
    /// What every kernel that culls reads, and the groups of the scene and of the lighting.
    pub bindings: &'a [Binding<'a>],
    pub groups: [&'a Group; 2],
}

/// One frame's objects, ready to draw.
pub(crate) struct ObjectsDraw<'a> {
    group: &'a Group,
    /// The kernels that fill their lists.
    pub placings: Vec<Dispatch<'a>>,
    pipelines: Pipelines,
    /// A bit for each shadow map that is to be drawn anew.
    stale_shadows: u32,
    /// Whether every plot is there, and fully grown.
    pub is_settled: bool,
}

impl ObjectPass {
    /// Makes the missing plots, uploads what is to be placed, and gives the
    /// frame its shadow maps. `None` if no object is in range, or the GPU has no room for them.
    pub fn prepare(
        &mut self,
        staging: &mut Staging,
        job: &Job<'_>,
        view: &View<'_>,
        frame: &mut Frame,
    ) -> Option<ObjectsDraw<'_>> {
        let View { scene, lens, .. } = *view;
        if scene.scenery == Scenery::NONE {
            return None;
        }
        let (range, is_full) = (f64::from(frame.ranges.y), scene.quality != Quality::Low);
        let cascades = Cascade::around(lens, scene.sun, range);
        let cascades = if is_full { &cascades[..] } else { &[] };
        let has_kernels = staging.object_kernels(scene.world, scene.backend, Patience::None).is_some();
        let source = TileSource::new(scene.world, staging.maker(scene.backend, has_kernels));
        let nearby = self.survey.nearby(source, view.viewpoint, range, cascades);
        // On hardware the kit is made with the first frame, so that no flight stops for it. A software
        // driver takes seconds over it, which a view from far away should not wait for.
        let device = &job.context.device;
        if self.kit.is_none() && !(nearby.is_empty() && is_software(&device.adapter_info())) {
            self.kit = Kit::new(job.context, view);
        }
        let kit = self.kit.as_mut()?;
        if kit.placer.switches != switches(scene) {
            kit.placer = placer(device, view, &kit.store, &kit.assets);
        }
        let pipelines = kit.assets.pipelines(device, view.groups, is_full, view.output);
        if nearby.is_empty() {
            return None;
        }

        let (plots, is_settled) = kit.store.supply(staging, scene, &nearby, view.tiles_made);
        let wanted = |(index, cascade): (usize, &Cascade)| Shadows {
            of: (scene.world.cache_key(), scene.life.map(|life| life.id()), scene.sun, scene.scenery),
            cascade: *cascade,
            grown: plots.iter().filter(|plot| plot.casts >> index & 1 == 1).map(|plot| plot.grown).sum(),
        };
        let wanted: Vec<Shadows> = cascades.iter().enumerate().map(wanted).collect();
        let (stale_shadows, is_current) = self.shadows.update(&wanted, scene.tile_budget.is_some());
        for (index, cascade) in self.shadows.cascades().take(wanted.len()).enumerate() {
            frame.cascades[index] = cascade.seen_from(lens.eye);
            if index == CONTACT_CASCADE {
                frame.contact = cascade.contact_seen_from(lens.eye);
            }
        }
        let is_settled = is_settled && is_current && !staging.is_provisional(source.maker);
        let placings = kit.placer.dispatches(job, scene, frame, &plots, stale_shadows);
        Some(ObjectsDraw { group: &kit.assets.group, placings, pipelines, stale_shadows, is_settled })
    }
}

fn placer(device: &wgpu::Device, view: &View<'_>, store: &PlotStore, assets: &ObjectAssets) -> Placer {
    Placer::new(device, view.bindings, &store.records, assets, switches(view.scene))
}

impl Kit {
    fn new(context: &Context, view: &View<'_>) -> Option<Self> {
        let (kit, fault) = context.allocate(|| {
            let (store, assets) = (PlotStore::new(&context.device), ObjectAssets::new(context));
            Self { placer: placer(&context.device, view, &store, &assets), assets, store }
        });
        fault.map(|error| context.record(error)).is_none().then_some(kit)
    }
}

/// Each of these returns the draw calls that it took. Groups are the scene's and the lighting's.
impl ObjectsDraw<'_> {
    /// Draws the shadow maps that are out of date, and with one of them the contact map.
    pub fn shadows(&self, job: &mut Job<'_>, scene: &Group, lighting: &Lighting, lists: &Lists) -> u32 {
        let Some(pipelines) = &self.pipelines.lighting else { return 0 };
        let draw = |mut pass: Pass, pipeline, cascade| {
            Group::set(&[scene, self.group], &mut pass);
            lists.draw(&mut pass, pipeline, &[LIST_SHADOWS + cascade])
        };
        let mut calls = 0;
        for cascade in (0..CASCADES).filter(|cascade| self.stale_shadows >> cascade & 1 == 1) {
            calls += draw(lighting.shadow_pass(job, cascade), &pipelines.caster, cascade);
            if cascade == CONTACT_CASCADE {
                calls += draw(lighting.contact_pass(job), &pipelines.contact, cascade);
            }
        }
        calls
    }

    /// Draws the nearer trees for the water to reflect.
    pub fn reflected(&self, pass: &mut Pass, [scene, lighting]: [&Group; 2], lists: &Lists) -> u32 {
        let Some(pipelines) = &self.pipelines.lighting else { return 0 };
        Group::set(&[scene, self.group, lighting], pass);
        lists.draw(pass, &pipelines.reflected, &[LIST_MIRRORED_TREES])
    }

    pub fn solids(&self, pass: &mut Pass, [scene, lighting]: [&Group; 2], lists: &Lists) -> u32 {
        Group::set(&[scene, self.group, lighting], pass);
        lists.draw(pass, &self.pipelines.solid, &[LIST_SOLIDS])
    }

    /// Draws tufts, leaves and impostors, which is from near to far.
    pub fn foliage(&self, pass: &mut Pass, [scene, lighting]: [&Group; 2], lists: &Lists) -> u32 {
        Group::set(&[scene, self.group, lighting], pass);
        lists.draw(pass, &self.pipelines.leaf, &[LIST_TUFTS, LIST_LEAVES])
            + lists.draw(pass, &self.pipelines.impostor, &[LIST_IMPOSTORS])
    }
}
