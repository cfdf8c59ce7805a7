//! Stored players.

use jiff::Timestamp;
use sqlx::{Any, Transaction};

use super::Store;
use crate::{
    player::{Player, hash},
    random::Id,
};

impl Store {
    /// Stores a player, with only the hash of their token.
    pub async fn add_player(&self, player: &Player, token: &str, now: Timestamp) -> sqlx::Result<()> {
        sqlx::query("INSERT INTO players (id, name, token_hash, active_at) VALUES ($1, $2, $3, $4)")
            .bind(player.id)
            .bind(&player.name)
            .bind(hash(token.as_bytes()))
            .bind(now.as_millisecond())
            .execute(&self.writers)
            .await
            .map(drop)
    }

    pub async fn player(&self, token: &str) -> sqlx::Result<Option<Player>> {
        let query = sqlx::query_as("SELECT id, name FROM players WHERE token_hash = $1").bind(hash(token.as_bytes()));
        Ok(query.fetch_optional(&self.readers).await?.map(|(id, name)| Player { id, name }))
    }

    /// A transaction that holds a player's row, so that what it counts of theirs cannot change on another server.
    pub(super) async fn begin_for(&self, player: Id, now: Timestamp) -> sqlx::Result<Transaction<'static, Any>> {
        let mut transaction = self.writers.begin().await?;
        sqlx::query("UPDATE players SET active_at = $1 WHERE id = $2")
            .bind(now.as_millisecond())
            .bind(player)
            .execute(&mut *transaction)
            .await?;
        Ok(transaction)
    }
}
