//! The places in an atlas, handed out to tiles and taken back from the one least recently used.

use std::{collections::HashMap, hash::Hash};

use super::key::TileKey;

/// The draws in a frame that shows two worlds side by side.
const DRAWS_PER_FRAME: u64 = 2;

/// A place in an atlas: its column, and its row above bit 16.
pub type Slot = u32;

/// A slot's column and row.
pub fn cell(slot: Slot) -> [u32; 2] {
    [slot & 0xffff, slot >> 16]
}

#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub slot: Slot,
    /// The number of the last draw that used it.
    used: u64,
    pub state: T,
}

/// Which tiles a draw may push out of a full atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eviction {
    /// Not those of the draw before, which may be the other half of the same frame.
    SpareLastDraw,
    /// Any that it does not use itself. This is for a picture that must be complete.
    AnyUnused,
}

/// What names the contents of a slot.
pub trait SlotKey: Copy + Eq + Hash {
    /// Of those that were last used together, the one with the least worth is pushed out first.
    fn worth(self) -> u32 {
        0
    }
}

impl SlotKey for TileKey {
    fn worth(self) -> u32 {
        self.tile.level
    }
}

/// The tiles in an atlas, each with some state of the atlas's choosing.
#[derive(Debug)]
pub struct Slots<T, K = TileKey> {
    entries: HashMap<K, Entry<T>>,
    columns: u32,
    capacity: usize,
    draw: u64,
    eviction: Eviction,
}

impl<T, K: SlotKey> Slots<T, K> {
    pub fn new(columns: u32, rows: u32) -> Self {
        Self {
            entries: HashMap::new(),
            columns,
            capacity: (columns * rows) as usize,
            draw: 0,
            eviction: Eviction::SpareLastDraw,
        }
    }

    pub fn held(&self) -> usize {
        self.entries.len()
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn begin_draw(&mut self, eviction: Eviction) {
        self.draw += 1;
        self.eviction = eviction;
    }

    pub fn get(&self, key: K) -> Option<&Entry<T>> {
        self.entries.get(&key)
    }

    /// The tile's entry, which this draw will now not evict.
    pub fn touch(&mut self, key: K) -> Option<&mut Entry<T>> {
        let entry = self.entries.get_mut(&key)?;
        entry.used = self.draw;
        Some(entry)
    }

    /// A place for a new tile, unless every one is in use.
    pub fn insert(&mut self, key: K, state: T) -> Option<Slot> {
        let count = self.entries.len() as u32;
        // An entry leaves only to hand its slot to another, so the slots in use are the first `count`.
        let slot = if self.entries.len() < self.capacity {
            (count % self.columns) | ((count / self.columns) << 16)
        } else {
            let spared_draws = match self.eviction {
                Eviction::SpareLastDraw => DRAWS_PER_FRAME,
                Eviction::AnyUnused => 1,
            };
            let stale = self.entries.iter().filter(|(_, entry)| entry.used + spared_draws <= self.draw);
            let oldest = *stale.min_by_key(|(key, entry)| (entry.used, key.worth(), entry.slot))?.0;
            self.entries.remove(&oldest)?.slot
        };
        self.entries.insert(key, Entry { slot, used: self.draw, state });
        Some(slot)
    }
}

impl<T> Slots<T> {
    /// Whether the last frame showed this tile as it was before the ground changed. Such a tile is
    /// remade at once, since waiting would show a coarser one in its place.
    pub fn showed_version_of(&self, key: TileKey) -> bool {
        self.entries.iter().any(|(held, entry)| entry.used + DRAWS_PER_FRAME >= self.draw && held.is_version_of(key))
    }
}
