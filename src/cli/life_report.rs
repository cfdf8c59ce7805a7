//! What each `life` command prints.

use isoterra_play::life::words;
use serde_json::{Value, json};

use super::{
    failure::Failure,
    output::{print, print_facts},
};
use crate::{Care, Life, Position, Record, Vegetation, saves::visit::News};

fn counters(record: Record) -> Value {
    Record::NAMES.into_iter().zip(record.counts()).collect()
}

fn to_json(life: &Life, news: &News) -> Value {
    let (island, world) = (life.ecosystem(), life.ecosystem().world());
    let (census, weather) = (island.census(), island.weather());
    let gate = life.stage().next_gate().map(|gate| {
        json!({ "stage": gate.stage.name(), "hours": gate.hours, "vegetation": gate.vegetation.name(), "percent": gate.percent })
    });
    let best_place = |care: Care| (care.name(), json!(life.best_place(care).map(|at| world.position_metres(at))));
    json!({
        "code": world.code().to_string(),
        "edits": world.edits().len(),
        "tick": life.tick(),
        "instant": jiff::Timestamp::from_second(life.instant()).ok().map(|instant| instant.to_string()),
        "digest": life.digest().to_string(),
        "generation": life.generation(),
        "alive": life.is_alive(),
        "stage": life.stage().name(),
        "kind": life.kind().map(|kind| kind.name()),
        "next_gate": gate,
        "lifetime": counters(life.lifetime()),
        "this_stage": counters(life.this_stage()),
        "actions": life.actions(),
        "seed": life.seed(),
        "season": weather.season.name(),
        "night": weather.is_night,
        "percent": {
            "grass": census.percent(Vegetation::Grass),
            "shrubs": census.percent(Vegetation::Shrubs),
            "trees": census.percent(Vegetation::Trees),
            "old_trees": census.percent(Vegetation::OldTrees),
        },
        "cells": { "land": census.land, "burning": census.burning, "ash": census.ash, "snow": census.snow, "thirsty": census.thirsty },
        "best_places": Care::all().map(best_place).collect::<Value>(),
        "ticks_away": news.ticks,
        "summary": news.summary,
    })
}

pub(super) fn report(life: &Life, news: &News, json: bool) -> Result<(), Failure> {
    if json {
        return print(format_args!("{:#}", to_json(life, news)));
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
