//! `isoterra search`

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use isoterra_core::{
    input::shard::Shard,
    search::{Condition, Fact, Facts},
};
use isoterra_formats::pending::{Pending, check_paths};
use serde::Serialize;
use serde_json::Value;

use super::{
    failure::Failure,
    options::{BackendFlags, TerrainFlags, players},
    output::{print, print_json, say},
    progress::Progress,
    sheet::{MOST_WORLDS, sheet},
};
use crate::{BackendChoice, Cpu, Definition, Fairness, Seed, World, search::Search};

/// Each thread tries this many seeds between two looks at the results, which is about a tenth of a second.
const SEEDS_PER_THREAD: usize = 64;

fn help() -> String {
    let facts = Fact::all().map(Fact::name).collect::<Vec<_>>().join(", ");
    let fairness = Fact::of_fairness().map(Fact::name).collect::<Vec<_>>().join(", ");
    format!(
        "Facts, which `isoterra info` prints: {facts}

Facts of fairness, which need routes and are slower: {fairness}

Examples:
  isoterra search --where 'peak_m>=1500' --where 'flat_site_ha>=300' --top 12 --sheet found.png
  isoterra search --where 'islands>=8' --preset archipelago --seeds 0..1000000 --shard 3/16 --json
  isoterra search --recipe isle --players 3 --where 'room_balance_percent>=70' --top 3"
    )
}

/// Reads `A..B`, whose end may be one past the last seed.
fn seed_range(text: &str) -> Result<Range<u64>, &'static str> {
    let number = |text: &str| text.trim().parse::<u64>().ok().filter(|number| *number <= 1 << 32);
    match text.split_once("..").and_then(|(first, end)| Some(number(first)?..number(end)?)) {
        Some(seeds) if seeds.is_empty() => Err("the seeds run from A up to but not including B, so B must be greater"),
        seeds => seeds.ok_or("give A..B in whole numbers from 0 to 4294967296, such as 0..10000"),
    }
}

#[derive(clap::Args)]
#[command(after_help = help())]
pub(super) struct Arguments {
    /// A fact, one of >= <= > < = != and a number, in quotes. A seed must meet every one
    #[arg(long = "where", value_name = "CONDITION", required = true)]
    conditions: Vec<Condition>,
    /// Measure fairness at this many sites [default: at the recipe's starts, or else 2]
    #[arg(long, value_name = "N", value_parser = players())]
    players: Option<u32>,
    /// The seeds to try, from A up to but not including B
    #[arg(long, value_name = "A..B", default_value = "0..10000", value_parser = seed_range)]
    seeds: Range<u64>,
    /// Stop at the N lowest seeds that match [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    top: Option<u32>,
    /// Try only the K-th of N shares of the seeds, counted from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Draw the maps of the first 100 that match, with labels
    #[arg(long, value_name = "FILE.png")]
    sheet: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    terrain: TerrainFlags,
    #[command(flatten)]
    backend: BackendFlags,
}

/// How the seeds that did not match fared against one condition.
struct Failures {
    count: u64,
    least: u32,
    most: u32,
}

/// A seed that matches. Its fairness is measured only if a condition is about that.
struct Match {
    seed: Seed,
    facts: Facts,
    fairness: Option<Fairness>,
}

impl Match {
    fn get(&self, fact: Fact) -> u32 {
        self.fairness.as_ref().filter(|_| matches!(fact, Fact::Fair(_))).map_or(self.facts.get(fact), |it| it.get(fact))
    }
}

/// What a search has come to so far.
#[derive(Default)]
struct Outcome {
    tried: u64,
    found: Vec<Match>,
    /// For each condition, the seeds that it was the first to turn away.
    failures: Vec<(Condition, Failures)>,
    was_interrupted: bool,
}

impl Outcome {
    fn note_failure(&mut self, condition: Condition, value: u32) {
        match self.failures.iter_mut().find(|row| row.0 == condition) {
            Some((_, Failures { count, least, most })) => {
                (*count, *least, *most) = (*count + 1, value.min(*least), value.max(*most));
            }
            None => self.failures.push((condition, Failures { count: 1, least: value, most: value })),
        }
    }

    /// Says how many matched, and if none did, how near the others came.
    fn summarise(&self) {
        say(format_args!("{} of {} seeds match", self.found.len(), self.tried));
        for (condition, Failures { count, least, most }) in self.failures.iter().filter(|_| self.found.is_empty()) {
            say(format_args!(
                "  {condition} turned away {count}, whose {} was from {least} to {most}",
                condition.fact()
            ));
        }
    }
}

impl Arguments {
    /// The facts that were asked about, and then the usual ones.
    fn headline(&self, found: &Match) -> Vec<String> {
        let mut shown = Vec::new();
        for fact in
            self.conditions.iter().map(Condition::fact).chain([Fact::Peak, Fact::Islands, Fact::Flat, Fact::Coast])
        {
            shown.extend((!shown.contains(&fact)).then_some(fact));
        }
        shown.into_iter().map(|fact| format!("{fact}={}", found.get(fact))).collect()
    }

    /// Tries the seeds in order, and prints each match as it comes unless JSON is wanted.
    fn search(&self, cpu: &Cpu, terrain: &Definition) -> Result<Outcome, Failure> {
        let search = Search::like(terrain, &self.conditions)?;
        let search = self.players.into_iter().fold(search, Search::with_players);
        let is_fair = self.conditions.iter().any(|condition| matches!(condition.fact(), Fact::Fair(_)));
        let mut seeds = self.shard.unwrap_or_default().of(self.seeds.clone()).map(|seed| Seed(seed as u32));
        let progress = Progress::new("Searching".into(), seeds.size_hint().0 as u64);
        let (mut outcome, top) = (Outcome::default(), self.top.map_or(usize::MAX, |top| top as usize));
        let judge = |seed: &Seed| match search.first_failure(*seed) {
            Some(failure) => Err(failure),
            None => {
                let world = World::from(&terrain.with_seed(*seed));
                let fairness = is_fair.then(|| Fairness::of(&world, self.players).unwrap_or_default());
                Ok(Match { seed: *seed, facts: world.facts(), fairness })
            }
        };
        while !outcome.was_interrupted {
            let batch: Vec<Seed> =
                seeds.by_ref().take(if is_fair { 1 } else { SEEDS_PER_THREAD } * cpu.threads()).collect();
            for (&seed, verdict) in batch.iter().zip(cpu.map(&batch, judge)) {
                outcome.tried += 1;
                match verdict {
                    Err((condition, value)) => outcome.note_failure(condition, value),
                    Ok(found) => {
                        if !self.json {
                            let (code, headline) = (terrain.with_seed(seed).code(), self.headline(&found).join(" "));
                            progress.aside(|| print(format_args!("{seed}  {code}  {headline}")))?;
                        }
                        outcome.found.push(found);
                    }
                }
                if outcome.found.len() == top {
                    return Ok(outcome);
                }
            }
            if batch.is_empty() {
                break;
            }
            outcome.was_interrupted = !progress.set(outcome.tried);
        }
        Ok(outcome)
    }

    fn write_sheet(&self, path: &Path, cpu: &Cpu, terrain: &Definition, found: &[Match]) -> Result<(), Failure> {
        if found.is_empty() {
            say("note: no sheet was written, since it would be empty");
            return Ok(());
        } else if found.len() > MOST_WORLDS {
            say(format_args!("note: the sheet shows the first {MOST_WORLDS}"));
        }
        let label = |found @ Match { seed, .. }: &Match| {
            let world = World::from(&terrain.with_seed(*seed));
            let label = format!("seed {seed}\n{}", self.headline(found)[..4].join(" "));
            (world, label)
        };
        let bytes = sheet(cpu, &found.iter().take(MOST_WORLDS).map(label).collect::<Vec<_>>())?;
        Ok(Pending::create(path)?.fill_with(&bytes)?.commit()?)
    }
}

#[derive(Serialize)]
struct Report {
    results: Vec<Find>,
    tried: u64,
}

#[derive(Serialize)]
struct Find {
    seed: u32,
    code: String,
    facts: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    fairness: Option<Value>,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    if !matches!(arguments.backend.choice, BackendChoice::Auto | BackendChoice::Cpu) {
        return Err(Failure::bad("a search runs only on the CPU backend: leave out --backend"));
    }
    if let Some(path) = &arguments.sheet {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Failure::bad("the sheet is a PNG: end the name in .png"));
        }
        check_paths([path.clone()])?;
    }
    let (cpu, terrain) = (arguments.backend.cpu(), arguments.terrain.definition()?);
    let outcome = arguments.search(&cpu, &terrain)?;
    outcome.summarise();
    if let Some(path) = &arguments.sheet {
        arguments.write_sheet(path, &cpu, &terrain, &outcome.found)?;
    }
    if arguments.json {
        let result = |Match { seed, facts, fairness }: &Match| {
            let world = World::from(&terrain.with_seed(*seed));
            let (facts, fairness) =
                (facts.named(&world).into_iter().collect(), fairness.as_ref().map(|it| it.named(&world)));
            Find { seed: seed.0, code: world.code().to_string(), facts, fairness: fairness.map(Value::from_iter) }
        };
        print_json(&Report { results: outcome.found.iter().map(result).collect(), tried: outcome.tried })?;
    }
    if outcome.was_interrupted { Err(Failure::failed("interrupted, so later seeds were not tried")) } else { Ok(()) }
}
