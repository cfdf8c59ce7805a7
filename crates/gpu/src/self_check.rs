//! Opens a `Gpu`, and trusts it only once it has given the reference's bits.

use isoterra_core::{
    Edit, Grid, Height, Layer, Position, Preset, Raster, Region, World,
    surface::scatter::lattice,
    water::{
        drainage::cell::CellSize,
        watershed::{node_grid::NodeGrid, settings::WaterSettings},
    },
    world::reference,
};

use crate::{Gpu, GpuError, context::Context, filler::Filler, sources::Sources};

/// The north-west corner of a valley of the default island.
const VALLEY: Position = Position { x: 477_184, y: -305_152 };
/// A plot of that valley with trees, shrubs and boulders.
pub(super) const WOODED_PLOT: lattice::Plot = lattice::Plot { column: 26, row: -13 };

impl Gpu {
    /// Opens a device of its own on an adapter, and runs the self-check.
    pub async fn from_adapter(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        Self::checked(Context::open(adapter).await?, &Sources::default()).await
    }

    /// Borrows your device, and runs the self-check. WebGPU's default limits are enough.
    pub async fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Result<Self, GpuError> {
        Self::checked(Context::borrow(&device, &queue), &Sources::default()).await
    }

    /// Opens a device with its shaders from some sources, and checks none of its results.
    #[doc(hidden)]
    pub async fn without_check(adapter: &wgpu::Adapter, sources: &Sources) -> Result<Self, GpuError> {
        Self::compile(Context::open(adapter).await?, sources).await
    }

    async fn checked(context: Context, sources: &Sources) -> Result<Self, GpuError> {
        let gpu = Self::compile(context, sources).await?;
        gpu.check_samples().await?;
        Ok(gpu)
    }

    /// The first of the adapters that passes the self-check. `warn` hears of each that is passed
    /// over for the next, and the last one's failure is returned.
    #[doc(hidden)]
    pub async fn first_sound(
        adapters: &[wgpu::Adapter],
        sources: &Sources,
        warn: &mut impl FnMut(&GpuError),
    ) -> Result<(wgpu::Adapter, Self), GpuError> {
        let mut failure = None;
        for adapter in adapters {
            if let Some(it) = &failure {
                warn(it);
            }
            let checked = async {
                let gpu = Self::without_check(adapter, sources).await?;
                gpu.check_samples().await.map(|()| gpu)
            };
            match checked.await {
                Ok(gpu) => return Ok((adapter.clone(), gpu)),
                Err(error) => failure = Some(error),
            }
        }
        Err(failure.unwrap_or(GpuError::NoAdapter))
    }

    /// Compares small grids with the reference: samples, rivers, objects, drainage and erosion.
    ///
    /// The first three are checked when a `Gpu` is opened, and the rest before they are first used. So is each recipe's kernel.
    pub async fn self_check(&self) -> Result<(), GpuError> {
        self.check_samples().await?;
        self.check_flow().await
    }

    /// Checks a grid of land and sea astride both axes, and a valley with a lake, a river and edits.
    ///
    /// The renderer makes its tiles with the same kernel, so this covers them too.
    async fn check_samples(&self) -> Result<(), GpuError> {
        let plain = World::default();
        let region = Region { corner: Position { x: -800_001, y: -700_003 }, width: 1_600_007, height: 1_500_011 };
        let island = Grid::new(region, 37, 23).expect("the region holds the grid");
        let (watered, valley) = small_valley(&plain);
        let cases = [Layer::Samples, Layer::Map, Layer::Fbm, Layer::Paint, Layer::Slope]
            .map(|layer| (&plain, island, layer))
            .into_iter();
        let cases = cases.chain(
            [Layer::Samples, Layer::Map, Layer::Water, Layer::Flow, Layer::Paint, Layer::Forest]
                .map(|layer| (&watered, valley, layer)),
        );
        // All are sent before any is awaited, because a readback is slow in some browsers.
        let fillers: Vec<_> = cases
            .map(|case @ (world, grid, layer)| {
                (case, Filler::new(self, self.kernels.sample.clone(), world, &grid, layer))
            })
            .collect();
        for ((world, grid, layer), mut filler) in fillers {
            let (mut expected, mut actual) = (Raster::new(&grid, layer), Raster::new(&grid, layer));
            reference::fill(world, &mut expected);
            filler.next(&mut actual).await?;
            if let Some(mismatch) = expected.mismatches(&actual).next() {
                return Err(GpuError::SelfCheck { adapter: self.name(), mismatch });
            }
        }
        self.check_objects(&watered).await
    }

    /// Checks one plot of the valley.
    async fn check_objects(&self, valley: &World) -> Result<(), GpuError> {
        let mut actual = self.records(valley, &[WOODED_PLOT]).await?;
        actual.retain(|record| record.form.kind().is_some());
        if actual == valley.records(WOODED_PLOT, None) {
            Ok(())
        } else {
            Err(GpuError::WrongObjects { adapter: self.name() })
        }
    }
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
