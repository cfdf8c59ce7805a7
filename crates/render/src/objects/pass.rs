//! One frame's objects, from the plots around the eye to the draws of each pass.

use isoterra_core::world::cache_key::CacheKey;
use isoterra_gpu::{adapters::is_software, context::Context, job::Job};

use super::{
    assets::{ObjectAssets, Pipelines},
    cascades::Cascade,
    lists::{LIST_IMPOSTORS, LIST_MIRRORED, LIST_SHADOWS, Lists, Sources},
    models::MODELS,
    plots::{PlotStore, Survey},
};
use crate::{
    frame::{Frame, Lens},
    life::overlay::LivingId,
    lighting::{CASCADES, Lighting},
    pipelines::{Binding, Group, Output},
    scene::{Quality, Scene, Scenery, Sun},
    staging::Staging,
    tiles::lod::{Patch, Viewpoint},
};

/// What a shadow map shows. The number adds up how far each of its plots has grown in.
type Shadows = (Cascade, CacheKey, Option<LivingId>, Sun, Scenery, u32);

/// What is made when objects are first needed.
struct Kit {
    assets: ObjectAssets,
    store: PlotStore,
    lists: Lists,
}

#[derive(Default)]
pub(crate) struct ObjectPass {
    survey: Survey,
    kit: Option<Kit>,
    shadows: [Option<Shadows>; CASCADES],
    /// Whether the lists are those of the last frame.
    were_drawn: bool,
}

/// What the ground's part of a frame has settled.
pub(crate) struct View<'a> {
    pub scene: &'a Scene<'a>,
    pub lens: &'a Lens,
    pub viewpoint: &'a Viewpoint,
    pub output: Output,
    /// The patches that are drawn, and the buffer that holds them in that order.
    pub patches: (&'a [Patch], &'a wgpu::Buffer),
    /// What every shader of the landscape reads, and the groups of that and of the lighting.
    pub bindings: &'a [Binding<'a>],
    pub groups: [&'a Group; 2],
}

/// One frame's objects, ready to draw.
pub(crate) struct ObjectsDraw<'a> {
    kit: &'a Kit,
    pipelines: Pipelines,
    /// A bit for each shadow map that is to be drawn anew.
    stale_shadows: u32,
    /// Whether every plot is there, and fully grown.
    pub is_settled: bool,
}

impl ObjectPass {
    /// Makes the missing plots, adds the kernels that place their objects to a job, and gives the
    /// frame its shadow maps. `None` if no object is in range, or the GPU has no room for them.
    pub fn prepare(
        &mut self,
        staging: &mut Staging,
        job: &mut Job<'_>,
        view: &View<'_>,
        frame: &mut Frame,
    ) -> Option<ObjectsDraw<'_>> {
        let View { scene, lens, .. } = *view;
        let (range, is_full) = (f64::from(frame.ranges.y), scene.quality != Quality::Low);
        let cascades = Cascade::around(lens, scene.sun, range);
        let cascades = if is_full { &cascades[..] } else { &[] };
        let nearby = self.survey.nearby(scene, view.viewpoint, range, cascades);
        self.were_drawn = false;
        if scene.scenery == Scenery::NONE {
            return None;
        }
        // On hardware the kit is made with the first frame, so that no flight stops for it. A software
        // driver takes seconds over it, which a view from far away should not wait for.
        let device = &job.context.device;
        if self.kit.is_none() && !(nearby.is_empty() && is_software(&device.adapter_info())) {
            self.kit = Kit::new(job.context, view);
        }
        let kit = self.kit.as_mut()?;
        if kit.lists.is_living != scene.life.is_some() {
            kit.lists = lists(device, view, &kit.store);
        }
        let pipelines = kit.assets.pipelines(device, view.groups, is_full, view.output);
        if nearby.is_empty() {
            return None;
        }

        let (plots, is_settled) = kit.store.supply(staging, scene, &nearby);
        let mut stale_shadows = 0;
        for (index, cascade) in cascades.iter().enumerate() {
            frame.cascades[index] = cascade.seen_from(lens.eye);
            let grown = plots.iter().filter(|plot| plot.casts >> index & 1 == 1).map(|plot| plot.grown).sum();
            let shadows =
                (*cascade, scene.world.cache_key(), scene.life.map(|life| life.id()), scene.sun, scene.scenery, grown);
            stale_shadows |= u32::from(self.shadows[index].replace(shadows) != Some(shadows)) << index;
        }
        let has_grass = scene.scenery.grass && lens.clearance < f64::from(frame.ranges.z);
        let sources = Sources {
            frame,
            scenery: scene.scenery,
            plots: &plots,
            patches: view.patches.0,
            shadows: stale_shadows,
            tuft_spacing: has_grass.then(|| scene.quality.tuft_spacing()),
        };
        kit.lists.fill(job, &kit.assets.meshes, &sources);
        self.were_drawn = true;
        Some(ObjectsDraw { kit, pipelines, stale_shadows, is_settled })
    }

    /// The lists of the last frame, if it had any.
    pub fn lists(&self) -> Option<&Lists> {
        self.kit.as_ref().filter(|_| self.were_drawn).map(|kit| &kit.lists)
    }
}

fn lists(device: &wgpu::Device, view: &View<'_>, store: &PlotStore) -> Lists {
    Lists::new(device, view.bindings, &store.records, view.patches.1, view.scene.life.is_some())
}

impl Kit {
    fn new(context: &Context, view: &View<'_>) -> Option<Self> {
        let (kit, fault) = context.allocate(|| {
            let store = PlotStore::new(&context.device);
            let lists = lists(&context.device, view, &store);
            Self { assets: ObjectAssets::new(context), store, lists }
        });
        fault.map(|error| context.record(error)).is_none().then_some(kit)
    }
}

/// Each of these returns the draw calls that it took.
impl ObjectsDraw<'_> {
    fn begin(&self, pass: &mut wgpu::RenderPass<'_>, groups: &[&Group], pipeline: &wgpu::RenderPipeline) {
        Group::set(groups, pass);
        pass.set_pipeline(pipeline);
        pass.set_index_buffer(self.kit.assets.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Draws the shadow maps that are out of date.
    pub fn shadows(&self, encoder: &mut wgpu::CommandEncoder, scene: &Group, lighting: &Lighting) -> u32 {
        let Some([_, caster]) = &self.pipelines.reflected_and_caster else { return 0 };
        for cascade in (0..CASCADES).filter(|cascade| self.stale_shadows >> cascade & 1 == 1) {
            let mut pass = lighting.shadow_pass(encoder, cascade);
            self.begin(&mut pass, &[scene, &self.kit.assets.group], caster);
            self.kit.lists.draw(&mut pass, LIST_SHADOWS + cascade);
        }
        self.stale_shadows.count_ones()
    }

    /// Draws the nearer trees for the water to reflect.
    pub fn draw_reflected(&self, pass: &mut wgpu::RenderPass<'_>, [scene, lighting]: [&Group; 2]) -> u32 {
        let Some([reflected, _]) = &self.pipelines.reflected_and_caster else { return 0 };
        self.begin(pass, &[scene, &self.kit.assets.group, lighting], reflected);
        self.kit.lists.draw(pass, LIST_MIRRORED);
        1
    }

    /// Draws the meshes, grass first since it is nearest, and then the impostors.
    pub fn draw_main(&self, pass: &mut wgpu::RenderPass<'_>, [scene, lighting]: [&Group; 2]) -> u32 {
        self.begin(pass, &[scene, &self.kit.assets.group, lighting], &self.pipelines.mesh);
        pass.set_vertex_buffer(1, self.kit.assets.corners.slice(..));
        (0..MODELS).rev().for_each(|model| self.kit.lists.draw(pass, model));
        pass.set_pipeline(&self.pipelines.impostor);
        self.kit.lists.draw(pass, LIST_IMPOSTORS);
        MODELS as u32 + 1
    }
}
