//! Text, arrays and handles on their way across the boundary.

use std::{
    ffi::{CStr, c_char, c_void},
    mem::MaybeUninit,
};

use crate::error::{Failure, IsoterraStatus, needed};

/// The caller's text. `name` is the argument's.
///
/// # Safety
/// The pointer is null, or its text ends in a zero and outlives the call.
pub(crate) unsafe fn read_text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    let text = needed((!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }), name)?;
    text.to_str().map_err(|_| Failure(IsoterraStatus::BadInput, format!("`{name}` is not UTF-8")))
}

/// Refuses a null pointer, and a length that no memory has.
pub(crate) fn check_buffer(pointer: *const c_void, length: usize, name: &str) -> Result<(), Failure> {
    needed((!pointer.is_null()).then_some(()), name)?;
    match isize::try_from(length) {
        Ok(_) => Ok(()),
        Err(_) => Err(Failure(IsoterraStatus::BadBuffer, format!("`{name}` cannot be {length} bytes long"))),
    }
}

/// A copy for the caller to free with `isoterra_free`.
fn copy<T: Copy>(items: &[T]) -> Result<*mut T, Failure> {
    let bytes = size_of_val(items);
    // SAFETY: malloc aligns for any type, and the copy is no longer than the allocation.
    unsafe {
        let copy = libc::malloc(bytes.max(1)).cast::<T>();
        if copy.is_null() {
            return Err(Failure(IsoterraStatus::TooLarge, format!("there is no memory for {bytes} bytes")));
        }
        copy.copy_from_nonoverlapping(items.as_ptr(), items.len());
        Ok(copy)
    }
}

/// Writes a result to the argument `name`. The pointer is checked before the work is done.
pub(crate) fn give<T>(
    out: Option<&mut MaybeUninit<T>>,
    name: &str,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Result<(), Failure> {
    needed(out, name)?.write(work()?);
    Ok(())
}

/// [`give`] for an array, whose length goes to the argument `count`.
pub(crate) fn give_array<T: Copy>(
    out: Option<&mut MaybeUninit<*mut T>>,
    name: &str,
    count: Option<&mut MaybeUninit<usize>>,
    work: impl FnOnce() -> Result<Vec<T>, Failure>,
) -> Result<(), Failure> {
    let (out, count) = (needed(out, name)?, needed(count, "count")?);
    let items = work()?;
    out.write(copy(&items)?);
    count.write(items.len());
    Ok(())
}

pub(crate) fn new_text(text: impl ToString) -> Result<*mut c_char, Failure> {
    Ok(copy((text.to_string() + "\0").as_bytes())?.cast())
}

/// Frees text or an array that a function here gave you. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_free(memory: *mut c_void) {
    unsafe { libc::free(memory) }
}
