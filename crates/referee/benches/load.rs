//! Measures a referee under load: 500 matches with 1,000 watchers and 200 guesses a second, first alone and then
//! under a flood of replays. The clients run beside the server, on the same cores.
//!
//! With `ISOTERRA_POSTGRES`, two servers share that database and each match has a player and a watcher on each.

#[path = "../tests/server/database.rs"]
mod database;
#[path = "../tests/server/process.rs"]
mod process;

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use database::{Database, Kind};
use futures_util::future::join_all;
use isoterra::{Stride, WalkLog, World};
use process::{Api, Process};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until};

const MATCHES: usize = 500;
const GUESSES_PER_SECOND: u32 = 200;
/// The guesses of each match in each phase, which makes a phase 30 s long.
const GUESSES: u32 = 12;
const FLOODERS: usize = 150;
/// The flood's runs claim 12 minutes, which is within the life of a run.
const FLOOD_TICKS: i32 = 12 * 60 * 20;
const PAINTINGS: usize = 40;

struct Duel {
    players: [Api; 2],
    state: Value,
}

/// When each turn of each match was due to be asked for, and how long everything took from then.
#[derive(Default)]
struct Tally {
    due: RefCell<HashMap<(u64, u64), Instant>>,
    replies: RefCell<Vec<Duration>>,
    updates: RefCell<Vec<Duration>>,
}

fn key(state: &Value, turns_on: u64) -> (u64, u64) {
    (state["id"].as_u64().unwrap(), state["turn"].as_u64().unwrap() + turns_on)
}

fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| 1e3 * times[(times.len() - 1) * percent / 100].as_secs_f64();
    format!(
        "{} in all, median {:.1} ms, 99th percentile {:.1} ms, worst {:.1} ms",
        times.len(),
        at(50),
        at(99),
        at(100)
    )
}

impl Duel {
    async fn play(&mut self, role: &str, route: &str, body: Value, due: Instant, tally: &Tally) {
        tally.due.borrow_mut().insert(key(&self.state, 1), due);
        let player = self.players.iter().find(|player| player.id == self.state[role]).unwrap();
        self.state = player.post(&format!("matches/{}/{route}", self.state["id"]), body).await;
        tally.replies.borrow_mut().push(due.elapsed());
    }

    /// Guesses on a fixed timetable, so that a slow reply counts against the guesses behind it too.
    async fn keep_guessing(&mut self, first: Instant, tally: &Tally) {
        for count in 0..GUESSES {
            let due = first + Duration::from_secs(MATCHES as u64) * count / GUESSES_PER_SECOND;
            sleep_until(due).await;
            self.play("seeker", "guesses", json!({ "turn": self.state["turn"], "x": 9000, "y": 0 }), due, tally).await;
            if self.state["phase"] == "hiding" {
                self.play("hider", "hide", json!({}), Instant::now(), tally).await;
            }
        }
    }
}

async fn phase(duels: &mut [Duel], tally: &Tally) {
    let start = Instant::now();
    let slots = (0..).map(|index| start + Duration::from_secs(index) / GUESSES_PER_SECOND);
    join_all(duels.iter_mut().zip(slots).map(|(duel, first)| duel.keep_guessing(first, tally))).await;
    println!("  {:.0} guesses a second", MATCHES as f64 * f64::from(GUESSES) / start.elapsed().as_secs_f64());
    sleep(Duration::from_secs(1)).await;
    let (replies, updates) = (tally.replies.take(), tally.updates.take());
    println!("  updates lost: {}", 2 * replies.len() - updates.len());
    println!("  replies: {}\n  updates: {}", percentiles(replies), percentiles(updates));
}

/// A long run that wanders in its own way, and never finishes.
fn endless_run(daily: &Value, bearing: i32) -> Value {
    let world = World::from_code(daily["code"].as_str().unwrap()).unwrap();
    let [x, y] = ["x", "y"].map(|axis| daily["course"]["start"][axis].as_f64().unwrap());
    let mut log = WalkLog::new(&world, world.position(x, y).unwrap());
    (0..FLOOD_TICKS).for_each(|tick| log.push(Stride::new(bearing + tick / 40, 100).unwrap()).unwrap());
    json!({ "ticks": FLOOD_TICKS, "inputs": BASE64_STANDARD.encode(log.to_bytes()) })
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let kind = if std::env::var_os("ISOTERRA_POSTGRES").is_some() { Kind::Postgres } else { Kind::Sqlite };
    let database = Database::new(kind).await;
    let flags = ["--address-header", "x-real-ip", "--innings", "9", "--now", "2027-01-15T12:00:00Z"];
    let servers: Vec<_> =
        (0..=usize::from(kind == Kind::Postgres)).map(|_| Process::start(&database.url, &flags)).collect();
    // Each client has an address of its own, so the server runs with its usual limits.
    let clients = Cell::new(0);
    let client = || {
        let number = clients.replace(clients.get() + 1);
        servers[number % servers.len()].api.with_header("x-real-ip", format!("10.0.{}.{}", number / 256, number % 256))
    };

    let (tally, mut duels, mut streams) = (Tally::default(), Vec::new(), Vec::new());
    for _ in 0..MATCHES {
        let players = [client().new_player("Ada").await, client().new_player("Bo").await];
        let game = format!("matches/{}", players[0].post("matches", json!({})).await["id"]);
        players[1].post(&format!("{game}/join"), json!({})).await;
        duels.push(Duel { state: players[0].post(&format!("{game}/hide"), json!({})).await, players });
        streams.extend([client().watch(&game).await, client().watch(&game).await]);
    }
    let mut paintings = Vec::new();
    for (index, duel) in duels.iter().take(PAINTINGS + servers.len()).enumerate() {
        let (start, request) =
            (Instant::now(), client().request(&format!("matches/{}/clue.png", duel.state["id"]), None));
        request.send().await.unwrap().error_for_status().unwrap().bytes().await.unwrap();
        // A server's first painting may wait for the island's grid.
        paintings.extend((index >= servers.len()).then(|| start.elapsed()));
    }
    println!("{kind:?}\npanoramas: {}", percentiles(paintings));

    let (daily, mut flooders) = (client().get("daily").await, Vec::new());
    for index in 0..FLOODERS {
        let player = client().new_player("Cy").await;
        let path = format!("daily/runs/{}/finish", player.post("daily/runs", json!({})).await["id"]);
        flooders.push((player, path, endless_run(&daily, 7 * index as i32)));
    }
    database.query(&format!("UPDATE runs SET started_at = started_at - {}", 50 * FLOOD_TICKS)).await;

    let (replayed, turned_away) = (Cell::new(0), Cell::new(0));
    let flood = join_all(flooders.iter().map(async |(player, path, run)| {
        loop {
            let (_, reply) = player.call(path, Some(run)).await;
            let count = match reply["error"].as_str() {
                Some("impossible_run") => &replayed,
                Some("busy") => &turned_away,
                _ => panic!("{reply}"),
            };
            count.set(count.get() + 1);
            sleep(Duration::from_millis(100)).await;
        }
    }));
    let watching = join_all(streams.iter_mut().map(async |stream| {
        let mut last = stream.next().await.unwrap();
        while let Some(state) = stream.next().await {
            assert_eq!(key(&state, 0), key(&last, 1), "a turn was skipped");
            tally.updates.borrow_mut().push(tally.due.borrow()[&key(&state, 0)].elapsed());
            last = state;
        }
    }));
    let playing = async {
        println!("duels alone:");
        phase(&mut duels, &tally).await;
        println!("duels under a flood of replays:");
        tokio::select! {
            () = phase(&mut duels, &tally) => {}
            _ = flood => {}
        }
        println!("  runs replayed: {}, turned away: {}", replayed.get(), turned_away.get());
    };
    tokio::select! {
        () = playing => {}
        _ = watching => panic!("the streams have ended"),
    }
    for server in &servers {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap_or_default();
        println!(
            "peak memory: {}",
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim()
        );
    }
}
