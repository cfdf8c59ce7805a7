//! A device and its queue, with a record of what has gone wrong on them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_channel::oneshot;
use wgpu::{BufferUsages, WasmNotSend};

use crate::{
    GpuError,
    adapters::adapter_name,
    meter::Meter,
    panics::{LOST_IN_POLL, catch_loss},
    scopes::{first_error, on_error},
    scratch::Scratch,
    setup::buffer,
    submit::drain_failed_submit,
    tables::Tables,
};

#[derive(Debug, Default)]
struct Health {
    is_lost: bool,
    /// The first error. Those that follow it are mostly its consequences.
    error: Option<GpuError>,
    /// Those who wait for [`Context::lost`].
    listeners: Vec<oneshot::Sender<()>>,
}

fn lock(health: &Mutex<Health>) -> MutexGuard<'_, Health> {
    health.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A thread that is waited for when this is dropped. A program that ends while a driver compiles can crash.
#[cfg(not(target_arch = "wasm32"))]
struct Joined(Option<std::thread::JoinHandle<()>>);

#[cfg(not(target_arch = "wasm32"))]
impl Drop for Joined {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            // A panic there has been printed, and its job has failed.
            _ = thread.join();
        }
    }
}

/// A device and its queue. Clones share them, and the record of their faults.
#[derive(Clone, Debug)]
pub struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) tables: Tables,
    pub(super) scratch: Arc<Scratch>,
    pub(super) meter: Arc<Meter>,
    health: Arc<Mutex<Health>>,
}

impl Context {
    /// Opens a device of our own. Its errors are recorded, where wgpu's default is to panic.
    pub async fn open(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features()
                & (wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::PIPELINE_STATISTICS_QUERY),
            required_limits: wgpu::Limits::defaults().or_worse_values_from(&adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) = opened.map_err(|error| GpuError::refused(adapter_name(&adapter.get_info()), &error))?;
        let context = Self::borrow(&device, &queue);

        let health = context.health.clone();
        on_error(&device, move |error| {
            lock(&health).error.get_or_insert(error);
        });
        let health = context.health.clone();
        device.set_device_lost_callback(move |_, _| {
            drain_failed_submit();
            lock(&health).is_lost = true;
            let listeners = std::mem::take(&mut lock(&health).listeners);
            for listener in listeners {
                _ = listener.send(());
            }
        });
        Ok(context)
    }

    /// Uses a caller's device, and leaves its handlers as they are.
    pub fn borrow(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (tables, scratch, meter, health) = Default::default();
        Self { device: device.clone(), queue: queue.clone(), tables, scratch, meter, health }
    }

    /// Whether both are clones of one, so that they can use each other's pipelines.
    pub fn is(&self, other: &Self) -> bool {
        self.tables.is(&other.tables)
    }

    /// A new buffer, which holds some values from the next submit on.
    pub fn buffer_of<T: bytemuck::NoUninit>(&self, label: &str, values: &[T], usage: BufferUsages) -> wgpu::Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let made = buffer(&self.device, label, bytes.len() as u64, usage | BufferUsages::COPY_DST);
        self.queue.write_buffer(&made, 0, bytes);
        made
    }

    /// [`Context::compile`] on a thread of its own, since a driver can take seconds. A browser compiles in another
    /// process anyway, and OpenGL's one context would keep every other thread waiting.
    pub(super) async fn compile_aside<T: WasmNotSend + 'static>(
        &self,
        make: impl FnOnce(&wgpu::Device) -> T + WasmNotSend + 'static,
    ) -> Result<T, GpuError> {
        #[cfg(not(target_arch = "wasm32"))]
        if self.device.adapter_info().backend != wgpu::Backend::Gl {
            let (context, (sender, compiled)) = (self.clone(), oneshot::channel());
            let _thread =
                Joined(Some(std::thread::spawn(move || _ = sender.send(pollster::block_on(context.compile(make))))));
            return compiled.await.unwrap_or(Err(GpuError::Unfinished));
        }
        self.compile(make).await
    }

    /// Makes pipelines, unless the driver refuses one.
    pub(super) async fn compile<T>(&self, make: impl FnOnce(&wgpu::Device) -> T) -> Result<T, GpuError> {
        let adapter = || adapter_name(&self.device.adapter_info());
        match first_error(&self.device, || make(&self.device)).await {
            (made, None) => Ok(made),
            (_, Some(GpuError::Rejected { reason })) => Err(GpuError::refused(adapter(), &reason)),
            (_, Some(other)) => Err(other),
        }
    }

    /// What has gone wrong. A lack of memory comes before a loss, which it can cause.
    pub fn fault(&self) -> Option<GpuError> {
        let health = lock(&self.health);
        let only_lost = health.is_lost && health.error != Some(GpuError::OutOfMemory);
        if only_lost { Some(GpuError::Unfinished) } else { health.error.clone() }
    }

    /// Records an error, unless there is an earlier one.
    pub fn record(&self, error: GpuError) {
        lock(&self.health).error.get_or_insert(error);
    }

    /// Records that some work did not finish, and gives the best reason that is known.
    pub fn unfinished(&self) -> GpuError {
        // A destroyed device reports its loss only when it is polled.
        _ = catch_loss(LOST_IN_POLL, || self.device.poll(wgpu::PollType::Poll));
        self.record(GpuError::Unfinished);
        self.fault().unwrap_or(GpuError::Unfinished)
    }

    /// Forgets a refused command, after which the device can go on, and returns it.
    pub fn take_rejection(&self) -> Option<GpuError> {
        let mut health = lock(&self.health);
        let is_lost = health.is_lost;
        health.error.take_if(|error| !is_lost && matches!(error, GpuError::Rejected { .. }))
    }

    /// Resolves when a device of our own is lost.
    pub fn lost(&self) -> impl Future<Output = ()> + use<> {
        let (listener, heard) = oneshot::channel();
        let mut health = lock(&self.health);
        // A listener that is dropped resolves the future at once.
        if !health.is_lost {
            health.listeners.push(listener);
        }
        async { _ = heard.await }
    }

    /// Blocks until a submission is done, or all of them. In a browser it returns at once.
    pub fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), GpuError> {
        match catch_loss(LOST_IN_POLL, || self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None })) {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(_)) | Err(_) => Err(self.unfinished()),
        }
    }

    /// Makes textures or buffers. A browser says only later that this failed, to the device's handler.
    #[cfg(target_arch = "wasm32")]
    pub fn allocate<T>(&self, make: impl FnOnce() -> T) -> (T, Option<GpuError>) {
        (make(), None)
    }

    /// Makes textures or buffers, and says if that failed.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn allocate<T>(&self, make: impl FnOnce() -> T) -> (T, Option<GpuError>) {
        let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::OutOfMemory];
        let [validation, memory] = filters.map(|filter| self.device.push_error_scope(filter));
        let made = make();
        let error = [memory.pop(), validation.pop()].into_iter().find_map(pollster::block_on);
        (made, error.as_ref().map(GpuError::from_wgpu))
    }
}
