//! `isoterra completions`

use clap::{Arg, Command, builder::PossibleValuesParser};

use super::{export::Subject, failure::Failure, output::print};
use crate::{Param, Preset};

/// Lists a flag's names for the shell. The real parsers are our own, which forgive case and space.
fn with_names(flag: Arg) -> Arg {
    let names: Vec<&'static str> = match flag.get_long() {
        Some("preset") => Preset::all().map(Preset::name).collect(),
        Some("layer") => Subject::all().map(Subject::name).collect(),
        Some("shape") => Param::Shape.choices().into(),
        Some("backend") => vec!["auto", "gpu", "cpu", "reference"],
        Some("for") => vec!["unity", "unreal", "terrain3d"],
        Some("quality") => vec!["low", "medium", "high"],
        _ => return flag,
    };
    flag.value_parser(PossibleValuesParser::new(names))
}

pub(super) fn run(shell: clap_complete::Shell, command: Command) -> Result<(), Failure> {
    let mut command = command.mut_args(with_names).mut_subcommands(|command| command.mut_args(with_names));
    let auto = |flag: Arg| flag.value_parser(PossibleValuesParser::new(["low", "medium", "high", "auto"]));
    command = command.mut_arg("quality", auto).mut_subcommand("view", |view| view.mut_arg("quality", auto));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "isoterra", &mut script);
    print(String::from_utf8_lossy(&script))
}
