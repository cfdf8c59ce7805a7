//! Why a file was not read.

use std::{fmt::Display, io};

use isoterra_core::ImageError;

use crate::Encoding;

/// A file that cannot be read as an image.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// The system could not read it.
    #[error("{0}")]
    Io(io::Error),
    /// It ends before its last sample.
    #[error("it is cut short: download or save it again")]
    CutShort,
    /// A colour PNG with no encoding, and the one that its colours suggest, if any does.
    #[error("{}", in_colour(*.0))]
    InColour(Option<Encoding>),
    /// It is damaged, or of a kind that holds no heights.
    #[error("{0}")]
    Unusable(String),
    /// Its size or its values suit no image.
    #[error(transparent)]
    Image(#[from] ImageError),
}

fn in_colour(likely: Option<Encoding>) -> String {
    match likely {
        Some(encoding) => {
            format!("it is in colour, and looks like encoded heights: add --encoding {}", encoding.name())
        }
        None => {
            "it is in colour, like a photograph or a map, and heights are grey: save it in grey, or if its colours \
                 encode heights add --encoding terrain-rgb or --encoding terrarium"
                .into()
        }
    }
}

impl ImportError {
    pub(crate) fn unusable(reason: impl Display) -> Self {
        Self::Unusable(reason.to_string())
    }

    /// A decoder's own message, which may quote a stranger's bytes.
    pub(crate) fn damaged(format: &str, cause: impl Display) -> Self {
        let cause: String = cause.to_string().chars().filter(|it| !it.is_control()).take(200).collect();
        Self::Unusable(format!("it is a damaged {format}, or a kind that is not read: {cause}"))
    }
}

impl From<io::Error> for ImportError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutShort } else { Self::Io(error) }
    }
}
