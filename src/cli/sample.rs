//! `isoterra sample`

use super::{
    failure::Failure,
    options::{WorldFlags, metres},
    output::print_facts,
};
use crate::{Grid, Layer, Sample};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  isoterra sample -250 1200.5 --seed 7 --json")]
pub(super) struct Arguments {
    /// Metres east of the centre
    #[arg(allow_hyphen_values = true, value_parser = metres)]
    x: f64,
    /// Metres south of the centre
    #[arg(allow_hyphen_values = true, value_parser = metres)]
    y: f64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let world = arguments.world.world()?;
    let at = world.position(arguments.x, arguments.y)?;
    let filled = pollster::block_on(arguments.world.backend.open(&world)?.fill(
        &world,
        &Grid::spaced(at, 1, 1),
        Layer::Samples,
    ))?;
    let sample: Sample = *bytemuck::from_bytes(filled.bytes());
    let cover = world.cover(at);
    let mut facts = vec![
        ("height_m", world.metres(sample.height()).into()),
        ("height_u16", world.height_to_u16(sample.height()).into()),
        ("biome", world.biome_of(sample).name.as_str().into()),
        ("moisture", sample.moisture().into()),
        ("temperature", sample.temperature().into()),
        ("water_m", world.water(at).map(|level| world.metres(level)).into()),
        ("height_steps", sample.height().0.into()),
        ("paint", [cover.grass, cover.rock, cover.sand, cover.snow].into()),
        ("forest", cover.forest.into()),
        ("road", cover.road.into()),
    ];
    if let Some(recipe) = world.recipe().filter(|recipe| !recipe.layers().is_empty()) {
        let value = |name: &String| world.mask(name, at).map(|value| (name.clone(), value.into()));
        facts.push(("layers", serde_json::Value::Object(recipe.layers().iter().map(value).collect::<Result<_, _>>()?)));
    }
    print_facts(&facts, arguments.json)
}
