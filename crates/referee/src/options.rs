//! The command line.

use std::{num::NonZeroU32, path::PathBuf};

use axum::http::HeaderName;
use clap::{Args, Parser, value_parser};
use isoterra::Zone;
use jiff::{SignedDuration, Timestamp};

/// Judges a daily race and a duel on isoterra's islands, and serves their pages.
#[derive(Parser)]
#[command(version)]
pub struct Options {
    /// The host and port to listen on. 0.0.0.0:8080 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    pub listen: String,
    /// sqlite:FILE, or a postgres:// URL that several servers can share
    #[arg(long, value_name = "URL", default_value = "sqlite:referee.db")]
    #[arg(env = "ISOTERRA_DATABASE", hide_env_values = true)]
    pub database: String,
    /// The time zone in which a day begins
    #[arg(long, value_name = "ZONE", default_value = "UTC")]
    pub tz: Zone,
    /// The folder that `scripts/page build` wrote
    #[arg(long, value_name = "FOLDER", default_value = "dist")]
    pub viewer: PathBuf,
    /// The header in which your proxy gives the client's address, such as X-Forwarded-For
    #[arg(long, value_name = "NAME")]
    pub address_header: Option<HeaderName>,
    /// Start the clock at this RFC 3339 instant, to rehearse on a spare database
    #[arg(long, value_name = "INSTANT")]
    pub now: Option<Timestamp>,
    /// error, warn, info, or debug for every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::Level,
    #[command(flatten)]
    pub games: Games,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Games")]
pub struct Games {
    /// About how long a good run of a new course takes
    #[arg(long, value_name = "SECONDS", default_value_t = 150, value_parser = value_parser!(u32).range(20..=300))]
    pub course_seconds: u32,
    /// The runs that a player may start in a day
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=1000))]
    pub runs_per_day: u32,
    /// The innings of a new duel. Each player seeks once in each
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..=9))]
    pub innings: u32,
    /// A duellist who makes no move for this long loses
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = value_parser!(u32).range(5..=3600))]
    pub idle_seconds: u32,
}

impl Games {
    /// How long a duellist has for a move.
    pub fn idle(&self) -> SignedDuration {
        SignedDuration::from_secs(self.idle_seconds.into())
    }
}

#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Limits of each server")]
pub struct Limits {
    /// Requests a second from one player, with bursts of five seconds' worth
    #[arg(long, value_name = "N", default_value = "10")]
    pub player_rate: NonZeroU32,
    /// Requests a second from one address, with bursts of five seconds' worth
    #[arg(long, value_name = "N", default_value = "100")]
    pub address_rate: NonZeroU32,
    /// New players an hour from one address
    #[arg(long, value_name = "N", default_value = "100")]
    pub new_players: NonZeroU32,
    /// Open event streams in all
    #[arg(long, value_name = "N", default_value_t = 4000)]
    pub streams: usize,
    /// Open event streams from one address
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub address_streams: usize,
    /// A connection is closed once it has sent no request, or read none of its reply, for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(1..=3600))]
    pub silence_seconds: u64,
}
