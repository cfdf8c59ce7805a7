//! Why a request changes nothing.

/// A request that the client has to mend, or try at another time. Its text is the reply's `message`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error("a name is 1 to {0} visible characters, with no control characters")]
    BadName(usize),
    #[error("x and y are metres from the island's centre, within {0} of it")]
    OffTheMap(f64),
    #[error("hide on dry land that is not a cliff")]
    BadSpot,
    #[error("{0}")]
    ImpossibleRun(String),
    #[error("the run claims more time than has passed since it was started")]
    TooQuick,
    #[error("this very run has been sent before")]
    CopiedRun,
    #[error("send a player's token as `Authorization: Bearer TOKEN`")]
    NoPlayer,
    #[error("{0}")]
    WrongRole(&'static str),
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("this address does not take that method")]
    WrongMethod,
    #[error("the request's body took too long to arrive")]
    TooSlow,
    #[error("{0}")]
    WrongMoment(&'static str),
    #[error("the match has moved on from that turn")]
    StaleTurn,
    #[error("this run has already been finished")]
    RunFinished,
    #[error("this run was started too long ago")]
    RunExpired,
    #[error("a body may have at most {0} bytes")]
    TooLarge(usize),
    #[error("too many {0}: wait a little")]
    TooMany(&'static str),
    #[error("you have used all {0} of today's runs")]
    NoRunsLeft(u32),
    #[error("the server is busy: try again in a moment")]
    Busy,
}

impl Refusal {
    /// The reply's status, and the fixed word of its `error`.
    pub fn status_and_word(&self) -> (u16, &'static str) {
        match self {
            Self::Malformed(_) => (400, "malformed"),
            Self::NoPlayer => (401, "no_player"),
            Self::WrongRole(_) => (403, "wrong_role"),
            Self::NotFound(_) => (404, "not_found"),
            Self::WrongMethod => (405, "wrong_method"),
            Self::TooSlow => (408, "too_slow"),
            Self::WrongMoment(_) => (409, "wrong_moment"),
            Self::StaleTurn => (409, "stale_turn"),
            Self::RunFinished => (409, "run_finished"),
            Self::RunExpired => (409, "run_expired"),
            Self::TooLarge(_) => (413, "too_large"),
            Self::BadName(_) => (422, "bad_name"),
            Self::OffTheMap(_) => (422, "off_the_map"),
            Self::BadSpot => (422, "bad_spot"),
            Self::ImpossibleRun(_) => (422, "impossible_run"),
            Self::TooQuick => (422, "too_quick"),
            Self::CopiedRun => (422, "copied_run"),
            Self::TooMany(_) => (429, "too_many"),
            Self::NoRunsLeft(_) => (429, "no_runs_left"),
            Self::Busy => (429, "busy"),
        }
    }
}

/// Why a request has failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The server's own fault. It is logged, and the client is told no detail.
    #[error("{0}")]
    Fault(Box<dyn std::error::Error + Send + Sync>),
}

macro_rules! faults {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(source: $source) -> Self {
                Self::Fault(source.into())
            }
        }
    )*};
}

faults!(&str, sqlx::Error, serde_json::Error, jiff::Error, isoterra::InputError, png::EncodingError);
faults!(tokio::task::JoinError);
