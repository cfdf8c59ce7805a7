//! Repeats one piece of work for as long as a benchmark allows.

use super::{
    BenchError, Spread,
    fill::{BUDGET, MOST_RUNS, Timing},
};
use crate::{Backend, Digest};

/// Times work on some cells, in cells a second. Each `run` gives its seconds and its digest, which must
/// be `expected`, or else the first run's.
pub(super) async fn repeat(
    backend: &Backend,
    cells: f64,
    mut expected: Option<Digest>,
    go_on: impl Fn() -> bool,
    mut run: impl AsyncFnMut() -> Result<(f64, Digest), BenchError>,
) -> Result<Timing, BenchError> {
    let mut times: Vec<f64> = Vec::new();
    while times.len() < MOST_RUNS && times.iter().sum::<f64>() < BUDGET {
        go_on().then_some(()).ok_or(BenchError::Cancelled)?;
        let (seconds, found) = run().await?;
        let expected = *expected.get_or_insert(found);
        if found != expected {
            return Err(BenchError::Wrong { backend: backend.to_string(), found, expected });
        }
        times.push(seconds);
    }
    let rate = Spread::of(times.iter().map(|seconds| cells / seconds).collect());
    Ok(Timing {
        rate,
        kernel_rate: None,
        host_copies: None,
        runs: times.len(),
        digest: expected.expect("there has been a run"),
    })
}
