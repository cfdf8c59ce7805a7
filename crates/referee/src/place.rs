//! Places on the island, as the routes give and take them.

use isoterra::{Position, World};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::refusal::Refusal;

/// Metres east and south of the island's centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Place {
    pub x: f64,
    pub y: f64,
}

impl Place {
    /// The island lies within this many metres of its centre, on each axis.
    pub const ISLAND_REACH: f64 = 8192.0;
    /// A request may name a place this far from the centre, which leaves room for any search area.
    pub const REACH: f64 = 2.0 * Self::ISLAND_REACH;

    /// A place that a player has sent, to the nearest centimetre.
    pub fn checked(x: f64, y: f64) -> Result<Self, Refusal> {
        let is_in_reach = x.abs() <= Self::REACH && y.abs() <= Self::REACH;
        is_in_reach.then(|| Self { x, y }.rounded(100.0)).ok_or(Refusal::OffTheMap(Place::REACH))
    }

    pub fn of(world: &World, position: Position) -> Self {
        let (x, y) = world.position_metres(position);
        Self { x, y }
    }

    pub fn position(self, world: &World) -> Position {
        world.position(self.x, self.y).expect("the referee's places are far inside the world's limit")
    }

    pub fn rounded(self, parts_per_metre: f64) -> Self {
        let [x, y] = [self.x, self.y].map(|metres| (metres * parts_per_metre).round() / parts_per_metre);
        Self { x, y }
    }

    pub fn moved(self, east: f64, south: f64) -> Self {
        Self { x: self.x + east, y: self.y + south }
    }

    pub fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// For a walker's places this is exact, so a page that does the same sum gets the same answer.
    pub fn is_within(self, radius: f64, of: Self) -> bool {
        let (east, south) = (self.x - of.x, self.y - of.y);
        east * east + south * south <= radius * radius
    }
}
