//! The words in which the program and both panels describe a life.

use super::{game::Life, ledger::MOST_SEED, stage::ForestKind};
use crate::ecosystem::{
    care::Care,
    layout,
    parcel::{Parcel, THIRSTY, Vegetation},
    state::Ecosystem,
    weather::{DAY, HOUR, Weather},
};

pub fn counted(count: u64, one: &str) -> String {
    format!("{count} {one}{}", if count == 1 { "" } else { "s" })
}

/// Some ticks, in their two largest units.
pub(crate) fn duration(ticks: u64) -> String {
    let (days, hours, minutes) = (ticks / u64::from(DAY), ticks / u64::from(HOUR) % 24, ticks % u64::from(HOUR));
    match (days, hours, minutes) {
        (0, 1.., 0) => format!("{hours} h"),
        (0, 0 | 1, _) => format!("{ticks} min"),
        (0, ..) => format!("{hours} h {minutes} min"),
        (_, 0, _) => counted(days, "day"),
        _ => format!("{} {hours} h", counted(days, "day")),
    }
}

/// The ground of some cells, in the unit that suits it.
fn area(life: &Life, cells: u64) -> String {
    let side = f64::from(layout::spacing(life.ecosystem().world())) * life.ecosystem().world().metres_per_step();
    match (cells as f64 * side * side).ceil() as u64 {
        metres @ 1_000_000.. => format!("{}.{} km²", metres / 1_000_000, metres / 100_000 % 10),
        metres @ 10_000.. => format!("{} ha", metres / 10_000),
        metres => format!("{metres} m²"),
    }
}

/// Its stage, with its kind or its death.
pub fn headline(life: &Life) -> String {
    match life.kind() {
        _ if !life.is_alive() => format!("dead after {}", duration(life.lifetime().ticks)),
        Some(kind) => format!("{}: {kind}", life.stage()),
        None => life.stage().to_string(),
    }
}

/// Which kind of old forest it is on the way to, and what decides that. After that stage, why it is of its kind.
pub fn forest_kind(life: &Life) -> String {
    const RULE: &str =
        "12 or more waterings make a rainforest, fellings a parkland and dousings a sanctuary: the most wins";
    match life.kind() {
        Some(ForestKind::Wildwood) => {
            "a wildwood is an old forest that was planted, and then mostly left to itself".into()
        }
        Some(ForestKind::Rainforest) => "a rainforest is an old forest that was mostly watered: dense and lush".into(),
        Some(ForestKind::Parkland) => "a parkland is an old forest that was mostly felled: open and sunny".into(),
        Some(ForestKind::Sanctuary) => {
            "a sanctuary is an old forest that was mostly saved from fire: dark and tall".into()
        }
        None => format!("its old forest is set to be a {}. {RULE}", ForestKind::of(&life.lifetime())),
    }
}

/// The island's own day, time and season.
pub fn time(life: &Life) -> String {
    let Weather { day, minute, season, is_night, .. } = life.ecosystem().weather();
    let night = if is_night { " night" } else { "" };
    format!("day {day}, {:02}:{:02}, {season}{night}", minute / HOUR, minute % HOUR)
}

/// What the next stage still needs.
pub fn goal(life: &Life) -> String {
    let Some(gate) = life.stage().next_gate().filter(|_| life.is_alive()) else {
        return if life.is_alive() {
            "it has reached the last stage".into()
        } else {
            format!("its last stage was {}", life.stage())
        };
    };
    let percent = life.ecosystem().census().percent(gate.vegetation);
    let wait = u64::from(gate.hours * HOUR).saturating_sub(life.this_stage().ticks);
    let growth = format!("{} on {}% of the ground that suits (now {percent}%)", gate.vegetation, gate.percent);
    match (percent < gate.percent, wait > 0) {
        (true, true) => format!("{} needs {growth}, and {} more", gate.stage, duration(wait)),
        (true, false) => format!("{} needs {growth}", gate.stage),
        (false, true) => format!("{} comes in {}", gate.stage, duration(wait)),
        (false, false) => format!("{} comes on the hour", gate.stage),
    }
}

pub fn budget(life: &Life) -> String {
    if !life.is_alive() {
        return "no actions".into();
    }
    let next =
        life.next_action_in().map_or(String::new(), |ticks| format!(", and another in {}", duration(ticks.into())));
    format!("{} of {} actions{next}", life.actions(), Life::MOST_ACTIONS)
}

pub fn store(life: &Life) -> String {
    format!("{} of {MOST_SEED} bags of seed", life.seed())
}

/// What needs the player most, if anything does.
pub fn trouble(life: &Life) -> Option<String> {
    let census = life.ecosystem().census();
    if !life.is_alive() {
        Some("it had neither living cover nor seed for a whole day: reset it to begin again".into())
    } else if let Some(hours) = life.hours_to_live() {
        Some(format!("it has neither living cover nor seed, and dies within {hours} h"))
    } else if census.burning > 0 {
        Some(format!("{} on fire: douse it", area(life, census.burning.into())))
    } else if life.is_in_drought() {
        Some(format!("{} of plants are thirsty: water them", area(life, census.thirsty.into())))
    } else if census.with(Vegetation::Grass) == 0 {
        Some("nothing grows yet: plant before the seed spoils, and tend it until it is old forest".into())
    } else {
        None
    }
}

/// What to say if the clock is a tick or more behind a life.
pub fn clock_behind(life: &Life, now: i64) -> Option<String> {
    let ticks = u64::try_from(life.instant().saturating_sub(now)).ok()? / u64::from(Ecosystem::TICK_SECONDS);
    (ticks > 0 && life.is_alive())
        .then(|| format!("the clock is {} behind the save, so the island waits", duration(ticks)))
}

/// The totals of the generation, but for those that are 0.
pub fn record(life: &Life) -> String {
    let total = life.lifetime();
    let times = |verb: &str, count: u64| (count, format!("{verb} {}", counted(count, "time")));
    let parts = [
        times("planted", total.planted),
        times("watered", total.watered),
        times("felled", total.felled),
        times("doused", total.doused),
        (total.fires, format!("{} burnt in {}", area(life, total.burnt), counted(total.fires, "fire"))),
        (total.withered, format!("{} withered", area(life, total.withered))),
    ];
    let generation = format!("generation {}", life.generation());
    parts.iter().filter(|(count, _)| *count > 0).fold(generation, |text, (_, part)| format!("{text}, {part}"))
}

/// Its digest, with the tick that it belongs to.
pub fn digest(life: &Life) -> String {
    format!("{} at tick {}", life.digest(), life.tick())
}

/// The state of one cell.
pub fn parcel(parcel: &Parcel) -> String {
    let conditions = [
        (parcel.is_burning, ", on fire"),
        (parcel.ash > 0, ", burnt"),
        (i32::from(parcel.thirst) >= THIRSTY, ", thirsty"),
        (parcel.snow > 0, ", under snow"),
        (parcel.snow == 0 && parcel.rain > 0, ", in rain"),
    ];
    let plants = match (parcel.vegetation, parcel.ceiling) {
        (_, Vegetation::Bare) => "no soil",
        (Vegetation::Bare, Vegetation::OldTrees) => "bare, suits trees",
        (vegetation, _) => vegetation.name(),
    };
    [plants].into_iter().chain(conditions.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word)).collect()
}

/// What an action did.
pub fn deed(life: &Life, care: Care, cells: u32) -> String {
    format!("{} {}", ["planted", "watered", "felled", "doused"][care as usize], area(life, cells.into()))
}

/// One summary of what has happened between two states of a life, in an absence of some ticks.
pub fn summary(before: &Life, after: &Life, ticks_away: u32) -> String {
    let happened = after.lifetime().since(&before.lifetime());
    let (then, now) = (before.ecosystem().census(), after.ecosystem().census());
    let mut parts = Vec::new();
    if after.stage() != before.stage() {
        let kind = after.kind().map_or(String::new(), |kind| format!(" ({kind})"));
        parts.push(format!("the island became {}{kind}", after.stage()));
    }
    for (vegetation, name) in [(Vegetation::Grass, "cover"), (Vegetation::Trees, "trees")] {
        let (from, to) = (then.percent(vegetation), now.percent(vegetation));
        parts.extend((from != to).then(|| format!("{name} went from {from}% to {to}%")));
    }
    if happened.burnt > 0 {
        parts.push(format!("fire took {}", area(after, happened.burnt)));
    }
    if happened.withered > 0 {
        parts.push(format!("{} withered in drought", area(after, happened.withered)));
    }
    if after.seed() < before.seed() {
        parts.push(format!("{} of seed spoiled", counted((before.seed() - after.seed()).into(), "bag")));
    }
    if !after.is_alive() {
        parts.push("the island died".into());
    }
    let news = if parts.is_empty() { "little has changed".into() } else { parts.join("; ") };
    format!("in {} away, {news}", duration(ticks_away.into()))
}
