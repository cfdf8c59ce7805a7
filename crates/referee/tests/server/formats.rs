//! Databases from other releases.

use serde_json::json;

use crate::{
    club::Club,
    database::{Database, Kind},
    process::{Process, command},
};

pub async fn a_newer_database_is_refused_and_left_as_it_is(kind: Kind) {
    let mut club = Club::open(kind, &[]).await;
    club.duel().await;
    club.servers.clear();
    let newer = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
        SELECT 1000, 'later', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";
    club.database.query(newer).await;
    let before = club.contents().await;
    // On this day, a server that ran would clear the match.
    let output = command(&club.database.url, &["--now", "2028-01-01T00:00:00Z"]).output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("newer release"));
    assert_eq!(club.contents().await, before);
}

#[tokio::test]
async fn a_database_of_each_version_opens_whole() {
    opens_whole(include_bytes!("../referee-1.db")).await;
    opens_whole(include_bytes!("../referee-2.db")).await;
}

/// Each has Ada's run of 15 January 2027, and a match in which she has hidden and Bo has missed once.
async fn opens_whole(file: &[u8]) {
    let database = Database::new(Kind::Sqlite).await;
    std::fs::write(&database.url["sqlite:".len()..], file).unwrap();
    // The upgrade has taken longer than Bo had for a move.
    let server = Process::start(&database.url, &["--now", "2027-01-15T12:30:00Z"]);
    let [ada, bo] = ["ada", "bo"].map(|token| server.api.with_header("authorization", format!("Bearer {token}")));

    assert_eq!(ada.get("daily").await["course"]["start"], json!({ "x": -782.0, "y": 2606.0 }));
    let standing = ada.get("daily/standing").await;
    assert_eq!((&standing["best"]["ticks"], &standing["runs_left"]), (&json!(483), &json!(9)));
    assert_eq!(standing["ghost"][0], json!({ "x": -782.0, "y": 2606.0 }));
    let state = bo.post("matches/1325115124403306/guesses", json!({ "turn": 3, "x": -782, "y": 2606 })).await;
    assert_eq!(json!([state["try"], state["hit"], state["out"], state["players"][0]["name"]]), json!([2, 1, 1, "Ada"]));
}

#[test]
fn a_url_that_names_no_database_is_refused() {
    for url in ["sqlite:", "referee.db", "mysql://localhost/referee"] {
        let output = command(url, &[]).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("sqlite:FILE"), "{url}");
    }
}
