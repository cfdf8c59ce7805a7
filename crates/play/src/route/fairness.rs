//! `Fairness`: what each of a map's starts can reach, and how far it is from the others.

use isoterra_core::{
    Cpu, Grid, InputError, Layer, Point, Position, Region, World,
    fold::sector::OPEN,
    search::{Fact, FairFact},
};
use serde_json::{Value, json};

use super::{
    cells::LENGTHS,
    mover::Mover,
    passability::Passability,
    search::{Search, UNREACHED},
    sites::SiteSearch,
};
use crate::ground::Ground;

/// A world's grid has at most this many cells a side.
const MOST_CELLS: f64 = 1100.0;
/// Ground that can be built on rises by no more than 1 in 10 to each side, in the units of a cell's level.
const LEVEL_RISE: u16 = LENGTHS[0] as u16 * 5 / 40;
/// A resource is solid, and the cell nearest to it may be shut in by its neighbours. So cells this much farther out count too.
const RESOURCE_SLACK: i64 = 2;
/// The radius of a start that is found for a world which has none, in metres.
const SITE_RADIUS: f64 = 30.0;

/// One start, and the part of the map that it reaches no later than any other does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Territory {
    /// Where it is.
    pub start: Point,
    /// The route to the nearest other start, as the metres of level grass that take as long. `None` if there is no way.
    pub route_metres: Option<f64>,
    /// The square metres of it that are dry, open and no steeper than 1 in 10.
    pub room: f64,
    /// How many of the recipe's `resource` objects are in it.
    pub resources: u32,
}

/// How evenly a map treats its starts. It is all counted in whole cells, so it is the same on every machine.
///
/// ```
/// # mod isoterra { pub use {isoterra_core::*, isoterra_play::*}; }
/// use isoterra::{Fairness, Recipe, Seed, World};
///
/// let arena = World::from_recipe(Seed(7), &Recipe::built_in("arena")?.with([("size", "500 m")])?)?;
/// let Fairness { territories, cut_off, .. } = Fairness::of(&arena, None)?;
/// assert_eq!((territories[0].room, territories[0].resources, cut_off), (territories[1].room, territories[1].resources, 0));
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fairness {
    /// One for each start.
    pub territories: Vec<Territory>,
    /// How many starts and resources some start cannot reach.
    pub cut_off: u32,
}

impl Fairness {
    /// That of a whole world for a walker, at its [`World::starts`]. If it has none, or another count of `players` is
    /// given, it is at that many of its [`Passability::sites`], or two.
    pub fn of(world: &World, players: Option<u32>) -> Result<Self, InputError> {
        Self::on(&Cpu::new(), world, players)
    }

    /// The same on the threads of a CPU backend.
    #[doc(hidden)]
    pub fn on(cpu: &Cpu, world: &World, players: Option<u32>) -> Result<Self, InputError> {
        let (ground, whole, fold) = (Ground::for_walkers(world), world.whole_region(), world.params().fold());
        let grid_over = |region: Region| {
            let across = f64::from(region.width) * world.metres_per_step() / ground.spacing();
            let metres = ground.spacing() * f64::from(((across / MOST_CELLS) as u32 + 1).next_power_of_two().min(64));
            Passability::on(cpu, &ground, region, Mover::default(), Some(metres))
        };
        let search = SiteSearch::new(world, players.unwrap_or(2), SITE_RADIUS * ground.spacing(), None)?;
        let (mut starts, mut grid) = (world.starts(), None);
        if starts.is_empty() || players.is_some_and(|count| count as usize != starts.len()) {
            starts = grid.insert(grid_over(whole)?).sites(search);
        }
        // Routes run on for up to half of the world beyond an edge that wraps.
        let [east, south] = fold.high.map(|half| if half == OPEN { 0 } else { half });
        let corner = Position { x: whole.corner.x - east, y: whole.corner.y - south };
        let wide = Region { corner, width: whole.width + 2 * east as u32, height: whole.height + 2 * south as u32 };
        let grid = grid.filter(|_| wide == whole).map_or_else(|| grid_over(wide), Ok)?;
        grid.fairness(&starts.iter().map(|it| it.position).collect::<Vec<_>>())
    }

    /// One of the facts of [`Fact::of_fairness`]. Any other is 0.
    pub fn get(&self, fact: Fact) -> u32 {
        let Fact::Fair(fact) = fact else { return 0 };
        let values = self.territories.iter().map(|it| match fact {
            FairFact::Route | FairFact::RouteBalance => it.route_metres.unwrap_or(0.0),
            FairFact::Room | FairFact::RoomBalance => it.room,
            _ => it.resources.into(),
        });
        let (least, most) = (values.clone().reduce(f64::min).unwrap_or(0.0), values.fold(0.0, f64::max));
        match fact {
            FairFact::Starts => self.territories.len() as u32,
            FairFact::CutOff => self.cut_off,
            FairFact::Route | FairFact::Resources => least.round() as u32,
            FairFact::Room => (least / 10_000.0).round() as u32,
            // It is rounded down, so that 100 means equal.
            _ if least == most && most > 0.0 => 100,
            _ => (100.0 * least / most.max(f64::MIN_POSITIVE)) as u32,
        }
    }

    /// Each fact by its name in JSON, and then the territories, in the metres of their world.
    #[doc(hidden)]
    pub fn named(&self, world: &World) -> Vec<(&'static str, Value)> {
        let territory = |it: &Territory| {
            let [x, y, z] = world.point_metres(it.start);
            json!({ "x": x, "y": y, "z": z, "route_m": it.route_metres, "room_m2": it.room, "resources": it.resources })
        };
        let facts = Fact::of_fairness().map(|fact| (fact.name(), self.get(fact).into()));
        facts.chain([("territories", self.territories.iter().map(territory).collect())]).collect()
    }
}

impl Passability {
    /// The fairness of any starts within it. In a world that wraps, each start counts wherever it is repeated, and room
    /// and resources count only in the world's own square.
    pub fn fairness(&self, starts: &[Position]) -> Result<Fairness, InputError> {
        let (world, [width, height]) = (self.ground().world(), self.size());
        let (corner, far) = (self.position(0, 0), self.position(width - 1, height - 1));
        let region = Region { corner, width: far.x.abs_diff(corner.x), height: far.y.abs_diff(corner.y) };
        let water = Cpu::new().fill(world, &Grid::new(region, width, height)?, Layer::Water);

        // The places that count: each start, and then each resource.
        let (fold, mut goals) = (world.params().fold(), Vec::new());
        let is_in_square = |at: [i32; 2]| (0..2).all(|axis| fold.wrapped(axis, at[axis]) == at[axis]);
        for &Position { x, y } in starts {
            let shifts = fold.shifts(Default::default(), [[corner.x, corner.y], [far.x, far.y]]);
            let repeats = shifts.iter().filter_map(|shift| self.nearest(shift.inverse().apply([x, y]).into()).ok());
            goals.push(self.nearest(Position { x, y })?.into_iter().chain(repeats.flatten()).collect::<Vec<usize>>());
        }
        let is_resource = |scatter: u8| scatter > 0 && world.scatters()[usize::from(scatter - 1)].is_resource;
        let around = Ground::region_around([corner, far], self.0.layout.side());
        for plot in world.object_plots(around).filter(|plot| is_resource(plot.scatter)) {
            let places = world.records(plot, Some(around)).into_iter().map(|record| record.at);
            let places = places.filter(|at| is_in_square(*at) && self.nearest((*at).into()).is_ok());
            goals.extend(places.map(|at| self.near(at.into(), RESOURCE_SLACK)));
        }

        // Each start's costs are found twice, so that memory does not grow with their number.
        let flood = |index: usize| {
            Search::flood(self.graph(), &goals[index].iter().map(|cell| *cell as u32).collect::<Vec<_>>())
        };
        let mut least = vec![UNREACHED; self.parts().len()];
        for index in 0..starts.len() {
            least.iter_mut().zip(flood(index)).for_each(|(least, cost)| *least = cost.min(*least));
        }
        let is_room = |cell: &usize| {
            let (cells, offsets) = (&self.0.cells, self.0.layout.offsets());
            let rise = |offset: &isize| cells[cell.wrapping_add_signed(*offset)].level.wrapping_sub(cells[*cell].level);
            let Position { x, y } = self.0.layout.middle(self.0.layout.place(*cell));
            cells[*cell].ways == u8::MAX
                && is_in_square([x, y])
                && offsets[..4].iter().all(|offset| rise(offset).unsigned_abs() <= LEVEL_RISE)
                && water.bytes()[2 * cell..][..2] == [0; 2]
        };
        let cost_of =
            |costs: &[u32], goal: &Vec<usize>| goal.iter().fold(UNREACHED, |least, cell| least.min(costs[*cell]));
        let (mut territories, mut is_cut_off) = (Vec::new(), vec![false; goals.len()]);
        for (index, &position) in starts.iter().enumerate() {
            let costs = flood(index);
            is_cut_off
                .iter_mut()
                .zip(&goals)
                .for_each(|(is_cut_off, goal)| *is_cut_off |= cost_of(&costs, goal) == UNREACHED);
            let others = (0..starts.len()).filter(|other| *other != index).map(|other| cost_of(&costs, &goals[other]));
            let is_own = |own: u32, least: u32| own == least && own < UNREACHED;
            let room = (0..costs.len()).filter(|cell| is_own(costs[*cell], least[*cell])).filter(is_room).count();
            let resources =
                goals[starts.len()..].iter().filter(|goal| is_own(cost_of(&costs, goal), cost_of(&least, goal)));
            let route = others.min().filter(|cost| *cost < UNREACHED);
            territories.push(Territory {
                start: Point { position, height: world.height(position) },
                route_metres: route.map(|cost| f64::from(cost) / f64::from(LENGTHS[0]) * self.spacing()),
                room: room as f64 * self.spacing() * self.spacing(),
                resources: resources.count() as u32,
            });
        }
        Ok(Fairness { territories, cut_off: is_cut_off.into_iter().filter(|is_cut_off| *is_cut_off).count() as u32 })
    }
}
