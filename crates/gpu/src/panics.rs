//! Turns the panics with which wgpu and egui answer a lost device into errors.
//!
//! wgpu has no way to wait for a device that does not panic when the driver reports it lost.

use std::{
    any::Any,
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use crate::GpuError;

/// How the panic of wgpu's `poll` begins.
pub const LOST_IN_POLL: &str = "Error in Device::poll";

thread_local! {
    /// The words of the panic that this thread expects, while it is inside [`catch_loss`].
    static EXPECTED: Cell<Option<&'static str>> = const { Cell::new(None) };
}

fn is_expected(payload: &(dyn Any + Send), words: &str) -> bool {
    let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    message.is_some_and(|message| message.contains(words))
}

/// Runs a call that answers a lost device with a panic that has these `words`, and gives an error in that panic's place.
///
/// Its message is kept off standard error by a hook that is put in front of the program's own. Any other
/// panic is a bug, and goes on as it would have. Where panics abort, the call is simply made.
pub fn catch_loss<T>(words: &'static str, call: impl FnOnce() -> T) -> Result<T, GpuError> {
    static QUIET_HOOK: Once = Once::new();
    // A hook cannot be set while a panic unwinds.
    if cfg!(panic = "abort") || std::thread::panicking() {
        return Ok(call());
    }
    QUIET_HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !EXPECTED.get().is_some_and(|words| is_expected(info.payload(), words)) {
                previous(info);
            }
        }));
    });
    let outer = EXPECTED.replace(Some(words));
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    EXPECTED.set(outer);
    match outcome {
        Ok(value) => Ok(value),
        Err(payload) if is_expected(&*payload, words) => Err(GpuError::Unfinished),
        Err(payload) => panic::resume_unwind(payload),
    }
}

#[test]
fn only_the_panic_of_a_lost_device_becomes_an_error() {
    let lost = catch_loss(LOST_IN_POLL, || panic!("Error in {}: the device is lost", "Device::poll"));
    assert_eq!(lost, Err::<(), _>(GpuError::Unfinished));
    assert!(panic::catch_unwind(|| catch_loss(LOST_IN_POLL, || panic!("a bug in a callback"))).is_err());
}
