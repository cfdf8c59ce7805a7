//! Checks backends against the reference, and the reference against the built-in digests.
//!
//! ```
//! use isoterra::{Backend, Cpu, verify::Verifier};
//!
//! let report = pollster::block_on(Verifier::new([Backend::Cpu(Cpu::new())]).run());
//! assert!(report.is_ok());
//! ```

mod cases;

use cases::Case;

use crate::{
    backend::Backend,
    world::{World, digest::Digest, raster::Raster, reference},
};

/// How one backend fared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The backend's name.
    pub name: String,
    /// Whether it runs compute shaders.
    pub is_gpu: bool,
    /// The samples that were compared.
    pub samples: u64,
    /// Those that differed. For the reference, every sample of a grid whose digest is wrong.
    pub mismatches: u64,
    /// The first thing that went wrong: the world, the position and both values, or an error.
    pub fault: Option<String>,
}

impl Outcome {
    fn new(backend: &Backend) -> Self {
        Self { name: backend.to_string(), is_gpu: backend.is_gpu(), samples: 0, mismatches: 0, fault: None }
    }
}

/// How every backend fared, the reference first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// One for each backend.
    pub outcomes: Vec<Outcome>,
}

impl Report {
    /// Whether nothing differed and nothing failed.
    pub fn is_ok(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.fault.is_none())
    }
}

/// A parity check that can be run a few milliseconds at a time.
#[derive(Debug)]
pub struct Verifier {
    backends: Vec<Backend>,
    cases: std::vec::IntoIter<Case>,
    world: Option<World>,
    report: Report,
}

impl Verifier {
    /// Prepares to check every preset and layer, near the origin and far out.
    pub fn new(backends: impl IntoIterator<Item = Backend>) -> Self {
        let backends: Vec<Backend> = backends
            .into_iter()
            .filter(|backend| !matches!(backend, Backend::Reference))
            .map(Backend::without_fallback)
            .collect();
        let outcomes = [&Backend::Reference].into_iter().chain(&backends).map(Outcome::new).collect();
        Self { backends, cases: cases::all().into_iter(), world: None, report: Report { outcomes } }
    }

    /// Checks one more grid. False once there are none left.
    pub async fn step(&mut self) -> bool {
        let Some(Case { code, grid, layer, digest }) = self.cases.next() else { return false };
        let world = self.world.take().filter(|world| world.code() == code).unwrap_or_else(|| code.into());
        let mut expected = Raster::new(&grid, layer);
        reference::fill(&world, &mut expected);

        let (pinned, others) = self.report.outcomes.split_first_mut().expect("the reference has an outcome");
        let found = Digest::of_bytes(expected.bytes());
        pinned.samples += grid.sample_count();
        if found != digest {
            pinned.mismatches += grid.sample_count();
            pinned.fault.get_or_insert_with(|| {
                format!("in {code}, {layer} has digest {found}, and the built-in one is {digest}")
            });
        }
        for (backend, outcome) in self.backends.iter().zip(others) {
            match backend.fill(&world, &grid, layer).await {
                Ok(actual) => {
                    outcome.samples += grid.sample_count();
                    for mismatch in expected.mismatches(&actual) {
                        outcome.mismatches += 1;
                        outcome.fault.get_or_insert_with(|| format!("in {code}, {mismatch}"));
                    }
                }
                Err(error) => _ = outcome.fault.get_or_insert_with(|| error.to_string()),
            }
        }
        self.world = Some(world);
        true
    }

    /// Checks whatever is left.
    pub async fn run(mut self) -> Report {
        while self.step().await {}
        self.report
    }
}
