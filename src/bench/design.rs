//! Times a designer's tools: the search for seeds, a keystroke in a recipe, and a fill under many edits.

use std::num::NonZeroUsize;

use isoterra_core::search::{Condition, Search};
use web_time::Instant;

use super::{BenchError, fill::Timing, repeat::repeat};
use crate::{Backend, Cpu, Definition, Digest, Edit, Height, InputError, Layer, Position, Recipe, Seed, World};

/// The seeds of one timed search.
pub(crate) const SEEDS: u32 = 200;
pub(crate) const EDITS: usize = 1000;

/// Times a search by peak and islands on one thread, in seeds a second. Nearly every seed has an
/// island, so both facts are measured for each.
pub(crate) async fn time_search(world: &Definition, go_on: impl Fn() -> bool) -> Result<Timing, BenchError> {
    let conditions = ["islands>=1", "peak_m>=1"].map(|text| text.parse::<Condition>().expect("it is a condition"));
    let search = Search::like(world, &conditions).map_err(crate::FillError::from)?;
    let cpu = Cpu::new().with_threads(NonZeroUsize::MIN);
    let run = async || {
        let start = Instant::now();
        let found: Vec<u32> = search.among(&cpu, 0..SEEDS).iter().map(|seed| seed.0).collect();
        Ok((start.elapsed().as_secs_f64(), Digest::of_bytes(bytemuck::cast_slice(&found))))
    };
    repeat(&Backend::Cpu(cpu.clone()), SEEDS.into(), None, go_on, run).await
}

/// Times what follows a keystroke in a recipe: compiling it, looking for warnings, making its world, and filling its whole
/// map before there is water. The rate is in samples of that map.
pub(crate) async fn time_keystroke(
    backend: &Backend,
    (seed, recipe): (Seed, &Recipe),
    [width, height]: [u32; 2],
    expected: Option<Digest>,
    go_on: impl Fn() -> bool,
) -> Result<Timing, BenchError> {
    let run = async || {
        let start = Instant::now();
        let remake = || {
            let typed = Recipe::new(recipe.text())?.with_changes_of(recipe);
            std::hint::black_box(typed.warnings());
            let world = World::from_recipe(seed, &typed)?.with_water_settings(None);
            Ok::<_, InputError>((world.whole_grid(width, height)?, world))
        };
        let (grid, world) = remake().map_err(crate::FillError::from)?;
        let map = backend.fill(&world, &grid, Layer::Map).await?;
        Ok((start.elapsed().as_secs_f64(), Digest::of_bytes(map.bytes())))
    };
    repeat(backend, f64::from(width) * f64::from(height), expected, go_on, run).await
}

/// A world with [`EDITS`] more edits spread over its island's square: hills of 50 to 400 m in radius,
/// pads of 20 to 120 m, and paths of up to 1.1 km that are 6 m wide, in turn.
pub(crate) fn with_spread_edits(world: &World) -> Result<World, InputError> {
    // They are scaled with a recipe's size.
    let metre = (world.whole_region().width as i32 / 16_384).max(1);
    let mut random = Seed(1).stream(0);
    let mut between = move |low: i32, high: i32| low * metre + random.below(((high - low) * metre) as u32) as i32;
    let edit = |index: usize| {
        let (at, height) =
            (Position { x: between(-7000, 7000), y: between(-7000, 7000) }, Height(32 * between(-50, 50)));
        match index % 3 {
            0 => Edit::Raise { at, radius: between(50, 400) as u32, by: height },
            1 => Edit::Flatten { at, radius: between(20, 120) as u32, height: Height(height.0.abs()) },
            _ => {
                let end = Position { x: at.x + between(-800, 800), y: at.y + between(-800, 800) };
                Edit::Path { points: vec![at.into(), end.into()], width: (6 * metre as u32).max(*Edit::WIDTHS.start()) }
            }
        }
    };
    world.with_edits((0..EDITS).map(edit))
}
