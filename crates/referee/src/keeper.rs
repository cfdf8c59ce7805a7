//! The work that no request asks for: the heartbeat, time-outs, clearing, each new day, and news from other servers.

use std::{sync::Arc, time::Duration};

use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::{referee::Referee, refusal::Error};

const SECOND: Duration = Duration::from_secs(1);
const CLEARING_PERIOD: Duration = Duration::from_secs(60);

/// Runs until the server stops. Every server does all of it, and it is safe for several to.
pub async fn keep(referee: Arc<Referee>) {
    let chores = async {
        tokio::join!(
            every(SECOND, "keep the time", || referee.time_out_matches()),
            every(SECOND, "prepare the day", || referee.prepare()),
            every(CLEARING_PERIOD, "clear old games", || async {
                Ok(referee.store.clear_old(referee.clock.now()).await?)
            }),
            relay_changes(&referee),
        )
    };
    referee.stopping.run_until_cancelled(chores).await;
}

async fn every<Done: Future<Output = Result<(), Error>>>(period: Duration, name: &str, chore: impl Fn() -> Done) {
    let mut ticks = interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        if let Err(error) = chore().await {
            tracing::warn!("cannot {name}: {error}");
        }
    }
}

/// Wakes this server's watchers for the matches that other servers change.
async fn relay_changes(referee: &Referee) {
    loop {
        match referee.store.listen().await {
            Ok(None) => return,
            Ok(Some(mut changes)) => {
                // Anything may have changed while nobody was listening.
                referee.feeds.wake_all();
                while let Some(id) = changes.next().await {
                    referee.feeds.wake(id);
                }
            }
            Err(error) => tracing::warn!("cannot listen to the other servers: {error}"),
        }
        sleep(SECOND).await;
    }
}
