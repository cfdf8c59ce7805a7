//! `isoterra route` and `isoterra sites`

use serde_json::{Value, json};

use super::{
    failure::Failure,
    options::{WorldFlags, list, metres},
    output::{print, print_json},
};
use crate::{Ground, Mover, Near, Passability, Point, Region, SiteSearch, World};

#[derive(clap::Args)]
#[command(next_help_heading = "Where, and for whom")]
struct GridFlags {
    /// Keep within this rectangle: its north-west corner and its size, in metres
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = list::<4>(metres))]
    region: Option<[f64; 4]>,
    /// The side of a cell: 1, 2, 4 and so on up to 64 m [default: the finest that fits]
    #[arg(long, value_name = "M", value_parser = metres)]
    spacing: Option<f64>,
    /// The steepest slope that it can stand on, as a rise over a run [default: 1, which is 45°]
    #[arg(long, value_name = "RATIO")]
    max_slope: Option<f64>,
    /// The deepest water that it can cross [default: 1.2]
    #[arg(long, value_name = "M", value_parser = metres)]
    wading: Option<f64>,
    /// How far its middle keeps from what stops it [default: 0.3]
    #[arg(long, value_name = "M", value_parser = metres)]
    clearance: Option<f64>,
    /// Let it pass through trunks and boulders
    #[arg(long)]
    ignore_objects: bool,
}

impl GridFlags {
    fn mover(&self) -> Result<Mover, Failure> {
        let mover = Mover::default().with_objects(!self.ignore_objects);
        let mover = self.max_slope.map_or(Ok(mover), |slope| mover.with_slope(slope))?;
        let mover = self.wading.map_or(Ok(mover), |metres| mover.with_wading(metres))?;
        Ok(self.clearance.map_or(Ok(mover), |metres| mover.with_radius(metres))?)
    }

    fn region(&self, world: &World) -> Result<Option<Region>, Failure> {
        Ok(self.region.map(|[x, y, width, height]| world.region(x, y, width, height)).transpose()?)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Without --region it looks near the two places, and then farther, up to the whole world.
It exits 1 if there is no way.

Example:
  isoterra route --from 1800,-4700 --to 2000,-4400 --json")]
pub(super) struct RouteArguments {
    /// Where it starts, in metres east and south
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = list::<2>(metres))]
    from: [f64; 2],
    /// Where it ends
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = list::<2>(metres))]
    to: [f64; 2],
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    world: WorldFlags,
}

#[derive(clap::Args)]
#[command(
    after_help = "A recipe's starts are its sites, unless another --count, a --radius, a --region or --near is asked for.
It exits 1 if there is room for fewer than --count, after printing those.

Examples:
  isoterra sites --preset wild --count 5 --radius 40
  isoterra sites --recipe arena --set symmetry=turn4
  isoterra sites --preset wild --count 1 --radius 25 --near coast --json"
)]
pub(super) struct SitesArguments {
    /// How many to find [default: the recipe's starts, or else 5]
    #[arg(long, visible_alias = "players", value_name = "N")]
    count: Option<u32>,
    /// The radius of each [default: 30]
    #[arg(long, value_name = "M", value_parser = metres)]
    radius: Option<f64>,
    /// Only within 60 m of the coast or a river
    #[arg(long, value_name = "coast|river")]
    near: Option<Near>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    grid: GridFlags,
    #[command(flatten)]
    world: WorldFlags,
}

/// Prints some points, one to a line.
fn print_points(world: &World, points: &[Point]) -> Result<(), Failure> {
    print(format_args!("{:>10} {:>10} {:>9}", "x", "y", "z"))?;
    points
        .iter()
        .map(|point| world.point_metres(*point))
        .try_for_each(|[x, y, z]| print(format_args!("{x:10.1} {y:10.1} {z:9.1}")))
}

pub(super) fn route(arguments: RouteArguments) -> Result<(), Failure> {
    let (flags, mover, world) = (&arguments.grid, arguments.grid.mover()?, arguments.world.world()?);
    let [from, to] = [arguments.from, arguments.to].map(|[x, y]| world.position(x, y));
    let (from, to, ground, cpu) = (from?, to?, Ground::for_walkers(&world), arguments.world.backend.cpu());
    let grid = flags.region(&world)?.map(|region| Passability::on(&cpu, &ground, region, mover, flags.spacing));
    let grid = grid.transpose()?;
    let found = match &grid {
        Some(grid) => grid.route(from, to)?,
        None => ground.route_on(&cpu, [from, to], mover, flags.spacing)?,
    };
    let Some(route) = found else {
        let stuck =
            [("--from", from), ("--to", to)].into_iter().find_map(|(flag, at)| Some((flag, ground.barrier(at)?)));
        let advice = match grid {
            Some(grid) if grid.spacing() == ground.spacing() => " within --region",
            _ if flags.spacing.is_some_and(|metres| metres >= 2.0 * ground.spacing()) => {
                ". A smaller --spacing may find a narrow pass"
            }
            _ => ". A smaller --region has finer cells, which may find a narrow pass",
        };
        let reason = stuck.map_or_else(
            || format!("cliffs or deep water lie between them{advice}"),
            |(flag, barrier)| {
                format!("{flag} is {}", if barrier == crate::Barrier::Water { "in deep water" } else { "on a cliff" })
            },
        );
        return Err(Failure::failed(format_args!("there is no way: {reason}")));
    };
    if arguments.json {
        let points: Vec<[f64; 3]> = route.points.iter().map(|point| world.point_metres(*point)).collect();
        return print_json(
            &json!({ "length_m": route.metres, "seconds": route.seconds, "cost": route.cost, "points": points }),
        );
    }
    print(format_args!("{:.0} m, which a walker runs in about {:.0} s", route.metres, route.seconds))?;
    print_points(&world, &route.points)
}

pub(super) fn sites(arguments: SitesArguments) -> Result<(), Failure> {
    let (flags, mover, world) = (&arguments.grid, arguments.grid.mover()?, arguments.world.world()?);
    let (starts, region) = (world.starts(), flags.region(&world)?);
    let is_plain = !starts.is_empty() && arguments.near.is_none() && arguments.radius.is_none() && region.is_none();
    let count = arguments.count.unwrap_or(if is_plain { starts.len() as u32 } else { 5 });
    let search = SiteSearch::new(&world, count, arguments.radius.unwrap_or(30.0), arguments.near)?;
    let sites = if is_plain && starts.len() == count as usize {
        starts
    } else {
        let (region, cpu) = (region.unwrap_or(world.whole_region()), arguments.world.backend.cpu());
        Passability::on(&cpu, &Ground::for_walkers(&world), region, mover, flags.spacing)?.sites(search)
    };
    if arguments.json {
        let site = |[x, y, z]: [f64; 3]| json!({ "x": x, "y": y, "z": z });
        print_json(&json!({ "sites": sites.iter().map(|at| site(world.point_metres(*at))).collect::<Value>() }))?;
    } else if !sites.is_empty() {
        print_points(&world, &sites)?;
    }
    if sites.len() < count as usize {
        let found = sites.len();
        let lacks_rivers = arguments.near == Some(Near::River) && world.rivers().is_empty();
        let advice = if lacks_rivers { "this world has no rivers" } else { "try a smaller --radius" };
        return Err(Failure::failed(format_args!("there is room for {found} of {count} sites: {advice}")));
    }
    Ok(())
}
