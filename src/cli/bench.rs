//! `isoterra bench`

use std::num::NonZeroUsize;

use serde_json::{Value, json};

use super::{
    failure::Failure,
    options::{BackendFlags, Size, WorldFlags, warn},
    output::{print, say},
    progress::Progress,
    render::picture_size,
};
use crate::{
    Backend, BackendChoice, Gpu, GpuError, World,
    bench::{
        fill::{Workload, time_fill},
        frames::{DEFAULT_FRAMES, Flight},
    },
    render::{Quality, graphics::Graphics},
};

const EXAMPLES: &str = "\
Examples:
  isoterra bench                                   fbm and terrain on every backend
  isoterra bench --workload fbm --size 65536 --backend gpu
  isoterra bench --workload frames --size 1920x1080 --quality medium";

/// Past this the reference would take minutes, so it runs only when it is asked for.
const REFERENCE_SAMPLES: u64 = 4097 * 4097;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// The fbm layer at 1 m a sample
    Fbm,
    /// The island's heights
    Terrain,
    /// A flight from orbit to the ground
    Frames,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// What to time [default: fbm and terrain]
    #[arg(long, ignore_case = true)]
    workload: Option<Kind>,
    /// Samples, or pixels for frames [default: 4096 for fbm, 4097 for terrain, 1920x1080 for frames]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,
    /// For frames: low, medium or high
    #[arg(long, default_value = "medium")]
    quality: Quality,
    /// For frames: how many to draw
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FRAMES, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// For frames: zoom the 2D map instead
    #[arg(long)]
    map: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldFlags,
}

/// The processor's model, where the system says.
fn processor() -> String {
    let system = sysinfo::System::new_with_specifics(
        sysinfo::RefreshKind::nothing().with_cpu(sysinfo::CpuRefreshKind::nothing()),
    );
    system.cpus().first().map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim()).into()
}

fn backends(flags: &BackendFlags) -> Result<Vec<Backend>, Failure> {
    let wanted = |kind| flags.choice == kind || flags.choice == BackendChoice::Auto;
    let mut backends = Vec::new();
    if wanted(BackendChoice::Reference) {
        backends.push(Backend::Reference);
    }
    if wanted(BackendChoice::Cpu) {
        let cpu = flags.cpu();
        if flags.threads.is_none() && cpu.threads() > 1 {
            backends.push(Backend::Cpu(cpu.clone().with_threads(NonZeroUsize::MIN)));
        }
        backends.push(Backend::Cpu(cpu));
    }
    if wanted(BackendChoice::Gpu) {
        for adapter in pollster::block_on(Gpu::adapters()) {
            backends.extend(pollster::block_on(Gpu::from_adapter(&adapter)).inspect_err(warn).map(Backend::Gpu));
        }
    }
    if backends.is_empty() { Err(GpuError::NoAdapter.into()) } else { Ok(backends) }
}

/// The backend's name in a result, and its threads.
fn kind(backend: &Backend) -> (&'static str, Option<usize>) {
    let threads = match backend {
        Backend::Reference => Some(1),
        Backend::Cpu(cpu) => Some(cpu.threads()),
        Backend::Gpu(_) => None,
    };
    (backend.kind().name(), threads)
}

/// Times one workload on each backend, and prints each result as it comes unless `quiet`.
fn time_fills(world: &World, workload: &Workload, backends: &[Backend], quiet: bool) -> Result<Vec<Value>, Failure> {
    let Workload { name, grid, .. } = workload;
    let (mut results, mut expected) = (Vec::new(), None);
    for backend in backends {
        let (kind, threads) = kind(backend);
        let device = match backend {
            Backend::Reference if backends.len() > 1 && grid.sample_count() > REFERENCE_SAMPLES => {
                say("the reference is left out past 4097x4097; --backend reference runs it");
                continue;
            }
            Backend::Reference => processor(),
            Backend::Cpu(cpu) => format!("{} [{}]", processor(), cpu.instructions()),
            Backend::Gpu(gpu) => gpu.name(),
        };
        let (progress, mut done) = (Progress::new(format!("{name} on {backend}"), grid.sample_count()), 0);
        let advance = async |samples| {
            done = done % grid.sample_count() + samples;
            progress.set(done)
        };
        let timing = pollster::block_on(time_fill(backend, world, workload, expected, advance))?;
        drop(progress);
        expected = Some(timing.digest);
        if !quiet {
            let threads =
                threads.map_or(String::new(), |count| format!(", {count} thread{}", if count == 1 { "" } else { "s" }));
            print(format_args!("{name} {}x{}, {kind}{threads}, {device}", grid.width(), grid.height()))?;
            print(format_args!("    {}\n    checksum of the samples: {}", timing.describe(), timing.digest))?;
        }
        results.push(json!({
            "workload": name, "backend": kind, "device": device, "threads": threads, "size": [grid.width(), grid.height()],
            "samples_per_second": timing.rate.median,
            "min_samples_per_second": timing.rate.min,
            "max_samples_per_second": timing.rate.max,
            "kernel_samples_per_second": timing.kernel_rate.map(|rate| rate.median),
            "runs": timing.runs,
            "digest": timing.digest.to_string(),
        }));
    }
    Ok(results)
}

fn time_frames(world: &World, arguments: &Arguments) -> Result<Value, Failure> {
    let Arguments { quality, map, frames, .. } = *arguments;
    let flight = Flight {
        code: world.code(),
        size: picture_size(arguments.size.unwrap_or(Size(1920, 1080)))?,
        quality,
        map,
        frames,
    };
    let adapters = pollster::block_on(Gpu::adapters());
    let graphics = pollster::block_on(Graphics::open(&adapters, &arguments.world.backend.options(), warn))?;
    let progress = Progress::new("Flying".into(), frames.into());
    let times = pollster::block_on(flight.fly(&graphics, |done| progress.set(done.into())))?;
    drop(progress);
    if !arguments.json {
        print(flight.describe(&graphics, &times))?;
    }
    let (backend, threads) = kind(&graphics.backend);
    Ok(json!({
        "workload": "frames", "backend": backend, "device": graphics.name(), "threads": threads,
        "size": flight.size, "quality": quality.name(), "view": if map { "map" } else { "3d" }, "frames": frames,
        "median_ms": times.frame.median, "p99_ms": times.frame.p99, "cpu_median_ms": times.cpu.median,
        "triangles": times.triangles.median, "tiles_made": times.tiles_made,
    }))
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let world = arguments.world.world()?;
    let size = |side| arguments.size.unwrap_or(Size(side, side));
    let mut workloads = Vec::new();
    if arguments.workload.is_none_or(|kind| kind == Kind::Fbm) {
        workloads.push(Workload::fbm(size(4096).0, size(4096).1)?);
    }
    if arguments.workload.is_none_or(|kind| kind == Kind::Terrain) {
        workloads.push(Workload::terrain(size(4097).0, size(4097).1)?);
    }
    let mut results = Vec::new();
    if arguments.workload == Some(Kind::Frames) {
        results.push(time_frames(&world, &arguments)?);
    } else {
        let backends = backends(&arguments.world.backend)?;
        for workload in &workloads {
            results.extend(time_fills(&world, workload, &backends, arguments.json)?);
        }
    }
    if arguments.json { print(format_args!("{:#}", json!({ "results": results }))) } else { Ok(()) }
}
