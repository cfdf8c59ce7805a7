//! Where a mover can go, the cheapest way there, and level places to build on.

use isoterra_core::{self as exact, InputError};
use isoterra_play::SiteSearch;

use crate::{
    geometry::{Point, Position, Region},
    ground::Ground,
    walker::Stride,
    world::World,
};

/// What stops a unit. Start from `isoterra_mover_default`, which is a walker.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Its steepest slope, as a rise over a run from 0 to 8. A walker's is 1.
    pub slope: f64,
    /// The deepest water that it can cross, up to 4,000 m. A walker wades 1.2.
    pub wading: f64,
    /// How far its middle keeps from what stops it, up to 32 m. A walker keeps 0.3.
    pub radius: f64,
    /// Whether trunks and boulders stop it, as they stop a walker.
    pub objects: bool,
}

impl Default for Mover {
    fn default() -> Self {
        Self { slope: 1.0, wading: 1.2, radius: 0.3, objects: true }
    }
}

impl Mover {
    /// A walker's own values are not rounded again, so that the default is the very walker.
    fn exact(self) -> Result<isoterra_play::Mover, InputError> {
        let (walker, mut mover) = (Self::default(), isoterra_play::Mover::default().with_objects(self.objects));
        if self.slope != walker.slope {
            mover = mover.with_slope(self.slope)?;
        }
        if self.wading != walker.wading {
            mover = mover.with_wading(self.wading)?;
        }
        if self.radius != walker.radius {
            mover = mover.with_radius(self.radius)?;
        }
        Ok(mover)
    }
}

/// Where a mover can go in a region, as a grid of cells. Make it once and keep it.
#[derive(Clone, Debug)]
pub struct Passability {
    exact: isoterra_play::Passability,
}

/// Where the cells of a passability grid lie.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PassabilityInfo {
    /// The middle of the north-west cell.
    pub origin: Position,
    /// The side of a cell.
    pub spacing: f64,
    pub columns: u32,
    pub rows: u32,
}

impl PassabilityInfo {
    pub fn numbers(self) -> [f64; 5] {
        [self.origin.x, self.origin.y, self.spacing, self.columns.into(), self.rows.into()]
    }
}

/// The cheapest way between two places.
#[derive(Clone, Debug)]
pub struct Route {
    world: exact::World,
    exact: isoterra_play::Route,
}

/// The totals of a route.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RouteInfo {
    /// Over the map.
    pub length: f64,
    /// About how long a walker takes to run it.
    pub seconds: f64,
    /// The sum of its steps' costs, before they were smoothed. A cell of level grass costs 70.
    pub cost: u32,
}

impl RouteInfo {
    pub fn numbers(self) -> [f64; 3] {
        [self.length, self.seconds, self.cost.into()]
    }
}

/// Steers one walker along a route.
#[derive(Clone, Debug)]
pub struct Follower {
    world: exact::World,
    exact: isoterra_play::Follower,
}

/// The cheapest way to one goal from every cell of a grid, for any number of units.
#[derive(Clone, Debug)]
pub struct FlowField {
    exact: isoterra_play::FlowField,
}

/// What a flow field says of a place from which there is a way.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// The middle of the cell to go to next, or NaN in the goal's cell.
    pub next: Position,
    /// That of a route from here to the goal.
    pub cost: u32,
    /// A full stride towards the next cell. Its pace is 0 in the goal's cell.
    pub stride: Stride,
}

impl Flow {
    /// cbindgen:ignore
    pub const NO_WAY: Self = Self { next: Position::NOWHERE, cost: u32::MAX, stride: Stride::STANDING };

    /// The cost, the next place and the heading, each of which is NaN where there is none.
    pub fn numbers(flow: Option<Self>) -> [f64; 4] {
        let Some(Self { next, cost, stride }) = flow else { return [f64::NAN; 4] };
        [cost.into(), next.x, next.y, if stride.pace == 0 { f64::NAN } else { stride.heading.into() }]
    }
}

fn in_metres(world: &exact::World, points: &[exact::Point]) -> Vec<Point> {
    points.iter().map(|point| Point::of(world, *point)).collect()
}

impl World {
    /// Where its recipe's players start.
    pub fn starts(&self) -> Vec<Point> {
        in_metres(&self.exact, &self.exact.starts())
    }

    /// The middle line of each `road` edit, in their order.
    pub fn roads(&self) -> Vec<Vec<Point>> {
        self.exact.roads().iter().map(|road| in_metres(&self.exact, road)).collect()
    }
}

impl Ground {
    /// The grid over a region, or over the whole world. Without a spacing, its cells are the finest that fit.
    pub fn passability(
        &self,
        region: Option<Region>,
        mover: Mover,
        spacing: Option<f64>,
    ) -> Result<Passability, InputError> {
        let (world, mover) = (self.exact.world(), mover.exact()?);
        let region = region.map_or(Ok(world.whole_region()), |region| region.within(world))?;
        let exact = match spacing {
            Some(metres) => isoterra_play::Passability::with_spacing(&self.exact, region, mover, metres)?,
            None => isoterra_play::Passability::new(&self.exact, region, mover)?,
        };
        Ok(Passability { exact })
    }

    /// One route, over a grid that is made for it.
    pub fn route(&self, from: Position, to: Position, mover: Mover) -> Result<Option<Route>, InputError> {
        let world = self.exact.world();
        let found = self.exact.route(from.within(world)?, to.within(world)?, mover.exact()?)?;
        Ok(found.map(|exact| Route { world: world.clone(), exact }))
    }
}

impl Passability {
    fn world(&self) -> &exact::World {
        self.exact.ground().world()
    }

    pub fn info(&self) -> PassabilityInfo {
        let (origin, [columns, rows]) = (Position::of(self.world(), self.exact.position(0, 0)), self.exact.size());
        PassabilityInfo { origin, spacing: self.exact.spacing(), columns, rows }
    }

    /// The connected part of each cell, north row first, or 0 where it is not passable.
    pub fn parts(&self) -> &[u32] {
        self.exact.parts()
    }

    pub fn part(&self, x: f64, y: f64) -> Result<u32, InputError> {
        Ok(self.exact.part(self.world().position(x, y)?))
    }

    pub fn connects(&self, from: Position, to: Position) -> Result<bool, InputError> {
        self.exact.connects(from.within(self.world())?, to.within(self.world())?)
    }

    pub fn prepare(&self) {
        self.exact.prepare();
    }

    pub fn route(&self, from: Position, to: Position) -> Result<Option<Route>, InputError> {
        let world = self.world();
        let found = self.exact.route(from.within(world)?, to.within(world)?)?;
        Ok(found.map(|exact| Route { world: world.clone(), exact }))
    }

    pub fn flow_field(&self, x: f64, y: f64) -> Result<FlowField, InputError> {
        Ok(FlowField { exact: self.exact.flow_field(self.world().position(x, y)?)? })
    }

    /// `near` is "coast" or "river".
    pub fn sites(&self, count: u32, radius: f64, near: Option<&str>) -> Result<Vec<Point>, InputError> {
        let search = SiteSearch::new(self.world(), count, radius, near.map(str::parse).transpose()?)?;
        Ok(in_metres(self.world(), &self.exact.sites(search)))
    }
}

impl Route {
    pub fn points(&self) -> Vec<Point> {
        in_metres(&self.world, &self.exact.points)
    }

    pub fn info(&self) -> RouteInfo {
        RouteInfo { length: self.exact.metres, seconds: self.exact.seconds, cost: self.exact.cost }
    }

    pub fn follower(&self) -> Follower {
        Follower { world: self.world.clone(), exact: self.exact.follower() }
    }
}

impl Follower {
    /// A full stride from where the walker is, or `None` once it has arrived.
    pub fn stride(&mut self, x: f64, y: f64) -> Result<Option<Stride>, InputError> {
        Ok(self.exact.stride(self.world.position(x, y)?).map(Stride::of))
    }
}

impl FlowField {
    /// It is `None` where there is no way, and outside the grid.
    pub fn at(&self, x: f64, y: f64) -> Result<Option<Flow>, InputError> {
        let world = self.exact.grid().ground().world();
        let at = world.position(x, y)?;
        let Some(cost) = self.exact.cost(at) else { return Ok(None) };
        let Some(next) = self.exact.next(at) else { return Ok(Some(Flow { cost, ..Flow::NO_WAY })) };
        let stride = Stride::of(isoterra_play::Stride::towards(at, next));
        Ok(Some(Flow { next: Position::of(world, next), cost, stride }))
    }
}
