//! Results on standard output, and messages on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
};

use serde::Serialize;
use serde_json::Value;

use super::failure::Failure;

/// Writes a line to standard error. If nobody is reading that, the work still goes on.
pub(super) fn say(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

pub(super) fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(Failure::from_stdout)
}

/// Prints a value as indented JSON.
pub(super) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string_pretty(value).map_err(Failure::failed)?)
}

/// Prints facts as a JSON object, or one to a line.
pub(super) fn print_facts(facts: &[(&str, Value)], json: bool) -> Result<(), Failure> {
    if json {
        return print_json(&facts.iter().cloned().collect::<Value>());
    }
    let width = facts.iter().map(|(key, _)| key.len() + 2).fold(16, usize::max);
    facts.iter().filter(|(_, value)| !value.is_null()).try_for_each(|(key, value)| {
        print(format_args!("{key:<width$}{}", value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
    })
}
