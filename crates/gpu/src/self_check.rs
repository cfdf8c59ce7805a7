//! Opens a `Gpu`, and checks that its kernels give the reference's bits.

use std::sync::LazyLock;

use isoterra_core::{
    Edit, Grid, Height, Layer, Position, Preset, Raster, Recipe, Region, World,
    surface::scatter::lattice,
    water::{
        drainage::cell::CellSize,
        watershed::{node_grid::NodeGrid, settings::WaterSettings},
    },
    world::{reference, stages::Want},
};

use crate::{
    Gpu, GpuError,
    adapters::{adapter_name, first_that},
    context::Context,
    filler::Filler,
    kernels::{FillKernels, ObjectKernels, Stages},
    records::read_records,
    sources::Sources,
};

/// The north-west corner of a valley of the default island.
const VALLEY: Position = Position { x: 477_184, y: -305_152 };
/// A plot of that valley with trees, shrubs and boulders.
pub(super) const WOODED_PLOT: lattice::Plot = lattice::Plot { scatter: 0, column: 26, row: -13 };

/// The samples on each side of the grid that checks a recipe's kernel.
const RECIPE_SIDE: u32 = 23;

impl Gpu {
    /// Opens a device of its own on an adapter, and checks that it fills heights as the reference does. Every other
    /// kernel is checked before its first use.
    pub async fn from_adapter(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        Self::checked(&Context::open(adapter).await?, &Sources::default()).await
    }

    /// Borrows your device, with the same checks. WebGPU's default limits are enough.
    pub async fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Result<Self, GpuError> {
        Self::checked(&Context::borrow(&device, &queue), &Sources::default()).await
    }

    /// Opens a device with its shaders from some sources, and checks none of its fills or objects.
    #[doc(hidden)]
    pub async fn without_check(adapter: &wgpu::Adapter, sources: &Sources) -> Result<Self, GpuError> {
        Ok(Self::on(&Context::open(adapter).await?, sources, false))
    }

    async fn checked(context: &Context, sources: &Sources) -> Result<Self, GpuError> {
        let gpu = Self::on(context, sources, true);
        gpu.kernels.for_layer(&World::default(), Layer::Height).await?;
        Ok(gpu)
    }

    /// The first of the adapters that passes the check. `warn` hears of each that is passed
    /// over for the next, and the last one's failure is returned.
    #[doc(hidden)]
    pub async fn first_sound(
        adapters: &[wgpu::Adapter],
        sources: &Sources,
        warn: &mut impl FnMut(&GpuError),
    ) -> Result<Self, GpuError> {
        let open = async |adapter: &wgpu::Adapter| Self::checked(&Context::open(adapter).await?, sources).await;
        Ok(first_that(adapters, open, warn).await?.1)
    }

    /// Compares small grids with the reference now: samples, rivers, edits, objects, drainage and erosion.
    pub async fn self_check(&self) -> Result<(), GpuError> {
        let (world, stages) = (&VALLEY_WORLD.0, Stages { has_water: true, has_edits: true, is_folded: false });
        for layer in [Layer::Map, Layer::Slope, Layer::Flow, Layer::Paint, Layer::Fbm] {
            check_layer(&self.context, &self.kernels.for_layer(world, layer).await?, world, stages, layer).await?;
        }
        check_objects(&self.context, &self.kernels.for_objects(world).await?, world, stages).await?;
        self.check_flow().await
    }
}

static VALLEY_WORLD: LazyLock<(World, Grid)> = LazyLock::new(|| small_valley(&World::default()));

/// The valley, with only the stages that a kernel has.
fn valley_with(stages: Stages) -> World {
    let whole = &VALLEY_WORLD.0;
    match (stages.has_water, stages.has_edits) {
        (true, true) => whole.clone(),
        (true, false) => whole.without_edits(),
        (false, true) => whole.with_water_settings(None),
        (false, false) => World::default(),
    }
}

/// The grids that check a kernel. For the presets' they are land and sea astride both axes, and a valley with a lake, a
/// river and edits. A recipe's is checked on the world that first needs it.
fn cases(world: &World, stages: Stages) -> Vec<(World, Grid)> {
    if world.recipe().is_some() {
        let grid = world.whole_grid(RECIPE_SIDE, RECIPE_SIDE).expect("the smallest world holds the grid");
        return vec![(world.clone(), grid)];
    }
    let region = Region { corner: Position { x: -800_001, y: -700_003 }, width: 1_600_007, height: 1_500_011 };
    let island = (World::default(), Grid::new(region, 37, 23).expect("the region holds the grid"));
    let valley = (stages != Stages::default()).then(|| (valley_with(stages), VALLEY_WORLD.1));
    std::iter::once(island).chain(valley).collect()
}

/// Checks a layer, and whatever else its sample kernel makes, since the renderer's tiles read all of that.
pub(crate) async fn check_layer(
    context: &Context,
    kernels: &FillKernels,
    world: &World,
    stages: Stages,
    layer: Layer,
) -> Result<(), GpuError> {
    let mut layers = vec![(layer, kernels.clone())];
    if let Some(sample) = kernels.sample() {
        let ground = if layer.want().has_surface() { Layer::Samples } else { Layer::Height };
        let cover = [Layer::Paint, Layer::Forest].into_iter().filter(|_| layer.want() == Want::Cover);
        let has_look = layer.want().has_surface() && world.recipe().is_some_and(Recipe::has_look);
        let colours = has_look.then_some(Layer::OwnColour);
        let others = [ground, Layer::Water].into_iter().chain(cover).chain(colours).filter(|other| *other != layer);
        layers.extend(others.map(|other| (other, FillKernels::Direct { sample: sample.clone() })));
    }
    // All are sent before any is awaited, because a readback is slow in some browsers.
    let mut fills = Vec::new();
    for (world, grid) in cases(world, stages) {
        for (layer, kernels) in layers.iter().cloned() {
            let filler = Filler { world: world.clone(), layer, kernels, context: context.clone() };
            fills.push((filler.read_back(&grid, false), filler, grid));
        }
    }
    for (mut readback, Filler { world, layer, .. }, grid) in fills {
        let (mut expected, mut actual) = (Raster::new(&grid, layer), Raster::new(&grid, layer));
        reference::fill(&world, &mut expected);
        readback.next(&mut actual).await?;
        if let Some(mismatch) = expected.mismatches(&actual).next() {
            return Err(GpuError::SelfCheck { adapter: adapter_name(&context.device.adapter_info()), mismatch });
        }
    }
    Ok(())
}

/// Checks one plot of the valley, or one of each scatter at the centre of a recipe's world.
pub(crate) async fn check_objects(
    context: &Context,
    kernels: &ObjectKernels,
    world: &World,
    stages: Stages,
) -> Result<(), GpuError> {
    let (world, plot) = match world.recipe() {
        Some(_) => (world.clone(), lattice::Plot { scatter: 0, column: 0, row: 0 }),
        None => (valley_with(stages), WOODED_PLOT),
    };
    for plot in (0..=world.scatters().len() as u8).map(|scatter| lattice::Plot { scatter, ..plot }) {
        let mut actual = read_records(context, kernels, &world, &[plot]).await?;
        actual.retain(|record| record.form.kind().is_some());
        if actual != world.records(plot, None) {
            return Err(GpuError::WrongObjects { adapter: adapter_name(&context.device.adapter_info()) });
        }
    }
    Ok(())
}

/// A world whose watershed covers one square kilometre of `plain`, with an edit of each kind, and a grid within that.
pub(super) fn small_valley(plain: &World) -> (World, Grid) {
    let grid = NodeGrid::new([VALLEY.x, VALLEY.y], 64, CellSize::STANDARD);
    let region =
        Region { corner: Position { x: VALLEY.x + 20_001, y: VALLEY.y + 20_003 }, width: 90_007, height: 90_011 };
    let wild = WaterSettings::new(0, &Preset::Wild.params());
    let world =
        plain.with_water_settings(wild.map(|wild| WaterSettings { grid, rivers: 100, age: 30, salt: 1, ..wild }));
    let at = |east: i32, south: i32| Position { x: VALLEY.x + east, y: VALLEY.y + south };
    let edits = [
        Edit::Raise { at: at(40_000, 90_000), radius: 14_001, by: Height(-50_001) },
        Edit::Flatten { at: at(90_000, 40_000), radius: 6_001, height: world.height(at(88_000, 41_000)) },
        Edit::Path {
            points: vec![at(30_000, 30_000).into(), at(90_000, 40_000).into(), at(70_000, 99_000).into()],
            width: 2_501,
        },
        Edit::Pad {
            outline: vec![at(25_000, 60_000), at(45_000, 55_000), at(31_000, 75_000)],
            height: Height(150_001),
        }
        .with_edge(3_001),
        Edit::Dig { at: at(60_000, 60_000), radius: 9_001, by: Height(-20_001) },
    ];
    (
        world.with_edits(edits).expect("the edits are in range"),
        Grid::new(region, 47, 43).expect("the region holds the grid"),
    )
}

#[test]
fn the_self_check_sees_a_river_a_lake_and_each_class_of_object() {
    use isoterra_core::{Biome, Cpu};

    let (world, grid) = small_valley(&World::default());
    let biomes = Cpu::new().fill(&world, &grid, Layer::Biome);
    let counts = [Biome::River, Biome::Lake].map(|biome| biomes.bytes().iter().filter(|id| **id == biome.id()).count());
    assert!(counts[0] >= 5 && counts[1] >= 20, "{counts:?}");
    let classes = world.records(WOODED_PLOT, None).into_iter().filter_map(|record| Some(record.form.kind()?.class()));
    assert_eq!(classes.collect::<std::collections::HashSet<_>>().len(), 3);
}
