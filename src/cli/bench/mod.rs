//! `isoterra bench`

mod life;
mod rays;
mod results;

use std::num::NonZeroUsize;

use isoterra_render::{Quality, graphics::Graphics};

use self::results::{Figures, Report, Timed};
use super::{
    failure::Failure,
    options::{BackendFlags, Size, WorldFlags, warn},
    output::{print, print_json, say},
    progress::Progress,
    render::{PICTURE_SIZES, fits_a_picture},
};
use crate::{
    Backend, BackendChoice, Cpu, Digest, Ecosystem, Gpu, GpuError, InputError, World,
    bench::{
        BenchError, design,
        fill::{Timing, Workload, time_fill},
        frames::{DEFAULT_FRAMES, Flight},
        life::{grown, time_day},
        water::WaterWork,
    },
};

const EXAMPLES: &str = "\
Examples:
  isoterra bench                                   fbm and terrain on every backend
  isoterra bench --workload fbm --size 65536 --backend gpu
  isoterra bench --workload prepare --preset wild
  isoterra bench --workload rays --walk-km 10
  isoterra bench --workload frames --size 1920x1080 --quality medium";

/// Past this the reference would take minutes, so it runs only when it is asked for.
const REFERENCE_SAMPLES: u64 = 4097 * 4097;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// The fbm layer at 1 m a sample
    Fbm,
    /// The island's heights
    Terrain,
    /// One routing with accumulation of the island's heights
    Flow,
    /// The making of a world's rivers and erosion
    Prepare,
    /// A flight from orbit down into a wood
    Frames,
    /// Heights, rays and walks on a game's ground
    Rays,
    /// A day of a living island's ticks, and two absences
    Life,
    /// A search by peak and islands, on one thread
    Search,
    /// The island's heights, without and with 1,000 edits
    Edits,
    /// From a keystroke in a recipe to its whole map on the CPU, before water
    Keystroke,
    /// From a stroke on a sketch to its whole map on the CPU, before water and with it
    Stroke,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// What to time [default: fbm and terrain]
    #[arg(long, ignore_case = true)]
    workload: Option<Kind>,
    /// Samples, or pixels for frames [default: 4096 for fbm, 4097 for terrain and edits, 1025 for flow, 513 for keystroke and stroke, 1920x1080 for frames]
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
    /// For rays: the length of the walk whose memory is watched
    #[arg(long, value_name = "KM", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    walk_km: u32,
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

fn device(cpu: &Cpu) -> String {
    format!("{} [{}]", processor(), cpu.instructions())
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
        _gpu => None,
    };
    (backend.kind().name(), threads)
}

/// Runs `time` on each backend with the digest that it must give, and prints each result as it comes unless `quiet`.
fn time_on_each(
    name: &'static str,
    [width, height]: [u32; 2],
    backends: &[Backend],
    quiet: bool,
    time: impl Fn(&Backend, Option<Digest>, &Progress) -> Result<Timing, BenchError>,
) -> Result<Vec<Timed>, Failure> {
    let samples = u64::from(width) * u64::from(height);
    let (mut results, mut expected) = (Vec::new(), None);
    for backend in backends {
        let (kind, threads) = kind(backend);
        let device = match backend {
            Backend::Reference if backends.len() > 1 && samples > REFERENCE_SAMPLES => {
                say("the reference is left out past 4097x4097; --backend reference runs it");
                continue;
            }
            Backend::Cpu(cpu) => device(cpu),
            Backend::Gpu(gpu) => gpu.name(),
            _reference => processor(),
        };
        let timing = time(backend, expected, &Progress::new(format!("{name} on {backend}"), samples))?;
        expected = Some(timing.digest);
        if !quiet {
            let threads =
                threads.map_or(String::new(), |count| format!(", {count} thread{}", if count == 1 { "" } else { "s" }));
            print(format_args!("{name} {width}x{height}, {kind}{threads}, {device}"))?;
            print(format_args!("    {}\n    checksum of the samples: {}", timing.describe(), timing.digest))?;
        }
        let figures = Figures::Grid {
            size: [width, height],
            samples_per_second: timing.rate.median,
            min_samples_per_second: timing.rate.min,
            max_samples_per_second: timing.rate.max,
            kernel_samples_per_second: timing.kernel_rate.map(|rate| rate.median),
            host_copies: timing.host_copies,
            runs: timing.runs,
            digest: timing.digest.to_string(),
            tick_seconds: None,
            absences: Vec::new(),
        };
        results.push(Timed { workload: name, backend: kind, device, threads, figures });
    }
    Ok(results)
}

fn time_fills(world: &World, workload: &Workload, backends: &[Backend], quiet: bool) -> Result<Vec<Timed>, Failure> {
    let Workload { name, grid, .. } = workload;
    time_on_each(name, [grid.width(), grid.height()], backends, quiet, |backend, expected, progress| {
        let mut done = 0;
        let advance = async |samples| {
            done = done % grid.sample_count() + samples;
            progress.set(done)
        };
        pollster::block_on(time_fill(backend, world, workload, expected, advance))
    })
}

fn time_water(work: &WaterWork, arguments: &Arguments) -> Result<Vec<Timed>, Failure> {
    // This work uses one thread, however many the CPU backend has.
    let flags = BackendFlags { threads: Some(1), ..arguments.world.backend };
    time_on_each(work.name(), work.size(), &backends(&flags)?, arguments.json, |backend, expected, progress| {
        pollster::block_on(work.time(backend, expected, || progress.set(0)))
    })
}

fn time_life(world: &World, arguments: &Arguments) -> Result<Vec<Timed>, Failure> {
    let (life, quiet) = (pollster::block_on(grown(world))?, arguments.json);
    // This goes first, so that no GPU driver's memory is counted.
    let absences = life::absences(&life, quiet)?;
    let backends = backends(&BackendFlags { threads: Some(1), ..arguments.world.backend })?;
    let mut results = time_on_each("life", [Ecosystem::SIDE; 2], &backends, quiet, |backend, expected, progress| {
        pollster::block_on(time_day(&life, backend, expected, || progress.set(0)))
    })?;
    for Timed { backend, device, figures, .. } in &mut results {
        let Figures::Grid { samples_per_second, tick_seconds, absences: own_absences, .. } = figures else { continue };
        let seconds = f64::from(Ecosystem::SIDE.pow(2)) / *samples_per_second;
        if !quiet {
            print(format_args!("a tick takes {:.1} µs on {device}", 1e6 * seconds))?;
        }
        *tick_seconds = Some(seconds);
        if *backend == "cpu" {
            own_absences.clone_from(&absences);
        }
    }
    Ok(results)
}

fn time_search(world: &World, quiet: bool) -> Result<Timed, Failure> {
    let (progress, device) = (Progress::new("Searching".into(), 1), device(&Cpu::new()));
    let Timing { rate, runs, .. } = pollster::block_on(design::time_search(world.definition(), || progress.set(0)))?;
    drop(progress);
    if !quiet {
        let (seeds, milliseconds) = (design::SEEDS, 1e3 / rate.median);
        print(format_args!(
            "search, cpu, 1 thread, {device}\n    {milliseconds:.2} ms a seed (median of {runs} runs of {seeds})"
        ))?;
    }
    let figures = Figures::Search {
        seeds: design::SEEDS,
        runs,
        seeds_per_second: rate.median,
        min_seeds_per_second: rate.min,
        max_seeds_per_second: rate.max,
    };
    Ok(Timed::on_one_thread("search", device, figures))
}

fn time_edits(world: &World, plain: Workload, arguments: &Arguments) -> Result<Vec<Timed>, Failure> {
    let (edited, backends) = (design::with_spread_edits(world)?, backends(&arguments.world.backend)?);
    let mut results = time_fills(world, &plain, &backends, arguments.json)?;
    results.extend(time_fills(&edited, &Workload { name: "edits", ..plain }, &backends, arguments.json)?);
    Ok(results)
}

/// Times the way from a change to the whole map.
fn time_change(
    name: &'static str,
    remake: &dyn Fn() -> Result<World, InputError>,
    Size(width, height): Size,
    arguments: &Arguments,
) -> Result<Vec<Timed>, Failure> {
    if !matches!(arguments.world.backend.choice, BackendChoice::Auto | BackendChoice::Cpu) {
        return Err(Failure::bad("the first map after a change comes from the CPU backend: leave out --backend"));
    }
    let backends = backends(&BackendFlags { choice: BackendChoice::Cpu, ..arguments.world.backend })?;
    time_on_each(name, [width, height], &backends, arguments.json, |backend, expected, progress| {
        let timing =
            pollster::block_on(design::time_remaking(backend, remake, [width, height], expected, || progress.set(0)))?;
        if !arguments.json {
            say(format_args!(
                "the map is back in {:.1} ms",
                1e3 * f64::from(width) * f64::from(height) / timing.rate.median
            ));
        }
        Ok(timing)
    })
}

fn time_keystroke(world: &World, size: Size, arguments: &Arguments) -> Result<Vec<Timed>, Failure> {
    let recipe = world.recipe().ok_or_else(|| Failure::bad("only a recipe is typed: try --recipe canyon"))?;
    time_change("keystroke", &|| design::retyped(world.seed(), recipe), size, arguments)
}

fn time_stroke(world: &World, size: Size, arguments: &Arguments) -> Result<Vec<Timed>, Failure> {
    let stroke = design::stroke_on(world.definition())?;
    let mut results = time_change("stroke", &|| Ok(stroke().with_water_settings(None)), size, arguments)?;
    results.extend(time_change("stroke_water", &|| Ok(stroke()), size, arguments)?);
    Ok(results)
}

fn time_frames(world: &World, arguments: &Arguments) -> Result<Timed, Failure> {
    let Arguments { quality, map, frames, .. } = *arguments;
    let flight = Flight {
        world: world.definition().clone(),
        size: arguments.size.map_or(Ok([1920, 1080]), frame_size)?,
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
    let figures = Figures::Frames {
        size: flight.size,
        quality: quality.name(),
        view: if map { "map" } else { "3d" },
        frames,
        median_ms: times.frame.median,
        p99_ms: times.frame.p99,
        cpu_median_ms: times.cpu.median,
        triangles: times.triangles.median,
        tiles_made: times.tiles_made,
        max_triangles: times.most_triangles,
        max_draw_calls: times.most_draw_calls,
        max_gpu_bytes: times.most_bytes,
        passes: times.passes,
    };
    Ok(Timed { workload: "frames", backend, device: graphics.name(), threads, figures })
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let world = arguments.world.world()?;
    let size = |side| arguments.size.unwrap_or(Size(side, side));
    let fbm = || Workload::fbm(size(4096).0, size(4096).1);
    let terrain = || Workload::terrain(&world, size(4097).0, size(4097).1);
    let fills = |workloads: &[Workload]| {
        let backends = backends(&arguments.world.backend)?;
        let results = workloads.iter().map(|workload| time_fills(&world, workload, &backends, arguments.json));
        results.collect::<Result<Vec<_>, Failure>>().map(|results| results.into_iter().flatten().collect())
    };
    let results = match arguments.workload {
        None => fills(&[fbm()?, terrain()?])?,
        Some(Kind::Fbm) => fills(&[fbm()?])?,
        Some(Kind::Terrain) => fills(&[terrain()?])?,
        Some(Kind::Flow) => time_water(&WaterWork::flow(&world, size(1025).0, size(1025).1)?, &arguments)?,
        Some(Kind::Prepare) if world.is_prepared() => {
            return Err(Failure::bad("this world has no rivers or erosion to prepare: try --preset wild"));
        }
        Some(Kind::Prepare) if arguments.size.is_some() => {
            return Err(Failure::bad("a world is always prepared at one size: leave out --size"));
        }
        Some(Kind::Prepare) => time_water(&WaterWork::Prepare(world.clone().into()), &arguments)?,
        Some(Kind::Rays) if arguments.size.is_some() => {
            return Err(Failure::bad("the rays have one length and one spacing: leave out --size"));
        }
        Some(Kind::Rays) if !matches!(arguments.world.backend.choice, BackendChoice::Auto | BackendChoice::Cpu) => {
            return Err(Failure::bad("rays and walks run only on the CPU backend: leave out --backend"));
        }
        Some(Kind::Rays) => vec![rays::run(&world, arguments.walk_km, &device(&Cpu::new()), arguments.json)?],
        Some(Kind::Life) if arguments.size.is_some_and(|Size(across, down)| [across, down] != [Ecosystem::SIDE; 2]) => {
            return Err(Failure::bad("a living island has 257 cells a side: leave out --size"));
        }
        Some(Kind::Life) => time_life(&world, &arguments)?,
        Some(Kind::Search) if arguments.size.is_some() => {
            return Err(Failure::bad("facts are always taken at one size: leave out --size"));
        }
        Some(Kind::Search) => vec![time_search(&world, arguments.json)?],
        Some(Kind::Edits) => time_edits(&world, terrain()?, &arguments)?,
        Some(Kind::Keystroke) => time_keystroke(&world, size(513), &arguments)?,
        Some(Kind::Stroke) => time_stroke(&world, size(513), &arguments)?,
        Some(Kind::Frames) => vec![time_frames(&world, &arguments)?],
    };
    if arguments.json { print_json(&Report { results }) } else { Ok(()) }
}

fn frame_size(size @ Size(width, height): Size) -> Result<[u32; 2], Failure> {
    if fits_a_picture(&size) { Ok([width, height]) } else { Err(Failure::bad(PICTURE_SIZES)) }
}
