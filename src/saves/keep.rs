//! Reads a save, changes it and writes it back, and starts again if another window got there first.
//!
//! Nothing is locked while ticks run. Only the last step, which compares and replaces, is done in turn.

use super::{
    SaveError, Store,
    visit::{News, Visit},
};
use crate::{Backend, Life};

/// A life, and the bytes that the store had for it when it was last read or written.
#[derive(Clone, Debug)]
pub(crate) struct Held {
    pub life: Life,
    pub stored: Option<Vec<u8>>,
}

/// What the store has now. `held` stands for it if the bytes are the same, or if it has none.
pub(crate) async fn load(store: &Store, held: Option<&Held>) -> Result<Held, SaveError> {
    let stored = store.read().await?;
    let life = match (&stored, held) {
        (None, None) => return Err(SaveError::Missing),
        (Some(bytes), None) => Life::from_bytes(bytes)?,
        (Some(bytes), Some(held)) if held.stored != stored => {
            if Life::world_of(bytes)?.definition().id() != held.life.ecosystem().world().id() {
                return Err(SaveError::OtherIsland);
            }
            Life::read(bytes, Some(held.life.ecosystem()))?
        }
        (_, Some(held)) => held.life.clone(),
    };
    Ok(Held { life, stored })
}

/// Pays a visit to the life in a store, and saves whatever that has changed.
pub(crate) async fn keep(
    store: &Store,
    held: Option<&Held>,
    visit: &Visit,
    backend: &Backend,
    progress: &impl AsyncFn(u32, u32) -> bool,
) -> Result<(Held, News), SaveError> {
    let mut found = load(store, held).await?;
    loop {
        let mut life = found.life.clone();
        let news = visit.catch_up_and_apply(&mut life, backend, progress).await?;
        if found.stored.is_some() && life == found.life {
            return Ok((found, news));
        }
        // A life that has only been looked at is not worth keeping.
        if found.stored.is_none() && life.log().is_empty() {
            return Ok((Held { life, stored: None }, news));
        }
        let bytes = life.to_bytes();
        if store.replace(found.stored.as_deref(), &bytes).await? {
            return Ok((Held { life, stored: Some(bytes) }, news));
        }
        found = load(store, Some(&found)).await?;
    }
}
