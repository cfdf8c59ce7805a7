//! An empty database for one test or benchmark.

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row, any::AnyRow};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Sqlite,
    /// On the server that `ISOTERRA_POSTGRES` names, as `postgres://USER@HOST:PORT`.
    Postgres,
}

pub struct Database {
    pub url: String,
    _folder: TempDir,
}

async fn query(url: &str, sql: &str) -> Vec<Vec<String>> {
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect(url).await.unwrap();
    let rows = sqlx::query(AssertSqlSafe(sql)).fetch_all(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    let text = |row: &AnyRow, column| {
        let number = || row.try_get(column).map(|number: i64| number.to_string());
        row.try_get(column).or_else(|_| number()).unwrap_or_default()
    };
    rows.iter().map(|row| (0..row.len()).map(|column| text(row, column)).collect()).collect()
}

impl Database {
    pub async fn new(kind: Kind) -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let url = match kind {
            Kind::Sqlite => format!("sqlite:{}", folder.path().join("referee.db").display()),
            Kind::Postgres => {
                let server = std::env::var("ISOTERRA_POSTGRES").expect("ISOTERRA_POSTGRES names a server");
                let name = format!("test_{}", getrandom::u64().unwrap());
                query(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}")).await;
                format!("{server}/{name}")
            }
        };
        Self { url, _folder: folder }
    }

    /// Each row's columns as text.
    pub async fn query(&self, sql: &str) -> Vec<Vec<String>> {
        query(&self.url, sql).await
    }
}
