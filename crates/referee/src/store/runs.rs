//! Stored courses and runs.

use base64::{Engine, prelude::BASE64_STANDARD};
use isoterra::{Day, WalkLog};
use jiff::{SignedDuration, Timestamp};
use sqlx::AnyExecutor;

use super::Store;
use crate::{
    place::Place,
    race::{Course, RUN_LIFE, Verdict},
    random::{self, Id},
    refusal::{Error, Refusal},
};

pub struct Run {
    pub id: Id,
    pub player: Id,
    pub day: Day,
    pub started_at: Timestamp,
    pub expires: Timestamp,
    pub is_finished: bool,
}

async fn count_runs(executor: impl AnyExecutor<'_>, player: Id, day: Day) -> sqlx::Result<u32> {
    let query = sqlx::query_scalar("SELECT COUNT(*) FROM runs WHERE player = $1 AND day = $2");
    query.bind(player).bind(day.to_string()).fetch_one(executor).await.map(|count: i64| count as u32)
}

impl Store {
    pub async fn course(&self, day: Day) -> Result<Option<Course>, Error> {
        let query = sqlx::query_scalar("SELECT course FROM courses WHERE day = $1").bind(day.to_string());
        let json: Option<String> = query.fetch_optional(&self.readers).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }

    /// Stores a day's course, unless another server has been quicker.
    pub async fn offer_course(&self, day: Day, course: &Course, proof: &WalkLog) -> Result<(), Error> {
        sqlx::query("INSERT INTO courses (day, course, proof) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING")
            .bind(day.to_string())
            .bind(serde_json::to_string(course)?)
            .bind(BASE64_STANDARD.encode(proof.to_bytes()))
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    pub async fn runs_started(&self, player: Id, day: Day) -> sqlx::Result<u32> {
        count_runs(&self.readers, player, day).await
    }

    /// Starts a run, unless the player has started `limit` of them on that day.
    pub async fn start_run(&self, player: Id, day: Day, now: Timestamp, limit: u32) -> Result<Id, Error> {
        let mut transaction = self.begin_for(player, now).await?;
        if count_runs(&mut *transaction, player, day).await? >= limit {
            return Err(Refusal::NoRunsLeft(limit).into());
        }
        let id = random::id();
        sqlx::query("INSERT INTO runs (id, player, day, started_at) VALUES ($1, $2, $3, $4)")
            .bind(id)
            .bind(player)
            .bind(day.to_string())
            .bind(now.as_millisecond())
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(id)
    }

    pub async fn run(&self, id: Id) -> Result<Run, Error> {
        let query = sqlx::query_as("SELECT player, day, started_at, outage, ticks FROM runs WHERE id = $1").bind(id);
        let (player, day, started_at, outage, ticks): (Id, String, i64, i64, Option<i64>) =
            query.fetch_optional(&self.readers).await?.ok_or(Refusal::NotFound("run"))?;
        let started_at = Timestamp::from_millisecond(started_at)?;
        let expires = started_at + RUN_LIFE + SignedDuration::from_millis(outage);
        Ok(Run { id, player, day: day.parse()?, started_at, expires, is_finished: ticks.is_some() })
    }

    /// Records a run's result, and makes it the player's best if it is. A run is finished once, and a path is run once.
    pub async fn finish_run(&self, run: &Run, verdict: &Verdict, inputs: &str, now: Timestamp) -> Result<(), Error> {
        let mut transaction = self.writers.begin().await?;
        let finish =
            "UPDATE runs SET ticks = $1, path_hash = $2, inputs = $3, ghost = $4 WHERE id = $5 AND ticks IS NULL";
        let finished = sqlx::query(finish)
            .bind(i64::from(verdict.ticks))
            .bind(&verdict.path_hash)
            .bind(inputs)
            .bind(serde_json::to_string(&verdict.ghost)?)
            .bind(run.id)
            .execute(&mut *transaction)
            .await;
        match finished {
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => return Err(Refusal::CopiedRun.into()),
            Ok(done) if done.rows_affected() == 0 => return Err(Refusal::RunFinished.into()),
            finished => finished?,
        };
        let keep_best = "INSERT INTO bests (day, player, ticks, set_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT (day, player) DO UPDATE SET ticks = excluded.ticks, set_at = excluded.set_at
            WHERE excluded.ticks < bests.ticks";
        sqlx::query(keep_best)
            .bind(run.day.to_string())
            .bind(run.player)
            .bind(i64::from(verdict.ticks))
            .bind(now.as_millisecond())
            .execute(&mut *transaction)
            .await?;
        Ok(transaction.commit().await?)
    }

    /// The ghost of a player's best run of a day.
    pub async fn ghost(&self, player: Id, day: Day) -> Result<Option<Vec<Place>>, Error> {
        let best = "SELECT ghost FROM runs WHERE player = $1 AND day = $2 AND ticks IS NOT NULL ORDER BY ticks LIMIT 1";
        let json: Option<String> =
            sqlx::query_scalar(best).bind(player).bind(day.to_string()).fetch_optional(&self.readers).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }
}
