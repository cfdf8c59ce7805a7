//! The ground under a walker: whether a person can stand on it, and how fast they cross it.

use isoterra_core::{Height, Point, Position, Slope, world::layer::WADING_MILLIMETRES};

use super::{
    compass::{Direction, UNIT, dot},
    life_size::{FinePosition, LifeSize, millimetres},
};
use crate::ground::surface::Ground;

/// One step of a run on level grass, which makes 5 m a second.
pub(crate) const FULL_STEP: i64 = millimetres(250);
pub(crate) const DEEPEST: i64 = millimetres(WADING_MILLIMETRES);
/// Steeper ground than 45° is a cliff.
pub(crate) const STEEPEST: u32 = Slope::ONE as u32;

/// What is in a [`Walker`](crate::Walker)'s way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Barrier {
    /// Ground that is steeper than 45°, up or down.
    Cliff,
    /// Water that is deeper than 1.2 m.
    Water,
    /// A trunk or a boulder.
    Object,
    /// [`Position::LIMIT`](isoterra_core::Position::LIMIT).
    Edge,
}

impl Barrier {
    /// Every barrier, at the index of its number.
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Cliff, Self::Water, Self::Object, Self::Edge];

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; Barrier::ALL.len()] = ["cliff", "water", "object", "edge"];
        NAMES[self as usize]
    }
}

impl Ground {
    /// Why a walker cannot stand at a place on [`Ground::for_walkers`], if the ground or its water forbids it.
    /// Trunks and boulders are not looked for.
    pub fn barrier(&self, at: Position) -> Option<Barrier> {
        let size = LifeSize::of(self.world());
        Footing::at(self, size, size.place(at)).err()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    pub feet: Point,
    slope: Slope,
    /// In hundredths of that on grass.
    speed: u8,
}

impl Footing {
    /// The footing at a place, or why the ground there gives none.
    pub fn at(ground: &Ground, size: LifeSize, place: FinePosition) -> Result<Self, Barrier> {
        let position = size.position(place).ok_or(Barrier::Edge)?;
        let (cell, at) = (ground.cell_at(position), position.wide());
        let triangle = cell.triangle_at(at);
        let slope = triangle.slope();
        if triangle.depth(at) > size.height(DEEPEST).0 {
            return Err(Barrier::Water);
        } else if slope.steepest() > STEEPEST {
            return Err(Barrier::Cliff);
        }
        let feet = Point { position, height: Height(triangle.height(at)) };
        Ok(Self { feet, slope, speed: cell.nearest_vertex(at).speed })
    }

    /// The length of a step at some pace. A climb of 1 in 2 halves it, and a descent costs a quarter as much.
    pub fn step_length(&self, direction: Direction, pace: i64) -> i64 {
        let level = i64::from(Slope::ONE);
        let grade = dot([self.slope.east.into(), self.slope.south.into()], direction) / UNIT;
        let effort = level + if grade > 0 { 2 * grade } else { -grade / 2 };
        FULL_STEP * pace * i64::from(self.speed) * level / (100 * 100 * effort)
    }
}
