//! The tiles that a ground keeps, in bounded memory, for any number of threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{square::TILE_LEVEL, tile::Tile};

/// The tiles on a shelf.
const SHELF_TILES: usize = 8;

/// A tile's column and row, counted in tiles.
type Key = [u32; 2];
/// The tile that was used last comes first.
type Shelf = [Option<(Key, Arc<Tile>)>; SHELF_TILES];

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

    fn shelf(&self, [column, row]: Key) -> MutexGuard<'_, Shelf> {
        // These are 2³² over the plastic number and over its square, which spread any patch of tiles evenly.
        let fraction = column.wrapping_mul(0xc13f_a9a9).wrapping_add(row.wrapping_mul(0x91e1_0da6));
        let index = (u64::from(fraction) * self.shelves.len() as u64) >> 32;
        self.shelves[index as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads the tile with this north-west cell. `make` runs under no lock, and `read` under one, so it must be quick.
    #[inline(always)]
    pub fn read<T>(&self, corner: [i64; 2], make: impl FnOnce() -> Tile, read: impl FnOnce(&Arc<Tile>) -> T) -> T {
        let key = corner.map(|index| (index >> TILE_LEVEL) as u32);
        if let Some(tile) = find(&mut self.shelf(key), key) {
            return read(tile);
        }
        read(&self.add(key, make))
    }

    #[cold]
    fn add(&self, key: Key, make: impl FnOnce() -> Tile) -> Arc<Tile> {
        let tile = Arc::new(make());
        let mut shelf = self.shelf(key);
        // Another thread may have made the same tile meanwhile.
        if find(&mut shelf, key).is_none() {
            shelf[SHELF_TILES - 1] = Some((key, tile.clone()));
            find(&mut shelf, key);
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
fn find(shelf: &mut Shelf, key: Key) -> Option<&Arc<Tile>> {
    let place = shelf.iter().position(|entry| entry.as_ref().is_some_and(|entry| entry.0 == key))?;
    (0..place).rev().for_each(|earlier| shelf.swap(earlier, earlier + 1));
    shelf[0].as_ref().map(|entry| &entry.1)
}
