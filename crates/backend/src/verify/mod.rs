//! Checks backends against the reference, and the reference against the built-in digests.

pub mod awkward;
mod cases;
mod life;
mod outcome;
mod water;

use cases::Case;
use isoterra_core::{
    Definition, Digest, Grid, Layer, Raster, Region, World,
    simd::solver::SimdSolver,
    water::drainage::{reference::Reference, solver::FlowSolver},
    world::{reference, trial::Trial},
};
use isoterra_play::Ecosystem;

use crate::{Backend, prepare::prepare_by};
pub use outcome::Outcome;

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

/// A software driver takes up to a minute to compile a long recipe's shader, so it is given only a recipe of one line.
fn is_quick(backend: &Backend, world: &World) -> bool {
    !backend.is_software_gpu() || world.recipe().is_none_or(|recipe| !recipe.text().contains('\n'))
}

/// A parity check that can be run a grid at a time.
#[derive(Debug)]
pub struct Verifier {
    backends: Vec<Backend>,
    cases: std::vec::IntoIter<Case>,
    world: Option<World>,
    report: Report,
}

impl Verifier {
    /// Prepares to check every preset and layer, near the origin and far out, and recipes, objects, drainage, erosion, edits and a life.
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
        self.step_in_slices(async || ()).await
    }

    /// [`Verifier::step`], which awaits `pause` now and then if the step is a long one.
    async fn step_in_slices(&mut self, pause: impl AsyncFn()) -> bool {
        match self.cases.next() {
            Some(Case::Fill { world, grid, layer, digest }) => {
                let world = self.world(world, pause).await;
                self.check_fill(&world, grid, layer, digest).await;
            }
            Some(Case::Objects { world, region, digest }) => {
                let world = self.world(world, pause).await;
                self.check_objects(&world, region, digest).await;
            }
            Some(Case::Trial { size: [width, height], digest }) => {
                let trial = Trial::new(width, height);
                self.report.outcomes[0].check_pin(
                    "the trial of drainage and erosion",
                    (width * height) as u64,
                    trial.digest(),
                    digest,
                );
                for (backend, outcome) in self.backends.iter().zip(&mut self.report.outcomes[1..]) {
                    let checked = water::check_trial(&trial, backend, outcome).await;
                    outcome.note_failure(checked);
                    pause().await;
                }
            }
            Some(Case::Drain(grid)) => {
                let expected = Reference.routes(&grid.relief());
                self.report.outcomes[0].samples += grid.heights.len() as u64;
                for (backend, outcome) in self.backends.iter().zip(&mut self.report.outcomes[1..]) {
                    let checked = water::check_drainage(&grid, &expected, backend, outcome).await;
                    outcome.note_failure(checked);
                }
            }
            Some(Case::Watershed(world)) => {
                let world = self.world(world, &pause).await;
                let backends = self.backends.iter().zip(&mut self.report.outcomes[1..]);
                for (backend, outcome) in backends.filter(|(backend, _)| is_quick(backend, &world)) {
                    let checked = water::check_watershed(&world, backend, outcome, &pause).await;
                    outcome.note_failure(checked);
                }
            }
            Some(Case::Life { code, digests }) => {
                let island =
                    Ecosystem::new(&self.world(code.into(), &pause).await).expect("the world is an island with soil");
                let backends = [&Backend::Reference].into_iter().chain(&self.backends);
                for (backend, outcome) in backends.zip(&mut self.report.outcomes) {
                    let checked = life::check(&island, digests, backend, outcome, &pause).await;
                    outcome.note_failure(checked);
                }
            }
            None => return false,
        }
        true
    }

    /// A world, prepared. The CPU backend does that, since the reference takes seconds, and
    /// the built-in digests hold it to the reference's result.
    async fn world(&mut self, file: Definition, pause: impl AsyncFn()) -> World {
        let last = self
            .world
            .take()
            .filter(|world| world.definition().origin == file.origin)
            .unwrap_or_else(|| World::from(&file.without_edits()));
        let world = if *last.definition() == file { last } else { last.with_only(file.edits) };
        prepare_by(SimdSolver::default(), &world, pause).await;
        self.world.insert(world).clone()
    }

    async fn check_fill(&mut self, world: &World, grid: Grid, layer: Layer, digest: Digest) {
        let (code, mut expected) = (world.code().to_string(), Raster::new(&grid, layer));
        reference::fill(world, &mut expected);
        let found = Digest::of_bytes(expected.bytes());
        self.report.outcomes[0].check_pin(&format!("in {code}, {layer}"), grid.sample_count(), found, digest);
        let backends = self.backends.iter().zip(&mut self.report.outcomes[1..]);
        for (backend, outcome) in backends.filter(|(backend, _)| is_quick(backend, world)) {
            let checked = backend.fill(world, &grid, layer).await.map(|actual| {
                outcome.samples += grid.sample_count();
                expected
                    .mismatches(&actual)
                    .for_each(|mismatch| outcome.mismatch(1, || format!("in {code}, {mismatch}")));
            });
            outcome.note_failure(checked);
        }
    }

    async fn check_objects(&mut self, world: &World, region: Region, digest: Digest) {
        let (code, expected) = (world.code().to_string(), world.objects(region).collect::<Vec<_>>());
        let count = expected.len() as u64;
        self.report.outcomes[0].check_pin(
            &format!("in {code}, the scatter"),
            count,
            Digest::of_objects(&expected),
            digest,
        );
        for (backend, outcome) in self.backends.iter().zip(&mut self.report.outcomes[1..]) {
            let checked = backend.objects(world, region).collect().await.map(|actual| {
                outcome.samples += count;
                if actual != expected {
                    let same = actual.iter().zip(&expected).take_while(|(a, b)| a == b).count();
                    outcome.mismatch(1, || {
                        format!("in {code}, the objects differ from the reference's after the first {same}")
                    });
                }
            });
            outcome.note_failure(checked);
        }
    }

    /// Checks whatever is left.
    pub async fn run(self) -> Report {
        self.run_in_slices(async || ()).await
    }

    /// [`Verifier::run`], which awaits `pause` after each step and within the long ones.
    #[doc(hidden)]
    pub async fn run_in_slices(mut self, pause: impl AsyncFn()) -> Report {
        while self.step_in_slices(&pause).await {
            pause().await;
        }
        self.report
    }
}
