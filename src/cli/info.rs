//! `isoterra info`

use isoterra_core::input::request::{Name, NamedWorld};
use serde_json::Value;

use super::{
    failure::Failure,
    options::{WorldFlags, players},
    output::{print, print_facts, say},
};
use crate::{Fairness, InputError, Param, Recipe, RouteError, World, search::Fact};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  isoterra info --seed 'treasure island'\n  isoterra info --daily --tz Asia/Seoul --json"
)]
pub(super) struct Arguments {
    /// Measure fairness at this many sites [default: at the recipe's starts, if it has any]
    #[arg(long, value_name = "N", value_parser = players())]
    players: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldFlags,
}

fn print_fairness(world: &World, fairness: &Fairness) -> Result<(), Failure> {
    print("\nFairness, for a walker:")?;
    print_facts(&Fact::of_fairness().map(|fact| (fact.name(), fairness.get(fact).into())).collect::<Vec<_>>(), false)?;
    print(format_args!("{:>10} {:>10} {:>10} {:>10} {:>10}", "x", "y", "route_m", "room_ha", "resources"))?;
    fairness.territories.iter().try_for_each(|it| {
        let ([x, y, _], room) = (world.point_metres(it.start), it.room / 10_000.0);
        let route = it.route_metres.map_or("none".into(), |metres| format!("{metres:.0}"));
        print(format_args!("{x:10.1} {y:10.1} {route:>10} {room:10.2} {:10}", it.resources))
    })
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
    let starts = world.starts().len();
    if starts > 0 && arguments.players.is_some_and(|count| count as usize != starts) {
        say(format_args!(
            "note: the recipe has {starts} starts, so fairness is measured at other sites. `--set symmetry=turn4` makes four of each `start`"
        ));
    }
    let is_contested = arguments.players.is_some() || starts > 0;
    let fairness = match is_contested.then(|| Fairness::on(&arguments.world.backend.cpu(), &world, arguments.players)) {
        Some(Err(error)) if error == InputError::from(RouteError::TooLarge) => {
            say("note: fairness is measured in worlds of up to 32 km");
            None
        }
        measured => measured.transpose()?,
    };
    if arguments.json {
        rows.push(("fairness", fairness.map(|it| Value::from_iter(it.named(&world))).into()));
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
    if let Some(fairness) = fairness {
        print_fairness(&world, &fairness)?;
    }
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
