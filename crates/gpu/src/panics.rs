//! Turns the panics with which wgpu and egui answer a lost device into errors.
//!
//! wgpu has no way to wait for a device that does not panic when the driver reports it lost.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use crate::GpuError;

thread_local! {
    /// Whether this thread is inside [`catch_loss`].
    static CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs a call whose only panic is for a lost device, and gives an error in the panic's place.
///
/// The panic's message is kept off standard error by a hook that is put in front of the program's
/// own, and passes every other panic on. Where panics abort, the call is simply made.
pub fn catch_loss<T>(call: impl FnOnce() -> T) -> Result<T, GpuError> {
    static QUIET_HOOK: Once = Once::new();
    // A hook cannot be set while a panic unwinds.
    if cfg!(panic = "abort") || std::thread::panicking() {
        return Ok(call());
    }
    QUIET_HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CATCHING.get() {
                previous(info);
            }
        }));
    });
    let was_catching = CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    CATCHING.set(was_catching);
    outcome.map_err(|_| GpuError::Unfinished)
}
