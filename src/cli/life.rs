//! `isoterra life`

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use isoterra_play::life::words;
use pollster::block_on;

use super::{
    failure::Failure,
    life_report::report,
    options::{BackendFlags, WorldFlags, metres, warn_of_fallback},
    output::{print, say},
    progress::Progress,
};
use crate::{
    Backend, Care, Definition, InputError, Life, World,
    saves::{
        SaveError, Store,
        keep::{Held, keep, load},
        visit::{Answer, News, Request, Visit},
    },
};

const EXAMPLES: &str = "\
Examples:
  isoterra life new my.isolife --preset wild
  isoterra life act my.isolife plant 1900 -4700
  isoterra life status my.isolife
  isoterra view --life my.isolife --speed 600    Watch a copy of it, sped up";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Start a bare island. It never replaces a file
    New {
        #[command(flatten)]
        save: SaveFlags,
        #[command(flatten)]
        world: Box<WorldFlags>,
    },
    /// Live through the time away, save, and report
    Status(VisitFlags),
    /// Live through the time away, and then tend a place
    Act {
        #[command(flatten)]
        visit: VisitFlags,
        /// plant, water, fell or douse
        action: Care,
        /// Metres east of the centre
        #[arg(allow_hyphen_values = true, value_parser = metres)]
        x: f64,
        /// Metres south of the centre
        #[arg(allow_hyphen_values = true, value_parser = metres)]
        y: f64,
    },
    /// Clear the island, and begin the next generation
    Reset(VisitFlags),
    /// Rebuild the state from the log of actions, and exit 1 if the save differs
    Check {
        #[command(flatten)]
        visit: VisitFlags,
        /// Refuse a save that claims more days of life than this
        #[arg(long, value_name = "N", default_value_t = Life::LONGEST_CHECK_DAYS)]
        max_days: u32,
    },
}

/// An instant in RFC 3339, as seconds since 1970.
fn instant(text: &str) -> Result<i64, String> {
    let parsed = text.trim().parse::<jiff::Timestamp>().map(jiff::Timestamp::as_second);
    parsed.map_err(|_| "give a date, a time and its offset from UTC, such as 2026-10-02T09:30:00Z".into())
}

#[derive(clap::Args)]
struct SaveFlags {
    /// The save
    file: PathBuf,
    /// The time to use in place of the clock's, such as 2026-10-02T09:30:00Z
    #[arg(long, value_name = "INSTANT", value_parser = instant)]
    now: Option<i64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl SaveFlags {
    fn now(&self) -> i64 {
        self.now.unwrap_or_else(|| jiff::Timestamp::now().as_second())
    }
}

#[derive(clap::Args)]
struct VisitFlags {
    #[command(flatten)]
    save: SaveFlags,
    /// The answer, if the clock is more than 90 days from the save
    #[arg(long, ignore_case = true)]
    away: Option<Answer>,
    #[command(flatten)]
    backend: BackendFlags,
}

/// Reads a save as it is.
pub(super) fn open(file: &Path) -> Result<Held, Failure> {
    block_on(load(&Store(file.into()), None)).map_err(|error| Failure::of_save(file, error))
}

/// The world of a save, without the work of making it.
pub(super) fn world_of(file: &Path) -> Result<Definition, Failure> {
    let world =
        block_on(Store(file.into()).read()).and_then(|bytes| Ok(Life::world_of(&bytes.ok_or(SaveError::Missing)?)?));
    world
        .and_then(|world| Ok(Definition::from(world).within_cost_limit()?))
        .map_err(|error| Failure::of_save(file, error))
}

/// Asks what to do about a long absence, if there is somebody to ask.
fn ask(days: u32) -> Result<Answer, Failure> {
    let question = format!("the clock says that {days} days have passed");
    if !io::stdin().is_terminal() {
        return Err(Failure::bad(format_args!("{question}: is it right? If so, give --away live or --away skip")));
    }
    say(format_args!("{question}. Live through them, skip them, or stop here? [live/skip/stop]"));
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    clap::ValueEnum::from_str(answer.trim(), true).map_err(|_| Failure::failed("stopped, and nothing has changed"))
}

impl VisitFlags {
    /// One island's ticks are too little work for `auto` to open a GPU.
    fn backend(&self, life: &Life) -> Result<Backend, Failure> {
        self.backend.open(life.ecosystem().world())
    }

    fn visit(&self, requests: impl FnOnce(&World) -> Result<Vec<Request>, Failure>) -> Result<(), Failure> {
        let (file, held) = (&self.save.file, open(&self.save.file)?);
        let mut visit =
            Visit { now: self.save.now(), answer: self.away, requests: requests(held.life.ecosystem().world())? };
        if let Err(InputError::LongAbsence { days, .. }) = held.life.likely_ticks_due(visit.now)
            && visit.answer.is_none()
            && visit.requests != [Request::Reset]
        {
            visit.answer = Some(ask(days)?);
        }
        let backend = self.backend(&held.life)?;
        let bar = Progress::new("Living through the time away".into(), held.life.ticks_due(visit.now).into());
        let kept =
            block_on(keep(&Store(file.clone()), Some(&held), &visit, &backend, &async |done, _| bar.set(done.into())));
        drop(bar);
        let (Held { life, .. }, news) = kept.map_err(|error| Failure::of_save(file, error))?;
        warn_of_fallback(&backend);
        if let Some(note) = words::clock_behind(&life, visit.now) {
            let way_out = if life.is_far_ahead_of(visit.now) { "; --away skip goes on from now" } else { "" };
            say(format_args!("note: {note}{way_out}"));
        }
        match &news.refusal {
            Some(refusal) => {
                if let Some(summary) = &news.summary {
                    say(format_args!("note: {summary}"));
                }
                Err(refusal.clone().into())
            }
            None => report(&life, &news, self.save.json),
        }
    }

    fn check(&self, max_days: u32) -> Result<(), Failure> {
        // To a check, a save that cannot be read is a finding, and not bad input.
        let failed = |error| match Failure::of_save(&self.save.file, error) {
            Failure::BadInput(message) => Failure::Failed(message),
            other => other,
        };
        let Held { life, .. } = match block_on(load(&Store(self.save.file.clone()), None)) {
            Err(error @ SaveError::Life(_)) => Err(failed(error)),
            loaded => loaded.map_err(|error| Failure::of_save(&self.save.file, error)),
        }?;
        let (backend, bar) = (self.backend(&life)?, Progress::new("Rebuilding".into(), life.tick().into()));
        let progress = |tick: u32| if bar.set(tick.into()) { Ok(()) } else { Err(SaveError::Cancelled) };
        block_on(life.check_in_slices(&backend, max_days, progress)).map_err(failed)?;
        drop(bar);
        warn_of_fallback(&backend);
        if self.save.json {
            return report(&life, &News::default(), true);
        }
        print(format_args!("ok: {} actions and {} ticks lead to {}", life.log().len(), life.tick(), life.digest()))
    }
}

fn start(save: &SaveFlags, flags: &WorldFlags) -> Result<(), Failure> {
    let (world, store) = (flags.world()?, Store(save.file.clone()));
    flags.backend.open(&world)?;
    let life = Life::new(&world, save.now())?;
    if block_on(store.replace(None, &life.to_bytes())).map_err(|error| Failure::of_save(&save.file, error))? {
        report(&life, &News::default(), save.json)
    } else {
        Err(Failure::bad(format_args!("{:?} exists already: choose another name", save.file)))
    }
}

pub(super) fn run(arguments: Arguments) -> Result<(), Failure> {
    match arguments.command {
        Command::New { save, world } => start(&save, &world),
        Command::Status(flags) => flags.visit(|_| Ok(Vec::new())),
        Command::Act { visit, action, x, y } => {
            visit.visit(|world| Ok(vec![Request::Act(action, world.position(x, y)?)]))
        }
        Command::Reset(flags) => flags.visit(|_| Ok(vec![Request::Reset])),
        Command::Check { visit, max_days } => visit.check(max_days),
    }
}
