use std::time::Duration;

use futures_util::future::join_all;
use isoterra::{Day, Preset, World};
use serde_json::{Value, json};

use crate::{club::Club, database::Kind};

/// A place on the test day's island to hide at, whose digits are nothing else's.
pub fn spot() -> Value {
    let world = World::new(Day::new(2027, 1, 15).unwrap().seed(), Preset::Wild);
    let (x, y) = world.position_metres(world.spawn().unwrap());
    json!({ "x": (100.0 * x + 37.0) / 100.0, "y": (100.0 * y + 61.0) / 100.0 })
}

/// A guess in the open sea.
pub fn miss(turn: impl Into<Value>) -> Value {
    json!({ "turn": turn.into(), "x": 9000, "y": 9000 })
}

fn counts(state: &Value) -> Value {
    json!([state["phase"], state["try"], state["hit"], state["out"]])
}

pub async fn a_late_watcher_gets_the_whole_state_and_then_every_turn(kind: Kind) {
    let club = Club::open(kind, &["--innings", "1"]).await;
    let (maker, guest, game) = club.duel().await;
    let (hide, guesses, spot) = (format!("{game}/hide"), format!("{game}/guesses"), spot());
    maker.post(&hide, spot.clone()).await;
    let mut states = vec![guest.post(&guesses, miss(2)).await];
    assert_eq!((counts(&states[0]), &states[0]["guesses"][0]["hint"]), (json!(["seeking", 1, 0, 1]), &json!("cold")));

    let mut watchers = [club.visitor(0).watch(&game).await, club.visitor(1).watch(&game).await];
    states.push(guest.post(&guesses, json!({ "turn": 3, "x": spot["x"], "y": spot["y"] })).await);
    assert_eq!((counts(&states[1]), &states[1]["rounds"][0]["spot"]), (json!(["hiding", 2, 1, 1]), &spot));
    states.push(maker.post(&hide, json!({})).await);
    for turn in [5, 6] {
        states.push(guest.post(&guesses, miss(turn)).await);
    }
    assert_eq!((counts(&states[4]), &states[4]["seeker"]), (json!(["hiding", 0, 0, 0]), &maker.id));
    states.push(guest.post(&hide, json!({})).await);
    for turn in [8, 9, 10] {
        states.push(maker.post(&guesses, miss(turn)).await);
    }
    assert_eq!((&states[8]["phase"], &states[8]["winner"]), (&json!("over"), &guest.id));
    for watcher in &mut watchers {
        for state in &states {
            assert_eq!(watcher.next().await.as_ref(), Some(state));
        }
    }
}

pub async fn a_move_in_the_wrong_role_form_or_moment_changes_nothing(kind: Kind) {
    let club = Club::open(kind, &[]).await;
    let (nobody, maker) = (club.visitor(0), club.visitor(0).new_player("Ada").await);
    let (guest, watcher) = (club.visitor(1).new_player("Bo").await, club.visitor(1).new_player("Cy").await);
    let stranger = nobody.with_header("authorization", "Bearer made-up".into());
    let game = format!("matches/{}", maker.post("matches", json!({})).await["id"]);
    let [join, hide, guesses] = ["join", "hide", "guesses"].map(|route| format!("{game}/{route}"));

    club.refuses(&maker, &join, json!({}), "403 wrong_role").await;
    club.refuses(&maker, &hide, json!({}), "409 wrong_moment").await;
    guest.post(&join, json!({})).await;
    club.refuses(&watcher, &join, json!({}), "409 wrong_moment").await;
    club.refuses(&guest, &guesses, miss(1), "409 wrong_moment").await;
    club.refuses(&guest, &hide, json!({}), "403 wrong_role").await;
    club.refuses(&watcher, &hide, json!({}), "403 wrong_role").await;
    club.refuses(&maker, &hide, json!({ "x": 8000, "y": 8000 }), "422 bad_spot").await;
    club.refuses(&maker, &hide, json!({ "x": 0 }), "400 malformed").await;
    club.refuses(&maker, &hide, json!({ "X": 0, "Y": 0 }), "400 malformed").await;
    club.refuses(&maker, &hide, json!({ "turn": 0 }), "409 stale_turn").await;
    assert_eq!(nobody.call(&format!("{game}/clue.png"), None).await.0, 409);

    maker.post(&hide, json!({})).await;
    club.refuses(&maker, &hide, json!({}), "409 wrong_moment").await;
    let senders = [(&maker, "403 wrong_role"), (&watcher, "403 wrong_role"), (&nobody, "401 no_player")];
    for (who, refusal) in senders.into_iter().chain([(&stranger, "401 no_player")]) {
        club.refuses(who, &guesses, miss(2), refusal).await;
    }
    let malformed = [json!({}), json!([2, 0, 0]), json!({ "turn": 2, "x": "0", "y": 0 }), miss(-1), miss(2.5)];
    for body in malformed.into_iter().chain([json!({ "turn": 2, "x": null, "y": 0 })]) {
        club.refuses(&guest, &guesses, body, "400 malformed").await;
    }
    club.refuses(&guest, &guesses, json!({ "turn": 2, "x": 1e308, "y": 0 }), "422 off_the_map").await;
    club.refuses(&guest, &guesses, miss(3), "409 stale_turn").await;
    club.refuses(&guest, "matches/1/guesses", miss(2), "404 not_found").await;
    // The last of these swaps the sides.
    for turn in 2..5 {
        guest.post(&guesses, miss(turn)).await;
        club.refuses(&guest, &guesses, miss(turn), "409 stale_turn").await;
    }
}

pub async fn requests_that_are_sent_at_once_count_once(kind: Kind) {
    let club = Club::open(kind, &[]).await;
    let maker = club.visitor(0).new_player("Ada").await;
    let game = format!("matches/{}", maker.post("matches", json!({})).await["id"]);
    let mut senders = join_all((0..12).map(async |index| club.visitor(index).new_player("Bo").await)).await;
    for (route, body) in [("join", json!({})), ("hide", json!({})), ("guesses", miss(2))] {
        let path = format!("{game}/{route}");
        let hiders: Vec<_> = (0..12).map(|index| club.seat(&maker, index)).collect();
        let who = if route == "hide" { &hiders } else { &senders };
        let replies = join_all(who.iter().map(|sender| sender.call(&path, Some(&body)))).await;
        let count = |status| replies.iter().filter(|reply| reply.0 == status).count();
        assert_eq!((count(200), count(409)), (1, 11), "{route}");
        if route == "join" {
            let guest = senders.swap_remove(replies.iter().position(|reply| reply.0 == 200).unwrap());
            senders = (0..12).map(|index| club.seat(&guest, index)).collect();
        }
    }
    let state = maker.get(&game).await;
    assert_eq!((&state["turn"], counts(&state)), (&json!(3), json!(["seeking", 1, 0, 1])));
}

pub async fn an_idle_player_loses_and_the_old_match_is_cleared(kind: Kind) {
    let mut club = Club::open(kind, &[]).await;
    let (maker, guest, game) = club.duel().await;
    maker.post(&format!("{game}/hide"), spot()).await;

    club.wait_until("2027-01-15T12:10:00Z").await;
    let mut watcher = club.visitor(1).watch(&game).await;
    let state = loop {
        if let Some(over) = watcher.next().await.filter(|state| state["phase"] == "over") {
            break over;
        }
    };
    assert_eq!((&state["ending"], &state["winner"], &state["turn"]), (&json!("idle"), &maker.id, &json!(3)));
    club.refuses(&club.seat(&guest, 1), &format!("{game}/guesses"), miss(3), "409 wrong_moment").await;

    club.wait_until("2027-01-16T12:20:00Z").await;
    while club.visitor(0).call(&game, None).await.0 != 404 {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    assert_eq!(club.database.query("SELECT turn FROM states").await.len(), 0);
}

pub async fn an_outage_counts_against_nobody(kind: Kind) {
    let mut club = Club::open(kind, &[]).await;
    let (maker, guest, game) = club.duel().await;
    maker.post(&format!("{game}/hide"), spot()).await;
    club.wait_until("2027-01-15T12:04:50Z").await;

    // It is longer than a match is kept, and began with ten seconds left.
    club.restart_at("2027-01-17T09:00:00Z");
    let state = club.visitor(1).watch(&game).await.next().await.unwrap();
    assert!(state["deadline"].as_str().unwrap().starts_with("2027-01-17T09:05") && state["turn"] == 2, "{state}");
    assert_eq!(
        counts(&club.seat(&guest, 1).post(&format!("{game}/guesses"), miss(2)).await),
        json!(["seeking", 1, 0, 1])
    );
}

pub async fn two_players_who_ask_for_a_rematch_get_the_same_one(kind: Kind) {
    let club = Club::open(kind, &["--innings", "1"]).await;
    let (maker, guest, game) = club.duel().await;
    let (rematch, watcher) = (format!("{game}/rematch"), club.visitor(0).new_player("Cy").await);
    club.refuses(&maker, &rematch, json!({}), "409 wrong_moment").await;
    for (hider, seeker) in [(&maker, &guest), (&guest, &maker)] {
        let mut state = hider.post(&format!("{game}/hide"), spot()).await;
        for _ in 0..3 {
            state = seeker.post(&format!("{game}/guesses"), miss(state["turn"].clone())).await;
        }
        assert_eq!(state["rounds"].as_array().unwrap().last().unwrap()["out"], 3);
    }
    club.refuses(&watcher, &rematch, json!({}), "403 wrong_role").await;

    let states = join_all([&maker, &guest].map(|player| player.post(&rematch, json!({})))).await;
    assert!(states[0] == states[1] && watcher.get(&game).await["rematch"] == states[0]["id"]);
    assert_eq!(club.database.query("SELECT id FROM matches").await.len(), 2);
    let join = format!("matches/{}/join", states[0]["id"]);
    club.refuses(&watcher, &join, json!({}), "403 wrong_role").await;
    let invited = if states[0]["invited"] == maker.id { maker } else { guest };
    assert_eq!(invited.post(&join, json!({})).await["phase"], "hiding");
}
