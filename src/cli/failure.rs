//! Failures as one line on standard error, and an exit code.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use clap::error::{ContextKind, ErrorKind};
use isoterra_formats::{ExportError, pending::FileError};

use crate::{FillError, GpuError, InputError, bench::BenchError, saves::SaveError};

#[derive(Debug)]
pub(super) enum Failure {
    /// Exit 2.
    BadInput(String),
    /// Exit 1.
    Failed(String),
    /// Whoever was reading standard output has stopped, as `head` does.
    Unread,
}

impl Failure {
    pub fn bad(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    /// Keeps clap's message and tips, adds a tip where it has none, and drops its usage text.
    pub fn from_clap(error: &clap::Error) -> Self {
        let text = error.to_string();
        let paragraphs = text
            .trim_start_matches("error: ")
            .split("\n\n")
            .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
        let is_bare_word = error.get(ContextKind::InvalidArg).is_some_and(|word| !word.to_string().starts_with('-'));
        let is_file = error.get(ContextKind::InvalidSubcommand).is_some_and(|word| word.to_string().contains('.'));
        let tip = match error.kind() {
            ErrorKind::UnknownArgument if is_bare_word => {
                Some("tip: a value follows its flag, as in -o a.png or --seed 'two words'")
            }
            ErrorKind::ArgumentConflict if error.get(ContextKind::InvalidSubcommand).is_some() => {
                Some("tip: the command comes before its flags")
            }
            ErrorKind::InvalidSubcommand if is_file => {
                Some("tip: a file follows --heightmap, --sketch, --recipe or --world")
            }
            _ => None,
        };
        let parts = paragraphs.chain(tip).map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
        Self::BadInput(parts.collect::<Vec<_>>().join("; "))
    }

    /// Names the file, which has been left as it was.
    pub fn of_save(file: &Path, error: SaveError) -> Self {
        let message = format!("{file:?}: {error}");
        match error {
            SaveError::Life(FillError::Input(_)) | SaveError::Missing | SaveError::TooLong { .. } => {
                Self::BadInput(message)
            }
            SaveError::Life(_) | SaveError::Storage(_) | SaveError::OtherIsland | SaveError::Cancelled => {
                Self::Failed(message)
            }
        }
    }

    pub fn from_stdout(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Unread,
            _ => Self::Failed(format!("cannot write to standard output: {error}")),
        }
    }

    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::BadInput(message) => (message, 2),
            Self::Failed(message) => (message, 1),
            Self::Unread => return ExitCode::FAILURE,
        };
        // The exit code is all that is left to tell if standard error is closed.
        _ = writeln!(io::stderr(), "error: {message}");
        ExitCode::from(code)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::bad(error)
    }
}

impl From<GpuError> for Failure {
    fn from(error: GpuError) -> Self {
        Self::failed(error)
    }
}

impl From<BenchError> for Failure {
    fn from(error: BenchError) -> Self {
        Self::failed(error)
    }
}

impl From<FillError> for Failure {
    fn from(error: FillError) -> Self {
        match error {
            FillError::Input(error) => error.into(),
            other => Self::failed(other),
        }
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Unsuitable(message) => Self::BadInput(message),
            ExportError::Fill(error) => error.into(),
            other => Self::failed(other),
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Unwritable { .. } => Self::bad(error),
            FileError::NotWritten { .. } => Self::failed(error),
        }
    }
}
