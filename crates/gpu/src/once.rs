//! Work that is done once for each key, however many callers wait for it.

use std::{
    pin::Pin,
    sync::{Mutex, PoisonError},
};

use futures_util::future::{FutureExt, Shared};
use wgpu::WasmNotSend;

use crate::GpuError;

/// A future that can be kept, and that another thread may finish where there are threads.
pub trait Task<T>: Future<Output = Result<T, GpuError>> + WasmNotSend + 'static {}
impl<T, F: Future<Output = Result<T, GpuError>> + WasmNotSend + 'static> Task<T> for F {}

/// A result that may still be to come. Awaiting it does the work, and `now_or_never` does what it can at once.
pub type Pending<T> = Shared<Pin<Box<dyn Task<T>>>>;

pub(crate) struct Once<Key, T>(Mutex<Vec<(Key, Pending<T>)>>);

impl<Key, T> Default for Once<Key, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: PartialEq, T: Clone> Once<Key, T> {
    pub fn get<F: Task<T>>(&self, key: Key, start: impl FnOnce() -> F) -> Pending<T> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pending)) = held.iter().find(|(known, _)| *known == key) {
            return pending.clone();
        }
        let task: Pin<Box<dyn Task<T>>> = Box::pin(start());
        let pending = task.shared();
        held.push((key, pending.clone()));
        pending
    }
}
