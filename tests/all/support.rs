//! What the tests share: backends, random inputs, and a way to run the program.

use std::{
    env, fs,
    io::Cursor,
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::LazyLock,
};

use isoterra::{
    Backend, Cpu, Gpu, Grid, Layer, Param, Params, Position, Preset, Raster, Region, Seed, Stream, World, wgpu,
};
use isoterra_core::water::watershed::{node_grid::NodeGrid, settings::WaterSettings};
use pollster::block_on;
use serde_json::Value;

#[derive(Debug)]
pub enum Need {
    Adapter,
    /// An adapter of one graphics API.
    Api(wgpu::Backend),
    /// Mesa's software Vulkan driver.
    Lavapipe,
    /// An adapter that reports its memory, as Vulkan and Direct3D 12 do.
    MemoryReport,
    Linux,
    Program(&'static str),
    /// The packages of `tests/web`.
    NodeModules,
}

pub const GPU: [Need; 1] = [Need::Adapter];

impl Need {
    pub fn is_met(&self) -> bool {
        static ADAPTERS: LazyLock<Vec<wgpu::AdapterInfo>> =
            LazyLock::new(|| adapters().iter().map(wgpu::Adapter::get_info).collect());
        match self {
            Self::Linux => cfg!(target_os = "linux"),
            Self::Adapter => !ADAPTERS.is_empty(),
            Self::Api(api) => ADAPTERS.iter().any(|info| info.backend == *api),
            Self::Lavapipe => {
                ADAPTERS.iter().any(|info| info.backend == wgpu::Backend::Vulkan && info.driver == "llvmpipe")
            }
            Self::MemoryReport => ADAPTERS.iter().any(reports_memory),
            Self::Program(name) => env::split_paths(&env::var_os("PATH").unwrap_or_default())
                .any(|folder| folder.join(name).with_extension(env::consts::EXE_EXTENSION).is_file()),
            Self::NodeModules => repository("tests/web/node_modules").is_dir(),
        }
    }
}

pub fn reports_memory(info: &wgpu::AdapterInfo) -> bool {
    matches!(info.backend, wgpu::Backend::Vulkan | wgpu::Backend::Dx12)
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn flag(name: &str) -> bool {
    env::var(name).is_ok_and(|value| value == "1")
}

/// The size of a sweep.
pub fn sweep(small: u32, full: u32) -> u32 {
    if flag("ISOTERRA_FULL") { full } else { small }
}

/// Every adapter. Tests that need only one take the first, so SwiftShader, which is slow, comes last.
pub fn adapters() -> Vec<wgpu::Adapter> {
    let mut adapters = block_on(Gpu::adapters());
    adapters.sort_by_key(|adapter| adapter.get_info().name.contains("SwiftShader"));
    adapters
}

/// Devices that no other test shares. OpenGL has one lock for all its work, and wgpu panics if a long compile holds that.
pub fn own_gpus() -> Vec<Gpu> {
    adapters().iter().map(|adapter| block_on(Gpu::from_adapter(adapter)).unwrap()).collect()
}

/// Every adapter. `ISOTERRA_ADAPTERS` says how many there must be at least.
pub fn gpus() -> &'static [Gpu] {
    static GPUS: LazyLock<Vec<Gpu>> = LazyLock::new(own_gpus);
    let required = env::var("ISOTERRA_ADAPTERS").map_or(1, |count| count.parse().unwrap());
    assert!(GPUS.len() >= required, "{required} adapters are required, and there are only {:?}", *GPUS);
    &GPUS
}

pub fn gpu_backends() -> Vec<Backend> {
    gpus().iter().cloned().map(Backend::Gpu).collect()
}

/// The adapters for work that takes a software driver long: the first, or in a full sweep all.
pub fn gpus_for_long_work() -> Vec<Backend> {
    gpu_backends().into_iter().take(sweep(1, u32::MAX) as usize).collect()
}

/// Every SIMD level, counted against what the processor says it has.
pub fn cpus() -> Vec<Cpu> {
    let cpus = Cpu::new().variants();
    #[cfg(target_arch = "x86_64")]
    let required = 1 + usize::from(is_x86_feature_detected!("sse4.2")) + usize::from(is_x86_feature_detected!("avx2"));
    #[cfg(not(target_arch = "x86_64"))]
    let required = 1;
    assert!(cpus.len() >= required, "only {cpus:?}");
    cpus
}

pub fn cpu_backends() -> Vec<Backend> {
    cpus().into_iter().map(Backend::Cpu).collect()
}

/// Asserts that some backends make a world's water as the reference does. A whole island takes the reference
/// and the software drivers seconds, so they make a square of it, which is larger in a full sweep.
fn prepare_alike(backends: &[Backend], world: &World) {
    let (side, middle) = (sweep(97, 385) as i32, world.facts().peak);
    let settings = world.stages.water_settings.map(|it| {
        let cell = it.grid.cell;
        let corner = [middle.x, middle.y].map(|steps| (steps / cell.steps() - side / 2) * cell.steps());
        WaterSettings { grid: NodeGrid::new(corner, side as usize, cell), ..it }
    });
    let prepared = |backend: &Backend| {
        let part = world.with_water_settings(settings);
        block_on(backend.prepare(&part)).unwrap();
        part
    };
    let expected = prepared(&Backend::Reference);
    for backend in backends {
        assert!(prepared(backend).stages.hydrology() == expected.stages.hydrology(), "{backend}, {world:?}");
    }
}

/// Asserts that some backends fill a grid as the reference does.
pub fn agree(backends: &[Backend], world: &World, grid: &Grid, layer: Layer) {
    if !world.is_prepared() {
        prepare_alike(backends, world);
        Cpu::new().prepare(world);
    }
    let expected = fill(&Backend::Reference, world, grid, layer);
    for backend in backends {
        let mismatch = expected.mismatches(&fill(backend, world, grid, layer)).next();
        assert_eq!(mismatch, None, "{backend}, {world:?}, {grid:?}");
    }
}

pub fn fill(backend: &Backend, world: &World, grid: &Grid, layer: Layer) -> Raster {
    block_on(backend.fill(world, grid, layer)).unwrap()
}

/// Full-precision heights.
pub fn heights(world: &World, grid: &Grid) -> Vec<i32> {
    Cpu::new().fill(world, grid, Layer::Samples).as_samples().unwrap().iter().map(|sample| sample.height().0).collect()
}

/// `side` samples each way, `spacing` steps apart, from a north-west corner.
pub fn square(x: i32, y: i32, spacing: u32, side: u32) -> Grid {
    let span = spacing * (side - 1);
    Grid::new(Region { corner: Position { x, y }, width: span, height: span }, side, side).unwrap()
}

/// Seed 1234 in `wild`, which is prepared once for all the tests.
pub fn wild() -> &'static World {
    static WILD: LazyLock<World> = LazyLock::new(|| World::new(Seed(1234), Preset::Wild));
    &WILD
}

/// The same parameters without rivers or an age, which take long to prepare.
pub fn undrained(params: Params) -> Params {
    params.with(Param::Rivers, 0).unwrap().with(Param::Age, 0).unwrap()
}

/// Each parameter at either end of its range or anywhere in it.
pub fn random_params(random: &mut Stream) -> Params {
    Param::all().fold(Params::default(), |params, param| {
        let (low, high) = param.range().into_inner();
        let value = [low, high, low + random.below(high - low + 1)][random.below(3) as usize];
        params.with(param, value).unwrap()
    })
}

/// The plaid figure of each axis: fourth differences along rows, averaged down each column, as a
/// standard deviation over √70. Values are in steps of a 16-bit height.
pub fn streaks(values: &[f64], side: usize) -> [f64; 2] {
    [(1, side), (side, 1)].map(|(along, down)| {
        let fourth = |at: usize| {
            [1.0, -4.0, 6.0, -4.0, 1.0]
                .iter()
                .enumerate()
                .map(|(k, weight)| weight * values[at + k * along])
                .sum::<f64>()
        };
        let means: Vec<f64> = (0..side - 4)
            .map(|column| (0..side).map(|row| fourth(column * along + row * down)).sum::<f64>() / side as f64)
            .collect();
        deviation(&means) / 70.0_f64.sqrt()
    })
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

/// A folder of its own in which to run the program.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}; the folder has {:?}", self.names()))
    }

    pub fn read_u16(&self, name: &str) -> Vec<u16> {
        bytemuck::pod_collect_to_vec(&self.read(name))
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> =
            fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Any program. In `line`, `~` stands for a space within an argument and `''` for an empty one.
    pub fn program(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("XDG_CONFIG_HOME", self.path(".config"));
        command.args(line.split_whitespace().map(|word| word.replace('~', " ").replace("''", "")));
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_isoterra"), line)
    }

    /// The standard output of a run that must succeed.
    pub fn run(&self, line: &str) -> String {
        succeed(&mut self.command(line))
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }
}

pub fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stdout = String::from_utf8(stdout).unwrap();
    assert!(status.success(), "{command:?}: {stdout}{}", String::from_utf8_lossy(&stderr));
    stdout
}

/// The one line of a run that must exit with `code`.
pub fn refusal(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{command:?}: {message}");
    assert!(message.starts_with("error: ") && message.lines().count() == 1, "{command:?}: {message}");
    message
}

/// Hides every driver.
pub fn without_gpu(command: &mut Command) -> &mut Command {
    command.env("WGPU_BACKEND", "noop")
}

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub bytes: Vec<u8>,
}

impl Picture {
    pub fn decode(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Self { width: info.width as usize, height: info.height as usize, bytes }
    }

    pub fn grey16(&self) -> Vec<u16> {
        self.bytes.as_chunks().0.iter().map(|pair| u16::from_be_bytes(*pair)).collect()
    }

    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        let size = self.bytes.len() / (self.width * self.height);
        *self.bytes[(y * self.width + x) * size..].first_chunk().unwrap()
    }
}
