//! `Scatter`: places for a game's own things.

use super::{
    World,
    cover::Cover,
    grid::Region,
    plots::{Plots, cell_id},
    stages::{Spot, Want},
    units::{Height, Position, Sample},
};
use crate::{fold::sector::Folded, input::error::InputError, math::hash::hash2, surface::scatter::lattice::Lattice};

/// The third argument of `hash2` for a game's lattices.
const SCATTER_SALT: u32 = 0x7363_6174;
/// The least and the greatest spacing in position steps: 1 m and 8,192 m at the default extent.
const SPACINGS: [f64; 2] = [128.0, 1_048_576.0];

/// Places that keep a distance from each other, and are the same for everyone. Filter them to taste.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Scatter, World};
///
/// const CHESTS: u32 = 7;
/// let world = World::default();
/// let places = Scatter::new(&world, 150.0, CHESTS)?.places(world.region(-2000.0, -6000.0, 4000.0, 4000.0)?);
/// let chests: Vec<_> = places.filter(|place| place.cover.forest > 200 && place.roll % 3 == 0).collect();
/// assert!(!chests.is_empty());
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scatter {
    world: World,
    lattice: Lattice,
}

/// One place of a [`Scatter`], with the ground there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// Its own number within its scatter, below 2⁵³. Other purposes and spacings use the same numbers.
    pub id: u64,
    /// Where it is.
    pub position: Position,
    /// Whole degrees clockwise from north, from 0 to 359.
    pub yaw: u16,
    /// Random bits of its own, for choosing what goes there.
    pub roll: u32,
    /// The height, the biome and the climate.
    pub sample: Sample,
    /// The paint and the forest's density.
    pub cover: Cover,
    /// The surface of the water over it. `None` where the ground is dry.
    pub water: Option<Height>,
}

impl Scatter {
    /// Places that are at least `spacing` metres apart, about one in each 3 × `spacing`². Each
    /// `purpose` has places of its own, which take no notice of the others or of the world's objects.
    pub fn new(world: &World, spacing: f64, purpose: u32) -> Result<Self, InputError> {
        let steps = spacing / world.metres_per_step();
        if !(SPACINGS[0]..=SPACINGS[1]).contains(&steps) {
            let [least, most] = SPACINGS.map(|steps| (steps * world.metres_per_step()).to_string());
            return Err(InputError::Spacing { least, most });
        }
        let seed = hash2(world.seed().0 as i32, purpose as i32, SCATTER_SALT);
        Ok(Self { world: world.clone(), lattice: Lattice::new(steps.ceil() as i32, seed) })
    }

    /// [`Scatter::places`] as a list, unless the region has room for over 8 million.
    pub fn list(&self, region: Region) -> Result<Vec<Place>, InputError> {
        Plots::new(&self.lattice, 0, region).check_count()?;
        Ok(self.places(region).collect())
    }

    /// The places in a region, on land and at sea, worked out as they are asked for. A region holds
    /// its west and north edges only, so neighbours share nothing.
    pub fn places(&self, region: Region) -> impl Iterator<Item = Place> + use<> {
        let Self { world, lattice } = self.clone();
        let fold = world.stages.source.config.fold;
        let place = move |position: Position| {
            let spot @ Spot { height, surface, depth, .. } = world.evaluate(position, Want::Cover);
            let Folded { at, isometry, .. } = fold.fold([position.x, position.y]);
            Place {
                id: cell_id(&lattice, [position.x, position.y], 25),
                position,
                yaw: isometry.orientation.inverse().yaw(((lattice.roll(at, 1) >> 16) * 360) >> 16) as u16,
                roll: lattice.roll(at, 0),
                sample: Sample { height, surface },
                cover: Cover::of(&spot),
                water: (depth > 0).then_some(Height(height + depth)),
            }
        };
        let positions = Plots::new(&lattice, 0, region).flat_map(move |plot| lattice.places(&fold, plot.cells()));
        positions.map(|[x, y]| Position { x, y }).filter(move |at| region.holds(*at)).map(place)
    }
}
