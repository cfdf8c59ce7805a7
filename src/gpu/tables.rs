//! Keeps the water tables that a device has been sent, since each is about 15 MB.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use wgpu::BufferUsages as Usage;

use super::setup::buffer;
use crate::{watershed::prepare::Watershed, world::World};

/// Two worlds side by side, and the one before them.
const MOST_TABLES: usize = 3;

/// A watershed, and the buffer that holds its table.
type Table = (Weak<Watershed>, wgpu::Buffer);

/// The tables on one device, the last used first. Clones share them.
#[derive(Clone, Debug, Default)]
pub(super) struct Tables(Arc<Mutex<Vec<Table>>>);

impl Tables {
    /// A buffer that holds a world's table.
    pub fn of(&self, world: &World, device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::Buffer {
        let upload = || {
            let table =
                buffer(device, "water table", world.water_table().len() as u64, Usage::STORAGE | Usage::COPY_DST);
            queue.write_buffer(&table, 0, world.water_table());
            table
        };
        let Some(own) = world.stages.watershed().map(Arc::downgrade) else { return upload() };
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = held.iter().position(|(watershed, _)| watershed.ptr_eq(&own)).map(|index| held.remove(index).1);
        held.retain(|(watershed, _)| watershed.strong_count() > 0);
        held.truncate(MOST_TABLES - 1);
        held.insert(0, (own, found.unwrap_or_else(upload)));
        held[0].1.clone()
    }
}
