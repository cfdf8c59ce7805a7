//! The record of when a server was last up, from which outages are found and made up for.

use jiff::{SignedDuration, Timestamp};

use super::Store;
use crate::race::RUN_LIFE;

/// A longer time between two heartbeats is an outage.
pub const LONGEST_PAUSE: SignedDuration = SignedDuration::from_secs(3);

impl Store {
    /// Records that a server is up. After an outage, whose length it returns, it adds that time to every open run and
    /// match, and leaves each match at least `idle` for its next move. Of several servers, only one does so.
    pub async fn beat(&self, now: Timestamp, idle: SignedDuration) -> sqlx::Result<Option<SignedDuration>> {
        let mut transaction = self.writers.begin().await?;
        // This holds the row until the commit.
        let hold = "UPDATE heartbeat SET beat_at = beat_at RETURNING beat_at";
        let last: i64 = sqlx::query_scalar(hold).fetch_one(&mut *transaction).await?;
        let (now, idle) = (now.as_millisecond().max(last), idle.as_millis() as i64);
        sqlx::query("UPDATE heartbeat SET beat_at = $1").bind(now).execute(&mut *transaction).await?;

        let outage = Some(SignedDuration::from_millis(now - last)).filter(|pause| *pause > LONGEST_PAUSE);
        if outage.is_some() {
            let matches = "UPDATE matches SET changed_at = changed_at + $1,
                deadline = CASE WHEN deadline + $1 < $2 THEN $2 ELSE deadline + $1 END WHERE deadline > $3";
            sqlx::query(matches).bind(now - last).bind(now + idle).bind(last).execute(&mut *transaction).await?;
            let runs = "UPDATE runs SET outage = outage + $1 WHERE ticks IS NULL AND started_at + outage >= $2";
            let earliest = last - RUN_LIFE.as_millis() as i64;
            sqlx::query(runs).bind(now - last).bind(earliest).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        // A new database has had no earlier heartbeat.
        Ok(outage.filter(|_| last > 0))
    }
}
