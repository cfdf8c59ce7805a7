//! Times drainage, and the making of a world's watershed, and checks what they made.

use web_time::Instant;

use super::{BenchError, fill::Timing, repeat::repeat};
use crate::{Backend, Cpu, Digest, Drainage, Heightmap, InputError, Layer, World};

/// Work on a whole grid.
#[derive(Clone, Debug)]
pub(crate) enum WaterWork {
    /// One routing with accumulation.
    Flow(Heightmap),
    /// All that a world does before its first sample: heights, erosion, sediment and rivers.
    Prepare(Box<World>),
}

impl WaterWork {
    /// The drainage of a world's heights on a grid over the island.
    pub fn flow(world: &World, width: u32, height: u32) -> Result<Self, InputError> {
        Heightmap::check_size(width, height)?;
        let samples = Cpu::new().fill(world, &world.whole_grid(width, height)?, Layer::Samples);
        let heights = samples.as_samples().into_iter().flatten().map(|sample| sample.height());
        Heightmap::new(width, height, heights).map(Self::Flow)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Flow(_) => "flow",
            Self::Prepare(_) => "prepare",
        }
    }

    /// The cells across and down.
    pub fn size(&self) -> [u32; 2] {
        let shape = match self {
            Self::Flow(heightmap) => heightmap.relief().shape,
            Self::Prepare(world) => world.stages.water_settings.map(|settings| settings.grid.shape).unwrap_or_default(),
        };
        [shape.width as u32, shape.height as u32]
    }

    /// The seconds that one run takes, and the digest of its result. `drainage` is that of the last run.
    async fn run(&self, backend: &Backend, drainage: &mut Drainage) -> Result<(f64, Digest), BenchError> {
        let start = Instant::now();
        match self {
            Self::Flow(heightmap) => {
                // Otherwise the allocator would hand a small grid its last memory, and a large one fresh pages.
                if let Backend::Cpu(cpu) = backend {
                    cpu.drain_into(heightmap, drainage);
                } else {
                    *drainage = backend.drain(heightmap).await?;
                }
                let (seconds, routes) = (start.elapsed().as_secs_f64(), &drainage.0);
                let digest = Digest::of_bytes(&routes.directions).then(bytemuck::cast_slice(&routes.flow));
                Ok((seconds, digest.then(bytemuck::cast_slice(&routes.level))))
            }
            Self::Prepare(world) => {
                let fresh = world.with_water_settings(world.stages.water_settings);
                backend.prepare(&fresh).await?;
                Ok((start.elapsed().as_secs_f64(), Digest::of_bytes(bytemuck::cast_slice(fresh.stages.hydrology()))))
            }
        }
    }

    /// Times it in cells a second. Every run must give `expected`, or else the first run's digest.
    pub async fn time(
        &self,
        backend: &Backend,
        expected: Option<Digest>,
        go_on: impl Fn() -> bool,
    ) -> Result<Timing, BenchError> {
        // A GPU compiles and checks its kernels when it first drains something.
        let mut drainage =
            backend.drain(&Heightmap::new(1, 1, [Default::default()]).expect("one cell is a heightmap")).await?;
        let cells = self.size().map(f64::from).iter().product();
        repeat(backend, cells, expected, go_on, async || self.run(backend, &mut drainage).await).await
    }
}
