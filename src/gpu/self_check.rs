//! Opens a `Gpu`, and trusts it only once it has given the reference's bits.

use super::{Gpu, GpuError, context::Context, filler::Filler};
use crate::world::{
    World,
    grid::{Grid, Region},
    layer::Layer,
    raster::Raster,
    reference,
    units::Position,
    wgsl::WGSL,
};

impl Gpu {
    /// Opens a device of its own on an adapter, and runs the self-check.
    pub async fn from_adapter(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        Self::checked(Context::open(adapter).await?, WGSL).await
    }

    /// Borrows your device, and runs the self-check. WebGPU's default limits are enough.
    pub async fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Result<Self, GpuError> {
        Self::checked(Context::borrow(&device, &queue), WGSL).await
    }

    /// Opens a device with the text of a generator, and checks none of its results.
    pub(crate) async fn without_check(adapter: &wgpu::Adapter, generator: &str) -> Result<Self, GpuError> {
        Self::compile(Context::open(adapter).await?, generator).await
    }

    async fn checked(context: Context, generator: &str) -> Result<Self, GpuError> {
        let gpu = Self::compile(context, generator).await?;
        gpu.self_check().await?;
        Ok(gpu)
    }

    /// The first of the adapters that passes the self-check. `warn` hears of each that is passed
    /// over for the next, and the last one's failure is returned.
    pub(crate) async fn first_sound(
        adapters: &[wgpu::Adapter],
        generator: &str,
        warn: &mut impl FnMut(&GpuError),
    ) -> Result<(wgpu::Adapter, Self), GpuError> {
        let mut failure = None;
        for adapter in adapters {
            failure.iter().for_each(&mut *warn);
            let checked = async {
                let gpu = Self::without_check(adapter, generator).await?;
                gpu.self_check().await.map(|()| gpu)
            };
            match checked.await {
                Ok(gpu) => return Ok((adapter.clone(), gpu)),
                Err(error) => failure = Some(error),
            }
        }
        Err(failure.unwrap_or(GpuError::NoAdapter))
    }

    /// Compares a small grid of land and sea, astride both axes, with the reference.
    ///
    /// The renderer makes its tiles with the same kernel, so this covers them too.
    pub async fn self_check(&self) -> Result<(), GpuError> {
        let world = World::default();
        let region = Region { corner: Position { x: -800_001, y: -700_003 }, width: 1_600_007, height: 1_500_011 };
        let grid = Grid::new(region, 37, 23).expect("the region holds the grid");
        // All are sent before any is awaited, because a readback is slow in some browsers.
        let fillers =
            [Layer::Samples, Layer::Map, Layer::Fbm].map(|layer| (layer, Filler::new(self, &world, &grid, layer)));
        for (layer, mut filler) in fillers {
            let (mut expected, mut actual) = (Raster::new(&grid, layer), Raster::new(&grid, layer));
            reference::fill(&world, &mut expected);
            filler.next(&mut actual).await?;
            if let Some(mismatch) = expected.mismatches(&actual).next() {
                return Err(GpuError::SelfCheck { adapter: self.name(), mismatch });
            }
        }
        Ok(())
    }
}
