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
const SQLITE_READERS: u32 = 3;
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
    writers: AnyPool,
    readers: AnyPool,
    /// The URL of a database that other servers may share.
    postgres_url: Option<String>,
}

impl Store {
    /// Opens a database, and creates or migrates its tables.
    pub async fn open(url: &str) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let options: AnyConnectOptions = url.trim().parse().map_err(|_| OpenError::Url)?;
        match options.database_url.scheme() {
            // With no file's name, SQLite would keep everything only until the server stops.
            "sqlite" if url.trim().trim_end_matches('/') != "sqlite:" => Self::open_sqlite(options).await,
            "postgres" | "postgresql" => Self::open_postgres(options).await,
            _ => Err(OpenError::Url),
        }
    }

    async fn open_sqlite(mut options: AnyConnectOptions) -> Result<Self, OpenError> {
        options.database_url.query_pairs_mut().append_pair("mode", "rwc");
        let lasting = |count| pool(count).idle_timeout(None).max_lifetime(None).test_before_acquire(false);
        // SQLite has one writer, and requests queue more fairly for a connection than for its lock.
        let writers = lasting(1).connect_with(options.clone()).await?;
        migrate(&writers).await?;
        // Only a write-ahead log lets readers work beside the writer, and a database in memory cannot have one.
        let journal: String = sqlx::query_scalar("PRAGMA journal_mode = WAL").fetch_one(&writers).await?;
        let readers =
            if journal == "wal" { lasting(SQLITE_READERS).connect_lazy_with(options) } else { writers.clone() };
        Ok(Self { writers, readers, postgres_url: None })
    }

    async fn open_postgres(options: AnyConnectOptions) -> Result<Self, OpenError> {
        let postgres_url = Some(options.database_url.to_string());
        let writers = pool(POSTGRES_CONNECTIONS).connect_with(options).await?;
        migrate(&writers).await?;
        Ok(Self { readers: writers.clone(), writers, postgres_url })
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }

    pub async fn ping(&self) -> sqlx::Result<()> {
        self.readers.execute("SELECT 1").await.map(drop)
    }

    /// The key behind every day's course. The first server to open the database makes it.
    pub async fn course_key(&self) -> sqlx::Result<String> {
        sqlx::query("INSERT INTO secrets (name, value) VALUES ('course_key', $1) ON CONFLICT DO NOTHING")
            .bind(random::secret())
            .execute(&self.writers)
            .await?;
        sqlx::query_scalar("SELECT value FROM secrets WHERE name = 'course_key'").fetch_one(&self.readers).await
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

fn pool(connections: u32) -> AnyPoolOptions {
    AnyPoolOptions::new().max_connections(connections).acquire_timeout(CONNECTION_WAIT)
}

async fn migrate(pool: &AnyPool) -> Result<(), OpenError> {
    let migration = |(version, (name, sql)): (i64, (&'static str, &'static str))| {
        Migration::new(version, Cow::Borrowed(name), MigrationType::Simple, sql.into_sql_str(), false)
    };
    let migrator = Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect());
    migrator.run(pool).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => OpenError::Newer(version),
        error => OpenError::Migration(error),
    })
}
