//! The places in an atlas, handed out to tiles and taken back from the one least recently used.

use std::collections::HashMap;

use super::{Source, Tile};

/// Tiles used this many draws ago may still be on screen, in the other half of a comparison.
const PROTECTED_DRAWS: u64 = 2;

/// A column of the atlas, and its row above bit 16.
pub(crate) type Slot = u32;

#[derive(Clone, Debug)]
pub(crate) struct Entry<T> {
    pub slot: Slot,
    used: u64,
    pub state: T,
}

#[derive(Debug)]
pub(crate) struct Slots<T> {
    entries: HashMap<(Source, Tile), Entry<T>>,
    columns: u32,
    capacity: usize,
    draw: u64,
}

impl<T> Slots<T> {
    pub fn new(columns: u32, rows: u32) -> Self {
        Self { entries: HashMap::new(), columns, capacity: (columns * rows) as usize, draw: 0 }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn begin_draw(&mut self) {
        self.draw += 1;
    }

    pub fn get(&self, source: Source, tile: Tile) -> Option<&Entry<T>> {
        self.entries.get(&(source, tile))
    }

    /// The tile's entry, which is now safe for this draw.
    pub fn touch(&mut self, source: Source, tile: Tile) -> Option<&mut Entry<T>> {
        let entry = self.entries.get_mut(&(source, tile))?;
        entry.used = self.draw;
        Some(entry)
    }

    /// A place for a new tile, unless every one is in use.
    pub fn insert(&mut self, source: Source, tile: Tile, state: T) -> Option<Slot> {
        let count = self.entries.len() as u32;
        let slot = if self.entries.len() < self.capacity {
            (count % self.columns) | ((count / self.columns) << 16)
        } else {
            let stale = self.entries.iter().filter(|(_, entry)| entry.used + PROTECTED_DRAWS <= self.draw);
            let oldest = *stale.min_by_key(|((_, tile), entry)| (entry.used, tile.level, entry.slot))?.0;
            self.entries.remove(&oldest)?.slot
        };
        self.entries.insert((source, tile), Entry { slot, used: self.draw, state });
        Some(slot)
    }
}
