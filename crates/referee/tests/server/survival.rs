//! Servers that are killed or stopped, and connections that are cut.

use std::cell::{Cell, RefCell};

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::{club::Club, database::Kind, duel::miss, patiently, process::Api};

/// The move that is due in a match, or `None` if the server does not answer it.
async fn next_move(players: [&Api; 2], state: &Value) -> Option<Value> {
    let (role, route, body) = match state["phase"].as_str() {
        Some("hiding") => ("hider", "hide", json!({})),
        _ => ("seeker", "guesses", miss(state["turn"].clone())),
    };
    let player = players.into_iter().find(|player| player.id == state[role]).unwrap();
    let response = player.request(&format!("matches/{}/{route}", state["id"]), Some(&body)).send().await.ok()?;
    response.error_for_status().unwrap().json().await.ok()
}

pub async fn every_answered_move_outlives_a_kill(kind: Kind) {
    let mut club = Club::open(kind, &["--innings", "9"]).await;
    let duels = join_all((0..6).map(|_| club.duel())).await;
    let mut answered = join_all(duels.iter().map(|(maker, _, game)| maker.get(game))).await;

    // The servers are killed on the 40th reply, while the other matches' requests are on their way.
    let (servers, replies) = (RefCell::new(std::mem::take(&mut club.servers)), Cell::new(0));
    join_all(duels.iter().zip(&mut answered).map(async |((maker, guest, _), state)| {
        while let Some(next) = next_move([maker, guest], state).await {
            *state = next;
            replies.set(replies.get() + 1);
            if replies.get() == 40 {
                servers.borrow_mut().clear();
            }
        }
    }))
    .await;

    club.restart_at("2027-01-15T12:01:00Z");
    for ((maker, guest, game), last) in duels.iter().zip(answered) {
        let select = format!("SELECT state FROM states WHERE match_id = {} AND turn = {}", last["id"], last["turn"]);
        assert_eq!(serde_json::from_str::<Value>(&club.database.query(&select).await[0][0]).unwrap(), last);
        let mut watcher = club.visitor(1).watch(game).await;
        let state = watcher.next().await.unwrap();
        assert!(state["turn"].as_u64() >= last["turn"].as_u64());
        let next = next_move([&club.seat(maker, 0), &club.seat(guest, 1)], &state).await;
        assert!(next.is_some() && watcher.next().await == next);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_ends_the_streams_and_then_the_server() {
    let mut club = Club::open(Kind::Sqlite, &[]).await;
    let (maker, _, game) = club.duel().await;
    let mut watcher = maker.watch(&game).await;
    watcher.next().await.unwrap();
    let child = &mut club.servers[0].child;
    assert!(std::process::Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
    patiently(async { assert_eq!(watcher.next().await, None) }).await;
    assert!(child.wait().unwrap().success());
    // SQLite removes its journal only when it is closed in good order.
    assert!(!std::fs::exists(format!("{}-wal", &club.database.url["sqlite:".len()..])).unwrap());
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which scripts/release-check starts"]
async fn a_watcher_misses_nothing_when_postgres_cuts_its_connections() {
    let club = Club::open(Kind::Postgres, &[]).await;
    let (maker, guest, game) = club.duel().await;
    maker.get("daily").await;
    let mut watcher = guest.watch(&game).await;
    watcher.next().await.unwrap();
    let others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
    club.database.query(&format!("SELECT pg_terminate_backend(pid, 5000) {others}")).await;
    let state = maker.post(&format!("{game}/hide"), json!({})).await;
    patiently(async { assert_eq!(watcher.next().await, Some(state)) }).await;
}
