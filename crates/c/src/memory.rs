//! Text, arrays and handles on their way across the boundary.

use std::{
    alloc::Layout,
    ffi::{CStr, c_char, c_void},
    mem::MaybeUninit,
};

use crate::error::{Failure, Status, needed};

/// The caller's text. `name` is the argument's.
///
/// # Safety
/// The pointer is null, or its text ends in a zero and outlives the call.
pub(crate) unsafe fn read_text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    let text = needed((!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }), name)?;
    text.to_str().map_err(|_| Failure(Status::BadInput, format!("`{name}` is not UTF-8")))
}

/// Refuses a null pointer, one that is not aligned for its values, and a length that no memory has.
pub(crate) fn check_buffer<T>(pointer: *const T, count: usize, name: &str) -> Result<(), Failure> {
    needed((!pointer.is_null()).then_some(()), name)?;
    if !pointer.is_aligned() {
        return Err(Failure(Status::BadBuffer, format!("`{name}` is not aligned to {} bytes", align_of::<T>())));
    }
    match Layout::array::<T>(count) {
        Ok(_) => Ok(()),
        Err(_) => Err(Failure(Status::BadBuffer, format!("`{name}` cannot be {count} bytes long"))),
    }
}

/// The caller's array. `name` is the argument's.
///
/// # Safety
/// The pointer is null, or has `count` values that outlive the call.
pub(crate) unsafe fn read_array<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    check_buffer(pointer, count, name)?;
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Memory for the caller to free with `isoterra_free`. It is aligned for any type.
pub(crate) fn allocate(bytes: usize) -> Result<*mut u8, Failure> {
    // SAFETY: any size is allowed, and 1 keeps an empty array from looking like a failure.
    let memory = unsafe { libc::malloc(bytes.max(1)) };
    if memory.is_null() {
        return Err(Failure(Status::TooLarge, format!("there is no memory for {bytes} bytes")));
    }
    Ok(memory.cast())
}

fn copy<T: Copy>(items: &[T]) -> Result<*mut T, Failure> {
    let copy = allocate(size_of_val(items))?.cast::<T>();
    // SAFETY: the copy is no longer than the allocation.
    unsafe { copy.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    Ok(copy)
}

/// A handle for the caller to free with its own function.
pub(crate) fn handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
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

/// Frees text, an array or a mesh that a function here gave you. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_free(memory: *mut c_void) {
    unsafe { libc::free(memory) }
}
