//! `isoterra bench --workload rays`

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::results::{Figures, Reading, Timed};
use crate::{
    Position, World,
    bench::{
        BenchError,
        ground::{NEAR_METRES, RAY_METRES, Roamer, WIDE_METRES, time_queries, time_replay},
    },
    cli::{failure::Failure, output::print, progress::Progress},
};

/// The long walk's memory is read this many times, evenly along it.
const READINGS: u32 = 10;
/// The long walk is given up if it is slower than this in metres a second, as in a world with no room.
const SLOWEST: f64 = 0.2;

/// The memory that this program holds, where the system says.
pub(super) fn resident_bytes() -> Option<u64> {
    let (mut system, own) = (System::new(), sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
    system.process(own).map(sysinfo::Process::memory)
}

fn long_walk(world: &World, start: Position, kilometres: u32) -> Result<Vec<Reading>, Failure> {
    let (mut roamer, progress) = (Roamer::new(world, start)?, Progress::new("Walking".into(), READINGS.into()));
    let leg = 1000.0 * f64::from(kilometres) / f64::from(READINGS);
    let mut read_after = |legs: u32| {
        for _ in 0..=(leg / SLOWEST) as u64 {
            progress.set((legs - 1).into()).then_some(()).ok_or(BenchError::Cancelled)?;
            if roamer.metres >= leg * f64::from(legs) {
                break;
            }
            roamer.run()?;
        }
        let cache_bytes = roamer.walker.ground().cached_bytes();
        Ok(Reading { kilometres: roamer.metres / 1000.0, cache_bytes, resident_bytes: resident_bytes() })
    };
    (1..=READINGS).map(&mut read_after).collect()
}

fn describe(Reading { kilometres, cache_bytes, resident_bytes }: &Reading) -> String {
    let mebibytes = |bytes: u64| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20));
    let program = resident_bytes.map_or("unknown".into(), mebibytes);
    format!("memory after {kilometres:.1} km on foot: {program}, with {} of tiles", mebibytes(*cache_bytes as u64))
}

/// Prints the results unless `quiet`, and returns them.
pub(super) fn run(world: &World, kilometres: u32, device: &str, quiet: bool) -> Result<Timed, Failure> {
    let start = world.spawn().ok_or_else(|| Failure::bad("this world has no spawn point to walk from"))?;
    let say = |line: String| if quiet { Ok(()) } else { print(line) };
    say(format!("rays, cpu, 1 thread, {device}"))?;

    // This goes first, so that no other work's memory is counted.
    let readings = long_walk(world, start, kilometres)?;
    for reading in [readings.first(), readings.last()].into_iter().flatten() {
        say(format!("    {}", describe(reading)))?;
    }
    let (metres, replay) = time_replay(world, start)?;
    say(format!("    a ten-minute run of {metres:.0} m replays from cold at {:.0} times real time", replay.median))?;

    let rates = time_queries(world, start)?;
    let [point, near, wide, ray, cold_ray] =
        [rates.world_heights, rates.near_heights, rates.wide_heights, rates.cached_rays, rates.cold_rays]
            .map(|rate| rate.median);
    say(format!("    World::height: {:.0} ns", 1e9 / point))?;
    for (metres, rate) in [(NEAR_METRES, near), (WIDE_METRES, wide)] {
        let (time, gain) = (1e9 / rate, rate / point);
        say(format!("    a cached height, anywhere in a {metres} m square: {time:.0} ns, {gain:.0} times as fast"))?;
    }
    say(format!(
        "    a clear {RAY_METRES} m ray: {:.2} µs, {:.0} times as fast as {RAY_METRES} of World::height; {:.2} ms from cold",
        1e6 / ray,
        RAY_METRES * ray / point,
        1e3 / cold_ray
    ))?;
    let figures = Figures::Rays {
        world_heights_per_second: point,
        heights_per_second: near,
        wide_heights_per_second: wide,
        rays_per_second: ray,
        cold_rays_per_second: cold_ray,
        replay_metres: metres,
        replay_times_real_time: replay.median,
        long_walk: readings,
    };
    Ok(Timed::on_one_thread("rays", device.into(), figures))
}
