use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use crate::{club::Club, database::Kind, duel::miss};

pub async fn a_flood_is_refused_and_spares_other_players(kind: Kind) {
    let flags =
        ["--player-rate", "1", "--address-rate", "40", "--new-players", "3", "--address-header", "x-forwarded-for"];
    let club = Club::open(kind, &flags).await;
    let (maker, guest, game) = club.duel().await;
    maker.post(&format!("{game}/hide"), json!({})).await;
    let (before, path, stale) = (club.contents().await, format!("{game}/guesses"), miss(0));
    let replies = join_all((0..80).map(|_| guest.call(&path, Some(&stale)))).await;
    assert!(replies.iter().any(|(status, reply)| *status == 429 && reply["error"] == "too_many"));
    assert_eq!(club.contents().await, before);
    maker.get("daily/standing").await;

    // Only the last address is the proxy's own, and a household has a whole /64.
    let from = |addresses: String| club.visitor(0).with_header("x-forwarded-for", addresses);
    for index in 0..3 {
        from(format!("192.0.2.{index}, 2001:db8::{index}")).new_player("Cy").await;
    }
    club.refuses(&from("192.0.2.9, 2001:db8::9".into()), "players", json!({ "name": "Cy" }), "429 too_many").await;
    let flooder = from("192.0.2.1".into());
    while !join_all((0..100).map(|_| flooder.call("nothing", None))).await.iter().any(|reply| reply.0 == 429) {}
    from("192.0.2.2".into()).new_player("Di").await;
}

pub async fn bodies_names_streams_and_matches_have_limits(kind: Kind) {
    let flags = ["--streams", "3", "--address-streams", "2", "--address-header", "x-real-ip"];
    let club = Club::open(kind, &flags).await;
    let visitor = club.visitor(0);
    club.refuses(&visitor, "players", json!({ "name": "x".repeat(66_000) }), "413 too_large").await;
    for name in ["", "a\0b", &"x".repeat(25)] {
        club.refuses(&visitor, "players", json!({ "name": name }), "422 bad_name").await;
    }
    let player = visitor.post("players", json!({ "name": "  Zoe\u{301}  Kim " })).await;
    assert_eq!(player["name"], "Zoé Kim");
    assert!(!format!("{:?}", club.contents().await).contains(player["token"].as_str().unwrap()));

    let (maker, _, game) = club.duel().await;
    for _ in 1..20 {
        maker.post("matches", json!({})).await;
    }
    club.refuses(&maker, "matches", json!({}), "429 too_many").await;

    let (neighbour, events) = (visitor.with_header("x-real-ip", "192.0.2.1".into()), format!("{game}/events"));
    let own = [visitor.watch(&game).await, visitor.watch(&game).await];
    assert_eq!(visitor.call(&events, None).await.0, 429);
    let _third = neighbour.watch(&game).await;
    assert_eq!(neighbour.call(&events, None).await.0, 429);
    drop(own);
    while visitor.request(&events, None).send().await.unwrap().status() != 200 {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

pub async fn runs_that_are_started_at_once_keep_to_the_days_limit(kind: Kind) {
    let club = Club::open(kind, &["--runs-per-day", "3"]).await;
    let player = club.visitor(0).new_player("Ada").await;
    club.refuses(&player, "daily/runs", json!({ "day": "tomorrow" }), "400 malformed").await;
    join_all([0, 1].map(async |server| club.visitor(server).get("daily").await)).await;
    let starts = (0..16).map(async |index| club.seat(&player, index).call("daily/runs", Some(&json!({}))).await.0);
    assert_eq!(join_all(starts).await.iter().filter(|status| **status == 200).count(), 3);
    club.refuses(&player, "daily/runs", json!({}), "429 no_runs_left").await;
}
