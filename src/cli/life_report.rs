//! What each `life` command prints.

use std::collections::BTreeMap;

use isoterra_play::life::words;
use serde::Serialize;

use super::{
    failure::Failure,
    output::{print_facts, print_json},
};
use crate::{Care, Census, Life, Position, Record, Vegetation, saves::visit::News};

/// The keys that `docs/life.md` lists.
#[derive(Serialize)]
struct Report<'a> {
    id: String,
    code: String,
    edits: usize,
    tick: u32,
    instant: Option<String>,
    digest: String,
    generation: u32,
    alive: bool,
    stage: &'static str,
    kind: Option<&'static str>,
    next_gate: Option<NextGate>,
    lifetime: Counters,
    this_stage: Counters,
    actions: u32,
    seed: u32,
    season: &'static str,
    night: bool,
    percent: Percentages,
    cells: Cells,
    best_places: BTreeMap<&'static str, Option<(f64, f64)>>,
    ticks_away: u64,
    summary: Option<&'a str>,
}

#[derive(Serialize)]
struct NextGate {
    stage: &'static str,
    hours: u32,
    vegetation: &'static str,
    percent: u32,
}

#[derive(Serialize)]
struct Percentages {
    grass: u32,
    shrubs: u32,
    trees: u32,
    old_trees: u32,
}

#[derive(Serialize)]
struct Cells {
    land: u32,
    burning: u32,
    ash: u32,
    snow: u32,
    thirsty: u32,
}

type Counters = BTreeMap<&'static str, u64>;

fn counters(record: Record) -> Counters {
    Record::NAMES.into_iter().zip(record.counts()).collect()
}

fn to_report<'a>(life: &Life, news: &'a News) -> Report<'a> {
    let (island, world) = (life.ecosystem(), life.ecosystem().world());
    let (census, weather) = (island.census(), island.weather());
    let next_gate = life.stage().next_gate().map(|gate| NextGate {
        stage: gate.stage.name(),
        hours: gate.hours,
        vegetation: gate.vegetation.name(),
        percent: gate.percent,
    });
    let best_place = |care: Care| (care.name(), life.best_place(care).map(|at| world.position_metres(at)));
    let Census { land, burning, ash, snow, thirsty, .. } = census;
    Report {
        id: world.id().to_string(),
        code: world.definition().origin.to_string(),
        edits: world.definition().edits.len(),
        tick: life.tick(),
        instant: jiff::Timestamp::from_second(life.instant()).ok().map(|instant| instant.to_string()),
        digest: life.digest().to_string(),
        generation: life.generation(),
        alive: life.is_alive(),
        stage: life.stage().name(),
        kind: life.kind().map(|kind| kind.name()),
        next_gate,
        lifetime: counters(life.lifetime()),
        this_stage: counters(life.this_stage()),
        actions: life.actions(),
        seed: life.seed(),
        season: weather.season.name(),
        night: weather.is_night,
        percent: Percentages {
            grass: census.percent(Vegetation::Grass),
            shrubs: census.percent(Vegetation::Shrubs),
            trees: census.percent(Vegetation::Trees),
            old_trees: census.percent(Vegetation::OldTrees),
        },
        cells: Cells { land, burning, ash, snow, thirsty },
        best_places: Care::all().map(best_place).collect(),
        ticks_away: news.ticks.into(),
        summary: news.summary.as_deref(),
    }
}

pub(super) fn report(life: &Life, news: &News, json: bool) -> Result<(), Failure> {
    if json {
        return print_json(&to_report(life, news));
    }
    let advice = |(care, at): (Care, Position)| {
        let (east, south) = life.ecosystem().world().position_metres(at);
        format!("{care} {east:.0} {south:.0}")
    };
    let lines = [
        ("away", news.summary.clone()),
        ("done", news.deed.clone().map(|(text, _)| text)),
        ("island", Some(words::headline(life))),
        ("time", Some(words::time(life))),
        ("next", Some(words::goal(life))),
        ("trouble", words::trouble(life)),
        ("budget", Some(format!("{}; {}", words::budget(life), words::store(life)))),
        ("advice", life.advice().ok().map(advice)),
        ("record", Some(words::record(life))),
        ("digest", Some(words::digest(life))),
    ];
    print_facts(&lines.map(|(label, text)| (label, text.into())), false)
}
