//! The part of `isoterra bench --workload life` that times whole absences.

use std::time::Instant;

use isoterra_play::ecosystem::weather::DAY;

use super::{rays::resident_bytes, results::Absence};
use crate::{
    Backend, Cpu, Life,
    bench::BenchError,
    cli::{failure::Failure, output::print, progress::Progress},
};

/// Whole years of the island, so that both have the same weather.
const ABSENCE_DAYS: [u32; 2] = [4, 40];

/// Lives through each absence on the CPU backend. It prints the results unless `quiet`, and returns them.
pub(super) fn absences(life: &Life, quiet: bool) -> Result<Vec<Absence>, Failure> {
    let backend = Backend::Cpu(Cpu::new());
    let time = |days: u32| {
        let (mut life, progress, start) =
            (life.clone(), Progress::new(format!("{days} days away"), days.into()), Instant::now());
        for day in 0..days {
            progress.set(day.into()).then_some(()).ok_or(BenchError::Cancelled)?;
            pollster::block_on(life.live(&backend, DAY))?;
        }
        let (seconds, bytes) = (start.elapsed().as_secs_f64(), resident_bytes());
        drop(progress);
        if !quiet {
            let memory =
                bytes.map_or("unknown memory".into(), |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)));
            print(format_args!("{days} days away, cpu, 1 thread: {seconds:.2} s in {memory}"))?;
        }
        Ok(Absence { days, seconds, resident_bytes: bytes })
    };
    ABSENCE_DAYS.into_iter().map(time).collect()
}
