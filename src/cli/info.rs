//! `isoterra info`

use isoterra_core::input::request::{Name, NamedWorld};
use serde_json::Value;

use super::{
    failure::Failure,
    options::WorldFlags,
    output::{print, print_facts, say},
};
use crate::{Param, Recipe, World};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  isoterra info --seed 'treasure island'\n  isoterra info --daily --tz Asia/Seoul --json"
)]
pub(super) struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    let (resolved, file) = arguments.world.resolve(&NamedWorld::default())?;
    let world = World::from(&file).checked()?;
    if let Some(error) = world.checked_code().err() {
        say(format_args!("note: {error}"));
    }
    if file.edit_rules() == 1 {
        say(
            "note: its edits keep the rules of version 1, in which a river cuts through a road: `isoterra save --upgrade` mends that",
        );
    }
    let backend = arguments.world.backend.open(&world)?;
    let digest = pollster::block_on(backend.digest(&world))?;
    let params = world.params();
    let day = if let Name::Day(day, _) = resolved.name { Some(day.to_string()) } else { None };
    let parameters: Value = match world.recipe() {
        Some(recipe) => recipe.values().into_iter().collect(),
        None => Param::all().map(|param| (param.name(), params.get(param))).collect(),
    };
    let mut rows = vec![
        ("seed", if arguments.json { world.seed().0.into() } else { world.seed().to_string().into() }),
        ("id", world.id().to_string().into()),
        // JSON has the code before the edits, as a world file has. A person gets the name that leaves nothing out.
        ("code", if arguments.json { file.origin } else { file.code() }.to_string().into()),
        ("edits", file.edits.len().into()),
        ("edit_rules", world.is_edited().then(|| file.edit_rules()).into()),
        ("cost", file.cost().into()),
        ("day", day.into()),
        ("digest", digest.to_string().into()),
        ("size_m", world.size().into()),
        ("land_percent", world.recipe().is_none().then(|| params.get(Param::Land)).into()),
        ("sea_level_u16", world.sea_level_u16().into()),
        ("metres_per_u16", world.metres_per_u16().into()),
        ("spawn_m", world.spawn().map(|spawn| <[f64; 2]>::from(world.position_metres(spawn))).into()),
        ("recipe", world.recipe().map(Recipe::short_name).into()),
        ("parameters", parameters),
        ("backend", backend.kind().name().into()),
        ("device", backend.to_string().into()),
    ];
    let (facts, finished) = (world.facts().named(&world), world.finished_facts().named(&world));
    if arguments.json {
        let line = |road: &Vec<_>| road.iter().map(|point| world.point_metres(*point)).collect::<Value>();
        rows.push(("roads", world.roads().iter().map(line).collect()));
        rows.extend([("facts", facts.into_iter().collect()), ("finished", finished.into_iter().collect())]);
        return print_facts(&rows, true);
    }
    print_facts(&rows, false)?;
    print(
        "
The ground:",
    )?;
    print_facts(&finished, false)?;
    let others: Vec<_> = facts.into_iter().filter(|row| !finished.contains(row)).collect();
    if !others.is_empty() {
        print(
            "
Where a search, which takes whole numbers before rivers, age and edits, sees it otherwise:",
        )?;
        print_facts(&others, false)?;
    }
    Ok(())
}
