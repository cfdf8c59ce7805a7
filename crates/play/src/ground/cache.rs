//! The tiles that a ground keeps, in bounded memory, for any number of threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use isoterra_core::world::cache_key::CacheKey;

use super::{square::TILE_LEVEL, tile::Tile};

/// The tiles on a shelf.
const SHELF_TILES: usize = 8;

/// A tile's column and row, counted in tiles.
type Place = [u32; 2];

struct Entry {
    place: Place,
    /// What its world is like there. A world's successor has the same key wherever its new edits do not reach.
    key: CacheKey,
    /// That of the last ground that was found to have this key, which then need not work it out again.
    stamp: u64,
    tile: Arc<Tile>,
}

/// The tile that was used last comes first.
type Shelf = [Option<Entry>; SHELF_TILES];

/// Each tile belongs on one shelf, and each shelf has its own lock, so threads seldom wait for each other.
pub(super) struct Cache {
    shelves: Vec<Mutex<Shelf>>,
}

impl Cache {
    /// A cache of at most this size, or else of one shelf.
    pub fn new(bytes: usize) -> Self {
        let shelves = (bytes / (SHELF_TILES * Tile::BYTES)).max(1);
        Self { shelves: (0..shelves).map(|_| Mutex::default()).collect() }
    }

    fn shelf(&self, [column, row]: Place) -> MutexGuard<'_, Shelf> {
        // These are 2³² over the plastic number and over its square, which spread any patch of tiles evenly.
        let fraction = column.wrapping_mul(0xc13f_a9a9).wrapping_add(row.wrapping_mul(0x91e1_0da6));
        let index = (u64::from(fraction) * self.shelves.len() as u64) >> 32;
        self.shelves[index as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads the tile with this north-west cell, for the ground with some stamp. `look` gives the key of that ground's world
    /// there. It and `make` run under no lock, and `read` under one, so that must be quick.
    #[inline(always)]
    pub fn read<T>(
        &self,
        (corner, stamp): ([i64; 2], u64),
        look: impl FnOnce() -> CacheKey,
        make: impl FnOnce() -> Tile,
        read: impl FnOnce(&Arc<Tile>) -> T,
    ) -> T {
        let place = corner.map(|index| (index >> TILE_LEVEL) as u32);
        if let Some(entry) = find(&mut self.shelf(place), |entry| entry.place == place && entry.stamp == stamp) {
            return read(&entry.tile);
        }
        read(&self.adopt_or_add(place, stamp, look(), make))
    }

    #[cold]
    fn adopt_or_add(&self, place: Place, stamp: u64, key: CacheKey, make: impl FnOnce() -> Tile) -> Arc<Tile> {
        let adopt = |shelf: &mut Shelf| {
            let entry = find(shelf, |entry| entry.place == place && entry.key == key)?;
            entry.stamp = stamp;
            Some(entry.tile.clone())
        };
        if let Some(tile) = adopt(&mut self.shelf(place)) {
            return tile;
        }
        let tile = Arc::new(make());
        let mut shelf = self.shelf(place);
        // Another thread may have made the same tile meanwhile.
        if adopt(&mut shelf).is_none() {
            shelf[SHELF_TILES - 1] = Some(Entry { place, key, stamp, tile: tile.clone() });
            adopt(&mut shelf);
        }
        tile
    }

    /// The memory that its tiles take now.
    pub fn bytes(&self) -> usize {
        let count = |shelf: &Mutex<Shelf>| shelf.lock().map_or(0, |shelf| shelf.iter().flatten().count());
        self.shelves.iter().map(count).sum::<usize>() * Tile::BYTES
    }
}

/// Looks for a tile on a shelf, and moves it to the front.
#[inline(always)]
fn find(shelf: &mut Shelf, is_wanted: impl Fn(&Entry) -> bool) -> Option<&mut Entry> {
    let index = shelf.iter().position(|entry| entry.as_ref().is_some_and(&is_wanted))?;
    (0..index).rev().for_each(|earlier| shelf.swap(earlier, earlier + 1));
    shelf[0].as_mut()
}
