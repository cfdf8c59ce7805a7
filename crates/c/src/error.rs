//! Statuses, the message of each thread's last failure, and the guard that no panic passes.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

use isoterra_bindings::{ImageError, InputError, RouteError};

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The results have been written.
    Ok = 0,
    /// A pointer that is needed was NULL.
    NullPointer = 1,
    /// Text that cannot be read, or a number that is NaN or out of range.
    BadInput = 2,
    /// A buffer that is too short, or not aligned for its values.
    BadBuffer = 3,
    /// A request past a limit, or past the memory that there is.
    TooLarge = 4,
    /// A fault in isoterra itself. Please report it, with its message.
    Panic = 5,
}

pub(crate) struct Failure(pub Status, pub String);

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        let status = match error {
            InputError::Buffer { .. } => Status::BadBuffer,
            InputError::GridSize { given: 2.., .. }
            | InputError::HeightmapSize { given: 1.., .. }
            | InputError::MeshTooLarge
            | InputError::OutOfMemory { .. }
            | InputError::TooManyPlaces
            | InputError::RangeTooLarge
            | InputError::RayTooLong
            | InputError::LogTooLong
            | InputError::Image(ImageError::Size { columns: 2.., rows: 2.., .. })
            | InputError::Route(RouteError::TooLarge)
            | InputError::Cost(_)
            | InputError::WorldFileTooLarge => Status::TooLarge,
            _ => Status::BadInput,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of a function, and turns its failure or its panic into a status and a message.
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure(Status::Panic, format!("a fault in isoterra: {}", text.unwrap_or("no message"))))
    });
    let Err(Failure(status, message)) = outcome else { return Status::Ok };
    // A thread that is ending has nowhere to keep it.
    let message = CString::new(message.replace('\0', "")).unwrap_or_default();
    LAST_ERROR.try_with(|last| last.replace(message)).ok();
    status
}

/// What a pointer points to, unless it is null. `name` is the argument's.
pub(crate) fn needed<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure(Status::NullPointer, format!("`{name}` is NULL")))
}

/// What was wrong in this thread's last call that failed, or "". It lasts until the thread's next
/// failure, and is not yours to free.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("row {} is\0 missing", 7)), Status::Panic);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("a fault in isoterra: row 7 is missing"));
    }
}
