//! Hashes, seeds, random streams and days.

use std::{ffi::c_char, mem::MaybeUninit};

use isoterra_bindings::seeds;

use crate::{
    error::{Failure, Status, guard, needed},
    memory::{give, new_text, read_text},
};

/// Hashes a lattice point and a seed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_hash2(i: i32, j: i32, seed: u32) -> u32 {
    seeds::hash2(i, j, seed)
}

/// 32-bit FNV-1a over the text's UTF-16 code units, as it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_hash_text(text: *const c_char, hash: Option<&mut MaybeUninit<u32>>) -> Status {
    guard(|| give(hash, "hash", || Ok(seeds::hash_text(unsafe { read_text(text, "text") }?))))
}

/// The seed that a number or some typed text stands for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_parse_seed(text: *const c_char, seed: Option<&mut MaybeUninit<u32>>) -> Status {
    guard(|| give(seed, "seed", || Ok(seeds::parse_seed(unsafe { read_text(text, "text") }?)?)))
}

/// The first state of a stream of random numbers, for one purpose of your choosing.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_stream_start(seed: u32, purpose: u32) -> u32 {
    seeds::stream_start(seed, purpose)
}

fn draw_from(state: Option<&mut u32>, bound: Option<u32>, draw: Option<&mut MaybeUninit<u32>>) -> Result<(), Failure> {
    let (state, draw) = (needed(state, "state")?, needed(draw, "draw")?);
    let [drawn, next] = seeds::stream_draw(*state, bound);
    draw.write(drawn);
    *state = next;
    Ok(())
}

/// Draws a stream's next 32 bits, and moves its state on.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_stream_next(state: Option<&mut u32>, draw: Option<&mut MaybeUninit<u32>>) -> Status {
    guard(|| draw_from(state, None, draw))
}

/// Draws a whole number under `bound`, and moves the state on by one draw.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_stream_below(
    state: Option<&mut u32>,
    bound: u32,
    draw: Option<&mut MaybeUninit<u32>>,
) -> Status {
    guard(|| draw_from(state, Some(bound), draw))
}

/// A date with its year first, as YYYY-MM-DD. That text is the seed of the day's world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_parse_day(text: *const c_char, day: Option<&mut MaybeUninit<*mut c_char>>) -> Status {
    guard(|| give(day, "day", || new_text(seeds::parse_day(unsafe { read_text(text, "text") }?)?)))
}

/// The day, as YYYY-MM-DD, at some seconds since 1970 in an IANA zone such as "Asia/Seoul".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_day_at(
    seconds: i64,
    zone: *const c_char,
    day: Option<&mut MaybeUninit<*mut c_char>>,
) -> Status {
    guard(|| give(day, "day", || new_text(seeds::day_at(seconds, unsafe { read_text(zone, "zone") }?)?)))
}

/// When the next day begins in an IANA zone, in seconds since 1970.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_next_rollover(
    seconds: i64,
    zone: *const c_char,
    rollover: Option<&mut MaybeUninit<i64>>,
) -> Status {
    guard(|| {
        let zone = unsafe { read_text(zone, "zone") }?;
        give(rollover, "rollover", || Ok(seeds::next_rollover(seconds, zone)?))
    })
}
