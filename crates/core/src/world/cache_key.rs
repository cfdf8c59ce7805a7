//! The keys under which caches keep what they have made from a world.

use super::{World, id::WorldId};

/// Stands for what a world shows now, as a whole or in one part. Unlike an id, it is never stored or shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CacheKey {
    /// The id of the world before its edits.
    origin: WorldId,
    /// Whether it has no rivers or erosion. The viewer leaves those out while they are being made.
    is_bare: bool,
    /// A hash of the edits that count, and of what they have done to the water. It is 0 if there is nothing.
    changes: u64,
}

impl World {
    /// The key of the whole world. An edited world is prepared first.
    #[doc(hidden)]
    pub fn cache_key(&self) -> CacheKey {
        self.cache_key_within([[i32::MIN; 2], [i32::MAX; 2]])
    }

    /// The key of the rectangle with these north-west and south-east corners, in position steps.
    ///
    /// A world and its successor have the same key wherever neither the new edit nor the water
    /// that it moves reaches. So a cache keeps those parts, and undoing the edit finds the old ones again.
    #[doc(hidden)]
    pub fn cache_key_within(&self, corners: [[i32; 2]; 2]) -> CacheKey {
        let mut changes = 0;
        if let Some(table) = self.stages.edit_table() {
            let watershed = self.stages.watershed();
            let difference = watershed.and_then(|watershed| watershed.difference.as_ref());
            changes = watershed.map_or(0, |watershed| watershed.erosion_hash.rotate_left(1));
            let sector = self.stages.source.config.fold.covering(corners);
            for ((_, corners), [of_table, of_digs]) in sector.zip(self.stages.edited_rectangles(corners)) {
                let parts = [
                    difference.map_or(0, |difference| difference.within(corners)),
                    table.hash_within(of_table),
                    self.stages.digs.hash_within(of_digs),
                ];
                changes = parts.into_iter().fold(changes, u64::wrapping_add);
            }
        }
        CacheKey { origin: self.origin_id(), is_bare: self.stages.water_settings.is_none(), changes }
    }
}

impl CacheKey {
    /// Whether both are the same seed and parameters, whatever has been edited since.
    pub fn has_same_origin(self, other: Self) -> bool {
        (self.origin, self.is_bare) == (other.origin, other.is_bare)
    }
}
