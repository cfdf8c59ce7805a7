//! The database. The same SQL serves SQLite and PostgreSQL, and each change is one transaction.

mod matches;
mod players;
mod ranking;
mod runs;

use std::{borrow::Cow, time::Duration};

use jiff::{SignedDuration, Timestamp};
use sqlx::{
    AnyPool, Executor, SqlSafeStr,
    any::{AnyConnectOptions, AnyPoolOptions},
    migrate::{MigrateError, Migration, MigrationType, Migrator},
};

pub use self::{
    matches::Update,
    ranking::{Entry, Ranking},
};
use crate::random;

/// Each version of the schema, from 1.
const MIGRATIONS: [(&str, &str); 1] = [("games", include_str!("../../migrations/1_games.sql"))];
/// A match is cleared this long after its last change.
const MATCHES_KEPT: SignedDuration = SignedDuration::from_hours(24);
/// A run's inputs are cleared this long after its start. The rankings stay.
const RUNS_KEPT: SignedDuration = SignedDuration::from_hours(7 * 24);
const POSTGRES_CONNECTIONS: u32 = 8;
/// How long a request waits for the database before it fails.
const CONNECTION_WAIT: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("--database is sqlite:FILE or postgres://USER@HOST/NAME")]
    Url,
    #[error("the database has version {0}, from a newer release. It is unchanged: upgrade this server")]
    Newer(i64),
    #[error("cannot bring the database up to date: {0}")]
    Migration(MigrateError),
    #[error("cannot open the database: {0}")]
    Connection(#[from] sqlx::Error),
}

#[derive(Clone)]
pub struct Store {
    pool: AnyPool,
    /// The URL of a database that other servers may share.
    postgres_url: Option<String>,
}

impl Store {
    /// Opens a database, and creates or migrates its tables.
    pub async fn open(url: &str) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let mut options: AnyConnectOptions = url.trim().parse().map_err(|_| OpenError::Url)?;
        let pool = AnyPoolOptions::new().acquire_timeout(CONNECTION_WAIT);
        let store = match options.database_url.scheme() {
            "sqlite" => {
                options.database_url.query_pairs_mut().append_pair("mode", "rwc");
                // SQLite has one writer, and requests queue more fairly for a connection than for its lock.
                let pool = pool.max_connections(1).idle_timeout(None).max_lifetime(None).test_before_acquire(false);
                Self { pool: pool.connect_with(options).await?, postgres_url: None }
            }
            "postgres" | "postgresql" => {
                let postgres_url = Some(options.database_url.to_string());
                Self { pool: pool.max_connections(POSTGRES_CONNECTIONS).connect_with(options).await?, postgres_url }
            }
            _ => return Err(OpenError::Url),
        };
        migrator().run(&store.pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(version) => OpenError::Newer(version),
            error => OpenError::Migration(error),
        })?;
        if store.postgres_url.is_none() {
            store.pool.execute("PRAGMA journal_mode = WAL").await?;
        }
        Ok(store)
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    pub async fn ping(&self) -> sqlx::Result<()> {
        self.pool.execute("SELECT 1").await.map(drop)
    }

    /// The key behind every day's course. The first server to open the database makes it.
    pub async fn course_key(&self) -> sqlx::Result<String> {
        sqlx::query("INSERT INTO secrets (name, value) VALUES ('course_key', $1) ON CONFLICT DO NOTHING")
            .bind(random::secret())
            .execute(&self.pool)
            .await?;
        sqlx::query_scalar("SELECT value FROM secrets WHERE name = 'course_key'").fetch_one(&self.pool).await
    }

    /// Deletes old matches and runs.
    pub async fn clear_old(&self, now: Timestamp) -> sqlx::Result<()> {
        let ages = [
            ("DELETE FROM matches WHERE changed_at < $1", MATCHES_KEPT),
            ("DELETE FROM runs WHERE started_at < $1", RUNS_KEPT),
        ];
        for (delete, kept) in ages {
            sqlx::query(delete).bind((now - kept).as_millisecond()).execute(&self.pool).await?;
        }
        Ok(())
    }
}

fn migrator() -> Migrator {
    let migration = |(version, (name, sql)): (i64, (&'static str, &'static str))| {
        Migration::new(version, Cow::Borrowed(name), MigrationType::Simple, sql.into_sql_str(), false)
    };
    Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect())
}
