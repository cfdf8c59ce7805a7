//! What each pass costs over a flight.

use isoterra_gpu::meter::PassCost;
use serde::Serialize;

/// All the passes of one name in a frame. A figure is `None` on a device that cannot give it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PassFigures {
    pub name: &'static str,
    pub mean_ms: Option<f64>,
    pub max_ms: Option<f64>,
    /// The most in one frame.
    pub max_vertex_invocations: Option<u64>,
    pub max_pixel_invocations: Option<u64>,
    pub max_compute_invocations: Option<u64>,
}

/// The figures of each name, in the order in which they run.
pub(super) fn summarise(frames: &[Vec<PassCost>]) -> Vec<PassFigures> {
    let mut names: Vec<&'static str> = Vec::new();
    for passes in frames {
        // A pass that earlier frames lacked goes before the one that follows it in this.
        let mut next = names.len();
        for pass in passes.iter().rev() {
            match names.iter().position(|name| *name == pass.name) {
                Some(known) => next = known,
                None => names.insert(next, pass.name),
            }
        }
    }
    let figures = |name| {
        let each_frame = || frames.iter().map(move |passes| passes.iter().filter(move |pass| pass.name == name));
        let times: Option<Vec<f64>> =
            each_frame().map(|passes| passes.map(|pass| Some(1e3 * pass.seconds?)).sum()).collect();
        let most = |stage: usize| {
            let counts =
                each_frame().map(|passes| passes.map(|pass| Some(pass.invocations?[stage])).sum::<Option<u64>>());
            counts.collect::<Option<Vec<u64>>>()?.into_iter().max()
        };
        PassFigures {
            name,
            mean_ms: times.as_ref().map(|times| times.iter().sum::<f64>() / times.len() as f64),
            max_ms: times.map(|times| times.into_iter().fold(0.0, f64::max)),
            max_vertex_invocations: most(0),
            max_pixel_invocations: most(1),
            max_compute_invocations: most(2),
        }
    };
    names.into_iter().map(figures).collect()
}

impl PassFigures {
    /// A line of a report, unless the device gave no figure.
    pub fn describe(&self) -> Option<String> {
        let times =
            self.mean_ms.zip(self.max_ms).map(|(mean, most)| format!("mean {mean:.2} ms, at most {most:.2} ms"));
        let counts = [
            (self.max_vertex_invocations, "vertex"),
            (self.max_pixel_invocations, "pixel"),
            (self.max_compute_invocations, "compute"),
        ];
        let counts = counts
            .into_iter()
            .filter_map(|(count, stage)| Some(format!("{} {stage}", count.filter(|count| *count > 0)?)));
        let counts = Some(counts.collect::<Vec<_>>().join(" and ")).filter(|counts| !counts.is_empty());
        let parts: Vec<String> =
            times.into_iter().chain(counts.map(|counts| format!("at most {counts} invocations"))).collect();
        (!parts.is_empty()).then(|| format!("\n    {:<15} {}", self.name, parts.join("; ")))
    }
}
