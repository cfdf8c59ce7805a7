//! Times the ticks of a living island, and checks what they made.

use isoterra_play::ecosystem::weather::{DAY, HOUR};
use web_time::Instant;

use super::{BenchError, fill::Timing, repeat::repeat};
use crate::{Backend, Cpu, Digest, Ecosystem, FillError, Life, World};

/// The timed day starts at this tick, which is midnight before the second summer.
const SECOND_SUMMER: u32 = 4 * DAY + 16 * HOUR;

/// An island that has been tended three times a day, at the start of its costliest day: it is grown, and fires come.
pub(crate) async fn grown(world: &World) -> Result<Life, FillError> {
    let (mut life, backend) = (Life::new(world, 0)?, Backend::Cpu(Cpu::new()));
    for _ in 0..SECOND_SUMMER / (8 * HOUR) {
        while let Ok((care, at)) = life.advice() {
            life.act(care, at)?;
        }
        life.live(&backend, 8 * HOUR).await?;
    }
    Ok(life)
}

/// Times a day of ticks, in cells of the whole grid a second. Every run must give `expected`, or else the first run's digest.
pub(crate) async fn time_day(
    life: &Life,
    backend: &Backend,
    expected: Option<Digest>,
    go_on: impl Fn() -> bool,
) -> Result<Timing, BenchError> {
    // A GPU compiles and checks its kernel at its first tick.
    life.clone().live(backend, 1).await?;
    let run = async || {
        let (mut life, start) = (life.clone(), Instant::now());
        life.live(backend, DAY).await?;
        Ok((start.elapsed().as_secs_f64(), life.digest()))
    };
    repeat(backend, f64::from(DAY * Ecosystem::SIDE.pow(2)), expected, go_on, run).await
}
