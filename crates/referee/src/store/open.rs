//! Connects to a database, keeps it private, and brings its tables up to date.

use std::{borrow::Cow, io, net::IpAddr, time::Duration};

use sqlx::{
    AnyPool, ConnectOptions, SqlSafeStr,
    any::{AnyConnectOptions, AnyPoolOptions},
    migrate::{MigrateError, Migration, MigrationType, Migrator},
    postgres::PgConnectOptions,
};

use super::Store;

/// Each version of the schema, from 1.
const MIGRATIONS: [(&str, &str); 2] = [
    ("games", include_str!("../../migrations/1_games.sql")),
    ("outages", include_str!("../../migrations/2_outages.sql")),
];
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
    #[error(
        "cannot open the database with its certificate checked: {0}. Add ?sslrootcert=FILE to its URL for an authority \
         of your own, or ?sslmode=disable on a network that you trust"
    )]
    Unverified(sqlx::Error),
    #[error("cannot keep other users from reading the database, which holds the key to every course: {0}")]
    Exposed(#[from] io::Error),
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
        #[cfg(unix)]
        keep_private(&writers).await?;
        migrate(&writers).await?;
        // Only a write-ahead log lets readers work beside the writer, and a database in memory cannot have one.
        let journal: String = sqlx::query_scalar("PRAGMA journal_mode = WAL").fetch_one(&writers).await?;
        let readers =
            if journal == "wal" { lasting(SQLITE_READERS).connect_lazy_with(options) } else { writers.clone() };
        Ok(Self { writers, readers, postgres_url: None })
    }

    async fn open_postgres(mut options: AnyConnectOptions) -> Result<Self, OpenError> {
        let is_verified = needs_verifying(&options)? && std::env::var_os("PGSSLMODE").is_none();
        if is_verified {
            options.database_url.query_pairs_mut().append_pair("sslmode", "verify-full");
        }
        let postgres_url = Some(options.database_url.to_string());
        let writers = pool(POSTGRES_CONNECTIONS).connect_with(options).await.map_err(|error| match error {
            sqlx::Error::Tls(_) | sqlx::Error::Io(_) if is_verified => OpenError::Unverified(error),
            error => error.into(),
        })?;
        migrate(&writers).await?;
        Ok(Self { readers: writers.clone(), writers, postgres_url })
    }
}

/// Whether a PostgreSQL's URL names another machine and no `sslmode`. The driver would then accept any certificate.
fn needs_verifying(options: &AnyConnectOptions) -> sqlx::Result<bool> {
    let postgres = PgConnectOptions::from_url(&options.database_url)?;
    let host = postgres.get_host().trim_matches(['[', ']']);
    let is_socket = postgres.get_socket().is_some() || host.starts_with('/');
    let is_local = is_socket || host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    let has_mode = options.database_url.query_pairs().any(|(key, _)| key == "sslmode" || key == "ssl-mode");
    Ok(!is_local && !has_mode)
}

/// Leaves an SQLite database that everyone can read to its owner alone. New journals take the database's permissions.
#[cfg(unix)]
async fn keep_private(pool: &AnyPool) -> Result<(), OpenError> {
    use std::{fs, os::unix::fs::PermissionsExt};
    const OTHERS: u32 = 0o007;
    let select = "SELECT file FROM pragma_database_list WHERE name = 'main'";
    let file: String = sqlx::query_scalar(select).fetch_one(pool).await?;
    for path in ["", "-wal", "-shm"].map(|ending| format!("{file}{ending}")) {
        // A database in memory has no file.
        if !file.is_empty() && fs::metadata(&path).is_ok_and(|found| found.permissions().mode() & OTHERS != 0) {
            fs::set_permissions(&path, fs::Permissions::from_mode(0o600))?;
        }
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_machine_with_no_mode_of_its_own_is_verified() {
        let needs = |rest: &str| needs_verifying(&format!("postgres://{rest}").parse().unwrap()).unwrap();
        let remote = ["db.example/games", "192.0.2.1:5432/a?sslrootcert=ca.pem", "localhost/a?host=db.example"];
        assert_eq!(remote.map(needs), [true; 3]);
        let rest = ["localhost/a", "127.0.0.1/a", "[::1]/a", "%2Frun%2Fpostgresql/a", "db.example/a?sslmode=disable"];
        assert_eq!(rest.map(needs), [false; 5]);
    }
}
