//! The database. The same SQL serves SQLite and PostgreSQL, and each change is one transaction.

mod heartbeat;
mod matches;
mod open;
mod players;
mod ranking;
mod runs;

use jiff::{SignedDuration, Timestamp};
use sqlx::AnyPool;

pub use self::{
    heartbeat::LONGEST_PAUSE,
    matches::Update,
    open::OpenError,
    ranking::{Entry, Ranking},
    runs::Run,
};
use crate::random;

/// A match is cleared this long after its last change.
const MATCHES_KEPT: SignedDuration = SignedDuration::from_hours(24);
/// A run's inputs are cleared this long after its start. The rankings stay.
const RUNS_KEPT: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Clone)]
pub struct Store {
    writers: AnyPool,
    readers: AnyPool,
    /// The URL of a database that other servers may share.
    postgres_url: Option<String>,
}

impl Store {
    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }

    /// Random text that is the same for all of a database's servers. The first to ask for it makes it.
    pub async fn secret(&self, name: &str) -> sqlx::Result<String> {
        sqlx::query("INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING")
            .bind(name)
            .bind(random::secret())
            .execute(&self.writers)
            .await?;
        sqlx::query_scalar("SELECT value FROM secrets WHERE name = $1").bind(name).fetch_one(&self.readers).await
    }

    /// Deletes old matches and runs.
    pub async fn clear_old(&self, now: Timestamp) -> sqlx::Result<()> {
        let ages = [
            ("DELETE FROM matches WHERE changed_at < $1", MATCHES_KEPT),
            ("DELETE FROM runs WHERE started_at < $1", RUNS_KEPT),
        ];
        for (delete, kept) in ages {
            sqlx::query(delete).bind((now - kept).as_millisecond()).execute(&self.writers).await?;
        }
        Ok(())
    }
}
