//! Finds the lives that the viewer has stored, and adds one from a file.

use super::{SaveError, Saves};
use crate::{Code, Definition, InputError, Life};

/// The name and the world of every save but those that are `known`.
pub(crate) async fn find_lives(saves: &Saves, known: &[String]) -> Vec<(String, Definition)> {
    let mut found = Vec::new();
    for name in saves.names().await.into_iter().filter(|name| !known.contains(name)) {
        let Ok(Some(bytes)) = saves.store(&name).read().await else { continue };
        let world = match Life::world_of(&bytes) {
            Ok(file) => Some(file.into()),
            // A newer release's is left alone. A damaged one is listed by its name, so that it can be deleted.
            Err(InputError::NewerSave | InputError::NewerCode) => None,
            Err(_) => name.parse::<Code>().ok().map(Definition::from),
        };
        found.extend(world.map(|world| (name, world)));
    }
    found
}

/// Stores a save under the first of some names that has it already or has nothing. It replaces no other.
pub(crate) async fn add_life<Names: Iterator<Item = String>>(
    saves: &Saves,
    bytes: &[u8],
    names: impl FnOnce(&Definition) -> Names,
) -> Result<(String, Definition), SaveError> {
    let world = Life::from_bytes(bytes)?.ecosystem().world().definition().clone();
    for name in names(&world) {
        let store = saves.store(&name);
        if store.read().await?.as_deref() == Some(bytes) || store.replace(None, bytes).await? {
            return Ok((name, world));
        }
    }
    Err(SaveError::Storage("there is no name left for it".into()))
}
