//! Keeps the tables of water and of edits that a device has been sent, since one can be 15 MB.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use isoterra_core::{World, edit::table::EditTable, water::watershed::prepare::Watershed};
use wgpu::BufferUsages as Usage;

use crate::setup::buffer;

/// Two worlds side by side, and the one before them.
const MOST_TABLES: usize = 3;

/// The buffers that hold the tables of some owners, the last used first.
#[derive(Debug)]
struct Recent<T>(Mutex<Vec<(Weak<T>, wgpu::Buffer)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Recent<T> {
    /// The buffer of an owner's table. A table that has no owner is only a few words, and is not kept.
    fn of(&self, owner: Option<&Arc<T>>, upload: impl FnOnce() -> wgpu::Buffer) -> wgpu::Buffer {
        let Some(own) = owner.map(Arc::downgrade) else { return upload() };
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = held.iter().position(|(owner, _)| owner.ptr_eq(&own)).map(|index| held.remove(index).1);
        held.retain(|(owner, _)| owner.strong_count() > 0);
        held.truncate(MOST_TABLES - 1);
        held.insert(0, (own, found.unwrap_or_else(upload)));
        held[0].1.clone()
    }
}

/// The tables on one device. Clones share them.
#[derive(Clone, Debug, Default)]
pub(super) struct Tables(Arc<(Recent<Watershed>, Recent<EditTable>)>);

impl Tables {
    /// The buffers that hold a world's hydrology buffer and its edit table.
    pub fn of(&self, world: &World, device: &wgpu::Device, queue: &wgpu::Queue) -> [wgpu::Buffer; 2] {
        let upload = |label, words: &[i32]| {
            let bytes: &[u8] = bytemuck::cast_slice(words);
            let table = buffer(device, label, bytes.len() as u64, Usage::STORAGE | Usage::COPY_DST);
            queue.write_buffer(&table, 0, bytes);
            table
        };
        let (waters, edits) = &*self.0;
        [
            waters.of(world.stages.watershed(), || upload("hydrology buffer", world.stages.hydrology())),
            edits.of(world.stages.edit_table(), || upload("edit table", world.stages.edit_words())),
        ]
    }
}
