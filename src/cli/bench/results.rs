//! What `isoterra bench --json` prints. `docs/commands.md` lists the keys.

use serde::Serialize;

use crate::bench::passes::PassFigures;

#[derive(Serialize)]
pub(super) struct Report {
    pub results: Vec<Timed>,
}

/// One workload on one backend.
#[derive(Serialize)]
pub(super) struct Timed {
    pub workload: &'static str,
    pub backend: &'static str,
    pub device: String,
    pub threads: Option<usize>,
    #[serde(flatten)]
    pub figures: Figures,
}

impl Timed {
    pub fn on_one_thread(workload: &'static str, device: String, figures: Figures) -> Self {
        Self { workload, backend: "cpu", device, threads: Some(1), figures }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Figures {
    /// Any work on a grid. A life's day of ticks has the last two as well.
    Grid {
        size: [u32; 2],
        samples_per_second: f64,
        min_samples_per_second: f64,
        max_samples_per_second: f64,
        kernel_samples_per_second: Option<f64>,
        host_copies: Option<f64>,
        runs: usize,
        digest: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        tick_seconds: Option<f64>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        absences: Vec<Absence>,
    },
    Search {
        seeds: u32,
        runs: usize,
        seeds_per_second: f64,
        min_seeds_per_second: f64,
        max_seeds_per_second: f64,
    },
    Frames {
        size: [u32; 2],
        quality: &'static str,
        view: &'static str,
        frames: u32,
        median_ms: f64,
        p99_ms: f64,
        cpu_median_ms: f64,
        triangles: f64,
        tiles_made: u32,
        max_triangles: u32,
        max_draw_calls: u32,
        max_gpu_bytes: Option<u64>,
        passes: Vec<PassFigures>,
    },
    Rays {
        world_heights_per_second: f64,
        heights_per_second: f64,
        wide_heights_per_second: f64,
        rays_per_second: f64,
        cold_rays_per_second: f64,
        replay_metres: f64,
        replay_times_real_time: f64,
        long_walk: Vec<Reading>,
    },
}

/// The time that it takes to catch up on some days.
#[derive(Clone, Serialize)]
pub(super) struct Absence {
    pub days: u32,
    pub seconds: f64,
    pub resident_bytes: Option<u64>,
}

/// The memory in use after some distance on foot.
#[derive(Serialize)]
pub(super) struct Reading {
    #[serde(rename = "km")]
    pub kilometres: f64,
    pub cache_bytes: usize,
    pub resident_bytes: Option<u64>,
}
