//! The flags that commands share: which world, which backend, and sizes.

use std::{num::NonZeroUsize, str::FromStr};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::Failure;
use crate::{
    Backend, BackendChoice, BackendOptions, Code, Cpu, Day, Grid, InputError, Param, Preset, World, Zone,
    viewer::request::{Resolved, WorldRequest, parse_day},
};

/// A day, or `None` for today.
type Date = Option<Day>;

#[derive(Args)]
#[command(next_help_heading = "World")]
pub(super) struct WorldFlags {
    /// A number, any text, or a share code [default: 1234]
    #[arg(long, allow_negative_numbers = true, conflicts_with_all = ["daily", "code"])]
    seed: Option<String>,
    /// The world of a date such as 2026-10-02, or of today
    #[arg(long, value_name = "DATE", value_parser = parse_day, conflicts_with = "code")]
    daily: Option<Option<Date>>,
    /// The IANA zone whose today is meant [default: UTC]
    #[arg(long, value_name = "ZONE", requires = "daily")]
    tz: Option<Zone>,
    /// A share code, which begins "iso-"
    #[arg(long)]
    code: Option<Code>,
    /// island, classic, archipelago, alpine or endless [default: island]
    #[arg(long)]
    preset: Option<Preset>,
    #[command(flatten)]
    params: ParamFlags,
    #[command(flatten)]
    pub backend: BackendFlags,
}

impl WorldFlags {
    pub fn request(&self) -> WorldRequest {
        WorldRequest {
            seed: self.seed.clone(),
            daily: self.daily.map(Option::flatten),
            zone: self.tz.clone(),
            code: self.code,
            preset: self.preset,
            params: self.params.0.clone(),
        }
    }

    pub fn resolve(&self) -> Result<Resolved, Failure> {
        self.request().resolve(Code::default(), jiff::Timestamp::now().as_second()).map_err(Failure::bad)
    }

    pub fn world(&self) -> Result<World, Failure> {
        Ok(self.resolve()?.code.into())
    }
}

/// One flag for each row of the parameter table.
struct ParamFlags(Vec<(Param, u32)>);

impl Args for ParamFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Param::all().map(|param| {
            let (range, choices) = (param.range(), param.choices());
            let values =
                if choices.is_empty() { format!("{}..{}", range.start(), range.end()) } else { choices.join("|") };
            Arg::new(param.name())
                .long(param.name())
                .value_name(values)
                .help(param.help())
                .help_heading("Parameters (each overrides the preset or code)")
                .allow_negative_numbers(true)
                .value_parser(move |text: &str| param.parse_value(text))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ParamFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(Param::all().filter_map(|param| Some((param, *matches.get_one(param.name())?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Backend")]
pub(super) struct BackendFlags {
    /// auto, gpu, cpu or reference
    #[arg(long = "backend", value_name = "BACKEND", default_value = "auto")]
    pub choice: BackendChoice,
    /// CPU threads [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl BackendFlags {
    pub fn cpu(&self) -> Cpu {
        self.threads
            .and_then(|count| NonZeroUsize::new(count.into()))
            .map_or_else(Cpu::new, |count| Cpu::new().with_threads(count))
    }

    pub fn options(&self) -> BackendOptions {
        BackendOptions { cpu: self.cpu(), ..self.choice.into() }
    }

    pub fn open(&self) -> Result<Backend, Failure> {
        Ok(pollster::block_on(Backend::open(self.options(), warn))?)
    }
}

pub(super) fn warn(error: &crate::GpuError) {
    eprintln!("warning: {error}; passing over this adapter");
}

/// `N` or `WxH`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size(pub u32, pub u32);

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |side: &str| match side.trim().parse::<u64>() {
            Ok(side) if (2..=u64::from(Grid::MAX_SIDE)).contains(&side) => Ok(side as u32),
            Ok(side) => Err(InputError::GridSize { given: side }.to_string()),
            Err(_) => Err("give N or WxH in whole numbers from 2 to 131073, such as 1025 or 1920x1080".to_owned()),
        };
        let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        Ok(Self(side(width)?, side(height)?))
    }
}

/// A finite number, with any space around it.
pub(super) fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
        .ok_or_else(|| format!("{:?} is not a number such as -250.5", text.trim()))
}

/// `N` numbers with commas between them.
pub(super) fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let values: Vec<f64> = text.split(',').map(number).collect::<Result<_, _>>()?;
    values.try_into().map_err(|_| format!("give {N} numbers with commas between them"))
}
