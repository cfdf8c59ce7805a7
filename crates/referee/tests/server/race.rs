use base64::{Engine, prelude::BASE64_STANDARD};
use futures_util::future::join_all;
use isoterra::{Barrier, Ground, Position, Stride, WalkLog, Walker, World};
use serde_json::{Value, json};

use crate::{club::Club, database::Kind, process::Api};

const FIVE_MINUTES_ON: &str = "2027-01-15T12:05:00Z";

/// Makes runs of a day's course from the proof that the server has stored.
struct Runner {
    course: Value,
    ground: Ground,
    proof: WalkLog,
}

impl Runner {
    async fn new(club: &Club) -> Self {
        let daily = club.visitor(0).get("daily").await;
        let select = format!("SELECT proof FROM courses WHERE day = '{}'", daily["day"].as_str().unwrap());
        let bytes = BASE64_STANDARD.decode(&club.database.query(&select).await[0][0]).unwrap();
        let ground = Ground::for_walkers(&World::from_code(daily["code"].as_str().unwrap()).unwrap());
        Self { course: daily["course"].clone(), ground, proof: WalkLog::from_bytes(&bytes).unwrap() }
    }

    fn par(&self) -> usize {
        self.course["par_ticks"].as_u64().unwrap() as usize
    }

    /// A path of its own for each `style`, which first stands still so that it takes `extra` ticks over par.
    fn strides(&self, style: i32, extra: usize) -> Vec<Stride> {
        let mut strides: Vec<Stride> = self.proof.strides().collect();
        strides.insert(self.par() - 1, Stride::new(60 * style, 60).unwrap());
        let mut walker = Walker::new(&self.ground, self.proof.start()).unwrap();
        let flag = self.course["flags"].as_array().unwrap().last().unwrap();
        let is_finished = |(step, stride): (usize, &Stride)| {
            walker.step(*stride);
            let (x, y) = self.ground.world().position_metres(walker.position());
            let metres = (x - flag["x"].as_f64().unwrap()).hypot(y - flag["y"].as_f64().unwrap());
            step + 1 >= self.par() && metres <= self.course["radius"].as_f64().unwrap()
        };
        let ticks = 1 + strides.iter().enumerate().position(is_finished).unwrap();
        [vec![Stride::REST; self.par() + extra - ticks], strides].concat()
    }

    fn claim(&self, style: i32, extra: usize) -> Value {
        claim(self.par() + extra, self.ground.world(), self.proof.start(), &self.strides(style, extra))
    }
}

fn claim(ticks: usize, world: &World, start: Position, strides: &[Stride]) -> Value {
    let mut log = WalkLog::new(world, start);
    strides.iter().for_each(|stride| log.push(*stride).unwrap());
    json!({ "ticks": ticks, "inputs": BASE64_STANDARD.encode(log.to_bytes()) })
}

/// Starts a run, and gives the path at which to finish it.
async fn start(player: &Api) -> String {
    format!("daily/runs/{}/finish", player.post("daily/runs", json!({})).await["id"])
}

pub async fn the_ranking_holds_each_best_and_shares_ties(kind: Kind) {
    let mut club = Club::open(kind, &[]).await;
    let runner = Runner::new(&club).await;
    assert_eq!(club.visitor(1).get("daily").await["course"], runner.course);
    let players =
        join_all(["Ada", "Bo", "'); DROP TABLE bests; --"].map(async |name| club.visitor(0).new_player(name).await))
            .await;
    // The player, their ticks over par, and then their best and its rank.
    let runs = [(0, 50, 50, 1), (1, 20, 20, 1), (2, 30, 30, 2), (0, 20, 20, 1), (1, 90, 20, 1)];
    let paths = join_all(runs.iter().map(|run| start(&players[run.0]))).await;

    club.restart_at(FIVE_MINUTES_ON);
    for (style, ((player, extra, best, rank), path)) in runs.into_iter().zip(paths).enumerate() {
        let reply = club.seat(&players[player], style).post(&path, runner.claim(style as i32, extra)).await;
        let expected = json!([runner.par() + extra, runner.par() + best, rank]);
        assert_eq!(json!([reply["ticks"], reply["best_ticks"], reply["rank"]]), expected);
    }
    let standing = club.seat(&players[0], 1).get("daily/standing").await;
    assert_eq!((&standing["runs_left"], &standing["ghost"][0]), (&json!(8), &runner.course["start"]));
    assert_eq!(standing["ghost"].as_array().unwrap().len(), 1 + (runner.par() + 20).div_ceil(10));

    // A hundred quicker players push them off the list, but they still see their own place.
    let ranking = club.visitor(0).get("daily/ranking").await;
    let entries: Vec<_> =
        ranking["entries"].as_array().unwrap().iter().map(|it| json!([it["rank"], it["name"]])).collect();
    assert_eq!(json!(entries), json!([[1, "Bo"], [1, "Ada"], [3, "'); DROP TABLE bests; --"]]));
    let hundred = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)";
    club.database.query(&format!("{hundred} INSERT INTO players SELECT i, 'x', CAST(i AS TEXT), 0 FROM n")).await;
    club.database.query(&format!("{hundred} INSERT INTO bests SELECT '2027-01-15', i, i, 0 FROM n")).await;

    club.restart_at("2027-02-01T12:00:00Z");
    let today = club.visitor(0).get("daily/ranking").await;
    assert_eq!((&today["entries"], &today["earlier"]), (&json!([]), &json!("2027-01-15")));
    let past = club.seat(&players[2], 1).get("daily/ranking?day=%202027/1/15").await;
    assert_eq!(
        (past["entries"].as_array().unwrap().len(), &past["players"], &past["you"]["rank"]),
        (100, &json!(103), &json!(103))
    );
    for query in ["day=soon", "dya=2027-01-15"] {
        assert_eq!(club.visitor(0).call(&format!("daily/ranking?{query}"), None).await.0, 400);
    }
}

pub async fn an_edited_copied_or_too_quick_run_changes_nothing(kind: Kind) {
    let mut club = Club::open(kind, &[]).await;
    let runner = Runner::new(&club).await;
    let (ada, bo) = (club.visitor(0).new_player("Ada").await, club.visitor(1).new_player("Bo").await);
    let [first, second, other] = [start(&ada).await, start(&ada).await, start(&bo).await];
    club.refuses(&ada, &first, runner.claim(0, 1200), "422 too_quick").await;

    club.restart_at(FIVE_MINUTES_ON);
    let (ada, bo) = (club.seat(&ada, 0), club.seat(&bo, 1));
    let (world, from, ticks, strides) =
        (runner.ground.world(), runner.proof.start(), runner.par() + 10, runner.strides(0, 10));
    let turned: Vec<_> = strides.iter().map(|it| Stride::new(i32::from(it.heading()) + 90, 100).unwrap()).collect();
    let edited = [
        claim(ticks - 1, world, from, &strides),
        claim(ticks + 1, world, from, &strides),
        claim(0, world, from, &strides),
        claim(ticks, world, from, &strides[..ticks / 2]),
        claim(ticks, world, from, &turned),
        claim(ticks, world, Position { x: from.x + 1, ..from }, &strides),
        claim(ticks, &World::default(), from, &strides),
    ];
    for body in edited {
        club.refuses(&ada, &first, body, "422 impossible_run").await;
    }
    let honest = runner.claim(0, 10);
    for inputs in ["!", "", &honest["inputs"].as_str().unwrap().replacen("aXNvdw", "aXNveA", 1)] {
        club.refuses(&ada, &first, json!({ "ticks": ticks, "inputs": inputs }), "400 malformed").await;
    }
    club.refuses(&bo, &first, honest.clone(), "403 wrong_role").await;
    club.refuses(&club.visitor(0), &first, honest.clone(), "401 no_player").await;

    let replies = join_all((0..6).map(async |index| club.seat(&ada, index).call(&first, Some(&honest)).await.0)).await;
    assert_eq!(replies.iter().filter(|status| **status == 200).count(), 1, "{replies:?}");
    club.refuses(&ada, &first, runner.claim(1, 5), "409 run_finished").await;
    club.refuses(&ada, &second, honest.clone(), "422 copied_run").await;
    club.refuses(&bo, &other, honest, "422 copied_run").await;
    club.refuses(&bo, &other, runner.claim(0, 9), "422 copied_run").await;
    bo.post(&other, runner.claim(1, 10)).await;
}

pub async fn a_run_counts_for_the_day_of_its_start_until_it_expires(kind: Kind) {
    let mut club = Club::open(kind, &["--tz", "Asia/Seoul"]).await;
    club.restart_at("2027-01-15T14:53:00Z");
    let (runner, daily) = (Runner::new(&club).await, club.visitor(0).get("daily").await);
    assert_eq!((&daily["day"], &daily["next_rollover"]), (&json!("2027-01-15"), &json!("2027-01-15T15:00:00Z")));
    let ada = club.visitor(0).new_player("Ada").await;
    let (in_time, late) = (start(&ada).await, start(&ada).await);
    // Tomorrow's course is made ready, and is still nobody's to see.
    while club.database.query("SELECT day FROM courses WHERE day = '2027-01-16'").await.is_empty() {
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    }
    assert_eq!(ada.get("daily?day=2027-01-16").await, daily);

    club.wait_until("2027-01-15T15:05:00Z").await;
    let ada = club.seat(&ada, 1);
    assert_ne!(ada.get("daily").await["code"], daily["code"]);
    assert_eq!(ada.post(&in_time, runner.claim(0, 10)).await["day"], "2027-01-15");
    assert_eq!(ada.get("daily/ranking").await["players"], 0);
    assert_eq!(ada.get("daily/ranking?day=2027-01-15").await["you"]["rank"], 1);
    assert_eq!(ada.get("daily/standing").await["runs_left"], 10);
    assert_eq!(ada.get("daily/standing?day=2027-01-15").await["runs_left"], 8);

    club.wait_until("2027-01-15T15:13:00Z").await;
    club.refuses(&club.seat(&ada, 0), &late, runner.claim(1, 5), "409 run_expired").await;
}

pub async fn an_outage_is_added_to_a_runs_life(kind: Kind) {
    let mut club = Club::open(kind, &[]).await;
    let (runner, ada) = (Runner::new(&club).await, club.visitor(0).new_player("Ada").await);
    let (in_time, late) = (start(&ada).await, start(&ada).await);
    club.restart_at("2027-01-15T15:00:00Z");
    let ada = club.seat(&ada, 1);
    assert!(
        ada.get(late.trim_end_matches("/finish")).await["expires"].as_str().unwrap().starts_with("2027-01-15T15:1")
    );
    club.refuses(&ada, &in_time, runner.claim(0, 18_000), "422 impossible_run").await;
    assert_eq!(ada.post(&in_time, runner.claim(0, 10)).await["rank"], 1);

    // An outage does not bring back a run that had expired before it.
    club.wait_until("2027-01-15T15:20:00Z").await;
    club.restart_at("2027-01-15T18:00:00Z");
    club.refuses(&club.seat(&ada, 0), &late, runner.claim(1, 5), "409 run_expired").await;
}

#[tokio::test]
async fn the_picture_of_barriers_marks_every_step_that_is_refused() {
    let mut club = Club::open(Kind::Sqlite, &[]).await;
    // The stored database's course is the same in every run.
    club.replace_database(include_bytes!("../referee-1.db"));
    let (runner, barriers) = (Runner::new(&club).await, club.visitor(0).get("daily/barriers").await);
    let png = BASE64_STANDARD.decode(barriers["png"].as_str().unwrap()).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let [west, north] = ["x", "y"].map(|axis| barriers["north_west"][axis].as_f64().unwrap());
    let colour_at = |(x, y): (f64, f64)| pixels[(y - north) as usize * width + (x - west) as usize];

    // Each walker runs until it is stopped, which is beside a mark of that kind.
    let mut stops = 0;
    for heading in (0..360).step_by(5) {
        let mut walker = Walker::new(&runner.ground, runner.proof.start()).unwrap();
        let barrier =
            (0..900).find_map(|_| walker.step(Stride::new(heading, 100).unwrap()).filter(|it| *it != Barrier::Object));
        let (x, y) = runner.ground.world().position_metres(walker.position());
        let around = || (0..9).map(|index| colour_at((x + f64::from(index % 3 - 1), y + f64::from(index / 3 - 1))));
        if let Some(barrier) = barrier {
            assert!(around().any(|colour| colour == if barrier == Barrier::Cliff { 1 } else { 2 }), "{x}, {y}");
            stops += 1;
        }
    }
    assert!(stops > 0 && pixels.iter().filter(|colour| **colour == 0).count() > pixels.len() / 20);
    assert_eq!(club.visitor(0).call("daily/barriers?day=2027-01-16", None).await.0, 404);
}
