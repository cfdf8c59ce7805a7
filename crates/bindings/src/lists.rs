//! A world's objects, scattered places, rivers and lakes.

use isoterra_core::{self as exact, Cpu, InputError, Kind, Mouth, Scatter};

use crate::{
    geometry::{Point, Position, Region},
    world::World,
};

/// A tree, a shrub, a boulder, or one of a recipe's own objects.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Object {
    /// Its own number within its world, for recording that it has been felled or mined.
    pub id: u64,
    /// Where it meets the ground.
    pub foot: Point,
    /// A plant's height or a boulder's width.
    pub size: f64,
    /// Degrees clockwise from north.
    pub yaw: u16,
    /// See `isoterra_kind_name`. For one of a recipe's own, it is the model that stands in for it.
    pub kind: u8,
    /// Its class: 0 for a tree, 1 for a shrub and 2 for a rock.
    pub category: u8,
    /// 0, or which of its recipe's scatters it is of, from 1. See `isoterra_world_scatter_name`.
    pub scatter: u8,
}

impl Object {
    /// An id is below 2⁵³, so a double holds it. The second number is its kind, plus 256 times its scatter.
    pub fn numbers(self) -> [f64; 7] {
        let Point { x, y, z } = self.foot;
        [self.id as f64, u16::from_le_bytes([self.kind, self.scatter]).into(), x, y, z, self.yaw.into(), self.size]
    }
}

/// The radius of the trunk or the boulder that a walker goes round, or 0 for a shrub or an unknown kind.
pub fn solid_radius(kind: u32, size: f64) -> f64 {
    let thousandths = Kind::all().nth(kind as usize).and_then(Kind::solid_thousandths);
    size * f64::from(thousandths.unwrap_or(0)) / 1000.0
}

/// A place for a thing of your own.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Its own number among the places of one spacing and purpose.
    pub id: u64,
    /// On the ground, or on the bed under water.
    pub at: Point,
    /// The surface of the water over it, or NaN where the ground is dry.
    pub water: f64,
    /// Random bits of its own, for choosing what goes there.
    pub roll: u32,
    /// Degrees clockwise from north.
    pub yaw: u16,
    /// See `isoterra_world_biome_name`.
    pub biome: u8,
    /// The density of trees, from 0 to 255.
    pub forest: u8,
}

impl Place {
    pub fn numbers(self) -> [f64; 9] {
        let Point { x, y, z } = self.at;
        [self.id as f64, x, y, z, self.yaw.into(), self.roll.into(), self.biome.into(), self.forest.into(), self.water]
    }
}

/// A point on a river's centre line.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RiverPoint {
    /// On the water's surface.
    pub at: Point,
    pub width: f64,
    /// The cells, of 256 square metres at the default extent, that drain through it.
    pub flow: u32,
    /// Its river's number, from 0.
    pub river: u32,
}

impl RiverPoint {
    pub fn numbers(self) -> [f64; 5] {
        [self.at.x, self.at.y, self.at.z, self.width, self.flow.into()]
    }
}

#[derive(Clone, Debug)]
pub struct River {
    pub mouth: Mouth,
    /// They run downstream.
    pub points: Vec<RiverPoint>,
}

#[derive(Clone, Debug)]
pub struct Lake {
    pub level: f64,
    /// Its shore, and then each of its islands.
    pub rings: Vec<Vec<Position>>,
}

impl World {
    fn region_or_whole(&self, region: Option<Region>) -> Result<exact::Region, InputError> {
        region.map_or(Ok(self.exact.whole_region()), |region| region.within(&self.exact))
    }

    pub fn objects(&self, region: Option<Region>) -> Result<Vec<Object>, InputError> {
        let world = &self.exact;
        let in_metres = |object: &exact::Object| Object {
            id: object.id,
            foot: Point::above(world, object.position, object.height),
            size: world.size_metres(object),
            yaw: object.yaw,
            kind: object.kind as u8,
            category: object.kind.class() as u8,
            scatter: object.scatter.map_or(0, |index| index + 1),
        };
        Ok(Cpu::new().objects(world, self.region_or_whole(region)?)?.iter().map(in_metres).collect())
    }

    pub fn scatter(&self, spacing: f64, purpose: u32, region: Option<Region>) -> Result<Vec<Place>, InputError> {
        let world = &self.exact;
        let in_metres = |place: &exact::Place| Place {
            id: place.id,
            at: Point::above(world, place.position, place.sample.height()),
            water: place.water.map_or(f64::NAN, |level| world.metres(level)),
            roll: place.roll,
            yaw: place.yaw,
            biome: place.sample.biome_id(),
            forest: place.cover.forest,
        };
        let places = Scatter::new(world, spacing, purpose)?.list(self.region_or_whole(region)?)?;
        Ok(places.iter().map(in_metres).collect())
    }

    /// The largest first.
    pub fn rivers(&self) -> Vec<River> {
        let world = &self.exact;
        let in_metres = |(number, river): (u32, exact::River)| {
            let point = |point: &exact::RiverPoint| RiverPoint {
                at: Point::above(world, point.position, point.level),
                width: f64::from(point.width) * world.metres_per_step(),
                flow: point.flow,
                river: number,
            };
            River { mouth: river.mouth, points: river.points.iter().map(point).collect() }
        };
        (0..).zip(world.rivers()).map(in_metres).collect()
    }

    pub fn lakes(&self) -> Vec<Lake> {
        let world = &self.exact;
        let ring = |ring: &Vec<exact::Position>| ring.iter().map(|at| Position::of(world, *at)).collect();
        let in_metres =
            |lake: &exact::Lake| Lake { level: world.metres(lake.level), rings: lake.rings.iter().map(ring).collect() };
        world.lakes().iter().map(in_metres).collect()
    }
}
