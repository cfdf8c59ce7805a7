//! What a server on the open network must not leave open, hide or echo.

use std::{
    io::{Read, Write},
    net::TcpStream,
    process::Stdio,
    time::Duration,
};

use serde_json::json;

use crate::{
    club::Club,
    database::{Database, Kind},
    patiently,
    process::{Process, command},
};

#[tokio::test]
async fn a_silent_connection_is_closed_and_a_quiet_stream_is_not() {
    let club = Club::open(Kind::Sqlite, &["--silence-seconds", "1"]).await;
    let (maker, _, game) = club.duel().await;
    let mut watcher = maker.watch(&game).await;
    watcher.next().await.unwrap();
    let sent = ["", "GET /api/health HTTP/1.1\r\n", "GET /api/health HTTP/1.1\r\nhost: a\r\n\r\n"];
    let sockets = sent.map(|text| {
        let mut socket = TcpStream::connect(maker.url.trim_start_matches("http://").trim_end_matches('/')).unwrap();
        socket.write_all(text.as_bytes()).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        socket
    });
    for mut socket in sockets {
        socket.read_to_end(&mut Vec::new()).expect("the server closes it");
    }
    let maker = crate::process::Api { client: reqwest::Client::builder().no_proxy().build().unwrap(), ..maker };
    let state = maker.post(&format!("{game}/hide"), json!({})).await;
    assert_eq!(watcher.next().await, Some(state));
}

#[tokio::test]
async fn health_fails_while_the_database_takes_no_writes() {
    let club = Club::open(Kind::Sqlite, &[]).await;
    let (visitor, before) = (club.visitor(0), club.visitor(0).get("health").await);
    club.database.query("CREATE TRIGGER full BEFORE UPDATE ON heartbeat BEGIN SELECT RAISE(FAIL, 'full'); END").await;
    patiently(async {
        while visitor.call("health", None).await.0 != 500 {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    })
    .await;
    club.database.query("DROP TRIGGER full").await;
    assert_eq!(visitor.get("health").await["id"], before["id"]);
    assert_ne!(Club::open(Kind::Sqlite, &[]).await.visitor(0).get("health").await["id"], before["id"]);
}

#[tokio::test]
async fn a_refusal_quotes_little_of_its_request() {
    let club = Club::open(Kind::Sqlite, &[]).await;
    let (status, reply) = club.visitor(0).call("players", Some(&json!({ "x".repeat(60_000): 1 }))).await;
    assert!(status == 400 && reply.to_string().len() < 1000);
}

#[cfg(unix)]
#[tokio::test]
async fn only_its_owner_can_read_a_new_or_an_older_database() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let mut club = Club::open(Kind::Sqlite, &[]).await;
    let files = ["", "-wal", "-shm"].map(|ending| format!("{}{ending}", &club.database.url["sqlite:".len()..]));
    for _ in 0..2 {
        for file in &files {
            assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600, "{file}");
            fs::set_permissions(file, fs::Permissions::from_mode(0o644)).unwrap();
        }
        club.restart_at(crate::club::NOON);
    }
}

#[tokio::test]
async fn an_address_is_read_as_any_proxy_writes_it() {
    let club = Club::open(Kind::Sqlite, &["--new-players", "1", "--address-header", "x-client"]).await;
    let from = |address: &str| club.visitor(0).with_header("x-client", address.into());
    for (first, same) in [
        ("192.0.2.1:4711", "192.0.2.1"),
        ("[2001:db8::1]:4711", "[2001:db8::2]"),
        ("for=192.0.2.9, proto=https;For=\"192.0.2.2:80\"", "192.0.2.2"),
    ] {
        from(first).new_player("Ada").await;
        club.refuses(&from(same), "players", json!({ "name": "Bo" }), "429 too_many").await;
    }
}

#[tokio::test]
async fn a_proxy_that_was_not_named_gets_one_warning() {
    let database = Database::new(Kind::Sqlite).await;
    let mut server = Process::of(command(&database.url, &["--log", "warn"]).stderr(Stdio::piped()));
    for _ in 0..2 {
        server.api.with_header("x-forwarded-for", "192.0.2.1".into()).get("health").await;
    }
    let mut log = server.child.stderr.take().unwrap();
    drop(server);
    let log = std::io::read_to_string(&mut log).unwrap();
    assert_eq!(log.matches("--address-header x-forwarded-for").count(), 1, "{log}");
}
