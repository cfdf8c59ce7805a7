//! Stored matches, and the news of their changes that servers give each other.

use jiff::Timestamp;
use sqlx::{Any, Transaction, postgres::PgListener};

use super::Store;
use crate::{
    duel::{Match, Spot, State},
    random::Id,
    refusal::{Error, Refusal},
};

/// The most matches of one maker that can be in play at once.
const MOST_OPEN: i64 = 20;
/// PostgreSQL's channel on which a changed match's id is announced.
const CHANNEL: &str = "isoterra_matches";

/// A match's public state at one turn, as JSON.
#[derive(Debug)]
pub struct Update {
    pub turn: i64,
    pub json: String,
}

fn spot_columns(game: &Match) -> [Option<i64>; 2] {
    game.spot.as_ref().map_or([None; 2], |spot| spot.to_centimetres().map(Some))
}

async fn add_state(transaction: &mut Transaction<'_, Any>, state: &State) -> Result<(), Error> {
    sqlx::query("INSERT INTO states (match_id, turn, state) VALUES ($1, $2, $3)")
        .bind(state.id)
        .bind(i64::from(state.turn))
        .bind(serde_json::to_string(state)?)
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

impl Store {
    pub async fn add_match(&self, game: &Match, maker: Id, now: Timestamp) -> Result<(), Error> {
        let mut transaction = self.begin_for(maker, now).await?;
        let count = "SELECT COUNT(*) FROM matches WHERE maker = $1 AND deadline IS NOT NULL";
        if sqlx::query_scalar::<_, i64>(count).bind(maker).fetch_one(&mut *transaction).await? >= MOST_OPEN {
            return Err(Refusal::TooMany("of your matches are unfinished").into());
        }
        let [x, y] = spot_columns(game);
        let insert = "INSERT INTO matches (id, maker, turn, spot_x, spot_y, deadline, changed_at)
            VALUES ($1, $2, 0, $3, $4, $5, $6)";
        sqlx::query(insert)
            .bind(game.state.id)
            .bind(maker)
            .bind(x)
            .bind(y)
            .bind(game.state.deadline.map(Timestamp::as_millisecond))
            .bind(now.as_millisecond())
            .execute(&mut *transaction)
            .await?;
        add_state(&mut transaction, &game.state).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn load_match(&self, id: Id) -> Result<Match, Error> {
        let select = "SELECT state, spot_x, spot_y, deadline FROM matches
            JOIN states ON match_id = id AND states.turn = matches.turn WHERE id = $1";
        let row = sqlx::query_as(select).bind(id).fetch_optional(&self.readers).await?;
        let (json, x, y, deadline): (String, Option<i64>, Option<i64>, Option<i64>) =
            row.ok_or(Refusal::NotFound("match"))?;
        // An outage moves only the column's deadline.
        let deadline = deadline.map(Timestamp::from_millisecond).transpose()?;
        let state = State { deadline, ..serde_json::from_str(&json)? };
        Ok(Match { state, spot: x.zip(y).map(|(x, y)| Spot::from_centimetres([x, y])) })
    }

    pub async fn remove_match(&self, id: Id) -> sqlx::Result<()> {
        sqlx::query("DELETE FROM matches WHERE id = $1").bind(id).execute(&self.writers).await.map(drop)
    }

    /// Stores a match's next turn and tells the other servers. It returns false, and changes nothing, if
    /// another request has stored that turn first.
    pub async fn advance_match(&self, game: &Match, now: Timestamp) -> Result<bool, Error> {
        let mut transaction = self.writers.begin().await?;
        let [x, y] = spot_columns(game);
        let update = "UPDATE matches SET turn = $1, spot_x = $2, spot_y = $3, deadline = $4, changed_at = $5
            WHERE id = $6 AND turn = $1 - 1";
        let updated = sqlx::query(update)
            .bind(i64::from(game.state.turn))
            .bind(x)
            .bind(y)
            .bind(game.state.deadline.map(Timestamp::as_millisecond))
            .bind(now.as_millisecond())
            .bind(game.state.id)
            .execute(&mut *transaction)
            .await?;
        if updated.rows_affected() == 0 {
            return Ok(false);
        }
        add_state(&mut transaction, &game.state).await?;
        if self.postgres_url.is_some() {
            let notify = sqlx::query("SELECT 1 FROM pg_notify($1, $2)").bind(CHANNEL).bind(game.state.id.to_string());
            notify.execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }

    /// A match's states after some turn, in order.
    pub async fn updates_after(&self, id: Id, turn: i64) -> sqlx::Result<Vec<Update>> {
        let select = "SELECT turn, state FROM states WHERE match_id = $1 AND turn > $2 ORDER BY turn";
        let rows = sqlx::query_as(select).bind(id).bind(turn).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(turn, json)| Update { turn, json }).collect())
    }

    pub async fn overdue_matches(&self, now: Timestamp) -> sqlx::Result<Vec<Id>> {
        let select = sqlx::query_scalar("SELECT id FROM matches WHERE deadline <= $1");
        select.bind(now.as_millisecond()).fetch_all(&self.readers).await
    }

    /// Starts to listen for the matches that any server changes. There is nothing to hear from SQLite.
    pub async fn listen(&self) -> sqlx::Result<Option<Changes>> {
        let Some(url) = &self.postgres_url else { return Ok(None) };
        let mut listener = PgListener::connect(url).await?;
        listener.listen(CHANNEL).await?;
        Ok(Some(Changes(listener)))
    }
}

pub struct Changes(PgListener);

impl Changes {
    /// The next match that has changed, or `None` once the connection is lost and some may have been missed.
    pub async fn next(&mut self) -> Option<Id> {
        self.0.try_recv().await.ok()??.payload().parse().ok()
    }
}
