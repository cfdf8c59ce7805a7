//! A walker's lengths, which are the same at every extent, and finer than positions.

use isoterra_core::{Height, Position, World, world::units::HEIGHT_STEPS_PER_STEP};

/// A walker's lengths are in 65,536ths of a metre.
pub(crate) const METRE: i64 = 1 << 16;

/// East and south of the island's centre, in a walker's lengths.
pub(super) type FinePosition = [i64; 2];

pub(super) const fn millimetres(count: i64) -> i64 {
    count * METRE / 1000
}

/// Converts between a walker's lengths and one world's steps. A walker is sized as that world's objects are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LifeSize {
    /// The island's width in a walker's metres.
    extent: i64,
}

impl LifeSize {
    /// A position step is `extent` over this, in a walker's lengths.
    const DIVISOR: i64 = Position::ISLAND_STEPS as i64 / METRE;

    pub fn of(world: &World) -> Self {
        Self { extent: world.object_extent().into() }
    }

    pub fn place(self, position: Position) -> FinePosition {
        position.wide().map(|steps| steps * self.extent / Self::DIVISOR)
    }

    /// The position nearest to a place, unless that is past the world's limit.
    pub fn position(self, place: FinePosition) -> Option<Position> {
        let [x, y] = place.map(|length| (2 * length * Self::DIVISOR + self.extent).div_euclid(2 * self.extent));
        (x.abs().max(y.abs()) <= Position::LIMIT.into()).then_some(Position { x: x as i32, y: y as i32 })
    }

    /// A length as height steps.
    pub fn height(self, length: i64) -> Height {
        Height((length * Self::DIVISOR * i64::from(HEIGHT_STEPS_PER_STEP) / self.extent) as i32)
    }

    /// A length as position steps, rounded down.
    pub fn whole_steps(self, length: i64) -> i64 {
        length * Self::DIVISOR / self.extent
    }

    /// A length as position steps, for what is only drawn and for the ground's spacing.
    pub fn steps(self, length: i64) -> f64 {
        (length * Self::DIVISOR) as f64 / self.extent as f64
    }
}
