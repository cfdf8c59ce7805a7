//! Timed workloads, for `isoterra bench` and the page.

#[cfg(feature = "cli")]
pub(crate) mod design;
pub(crate) mod fill;
pub(crate) mod frames;
#[cfg(feature = "cli")]
pub(crate) mod ground;
#[cfg(feature = "cli")]
pub(crate) mod life;
pub(crate) mod passes;
#[cfg(feature = "cli")]
mod repeat;
#[cfg(feature = "cli")]
pub(crate) mod water;

use isoterra_core::math::sorting::{rank_of, sort_by_rank};

use crate::{Digest, FillError};

/// A summary of repeated measurements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub min: f64,
    pub median: f64,
    pub p99: f64,
    pub max: f64,
}

impl Spread {
    /// Percentiles by nearest rank. `values` is not empty, and none is negative.
    pub fn of(mut values: Vec<f64>) -> Self {
        sort_by_rank(&mut values, |value| [rank_of(*value), 0]);
        let at = |percent: usize| values[(values.len() * percent).div_ceil(100).max(1) - 1];
        Self { min: at(0), median: at(50), p99: at(99), max: at(100) }
    }
}

/// Why a workload has no timing.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BenchError {
    #[error(transparent)]
    Fill(#[from] FillError),
    #[error("{backend} made samples with checksum {found} where {expected} is right")]
    Wrong { backend: String, found: Digest, expected: Digest },
    #[error("interrupted")]
    Cancelled,
}
