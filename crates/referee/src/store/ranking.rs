//! A day's ranking of each player's best.

use isoterra::Day;
use serde::Serialize;
use utoipa::ToSchema;

use super::Store;
use crate::{player::Player, random::Id};

/// The most entries that a ranking lists.
const LISTED: i64 = 100;

#[derive(Serialize, ToSchema)]
pub struct Entry {
    /// One more than the number of players who were quicker, so a tie is shared.
    pub rank: i64,
    #[schema(value_type = i64)]
    pub player: Id,
    pub name: String,
    pub ticks: i64,
}

#[derive(Serialize, ToSchema)]
pub struct Ranking {
    day: String,
    /// The first 100, the quickest first.
    entries: Vec<Entry>,
    /// How many players are ranked in all.
    players: i64,
    /// The entry of the player whose token was sent, however far down it is.
    #[schema(required)]
    you: Option<Entry>,
    /// The nearest days before and after this one that have a ranking.
    #[schema(required)]
    earlier: Option<String>,
    #[schema(required)]
    later: Option<String>,
}

impl Store {
    pub async fn ranking(&self, day: Day, asker: Option<&Player>) -> sqlx::Result<Ranking> {
        let listed = "SELECT RANK() OVER (ORDER BY ticks), player, name, ticks
            FROM (SELECT * FROM bests WHERE day = $1 ORDER BY ticks, set_at LIMIT $2) AS top
            JOIN players ON id = player ORDER BY ticks, set_at";
        let rows = sqlx::query_as(listed).bind(day.to_string()).bind(LISTED).fetch_all(&self.readers).await?;
        let entries = rows.into_iter().map(|(rank, player, name, ticks)| Entry { rank, player, name, ticks }).collect();

        let around = "SELECT (SELECT COUNT(*) FROM bests WHERE day = $1),
            (SELECT MAX(day) FROM bests WHERE day < $1), (SELECT MIN(day) FROM bests WHERE day > $1)";
        let (players, earlier, later) = sqlx::query_as(around).bind(day.to_string()).fetch_one(&self.readers).await?;
        let you = match asker {
            Some(player) => self.entry(player, day).await?,
            None => None,
        };
        Ok(Ranking { day: day.to_string(), entries, players, you, earlier, later })
    }

    /// A player's best of a day, and its rank.
    pub async fn entry(&self, player: &Player, day: Day) -> sqlx::Result<Option<Entry>> {
        let own = "SELECT 1 + (SELECT COUNT(*) FROM bests WHERE day = own.day AND ticks < own.ticks), ticks
            FROM bests AS own WHERE day = $1 AND player = $2";
        let row = sqlx::query_as(own).bind(day.to_string()).bind(player.id).fetch_optional(&self.readers).await?;
        Ok(row.map(|(rank, ticks)| Entry { rank, player: player.id, name: player.name.clone(), ticks }))
    }
}
