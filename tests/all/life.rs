//! The game: the pinned life, stages and kinds by real actions, the budget, death, and the clock.

use isoterra::{
    Backend, Care, Cpu, Digest, Ecosystem, FillError, ForestKind, InputError, Life, Position, Preset, Record, Seed,
    Stage, Stream, Vegetation, World,
};
use pollster::block_on;
use serde_json::Value;

use crate::support::{GPU, cpu_backends, gpu_backends, gpus_for_long_work, sweep, wild};

crate::tests![
    advised_plantings_spread_and_advice_agrees_with_the_warning,
    the_pinned_life_is_the_same_in_a_jump_in_single_ticks_and_in_parts,
    #[slow]
    the_pinned_life_is_the_same_on_every_adapter: GPU,
    a_whole_island_is_the_same_however_its_48_hours_are_split,
    the_saves_of_version_1_open_whole,
    #[slow]
    a_tended_island_reaches_old_forest_and_a_neglected_one_does_not,
    an_island_that_misses_a_gate_waits_at_it,
    #[slow]
    each_kind_of_forest_comes_of_its_own_care,
    the_budget_refills_with_time_and_only_once,
    an_island_dies_after_a_barren_day_and_a_reset_starts_afresh,
    an_edit_is_caught_by_the_checksum_or_by_the_log,
];

/// Any instant will do.
const START: i64 = 1_800_000_000;
const HOUR: i64 = 3600;

fn cpu() -> Backend {
    Backend::Cpu(Cpu::new())
}

fn wait(life: &mut Life, hours: u32) {
    block_on(life.live(&cpu(), 60 * hours)).unwrap();
}

fn follow_advice(life: &mut Life) {
    while let Ok((care, at)) = life.advice() {
        life.act(care, at).unwrap();
    }
}

fn pinned() -> Value {
    serde_json::from_str::<Value>(include_str!("../vectors.json")).unwrap()["life"].take()
}

/// Lives the pinned life by the clock, which moves on by `part()` seconds at a time, and perhaps saves after each part.
fn assert_pinned(backend: &Backend, mut part: impl FnMut() -> i64, saves: bool) {
    let (pinned, mut now) = (pinned(), START);
    let world = World::from_code(pinned["code"].as_str().unwrap()).unwrap();
    let mut life = Life::new(&world, START).unwrap();
    for step in pinned["steps"].as_array().unwrap() {
        let end = START + 60 * step["tick"].as_i64().unwrap();
        while now < end {
            now = end.min(now + part());
            block_on(life.catch_up(backend, now)).unwrap();
            if saves {
                life = Life::from_bytes(&life.to_bytes()).unwrap();
            }
        }
        if let Some(care) = step["care"].as_str() {
            let at = world.position(step["x"].as_f64().unwrap(), step["y"].as_f64().unwrap()).unwrap();
            assert_eq!(step["cells"], life.act(care.parse().unwrap(), at).unwrap());
        }
        assert_eq!(step["ecosystem"], life.ecosystem().digest().to_string(), "{backend}, {step}");
    }
    assert_eq!((life.tick(), &pinned["digest"]), (2880, &life.digest().to_string().into()), "{backend}");
}

fn assert_pinned_in_a_jump_and_in_parts(backend: &Backend) {
    let mut random = Stream::from_state(48);
    assert_pinned(backend, || 48 * HOUR, false);
    assert_pinned(backend, || random.below(8 * HOUR as u32).into(), true);
}

fn the_pinned_life_is_the_same_in_a_jump_in_single_ticks_and_in_parts() {
    for backend in cpu_backends().into_iter().chain([Backend::Reference]) {
        assert_pinned_in_a_jump_and_in_parts(&backend);
        assert_pinned(&backend, || 60, false);
    }
    assert_pinned(&cpu(), || 7, false);
}

fn the_pinned_life_is_the_same_on_every_adapter() {
    gpu_backends().iter().for_each(assert_pinned_in_a_jump_and_in_parts);
    gpus_for_long_work().iter().for_each(|backend| assert_pinned(backend, || 60, false));
}

fn a_whole_island_is_the_same_however_its_48_hours_are_split() {
    let (mut random, backends) = (Stream::from_state(49), cpu_backends());
    let mut life = Life::new(wild(), START).unwrap();
    while life.tick() < 2880 {
        follow_advice(&mut life);
        let ticks = (1 + random.below(200)).min(2880 - life.tick());
        block_on(life.live(&backends[random.below(backends.len() as u32) as usize], ticks)).unwrap();
    }
    assert!(life.log().len() > 30);
    let saved = Life::from_bytes(&life.to_bytes()).unwrap();
    assert_eq!(saved, life);
    block_on(saved.check(&Backend::Reference)).unwrap();
}

fn the_saves_of_version_1_open_whole() {
    let (bytes, pinned) = (include_bytes!("../release/life-1.isolife"), pinned());
    let life = Life::from_bytes(bytes).unwrap();
    assert_eq!(pinned["digest"], life.digest().to_string());
    assert_eq!(
        (life.generation(), life.instant(), life.stage(), life.log().len()),
        (1, START + 48 * HOUR, Stage::Scrub, 6)
    );
    assert!(life.lifetime().fires > 0 && life.lifetime().withered > 0);
    block_on(life.check(&cpu())).unwrap();
    assert!(life.to_bytes() == bytes);

    let alone = include_bytes!("../release/ecosystem-1.isoeco");
    assert_eq!(&Ecosystem::from_bytes(alone).unwrap(), life.ecosystem());
    assert_eq!(Life::from_bytes(alone), Err(InputError::NotASave));
}

fn a_tended_island_reaches_old_forest_and_a_neglected_one_does_not() {
    for seed in 1..=sweep(4, 20) {
        let mut tended = Life::new(&World::new(Seed(seed), Preset::Island), START).unwrap();
        follow_advice(&mut tended);
        let (mut neglected, mut stages) = (tended.clone(), vec![tended.stage()]);
        // Morning, midday and evening, and then a night's sleep.
        for hours in [5, 8, 11].into_iter().cycle().take(3 * 12) {
            wait(&mut tended, hours);
            follow_advice(&mut tended);
            stages.push(tended.stage());
            if tended.stage() == Stage::OldForest {
                break;
            }
        }
        stages.dedup();
        assert!(stages.iter().copied().eq(Stage::all()) && tended.tick() > 6 * 1440, "seed {seed}: {stages:?}");

        wait(&mut neglected, tended.tick() / 60);
        let [well, badly] = [&tended, &neglected].map(|life| life.ecosystem().census().percent(Vegetation::Trees));
        println!(
            "seed {seed}: {} after {} h with {well}% of trees, and neglected {} with {badly}%",
            tended.kind().unwrap(),
            tended.tick() / 60,
            neglected.stage()
        );
        assert!(neglected.stage() < Stage::Forest && well > 2 * badly);
    }
}

fn an_island_that_misses_a_gate_waits_at_it() {
    let mut life = Life::new(wild(), START).unwrap();
    wait(&mut life, 48);
    assert_eq!((life.stage(), life.this_stage().ticks), (Stage::Bare, 2880));
    follow_advice(&mut life);
    wait(&mut life, 1);
    assert_eq!((life.stage(), life.this_stage().ticks, life.lifetime().ticks), (Stage::Meadow, 0, 2940));
}

fn each_kind_of_forest_comes_of_its_own_care() {
    let favourites = [None, Some(Care::Water), Some(Care::Fell), Some(Care::Douse)];
    for (kind, favourite) in ForestKind::all().zip(favourites) {
        let mut life = Life::new(wild(), START).unwrap();
        let mut finished_stages = 0;
        while life.stage() != Stage::OldForest {
            assert!(life.tick() < 20 * 1440, "{kind}: {life:?}");
            let Record { watered, felled, doused, .. } = life.lifetime();
            let wanted = favourite.filter(|_| watered + felled + doused < 14 && life.stage() >= Stage::Scrub);
            let some_wood =
                life.ecosystem().parcels().find(|it| it.vegetation >= Vegetation::Trees).map(|it| it.position);
            let place = |care| life.best_place(care).or(some_wood.filter(|_| care != Care::Douse));
            let chosen = wanted.and_then(|care| Some((care, place(care)?)));
            if let Some((care, at)) = chosen.or_else(|| Some((Care::Plant, life.best_place(Care::Plant)?))) {
                _ = life.act(care, at);
            }
            let (stage, before) = (life.stage(), life.this_stage());
            wait(&mut life, 1);
            if life.stage() != stage {
                finished_stages += before.planted;
                assert_eq!(life.this_stage(), Record::default());
            }
            assert_eq!(life.lifetime().planted, finished_stages + life.this_stage().planted);
            assert_eq!(
                (life.lifetime().ticks, life.kind().is_some()),
                (life.tick().into(), life.stage() == Stage::OldForest)
            );
        }
        assert_eq!(life.kind(), Some(kind), "{:?}", life.lifetime());
    }
}

fn the_budget_refills_with_time_and_only_once() {
    let mut life = Life::new(wild(), START).unwrap();
    let wood = wild().position(1900.0, -4700.0).unwrap();
    assert!(life.act(Care::Douse, wood).is_err() && life.actions() == 6);
    life.act(Care::Water, wood).unwrap();
    assert!(matches!(life.act(Care::Water, wood), Err(InputError::NothingToTend { .. })) && life.actions() == 5);
    (1..6).for_each(|step| _ = life.act(Care::Water, Position { y: wood.y + step * 40_000, ..wood }).unwrap());
    assert!(matches!(life.act(Care::Plant, wood), Err(InputError::NoEffort { minutes: 80, .. })));

    let mut at = |seconds: i64| {
        let lived = block_on(life.catch_up(&cpu(), START + seconds)).map(|record| record.ticks);
        (lived, life.actions())
    };
    assert_eq!(at(80 * 60 - 1), (Ok(79), 0));
    assert_eq!(at(80 * 60), (Ok(1), 1));
    // The clock goes back, and then comes forward over the same time.
    for seconds in [0, -1000 * HOUR, i64::MIN / 2, 40 * 60, 80 * 60 + 59] {
        assert_eq!(at(seconds), (Ok(0), 1));
    }
    assert!(matches!(
        at(91 * 24 * HOUR + 80 * 60),
        (Err(FillError::Input(InputError::LongAbsence { days: 91, .. })), 1)
    ));
    assert_eq!(at(14 * HOUR), (Ok(760), 6));

    let digest = life.digest();
    life.skip_to(START + 1000 * HOUR).unwrap();
    life.skip_to(START).unwrap();
    assert_eq!((life.digest(), life.instant(), life.ticks_due(START + 1001 * HOUR)), (digest, START + 1000 * HOUR, 60));

    // Seed spoils every six hours, unless planting starts that time again.
    let mut planted = life.clone();
    planted.act(Care::Plant, wood).unwrap();
    wait(&mut life, 4);
    assert_eq!((life.seed(), life.hours_to_live()), (9, None));
    // These are hours of night, in which the seedlings give no seed either.
    wait(&mut planted, 4);
    assert_eq!(planted.seed(), 10 - 1);
}

fn an_island_dies_after_a_barren_day_and_a_reset_starts_afresh() {
    let (world, day) = (World::default(), 24 * HOUR);
    let fresh = Life::new(&world, START).unwrap();
    let (mut life, spawn) = (fresh.clone(), world.spawn().unwrap());
    life.act(Care::Water, spawn).unwrap();
    wait(&mut life, 72);
    assert_eq!(
        (life.seed(), life.hours_to_live(), life.act(Care::Plant, spawn)),
        (0, Some(24), Err(InputError::NoSeed))
    );
    block_on(life.catch_up(&cpu(), START + 4 * day - 60)).unwrap();
    assert!(life.is_alive());

    assert_eq!(block_on(life.catch_up(&cpu(), START + 30 * day)).unwrap().ticks, 1);
    assert_eq!(
        (life.is_alive(), life.tick(), life.instant(), life.lifetime().watered),
        (false, 5760, START + 4 * day, 1)
    );
    let dead = life.clone();
    assert_eq!(block_on(life.catch_up(&cpu(), START + 9000 * day)), Ok(Record::default()));
    assert_eq!((life.act(Care::Water, spawn), &life), (Err(InputError::IslandIsDead), &dead));
    block_on(Life::from_bytes(&life.to_bytes()).unwrap().check(&cpu())).unwrap();

    life.reset(START + 40 * day).unwrap();
    assert_eq!(
        (life.generation(), life.digest(), life.lifetime(), life.log()),
        (2, fresh.digest(), Record::default(), &[][..])
    );
    assert_eq!(block_on(life.catch_up(&cpu(), START + 40 * day + HOUR)).unwrap().ticks, 60);
}

/// A save with one byte changed, and a checksum to match.
pub fn resealed(bytes: &[u8], place: usize, change: u8) -> Vec<u8> {
    let mut body = bytes[..bytes.len() - 8].to_vec();
    body[place] ^= change;
    [&body[..], &Digest::of_bytes(&body).0.to_le_bytes()].concat()
}

fn an_edit_is_caught_by_the_checksum_or_by_the_log() {
    let mut life = Life::new(&World::from_code(pinned()["code"].as_str().unwrap()).unwrap(), START).unwrap();
    life.act(Care::Plant, life.best_place(Care::Plant).unwrap()).unwrap();
    wait(&mut life, 1);
    let (bytes, mut random) = (life.to_bytes(), Stream::from_state(50));
    for _ in 0..200 {
        let (mut damaged, place) = (bytes.clone(), random.below(bytes.len() as u32) as usize);
        damaged[place] ^= 1 << random.below(8);
        assert!(Life::from_bytes(&damaged).is_err() && Life::from_bytes(&bytes[..place]).is_err(), "{place}");
    }
    assert_eq!(Life::from_bytes(&resealed(&bytes, 4, 2)), Err(InputError::NewerSave));

    // After the code come the generation and the instant, which no log can vouch for.
    let ledger = 6 + usize::from(bytes[5]) + 12;
    let (log, cells) = (ledger + 24 + 128, ledger + 24 + 128 + 4 + 16 + 4);
    let fields = (ledger..log).step_by(4).chain([log, log + 4, log + 8, log + 14, log + 18, log + 20]);
    for place in fields.chain((0..8).map(|_| cells + random.below((bytes.len() - 8 - cells) as u32) as usize)) {
        let checked = Life::from_bytes(&resealed(&bytes, place, 1)).map(|edited| block_on(edited.check(&cpu())));
        assert!(
            matches!(checked, Err(InputError::DamagedSave) | Ok(Err(FillError::Input(InputError::EditedSave)))),
            "{place}"
        );
    }
}

fn advised_plantings_spread_and_advice_agrees_with_the_warning() {
    let (backend, mut droughts) = (Backend::Cpu(Cpu::new()), 0);
    for (seed, preset) in (1234..)
        .zip([Preset::Island, Preset::Archipelago, Preset::Alpine].into_iter().cycle())
        .take(sweep(2, 30) as usize)
    {
        let mut life = Life::new(&World::new(Seed(seed), preset), 0).unwrap();
        for _ in 0..4 {
            let (care, at) = life.advice().unwrap();
            life.act(care, at).unwrap();
        }
        let cover = |life: &Life| life.ecosystem().census().with(Vegetation::Grass);
        let planted = cover(&life);
        for _ in 0..48 {
            block_on(life.live(&backend, 60)).unwrap();
            if isoterra_play::life::words::trouble(&life).is_some_and(|warning| warning.contains("water them")) {
                assert_eq!(life.advice().unwrap().0, Care::Water);
                droughts += 1;
            }
        }
        // A hot archipelago needs watering in its first summer, wherever it is planted.
        assert!(cover(&life) > planted || preset == Preset::Archipelago, "{seed}, {preset:?}");
    }
    assert!(droughts > 0);
}
