//! The search for level, dry places that can reach each other.

use std::str::FromStr;

use isoterra_core::{
    Biome, Cpu, Grid, InputError, Point, Position, World,
    input::names::by_name,
    math::sorting::sort_by_rank,
    water::sampling::channel::NO_COURSE,
    world::{
        stages::{Spot, Want},
        units::HEIGHT_STEPS_PER_STEP,
    },
};

use super::{line::square_between, mover::in_range, passability::Passability};
use crate::walker::{LifeSize, METRE};

/// The most that a site's ground rises across it, in percent. Each is tried in turn, until enough are found.
const TILTS: [i64; 3] = [8, 16, 30];
/// Places are tried half a radius apart, or wider so that there are at most this many along a side.
const MOST_TRIED: i64 = 384;
/// A site is checked on a grid of this many samples a side.
const SAMPLES: u32 = 17;
/// A site is by water that lies within this of its edge.
const WATERSIDE: i64 = 60 * METRE;
/// It stands this far above the sea, and a harbour no farther than the second.
const FREEBOARDS: [i64; 2] = [METRE / 2, 12 * METRE];
/// Lower ground is a last resort, but for a harbour.
const BEACH_TOP: i64 = 3 * METRE;
/// This many of the largest parts are searched.
const MOST_PARTS: usize = 6;
/// Eight ways out from a middle, in 256ths.
const RING: [[i64; 2]; 8] =
    [[256, 0], [181, 181], [0, 256], [-181, 181], [-256, 0], [-181, -181], [0, -256], [181, -181]];

/// The water that a site must be by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Near {
    /// The sea, which it is no more than 12 m above.
    Coast,
    /// A river.
    River,
}

impl FromStr for Near {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let names = [(Self::Coast, "coast"), (Self::River, "river")];
        Ok(by_name("kind of water", text, names.into_iter(), |(_, name)| name)?.0)
    }
}

/// What [`Passability::sites`] looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteSearch {
    count: usize,
    /// In position steps.
    radius: i64,
    near: Option<Near>,
}

impl SiteSearch {
    /// From 1 to 1,000 sites in a world, each with a radius of some metres, from 1 to 2,000.
    pub fn new(world: &World, count: u32, radius: f64, near: Option<Near>) -> Result<Self, InputError> {
        let count = in_range("the count of sites", count.into(), [1.0, 1000.0], 1.0)? as usize;
        let radius = in_range("a site's radius", radius, [1.0, 2000.0], 1.0 / world.metres_per_step())?;
        Ok(Self { count, radius: radius.clamp(SAMPLES.into(), Position::ISLAND_STEPS.into()), near })
    }

    /// The rise across a place in hundredths of a percent, from some heights within its radius.
    fn tilt(&self, heights: impl Iterator<Item = i32> + Clone) -> i64 {
        let rise = heights.clone().max().unwrap_or(0) - heights.min().unwrap_or(0);
        i64::from(rise) * 10_000 / (2 * self.radius * i64::from(HEIGHT_STEPS_PER_STEP))
    }

    /// That tilt by its middle and eight places on its edge, unless one of those rules it out.
    fn rough_tilt(&self, world: &World, at: Position) -> Option<i64> {
        let (life, middle) = (LifeSize::of(world), world.evaluate(at, Want::Nothing));
        let [lowest, highest] = FREEBOARDS.map(|length| life.height(length).0);
        if middle.height < lowest || middle.depth > 0 || (self.near == Some(Near::Coast) && middle.height > highest) {
            return None;
        }
        let ring = |radius: i64| RING.into_iter().map(move |way| beside(at, way.map(|part| part * radius / 256)));
        let mut heights = vec![middle.height];
        for spot in ring(self.radius).map(|at| world.evaluate(at, Want::Nothing)) {
            heights.push(spot.height);
            if spot.depth > 0 || self.tilt(heights.iter().copied()) > 100 * TILTS[2] {
                return None;
            }
        }
        let reach = life.whole_steps(WATERSIDE);
        let is_by_water = self.near.is_none_or(|near| match near {
            Near::Coast => [reach, reach / 2]
                .into_iter()
                .flat_map(|gap| ring(self.radius + gap))
                .any(|at| world.biome(at).is_water()),
            Near::River => {
                ring(self.radius + reach / 2).any(|at| is_by_river(&world.evaluate(at, Want::Nothing), reach / 2))
            }
        });
        let is_on_beach = middle.height < life.height(BEACH_TOP).0 && self.near != Some(Near::Coast);
        is_by_water.then(|| self.tilt(heights.into_iter()).max(if is_on_beach { 100 * TILTS[2] } else { 0 }))
    }

    /// Whether all of a place is dry, out of any marsh, and within a tilt in percent.
    fn is_sound(&self, world: &World, at: Position, most_tilt: i64) -> bool {
        let (half, gap) = (SAMPLES as i32 / 2, self.radius / i64::from(SAMPLES / 2));
        let grid = Grid::spaced(beside(at, [-gap * i64::from(half); 2]), gap as u32, SAMPLES);
        let is_inside = |index: &i32| {
            (index % SAMPLES as i32 - half).pow(2) + (index / SAMPLES as i32 - half).pow(2) <= half * (half + 1)
        };
        let spots = Cpu::new().spots(world, &grid, Want::Nothing);
        let inside = (0..spots.len() as i32).filter(is_inside).map(|index| &spots[index as usize]);
        inside.clone().all(|spot| spot.depth <= 0 && !is_by_river(spot, gap))
            && self.tilt(inside.map(|spot| spot.height)) <= 100 * most_tilt
            && world.biome(at) != Biome::Marsh
    }

    /// As many as it asks for, if there is room, of some places with their rough tilts. The first is the most level, and
    /// each later one the farthest from those before, where a steep one counts as half as far. Each brings its `group`,
    /// which begins with itself.
    fn choose(&self, world: &World, places: &[(Position, i64)], most_tilt: i64, group: Group<'_>) -> Vec<Position> {
        let level = places.iter().filter(|(_, tilt)| *tilt <= 100 * most_tilt);
        let mut left: Vec<(Position, i64, i64)> =
            level.map(|&(at, tilt)| (at, 200 * most_tilt - tilt, distance_to(at, &group(at)[1..]))).collect();
        left.retain(|(.., distance)| *distance >= 4 * self.radius);
        let mut chosen = Vec::new();
        while chosen.len() < self.count && !left.is_empty() {
            sort_by_rank(&mut left, |(at, merit, distance)| {
                [merit * distance, -(i64::from(at.y) << 32) - i64::from(at.x)]
            });
            let Some((best, ..)) =
                std::iter::from_fn(|| left.pop()).find(|(at, ..)| self.is_sound(world, *at, most_tilt))
            else {
                break;
            };
            let best = group(best);
            left.retain_mut(|(at, _, distance)| {
                *distance = distance_to(*at, &best).min(*distance);
                *distance >= 4 * self.radius
            });
            chosen.extend(best);
        }
        chosen
    }
}

/// The sites that are taken together with one.
type Group<'a> = &'a dyn Fn(Position) -> Vec<Position>;

/// In position steps, to the nearest of some others.
fn distance_to(at: Position, others: &[Position]) -> i64 {
    others.iter().map(|other| square_between(at, *other).isqrt()).min().unwrap_or(u32::MAX.into())
}

fn beside(at: Position, [east, south]: [i64; 2]) -> Position {
    let limit = i64::from(Position::LIMIT);
    let [x, y] = [i64::from(at.x) + east, i64::from(at.y) + south].map(|steps| steps.clamp(-limit, limit) as i32);
    Position { x, y }
}

/// Whether running water is within some position steps of a spot.
fn is_by_river(spot: &Spot<i32>, reach: i64) -> bool {
    let [from_middle, half_width, east, south] = spot.course.to_le_bytes().map(i64::from);
    from_middle < NO_COURSE.into() && east | south != 0 && 32 * from_middle - 16 * half_width <= reach
}

impl Passability {
    /// Level, dry places that are far apart, and all in one connected part: the largest that has room for them. There
    /// are fewer than were asked for only if none has. In a symmetric world they are images of each other, where they can be.
    pub fn sites(&self, search: SiteSearch) -> Vec<Point> {
        let (world, layout, sizes) = (self.ground().world(), &self.0.layout, &self.0.part_sizes);
        let mut largest: Vec<u32> = (1..sizes.len() as u32).collect();
        sort_by_rank(&mut largest, |part| [-i64::from(sizes[*part as usize]), (*part).into()]);
        largest.truncate(MOST_PARTS);

        let side = layout.side();
        let stride =
            (search.radius / 2 / side).max(layout.size[0].max(layout.size[1]) as i64 / MOST_TRIED).max(1) as usize;
        let inset = ((search.radius + side - 1) / side) as usize;
        let lines = |axis: usize| (inset..layout.size[axis].saturating_sub(inset)).step_by(stride);
        let tried = Cpu::new().map(&lines(1).collect::<Vec<_>>(), |&row| {
            let places = lines(0)
                .map(|column| self.position(column as u32, row as u32))
                .filter(|at| largest.contains(&self.part(*at)));
            places.filter_map(|at| Some((at, search.rough_tilt(world, at)?))).collect::<Vec<_>>()
        });
        let (mut most, copies) = (Vec::new(), world.params().fold().copies as usize);
        let sizes =
            [copies].into_iter().filter(|copies| *copies > 1 && search.count.is_multiple_of(*copies)).chain([1]);
        for (size, part) in sizes.flat_map(|size| largest.iter().map(move |part| (size, *part))) {
            let group = |at| if size > 1 { world.images(at) } else { vec![at] };
            let is_in_part = |at| group(at).into_iter().filter(|site| self.part(*site) == part).count() == size;
            let places: Vec<_> = tried.iter().flatten().copied().filter(|(at, _)| is_in_part(*at)).collect();
            for most_tilt in TILTS.into_iter() {
                if most.len() < search.count {
                    most = std::cmp::max_by_key(search.choose(world, &places, most_tilt, &group), most, Vec::len);
                }
            }
        }
        most.into_iter().map(|position| Point { position, height: world.height(position) }).collect()
    }
}
