//! `Spot`: the hidden place.

use std::{
    f64::consts::{GOLDEN_RATIO, TAU},
    fmt,
};

use isoterra::World;

use super::state::{Area, Bands, Hint};
use crate::{place::Place, random::Random, refusal::Refusal};

/// The radius of a search area in metres.
const AREA_RADIUS: f64 = 1000.0;
/// A search area should have this share of land. If none of `MOST_AREAS` has, the one with the most is taken.
pub(super) const LAND_WANTED: f64 = 0.45;
const MOST_AREAS: usize = 16;
/// The steepest ground to hide on: 45°, where a walker stops.
const STEEPEST: u32 = 4096;
/// How many places the server tries. About a quarter of the island's square will do.
const MOST_TRIES: usize = 10_000;

/// It has no `Serialize` and no public field, and does not print, so it cannot slip into a reply or a log.
#[derive(Clone, PartialEq)]
pub struct Spot(Place);

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Spot(hidden)")
    }
}

impl Spot {
    pub fn at(world: &World, place: Place) -> Result<Self, Refusal> {
        let at = place.position(world);
        let is_good = world.water(at).is_none() && world.slope(at).steepest() <= STEEPEST;
        is_good.then_some(Self(place)).ok_or(Refusal::BadSpot)
    }

    pub fn anywhere(world: &World, random: &mut Random) -> Result<Self, Refusal> {
        (0..MOST_TRIES).find_map(|_| Self::at(world, random.place()).ok()).ok_or(Refusal::BadSpot)
    }

    /// Its stored form, in centimetres east and south. The painter reads this too.
    pub fn to_centimetres(&self) -> [i64; 2] {
        [self.0.x, self.0.y].map(|metres| (100.0 * metres).round() as i64)
    }

    pub fn from_centimetres([x, y]: [i64; 2]) -> Self {
        Self(Place { x: x as f64 / 100.0, y: y as f64 / 100.0 })
    }

    /// A circle that holds it, and enough land that the coast does not give it away.
    pub(super) fn search_area(&self, world: &World, random: &mut Random) -> Area {
        let mut best = (-1.0, self.any_area(random));
        for area in (0..MOST_AREAS).map(|_| self.any_area(random)) {
            let share = land_share(world, area);
            if share >= LAND_WANTED {
                return area;
            } else if share > best.0 {
                best = (share, area);
            }
        }
        best.1
    }

    /// A circle whose centre is evenly spread around the spot, so that the spot is evenly spread within it.
    pub(super) fn any_area(&self, random: &mut Random) -> Area {
        // The last metre is room for rounding the centre, whose fraction would otherwise say something of the spot's.
        let Place { x, y } = around(self.0, AREA_RADIUS - 1.0, random.share(), random.share()).rounded(1.0);
        Area { x, y, radius: AREA_RADIUS }
    }

    pub(super) fn hint(&self, guess: Place, bands: Bands) -> Hint {
        let nearest_first = [(bands.hit, Hint::Hit), (bands.hot, Hint::Hot), (bands.warm, Hint::Warm)];
        nearest_first.into_iter().find(|(metres, _)| guess.is_within(*metres, self.0)).map_or(Hint::Cold, |band| band.1)
    }

    /// Gives up the secret, for a search that is over.
    pub(super) fn reveal(self) -> Place {
        self.0
    }
}

/// The place that has a share of a circle's area nearer to the centre, and is some turns round it.
fn around(centre: Place, radius: f64, share: f64, turns: f64) -> Place {
    let (sine, cosine) = (TAU * turns).sin_cos();
    centre.moved(radius * share.sqrt() * cosine, radius * share.sqrt() * sine)
}

/// About how much of an area is dry, from places on a sunflower's spiral.
pub(super) fn land_share(world: &World, Area { x, y, radius }: Area) -> f64 {
    const PLACES: u32 = 24;
    let place = |index: f64| around(Place { x, y }, radius, (index + 0.5) / f64::from(PLACES), index * GOLDEN_RATIO);
    let dry = (0..PLACES).filter(|index| world.water(place((*index).into()).position(world)).is_none());
    dry.count() as f64 / f64::from(PLACES)
}
