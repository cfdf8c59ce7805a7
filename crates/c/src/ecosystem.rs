//! The simulation of a living island.

use std::{ffi::c_char, mem::MaybeUninit};

use isoterra_bindings::{Census, Ecosystem, Events, Parcel, Weather, World};

use crate::{
    error::{Status, guard, needed},
    memory::{give, give_array, handle, new_text, read_array, read_text},
};

/// A bare island at tick 0, ready to live. An endless world is refused, and so is one in which nothing could grow.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_new(
    world: Option<&World>,
    ecosystem: Option<&mut MaybeUninit<*mut Ecosystem>>,
) -> Status {
    guard(|| give(ecosystem, "ecosystem", || Ok(handle(needed(world, "world")?.ecosystem()?))))
}

/// The ecosystem in a save of `bytes`, from any of isoterra's languages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_ecosystem_from_bytes(
    save: *const u8,
    bytes: usize,
    ecosystem: Option<&mut MaybeUninit<*mut Ecosystem>>,
) -> Status {
    guard(|| {
        let save = unsafe { read_array(save, bytes, "save") }?;
        give(ecosystem, "ecosystem", || Ok(handle(Ecosystem::from_bytes(save)?)))
    })
}

/// Its stored form, which names its world.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_to_bytes(
    ecosystem: Option<&Ecosystem>,
    save: Option<&mut MaybeUninit<*mut u8>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(save, "save", count, || Ok(needed(ecosystem, "ecosystem")?.to_bytes())))
}

/// An ecosystem that goes on by itself from here.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_clone(
    ecosystem: Option<&Ecosystem>,
    copy: Option<&mut MaybeUninit<*mut Ecosystem>>,
) -> Status {
    guard(|| give(copy, "copy", || Ok(handle(needed(ecosystem, "ecosystem")?.clone()))))
}

/// Frees an ecosystem. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_free(ecosystem: Option<Box<Ecosystem>>) {
    drop(ecosystem);
}

/// The share code of its world.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_code(
    ecosystem: Option<&Ecosystem>,
    code: Option<&mut MaybeUninit<*mut c_char>>,
) -> Status {
    guard(|| give(code, "code", || new_text(needed(ecosystem, "ecosystem")?.code())))
}

/// How many ticks it has been through.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_tick(
    ecosystem: Option<&Ecosystem>,
    tick: Option<&mut MaybeUninit<u32>>,
) -> Status {
    guard(|| give(tick, "tick", || Ok(needed(ecosystem, "ecosystem")?.tick())))
}

/// The fingerprint of its tick and of every cell.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_digest(
    ecosystem: Option<&Ecosystem>,
    digest: Option<&mut MaybeUninit<u64>>,
) -> Status {
    guard(|| give(digest, "digest", || Ok(needed(ecosystem, "ecosystem")?.digest().0)))
}

/// Goes through some ticks.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_advance(
    ecosystem: Option<&mut Ecosystem>,
    ticks: u32,
    events: Option<&mut MaybeUninit<Events>>,
) -> Status {
    guard(|| give(events, "events", || Ok(needed(ecosystem, "ecosystem")?.advance(ticks))))
}

/// Tends the cells around a place, and counts those that had need of it. `care` is "plant", "water", "fell" or
/// "douse". It is refused, and changes nothing, if no cell has need of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_ecosystem_tend(
    ecosystem: Option<&mut Ecosystem>,
    care: *const c_char,
    x: f64,
    y: f64,
    cells: Option<&mut MaybeUninit<u32>>,
) -> Status {
    guard(|| {
        let care = unsafe { read_text(care, "care") }?;
        give(cells, "cells", || Ok(needed(ecosystem, "ecosystem")?.tend(care, x, y)?))
    })
}

/// The time and the weather.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_weather(
    ecosystem: Option<&Ecosystem>,
    weather: Option<&mut MaybeUninit<Weather>>,
) -> Status {
    guard(|| give(weather, "weather", || Ok(needed(ecosystem, "ecosystem")?.weather())))
}

/// Counts its cells.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_census(
    ecosystem: Option<&Ecosystem>,
    census: Option<&mut MaybeUninit<Census>>,
) -> Status {
    guard(|| give(census, "census", || Ok(needed(ecosystem, "ecosystem")?.census())))
}

/// The cell that holds a place. At sea, `is_land` is false and the parcel is zeros.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_parcel(
    ecosystem: Option<&Ecosystem>,
    x: f64,
    y: f64,
    is_land: Option<&mut MaybeUninit<bool>>,
    parcel: Option<&mut MaybeUninit<Parcel>>,
) -> Status {
    guard(|| {
        let (is_land, parcel) = (needed(is_land, "is_land")?, needed(parcel, "parcel")?);
        let found = needed(ecosystem, "ecosystem")?.parcel(x, y)?;
        is_land.write(found.is_some());
        parcel.write(found.unwrap_or_default());
        Ok(())
    })
}

/// Every cell of land, by rows from the north-west.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ecosystem_parcels(
    ecosystem: Option<&Ecosystem>,
    parcels: Option<&mut MaybeUninit<*mut Parcel>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(parcels, "parcels", count, || Ok(needed(ecosystem, "ecosystem")?.parcels())))
}
