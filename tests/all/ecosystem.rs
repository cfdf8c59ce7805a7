//! The simulation without the game: its parity, its nature, and its stored form.

use isoterra::{
    Backend, Care, Ecosystem, Events, FillError, GpuError, InputError, Param, Parcel, Position, Preset, Season, Seed,
    Stream, Vegetation, World,
};
use isoterra_gpu::sources::Sources;
use pollster::block_on;

use crate::support::{GPU, cpu_backends, gpu_backends, gpus, random_params, sweep, undrained, wild};

crate::tests![
    random_islands_agree_on_every_simd_level,
    random_islands_agree_on_every_adapter: GPU,
    an_altered_rule_is_found_before_the_first_tick: GPU,
    weather_crosses_wets_the_soil_and_swells_the_rivers,
    the_snow_line_follows_the_seasons,
    plants_spread_and_grow_only_as_far_as_the_climate_allows,
    each_care_does_its_work_or_is_refused,
    years_of_ticks_end_neither_frozen_nor_all_ash,
];

const DAY: u32 = 1440;

/// Plants everything that can be planted.
fn sown(world: &World) -> Result<Ecosystem, InputError> {
    let mut island = Ecosystem::new(world)?;
    for parcel in island.clone().parcels().step_by(5) {
        _ = island.tend(Care::Plant, parcel.position);
    }
    Ok(island)
}

fn agree(backends: &[Backend], worlds: u32) {
    let (mut random, mut seen) = (Stream::from_state(15), Events::default());
    let shapes = [Preset::Island, Preset::Classic].map(|preset| preset.params().get(Param::Shape));
    let others = (1..worlds).map(|seed| {
        let params = undrained(random_params(&mut random)).with(Param::Shape, shapes[seed as usize % 2]).unwrap();
        World::new(Seed(seed), params)
    });
    for mut start in [wild().clone()].into_iter().chain(others).filter_map(|world| sown(&world).ok()) {
        // The second summer has drought, and mostly a fire.
        start.advance(5 * DAY);
        while start.tick() < 6 * DAY && start.clone().advance(251).fires == 0 {
            start.advance(251);
        }
        let mut expected = start.clone();
        let events = block_on(Backend::Reference.advance(&mut expected, 251)).unwrap();
        for backend in backends {
            let mut actual = start.clone();
            assert_eq!(block_on(backend.advance(&mut actual, 251)), Ok(events), "{backend}, {start:?}");
            assert_eq!(actual, expected, "{backend}");
        }
        seen += events;
    }
    assert!(seen.fires > 0 && seen.burnt > 100 && seen.withered > 0, "{seen:?}");
}

fn random_islands_agree_on_every_simd_level() {
    agree(&cpu_backends(), sweep(2, 40));
}

fn random_islands_agree_on_every_adapter() {
    agree(&gpu_backends(), sweep(2, 12));
}

fn an_altered_rule_is_found_before_the_first_tick() {
    let mut island = Ecosystem::new(&World::default()).unwrap();
    for (from, to) in
        [("BURNT: i32 = 512", "BURNT: i32 = 511"), ("SEED_TAKES: i32 = 260", "SEED_TAKES: i32 = 99"), ("+ 96", "+ 97")]
    {
        let advanced =
            block_on(Backend::Gpu(gpus()[0].with_sources(Sources::altered(from, to))).advance(&mut island, 1));
        assert!(matches!(advanced, Err(FillError::Gpu(GpuError::WrongTicks { .. }))), "{to}: {advanced:?}");
        assert_eq!(island.tick(), 0);
    }
}

fn weather_crosses_wets_the_soil_and_swells_the_rivers() {
    let mut island = Ecosystem::new(wild()).unwrap();
    let before: Vec<Parcel> = island.parcels().collect();
    let wind = island.weather().wind;
    island.advance(10);
    let cell = (Position::ISLAND_STEPS / (Ecosystem::SIDE - 1)) as i32;
    let carried = |parcel: &Parcel, ticks: i32| {
        let [east, south] = wind.map(|speed| speed * ticks * cell / 256);
        island.parcel(Position { x: parcel.position.x + east, y: parcel.position.y + south })
    };
    let change = |ticks| {
        before.iter().filter_map(|old| Some(u32::from(carried(old, ticks)?.rain.abs_diff(old.rain)))).sum::<u32>()
    };
    assert!(3 * change(10) < change(0), "the rain has not moved with the wind: {} and {}", change(10), change(0));
    let soils = |rain: u8| {
        island.parcels().zip(&before).filter(move |(new, old)| new.rain == rain && old.rain == rain && new.snow == 0)
    };
    assert!(soils(31).count() > 100 && soils(31).all(|(new, old)| new.soil > old.soil));
    assert!(soils(0).filter(|(new, old)| new.soil < old.soil).count() > soils(0).count() * 9 / 10);

    let mouth = wild().rivers()[0].points.iter().rev().nth(40).unwrap().position;
    let mut river_after = |ticks| {
        island.advance(ticks);
        let near =
            island.parcels().filter(|it| it.position.x.abs_diff(mouth.x) + it.position.y.abs_diff(mouth.y) < 40_000);
        near.map(|parcel| parcel.stream).max().unwrap()
    };
    let flows: Vec<u32> = (0..48).map(|_| river_after(120)).collect();
    let (summer, wet_seasons) = (&flows[14..20], &flows[20..]);
    assert!(wet_seasons.iter().max().unwrap() > &(10 * summer.iter().min().unwrap() + 1000), "{flows:?}");
}

fn the_snow_line_follows_the_seasons() {
    let mut island = Ecosystem::new(wild()).unwrap();
    island.advance(3 * DAY + 12 * 60);
    let mut lowest_snow = |ticks, season| {
        island.advance(ticks);
        assert_eq!(island.weather().season, season);
        let mut heights: Vec<_> =
            island.parcels().filter(|it| it.snow > 0).map(|it| wild().height(it.position)).collect();
        heights.sort();
        wild().metres(heights[heights.len() / 10])
    };
    let [winter, summer, next_winter] = [(0, Season::Winter), (2 * DAY, Season::Summer), (2 * DAY, Season::Winter)]
        .map(|(ticks, season)| lowest_snow(ticks, season));
    assert!(summer > winter.max(next_winter) + 200.0, "{winter}, {summer} and {next_winter} m");
}

fn plants_spread_and_grow_only_as_far_as_the_climate_allows() {
    let mut island = Ecosystem::new(wild()).unwrap();
    let wood = wild().position(1900.0, -4700.0).unwrap();
    let planted = island.tend(Care::Plant, wood).unwrap();
    let mut stages = vec![];
    for _ in 0..5 * 24 {
        stages.push(island.parcel(wood).unwrap().vegetation);
        island.advance(60);
    }
    stages.dedup();
    assert_eq!(stages, [Vegetation::Grass, Vegetation::Shrubs, Vegetation::Trees, Vegetation::OldTrees]);
    let covered = island.census().with(Vegetation::Grass);
    assert!((2 * planted..20 * planted).contains(&covered), "{planted} became {covered}");

    let mut everywhere = sown(wild()).unwrap();
    everywhere.advance(5 * DAY);
    assert!(
        everywhere.parcels().all(|it| it.vegetation <= it.ceiling && (it.growth == 0 || it.ceiling > Vegetation::Bare))
    );
    assert!(everywhere.parcels().any(|it| it.growth > 14_336 && it.vegetation == Vegetation::Shrubs));
}

fn each_care_does_its_work_or_is_refused() {
    let mut island = sown(wild()).unwrap();
    let (young, sea) = (island.clone(), wild().position(-8000.0, -8000.0).unwrap());
    let wood = wild().position(1900.0, -4700.0).unwrap();
    let beyond = wild().position(1e7, -1e7).unwrap();
    for (care, at) in
        Care::all().flat_map(|care| [(care, sea), (care, beyond)]).chain([(Care::Fell, wood), (Care::Douse, wood)])
    {
        assert!(matches!(island.tend(care, at), Err(InputError::NothingToTend { .. })), "{care}");
    }
    assert_eq!(island, young);

    island.advance(5 * DAY);
    while island.census().burning < 20 {
        island.advance(10);
    }
    let find = |island: &Ecosystem, is_it: fn(&Parcel) -> bool| island.parcels().find(is_it).unwrap().position;
    let after = |care, is_it| {
        let (mut tended, at) = (island.clone(), find(&island, is_it));
        tended.tend(care, at).unwrap();
        let is_beyond =
            |it: &Parcel| it.position.x.abs_diff(at.x).max(it.position.y.abs_diff(at.y)) > Care::reach(care);
        assert!(tended.parcels().filter(is_beyond).eq(island.parcels().filter(is_beyond)));
        tended.parcel(at).unwrap()
    };
    assert!(matches!(after(Care::Douse, |it| it.is_burning), Parcel { is_burning: false, ash: 479, .. }));
    assert!(matches!(after(Care::Water, |it| it.thirst > 20), Parcel { thirst: 0, soil: 8191, .. }));
    let felled = after(Care::Fell, |it| it.deadwood > 20 && it.vegetation >= Vegetation::Trees);
    assert!(matches!(felled, Parcel { deadwood: 0, vegetation: Vegetation::Grass, .. }));

    assert_eq!(Ecosystem::new(&World::new(Seed(1), Preset::Endless)), Err(InputError::NoIsland));
}

/// In a full sweep this is a real year. The reference, which has overflow checks here, follows it on a small island.
fn years_of_ticks_end_neither_frozen_nor_all_ash() {
    let days = sweep(12, 365);
    let small = World::new(Seed(12), Preset::Island.params().with(Param::Land, 4).unwrap());
    let (mut island, mut by_twin) = (sown(wild()).unwrap(), sown(&small).unwrap());
    let mut by_reference = by_twin.clone();
    by_twin.advance(days * DAY);
    block_on(Backend::Reference.advance(&mut by_reference, days * DAY)).unwrap();
    assert_eq!(by_twin, by_reference);

    island.advance((days - 8) * DAY);
    let (mut events, mut trees) = (Events::default(), vec![]);
    for _ in 0..8 * 6 {
        events += island.advance(DAY / 6);
        let census = island.census();
        assert!(census.ash < census.land / 2 && census.percent(Vegetation::Grass) > 50, "{census:?}");
        trees.push(census.percent(Vegetation::Trees));
    }
    println!("in the last 8 of {days} days: {events:?}, and trees on {trees:?} percent");
    assert!(events.fires > 0 && events.withered > 0);
    assert!(trees.is_sorted() == trees.iter().rev().is_sorted() && trees.iter().min() < trees.iter().max());
}
