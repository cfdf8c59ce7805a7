//! Times a designer's tools: the search for seeds, a keystroke in a recipe, a stroke on a sketch, and a fill under many edits.

use std::num::NonZeroUsize;

use glam::DVec2;
use isoterra_core::search::Condition;
use isoterra_play::search::Search;
use web_time::Instant;

use super::{BenchError, fill::Timing, repeat::repeat};
use crate::{
    Backend, Cpu, Definition, Digest, Edit, FillError, Height, InputError, Layer, Position, Recipe, Seed, World,
    viewer::shaping::sketch::{Line, Pen, blank, drawn},
};

/// The seeds of one timed search.
pub(crate) const SEEDS: u32 = 200;
pub(crate) const EDITS: usize = 1000;

/// Times a search by peak and islands on one thread, in seeds a second. Nearly every seed has an
/// island, so both facts are measured for each.
pub(crate) async fn time_search(world: &Definition, go_on: impl Fn() -> bool) -> Result<Timing, BenchError> {
    let conditions = ["islands>=1", "peak_m>=1"].map(|text| text.parse::<Condition>().expect("it is a condition"));
    let search = Search::like(world, &conditions).map_err(FillError::from)?;
    let cpu = Cpu::new().with_threads(NonZeroUsize::MIN);
    let run = async || {
        let start = Instant::now();
        let found: Vec<u32> = search.among(&cpu, 0..SEEDS).iter().map(|seed| seed.0).collect();
        Ok((start.elapsed().as_secs_f64(), Digest::of_bytes(bytemuck::cast_slice(&found))))
    };
    repeat(&Backend::Cpu(cpu.clone()), SEEDS.into(), None, go_on, run).await
}

/// Times the making of a world and of its whole map. The rate is in samples of that map.
pub(crate) async fn time_remaking(
    backend: &Backend,
    remake: &dyn Fn() -> Result<World, InputError>,
    [width, height]: [u32; 2],
    expected: Option<Digest>,
    go_on: impl Fn() -> bool,
) -> Result<Timing, BenchError> {
    let run = async || {
        let start = Instant::now();
        let world = remake().map_err(FillError::from)?;
        backend.prepare(&world).await?;
        let map = backend.fill(&world, &world.whole_grid(width, height).map_err(FillError::from)?, Layer::Map).await?;
        Ok((start.elapsed().as_secs_f64(), Digest::of_bytes(map.bytes())))
    };
    repeat(backend, f64::from(width) * f64::from(height), expected, go_on, run).await
}

/// What follows a keystroke in a recipe: it is compiled and searched for warnings, and gives a world with no water yet.
pub(crate) fn retyped(seed: Seed, recipe: &Recipe) -> Result<World, InputError> {
    let typed = Recipe::new(recipe.text())?.with_changes_of(recipe);
    std::hint::black_box(typed.warnings());
    Ok(World::from_recipe(seed, &typed)?.with_water_settings(None))
}

/// A world's sketch with a range drawn across it. One that has no sketch first gets a crescent of land.
pub(crate) fn stroke_on(world: &Definition) -> Result<impl Fn() -> World, InputError> {
    let arc = |recipe: &Recipe, pen, radius: f64| {
        let size = recipe.image_span()[0];
        let places: Vec<_> = (10..=50).map(|step| DVec2::from_angle(f64::from(step) / 10.0) * 0.25 * size).collect();
        Line::through(recipe, pen, radius * size, &places)
    };
    let (world, range) = match world.recipe().and_then(|recipe| arc(recipe, Pen::Mountain, 0.035)) {
        Some(range) => (world.clone(), Some(range)),
        None => {
            let land = arc(&blank(), Pen::Land, 0.13);
            (
                drawn(&Definition::from_recipe(world.seed(), &blank())?, &Vec::from_iter(&land)),
                arc(&blank(), Pen::Mountain, 0.035),
            )
        }
    };
    Ok(move || World::from(&drawn(&world, &Vec::from_iter(&range))))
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
