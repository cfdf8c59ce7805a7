//! Keeps the heartbeat, so that no deadline is judged until any outage before it has been made up for.

use std::sync::atomic::Ordering;

use super::Referee;
use crate::store::LONGEST_PAUSE;

impl Referee {
    pub async fn beat(&self) -> sqlx::Result<()> {
        let now = self.clock.now();
        let outcome = self.store.beat(now, self.games.idle()).await;
        self.last_beat.store(if outcome.is_ok() { now.as_millisecond() } else { 0 }, Ordering::Relaxed);
        if let Some(outage) = outcome? {
            tracing::info!("no server was up for {outage:#}, so open runs and matches have that much longer");
        }
        Ok(())
    }

    /// Beats now, unless the last beat was recent and was stored. So it fails while the database takes no writes.
    pub async fn ensure_heartbeat(&self) -> sqlx::Result<()> {
        let pause = self.clock.now().as_millisecond() - self.last_beat.load(Ordering::Relaxed);
        if i128::from(pause) > LONGEST_PAUSE.as_millis() { self.beat().await } else { Ok(()) }
    }
}
