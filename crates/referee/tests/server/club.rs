//! The servers of one test. With PostgreSQL there are two, and the players of a test are on different ones.

use serde_json::{Value, json};

use crate::{
    database::{Database, Kind},
    process::{Api, Process},
};

pub const NOON: &str = "2027-01-15T12:00:00Z";

pub struct Club {
    pub servers: Vec<Process>,
    pub database: Database,
    kind: Kind,
    flags: Vec<&'static str>,
}

impl Club {
    pub async fn open(kind: Kind, flags: &[&'static str]) -> Self {
        let flags = [&["--course-seconds", "20"], flags].concat();
        let mut club = Self { servers: Vec::new(), database: Database::new(kind).await, kind, flags };
        club.restart_at(NOON);
        club
    }

    /// Kills the servers, and starts new ones whose clocks read `now`. Visitors have to follow with [`Club::seat`].
    pub fn restart_at(&mut self, now: &str) {
        self.servers.clear();
        let flags = [&self.flags[..], &["--now", now]].concat();
        let count = if self.kind == Kind::Postgres { 2 } else { 1 };
        self.servers = (0..count).map(|_| Process::start(&self.database.url, &flags)).collect();
    }

    /// Moves the servers' clocks on to `now`, as if they had been up all the while.
    pub async fn wait_until(&mut self, now: &str) {
        self.servers.clear();
        let instant = now.parse::<jiff::Timestamp>().unwrap().as_millisecond();
        self.database.query(&format!("UPDATE heartbeat SET beat_at = {instant}")).await;
        self.restart_at(now);
    }

    /// Starts again on a copy of an SQLite file.
    pub fn replace_database(&mut self, bytes: &[u8]) {
        self.servers.clear();
        let file = &self.database.url["sqlite:".len()..];
        for journal in ["-wal", "-shm"] {
            _ = std::fs::remove_file(format!("{file}{journal}"));
        }
        std::fs::write(file, bytes).unwrap();
        self.restart_at(NOON);
    }

    /// A visitor with no token, at the first or the second server.
    pub fn visitor(&self, server: usize) -> Api {
        self.servers[server % self.servers.len()].api.clone()
    }

    pub fn seat(&self, player: &Api, server: usize) -> Api {
        Api { url: self.visitor(server).url, ..player.clone() }
    }

    /// The maker, the guest, and the path of their match, in which the maker has yet to hide.
    pub async fn duel(&self) -> (Api, Api, String) {
        let (maker, guest) = (self.visitor(0).new_player("Ada").await, self.visitor(1).new_player("Bo").await);
        let game = format!("matches/{}", maker.post("matches", json!({})).await["id"]);
        guest.post(&format!("{game}/join"), json!({})).await;
        (maker, guest, game)
    }

    /// Everything that a request can change.
    pub async fn contents(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for table in ["players", "runs", "bests", "matches", "states"] {
            rows.extend(self.database.query(&format!("SELECT * FROM {table} ORDER BY 1, 2")).await);
        }
        rows
    }

    /// Checks that a POST gets a refusal, such as `"403 wrong_role"`, and changes nothing.
    pub async fn refuses(&self, who: &Api, path: &str, body: Value, expected: &str) {
        let before = self.contents().await;
        let (status, reply) = who.call(path, Some(&body)).await;
        assert_eq!(format!("{status} {}", reply["error"].as_str().unwrap_or("")), expected, "{path} {body}: {reply}");
        assert!(reply["message"].as_str().is_some_and(|message| message.len() > 10));
        assert_eq!(self.contents().await, before, "{path} {body}");
    }
}
