//! Hashes, seeds, random streams and days.

use std::{ffi::c_char, mem::MaybeUninit};

use isoterra::{Day, Seed, Stream, Zone};

use crate::{
    error::{IsoterraStatus, guard, needed},
    memory::{give, new_text, read_text},
};

/// Hashes a lattice point and a seed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_hash2(i: i32, j: i32, seed: u32) -> u32 {
    isoterra::hash2(i, j, seed)
}

/// 32-bit FNV-1a over the text's UTF-16 code units, as it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_hash_text(
    text: *const c_char,
    hash: Option<&mut MaybeUninit<u32>>,
) -> IsoterraStatus {
    guard(|| give(hash, "hash", || Ok(isoterra::hash_text(unsafe { read_text(text, "text") }?))))
}

/// The seed that a number or some typed text stands for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_parse_seed(
    text: *const c_char,
    seed: Option<&mut MaybeUninit<u32>>,
) -> IsoterraStatus {
    guard(|| give(seed, "seed", || Ok(unsafe { read_text(text, "text") }?.parse::<Seed>()?.0)))
}

/// The first state of a stream of random numbers, for one purpose of your choosing.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_stream_start(seed: u32, purpose: u32) -> u32 {
    Seed(seed).stream(purpose).state()
}

/// Draws a stream's next 32 bits, and moves its state on.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_stream_next(state: Option<&mut u32>, draw: Option<&mut MaybeUninit<u32>>) -> IsoterraStatus {
    guard(|| {
        let (state, draw) = (needed(state, "state")?, needed(draw, "draw")?);
        let mut stream = Stream::from_state(*state);
        draw.write(stream.next_u32());
        *state = stream.state();
        Ok(())
    })
}

/// A date with its year first, as YYYY-MM-DD. That text is the seed of the day's world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_parse_day(
    text: *const c_char,
    day: Option<&mut MaybeUninit<*mut c_char>>,
) -> IsoterraStatus {
    guard(|| give(day, "day", || new_text(unsafe { read_text(text, "text") }?.parse::<Day>()?)))
}

/// The day, as YYYY-MM-DD, at some seconds since 1970 in an IANA zone such as "Asia/Seoul".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_day_at(
    seconds: i64,
    zone: *const c_char,
    day: Option<&mut MaybeUninit<*mut c_char>>,
) -> IsoterraStatus {
    guard(|| give(day, "day", || new_text(unsafe { read_text(zone, "zone") }?.parse::<Zone>()?.day_at(seconds)?)))
}

/// When the next day begins in an IANA zone, in seconds since 1970.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_next_rollover(
    seconds: i64,
    zone: *const c_char,
    rollover: Option<&mut MaybeUninit<i64>>,
) -> IsoterraStatus {
    guard(|| {
        let zone: Zone = unsafe { read_text(zone, "zone") }?.parse()?;
        give(rollover, "rollover", || Ok(zone.next_rollover(seconds)?))
    })
}
