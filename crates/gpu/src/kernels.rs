//! A device's kernels for fills and objects. Each holds only what its world and its layer need, is compiled when it is
//! first needed, and is trusted with a kind of work once it has done some with the reference's bits.

use std::sync::Arc;

use isoterra_core::{Layer, World, recipe::program::Program, world::stages::Want};

use crate::{
    context::Context,
    job::Kernel,
    once::{Once, Pending},
    recent::Recent,
    scatter::ScatterKernels,
    self_check::{check_layer, check_objects},
    sources::Sources,
};

/// The kernels that fill a layer.
#[derive(Clone, Debug)]
pub enum FillKernels {
    /// The sample kernel writes the values itself.
    Direct {
        sample: Kernel,
    },
    /// A second kernel reads each sample's neighbours.
    Bordered {
        sample: Kernel,
        pack: Kernel,
    },
    Fbm(Kernel),
}

impl FillKernels {
    pub fn sample(&self) -> Option<&Kernel> {
        match self {
            Self::Direct { sample } | Self::Bordered { sample, .. } => Some(sample),
            Self::Fbm(_) => None,
        }
    }
}

/// The kernels that place objects.
#[derive(Clone, Debug)]
pub struct ObjectKernels {
    pub sample: Kernel,
    pub scatter: ScatterKernels,
}

/// The stages that a world has beside its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stages {
    pub has_water: bool,
    pub has_edits: bool,
    pub is_folded: bool,
}

impl Stages {
    fn of(world: &World) -> Self {
        let stages = &world.stages;
        let is_folded = !stages.source.config.fold.is_none();
        Self { has_water: stages.water_settings.is_some(), has_edits: stages.edited.is_some(), is_folded }
    }
}

/// The kernels of one source: a recipe, or the presets' generator.
#[derive(Default)]
struct OfSource {
    compiled: Once<(Stages, Want), Kernel>,
    for_layers: Once<(Stages, Layer), FillKernels>,
    for_objects: Once<Stages, ObjectKernels>,
}

pub struct Kernels {
    presets: Arc<OfSource>,
    recipes: Recent<Program, Arc<OfSource>>,
    /// The kernels of the `layer` shader, by name.
    writers: Once<&'static str, Kernel>,
    scatter: Once<(), ScatterKernels>,
    pub sources: Sources,
    /// False for a device whose faults are to be reported in full.
    pub(crate) are_checked: bool,
    context: Context,
}

impl Kernels {
    pub(crate) fn new(context: &Context, sources: &Sources, are_checked: bool) -> Self {
        let (presets, recipes, writers, scatter) = Default::default();
        Self { presets, recipes, writers, scatter, sources: sources.clone(), are_checked, context: context.clone() }
    }

    fn of_source(&self, world: &World) -> Arc<OfSource> {
        match world.stages.source.program() {
            Some(program) => self.recipes.get_or_make(Some(program), Arc::default),
            None => self.presets.clone(),
        }
    }

    fn sample(&self, world: &World, want: Want) -> Pending<Kernel> {
        let stages = Stages::of(world);
        self.of_source(world).compiled.get((stages, want), || {
            let (context, sources) = (self.context.clone(), self.sources.clone());
            let [flow, surface, cover] = [Want::Flow, Want::Surface, Want::Cover].map(|each| each == want);
            let switches = [stages.has_water, stages.has_edits, stages.is_folded, flow, surface, cover];
            let source = isoterra_shaders::SAMPLE.source_for(&switches, world.stages.source.program().map(|it| &**it));
            let compile = move |device: &wgpu::Device| Kernel::only(device, &sources.alter(source), "generate");
            async move { context.compile_aside(compile).await }
        })
    }

    fn writer(&self, entry: &'static str) -> Pending<Kernel> {
        self.writers.get(entry, || {
            let (context, source) = (self.context.clone(), self.sources.of(&isoterra_shaders::LAYER));
            async move { context.compile_aside(move |device| Kernel::only(device, &source, entry)).await }
        })
    }

    /// The kernels that fill a layer of a world, once they have passed their check.
    pub fn for_layer(&self, world: &World, layer: Layer) -> Pending<FillKernels> {
        let is_plain_fbm = layer == Layer::Fbm && !Stages::of(world).is_folded;
        let (source, stages) = if is_plain_fbm {
            (self.presets.clone(), Stages::default())
        } else {
            (self.of_source(world), Stages::of(world))
        };
        source.for_layers.get((stages, layer), || {
            let kernels = if is_plain_fbm {
                Unfinished::Fbm(self.writer("fill_fbm"))
            } else {
                Unfinished::Sampled(
                    self.sample(world, layer.want()),
                    (layer.border() > 0).then(|| self.writer("pack_values")),
                )
            };
            let (context, world, is_checked) = (self.context.clone(), world.clone(), self.are_checked);
            async move {
                let kernels = match kernels {
                    Unfinished::Fbm(kernel) => FillKernels::Fbm(kernel.await?),
                    Unfinished::Sampled(sample, None) => FillKernels::Direct { sample: sample.await? },
                    Unfinished::Sampled(sample, Some(pack)) => {
                        FillKernels::Bordered { sample: sample.await?, pack: pack.await? }
                    }
                };
                if is_checked {
                    check_layer(&context, &kernels, &world, stages, layer).await?;
                }
                Ok(kernels)
            }
        })
    }

    /// The kernels that place a world's objects, once they have passed their check.
    pub fn for_objects(&self, world: &World) -> Pending<ObjectKernels> {
        let (stages, cover) = (Stages::of(world), self.for_layer(world, Layer::Paint));
        self.of_source(world).for_objects.get(stages, || {
            let scatter = self.scatter.get((), || {
                let context = self.context.clone();
                async move { context.compile_aside(ScatterKernels::new).await }
            });
            let sample = self.sample(world, Want::Cover);
            let (context, world, is_checked) = (self.context.clone(), world.clone(), self.are_checked);
            async move {
                cover.await?;
                let kernels = ObjectKernels { sample: sample.await?, scatter: scatter.await? };
                if is_checked {
                    check_objects(&context, &kernels, &world, stages).await?;
                }
                Ok(kernels)
            }
        })
    }
}

/// [`FillKernels`] that are being compiled.
enum Unfinished {
    Sampled(Pending<Kernel>, Option<Pending<Kernel>>),
    Fbm(Pending<Kernel>),
}

impl std::fmt::Debug for Kernels {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Kernels")
    }
}
