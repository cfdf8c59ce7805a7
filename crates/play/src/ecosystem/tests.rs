//! The rules one at a time, on cells that are set by hand.

use isoterra_core::{Preset, Seed, Stream, World};

use super::{
    cell::{Cell, FRESH_ASH, FULL_GROWTH, FULL_SOIL, GREATEST_WORDS, IGNITED, Niche, PLANES},
    layout::{self, STRIDE},
    rules::{self, Surroundings},
    sky::Sky,
    state::Ecosystem,
    trial,
    weather::{DAY, HOUR, Season, Weather},
};

const SUMMER_NOON: u32 = DAY + 4 * HOUR;

fn bare() -> Cell<i32> {
    Cell::unpack([0; PLANES])
}

/// Takes a cell of mild woodland, under a clear sky and with no neighbours, through some ticks.
fn alone(mut cell: Cell<i32>, ticks: std::ops::Range<u32>) -> Cell<i32> {
    let niche = Niche::land(150, 130, 3, false);
    let around = Surroundings { index: 1, niche, cloud: 0, inflow: 0, seed_source: 0, fire_sources: [0; 2] };
    ticks.for_each(|tick| _ = rules::tick(&mut cell, &around, &Sky::at(1, tick)));
    cell
}

#[test]
fn at_night_plants_neither_grow_nor_thirst_and_the_morning_makes_nothing_up() {
    let (dusk, dawn) = (13 * HOUR, 21 * HOUR);
    let is_night = |tick| Weather::at(1, tick).is_night;
    assert_eq!([dusk - 1, dusk, dawn - 1, dawn].map(is_night), [false, true, true, false]);
    for (soil, thirst, most_growth, thirst_at_dawn) in [(FULL_SOIL, 0, 5, 0), (0, 199, -6, 200), (0, 255, -6, 255)] {
        let evening = Cell { growth: 5000, soil, thirst, ..bare() };
        let night = alone(evening, dusk..dawn);
        assert_eq!((night.growth, night.thirst), (5000, thirst));
        let morning = alone(night, dawn..dawn + 1);
        assert!(morning.growth != 5000 && (4994..=5000 + most_growth).contains(&morning.growth), "{morning:?}");
        assert_eq!(morning.thirst, thirst_at_dawn);
    }
}

#[test]
fn plants_wither_only_after_a_long_thirst_and_then_die() {
    let seedlings = Cell { growth: 400, ..bare() };
    assert_eq!(alone(seedlings, 0..199).growth, 400);
    assert!(alone(seedlings, 0..220).growth < 400);
    assert_eq!(alone(seedlings, 0..300), bare());
}

/// The reference runs with overflow checks here.
#[test]
fn no_state_and_no_sky_takes_a_field_out_of_its_range() {
    let mut random = Stream::from_state(15);
    for _ in 0..300_000 {
        let mut up_to = |most: i32| [0, most, random.next_u32() as i32 & most][random.below(3) as usize];
        let mut cell = Cell::unpack(GREATEST_WORDS.map(&mut up_to));
        let around = Surroundings {
            index: up_to(0xffff),
            niche: Niche::land(up_to(255), up_to(255), up_to(3), false),
            cloud: up_to(255),
            inflow: 8 * up_to(GREATEST_WORDS[2]),
            seed_source: up_to(i32::MAX),
            fire_sources: [up_to(i32::MAX), up_to(i32::MAX)],
        };
        let sky = Sky { strike: around.index, ..Sky::at(random.next_u32(), random.next_u32()) };
        rules::tick(&mut cell, &around, &sky);
        assert!(
            cell == Cell::unpack(cell.pack())
                && cell.pack().into_iter().zip(GREATEST_WORDS).all(|(word, most)| (0..=most).contains(&word)),
            "{cell:?}"
        );
    }
}

/// An island of dry, old woods at noon in summer.
fn tinderbox(world: &World) -> Ecosystem {
    let mut island = Ecosystem::new(world).unwrap();
    island.count_ticks(SUMMER_NOON);
    for index in island.habitat.land.clone() {
        island.set_cell(index, Cell { growth: FULL_GROWTH, deadwood: 40, soil: 900, ..bare() });
    }
    island
}

fn ignite(island: &mut Ecosystem, index: usize) {
    island.set_cell(index, Cell { fire: IGNITED, ..island.cell(index) });
}

#[test]
fn fire_runs_with_the_wind() {
    let mut island = tinderbox(&World::default());
    let habitat = island.habitat.clone();
    let is_open = |index: &usize| layout::disc(*index, 5).all(|near| habitat.niche(near).burns() != 0);
    let sources: Vec<usize> = habitat
        .land
        .iter()
        .copied()
        .filter(|index| index % 16 == 0 && (index / STRIDE).is_multiple_of(16))
        .filter(is_open)
        .collect();
    sources.iter().for_each(|index| ignite(&mut island, *index));
    assert!(sources.len() > 20 && island.weather().wind[0] > 100, "{:?}", island.weather());
    island.advance(24);
    let burnt = |is_on_side: fn(usize, usize) -> bool| {
        let around = |source: &usize| {
            layout::disc(*source, 5)
                .filter(|near| is_on_side(near % STRIDE, source % STRIDE) && island.cell(*near).fire > 0)
                .count()
        };
        sources.iter().map(around).sum::<usize>()
    };
    let (east, west) = (burnt(|column, source| column > source), burnt(|column, source| column < source));
    assert!(east > 2 * west && west > 0, "{east} to the east, and {west} to the west");
}

#[test]
fn fire_stops_at_water_and_no_river_has_a_gap() {
    let world = World::new(Seed(1234), Preset::Wild);
    let mut island = tinderbox(&world);
    let habitat = island.habitat.clone();
    for river in world.rivers() {
        let cells: Vec<usize> =
            river.points.iter().filter_map(|point| layout::index_at(&world, point.position)).collect();
        let touch = |pair: &[usize]| layout::disc(pair[0], 1).any(|near| near == pair[1]);
        assert!(cells.iter().all(|index| habitat.niche(*index).burns() == 0) && cells.windows(2).all(touch));
    }
    let (dry, wet): (Vec<usize>, Vec<usize>) =
        habitat.land.iter().partition(|index| habitat.niche(**index).burns() != 0);
    dry.iter().for_each(|index| ignite(&mut island, *index));
    island.advance(HOUR);
    assert!(wet.len() > 1000 && wet.iter().all(|index| island.cell(*index).fire == 0));
    assert!(dry.iter().all(|index| (1..FRESH_ASH).contains(&island.cell(*index).fire)));
    let straight = [1, STRIDE as i32];
    assert!((0..999).all(|ahead| island.sky(ahead).fire_from.map(i32::abs) == straight));
}

#[test]
fn the_trials_meet_every_event_in_day_and_night() {
    let island = Ecosystem::new(&World::default()).unwrap();
    let events = trial::scrambled(&island, trial::STARTS[0]).advance(trial::TICKS);
    assert!(events.burnt > 10 && events.withered > 10, "{events:?}");
    let [first, last] = [0, trial::TICKS].map(|ahead| Weather::at(1, trial::STARTS[0] + ahead));
    assert_eq!((first.is_night, last.is_night, last.season), (false, true, Season::Autumn));
}

#[test]
fn time_stops_at_the_last_tick() {
    let mut island = trial::scrambled(&Ecosystem::new(&World::default()).unwrap(), u32::MAX - 2);
    island.advance(5);
    assert_eq!((island.tick(), island.weather().day), (u32::MAX, 2_982_617));
}
