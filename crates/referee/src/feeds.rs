//! Carries each change of a match from the database to its watchers on this server.
//!
//! A watched match has one task, which reads the new states when it is woken. So watchers get every turn in
//! order, whichever server made it, and the database is read once however many of them there are.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::sync::{Notify, broadcast};

use crate::{
    random::Id,
    store::{Store, Update},
};

/// A watcher that falls this many turns behind is cut off, and gets the whole state when it reconnects.
const BACKLOG: usize = 32;
const RETRY_WAIT: Duration = Duration::from_secs(1);

struct Feed {
    updates: broadcast::Sender<Arc<Update>>,
    changed: Notify,
}

#[derive(Clone)]
pub struct Feeds {
    store: Store,
    watched: Arc<Mutex<HashMap<Id, Arc<Feed>>>>,
}

impl Feeds {
    pub fn new(store: Store) -> Self {
        Self { store, watched: Arc::default() }
    }

    fn watched(&self) -> MutexGuard<'_, HashMap<Id, Arc<Feed>>> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every state of a match that is stored from now on, and perhaps some before. `turn` is one that it has reached.
    pub fn subscribe(&self, id: Id, turn: i64) -> broadcast::Receiver<Arc<Update>> {
        let mut watched = self.watched();
        if let Some(feed) = watched.get(&id) {
            return feed.updates.subscribe();
        }
        let (updates, receiver) = broadcast::channel(BACKLOG);
        let feed = Arc::new(Feed { updates, changed: Notify::new() });
        watched.insert(id, feed.clone());
        tokio::spawn(self.clone().carry(id, turn, feed));
        receiver
    }

    /// Says that a match has changed.
    pub fn wake(&self, id: Id) {
        if let Some(feed) = self.watched().get(&id) {
            feed.changed.notify_one();
        }
    }

    /// Says that any match may have changed.
    pub fn wake_all(&self) {
        self.watched().values().for_each(|feed| feed.changed.notify_one());
    }

    async fn carry(self, id: Id, mut turn: i64, feed: Arc<Feed>) {
        loop {
            match self.store.updates_after(id, turn).await {
                Ok(updates) => {
                    for update in updates {
                        turn = update.turn;
                        _ = feed.updates.send(update.into());
                    }
                }
                Err(error) => {
                    tracing::warn!(id, "cannot read a match for its watchers: {error}");
                    tokio::time::sleep(RETRY_WAIT).await;
                    feed.changed.notify_one();
                }
            }
            tokio::select! {
                () = feed.changed.notified() => {}
                () = feed.updates.closed() => {
                    let mut watched = self.watched();
                    // Someone may have subscribed since the last watcher left.
                    if feed.updates.receiver_count() == 0 {
                        watched.remove(&id);
                        return;
                    }
                }
            }
        }
    }
}
