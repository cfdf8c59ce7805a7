//! Lets a Vulkan queue finish when its device is lost in the middle of a submit.
//!
//! A driver may report the loss and still run the work, and Vulkan counts that work as pending.
//! wgpu frees it at once, so a driver that runs on the CPU reads freed memory and crashes. The
//! device's lost callback runs just before that, which is the only chance to wait.

use std::cell::RefCell;

thread_local! {
    /// The queue that this thread is submitting to.
    static SUBMITTING: RefCell<Option<wgpu::Queue>> = const { RefCell::new(None) };
}

/// Makes a call that submits to `queue`, in such a way that [`drain_failed_submit`] knows of it.
pub fn submitting<T>(queue: &wgpu::Queue, call: impl FnOnce(&wgpu::Queue) -> T) -> T {
    SUBMITTING.set(Some(queue.clone()));
    let outcome = call(queue);
    SUBMITTING.set(None);
    outcome
}

/// Waits for the queue that this thread is submitting to, if there is one. For the lost callback.
pub(super) fn drain_failed_submit() {
    #[cfg(any(windows, target_os = "linux", target_os = "android", target_os = "freebsd"))]
    if let Some(queue) = SUBMITTING.take() {
        use wgpu::hal::{Queue as _, api::Vulkan};
        // SAFETY: nothing is destroyed through the handle. Waiting needs the queue to itself: wgpu
        // holds its submit lock while a submit fails, and refuses all later work for a lost device.
        #[expect(unsafe_code, reason = "wgpu's own waits leave out a submit that failed")]
        unsafe {
            _ = queue.as_hal::<Vulkan>().map(|queue| queue.wait_for_idle());
        }
    }
}
