//! A person on foot, and the log of the walk.

use std::{ffi::c_char, mem::MaybeUninit};

use isoterra_bindings::{self as bindings, Ground, Point, Position, Stride, WalkLog, Walker};

use crate::{
    error::{Status, guard, needed},
    memory::{give, give_array, handle, new_text, read_array},
};

/// What lay straight ahead of a walker that had to turn aside or stop.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Barrier {
    /// Nothing was in its way.
    None = 0,
    /// Ground that is steeper than 45 degrees.
    Cliff = 1,
    /// Water that is deeper than 1.2 m.
    Water = 2,
    /// A trunk or a boulder.
    Object = 3,
    /// The end of the world.
    Edge = 4,
}

/// A walker on a ground from `isoterra_ground_for_walkers`. It stands at the place if it can, and otherwise within 8 m.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_new(
    ground: Option<&Ground>,
    x: f64,
    y: f64,
    walker: Option<&mut MaybeUninit<*mut Walker>>,
) -> Status {
    guard(|| give(walker, "walker", || Ok(handle(needed(ground, "ground")?.walker(x, y)?))))
}

/// The walker at the end of a log of `bytes`, from any of isoterra's languages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_walker_replay(
    ground: Option<&Ground>,
    log: *const u8,
    bytes: usize,
    walker: Option<&mut MaybeUninit<*mut Walker>>,
) -> Status {
    guard(|| {
        let log = unsafe { read_array(log, bytes, "log") }?;
        give(walker, "walker", || Ok(handle(needed(ground, "ground")?.replay(log)?)))
    })
}

/// A walker that goes on by itself from here, to predict with or to rewind to.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_clone(
    walker: Option<&Walker>,
    copy: Option<&mut MaybeUninit<*mut Walker>>,
) -> Status {
    guard(|| give(copy, "copy", || Ok(handle(needed(walker, "walker")?.clone()))))
}

/// Frees a walker. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_free(walker: Option<Box<Walker>>) {
    drop(walker);
}

/// Takes one step, or as much of it as the ground allows, and adds it to the log.
///
/// `heading` is degrees clockwise from north. `pace` is from 0, standing, to 100, a run of 5 m a second.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_step(
    walker: Option<&mut Walker>,
    heading: i32,
    pace: u32,
    barrier: Option<&mut MaybeUninit<Barrier>>,
) -> Status {
    guard(|| {
        give(barrier, "barrier", || {
            // A new barrier does not compile until it has a value of its own here.
            const VALUES: [Barrier; bindings::Barrier::ALL.len()] =
                [Barrier::Cliff, Barrier::Water, Barrier::Object, Barrier::Edge];
            Ok(needed(walker, "walker")?.step(heading, pace)?.map_or(Barrier::None, |met| VALUES[met as usize]))
        })
    })
}

/// Where its feet are.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_feet(walker: Option<&Walker>, feet: Option<&mut MaybeUninit<Point>>) -> Status {
    guard(|| give(feet, "feet", || Ok(needed(walker, "walker")?.feet())))
}

/// The point 1.7 m above its feet.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_eye(walker: Option<&Walker>, eye: Option<&mut MaybeUninit<Point>>) -> Status {
    guard(|| give(eye, "eye", || Ok(needed(walker, "walker")?.eye())))
}

/// Its world, its start and every step so far, of at most 24 hours.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_log(
    walker: Option<&Walker>,
    log: Option<&mut MaybeUninit<*mut u8>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(log, "log", count, || Ok(needed(walker, "walker")?.log()?)))
}

/// What a log of `bytes` holds, to check before a replay: its world's code, its start and its number of steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_walk_log_read(
    log: *const u8,
    bytes: usize,
    code: Option<&mut MaybeUninit<*mut c_char>>,
    start: Option<&mut MaybeUninit<Position>>,
    steps: Option<&mut MaybeUninit<u32>>,
) -> Status {
    guard(|| {
        let (start, steps) = (needed(start, "start")?, needed(steps, "steps")?);
        let log = WalkLog::from_bytes(unsafe { read_array(log, bytes, "log") }?)?;
        give(code, "code", || new_text(log.code()))?;
        start.write(log.start());
        steps.write(log.steps());
        Ok(())
    })
}

/// Each step of a log of `bytes`, as a ghost needs them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_walk_log_strides(
    log: *const u8,
    bytes: usize,
    strides: Option<&mut MaybeUninit<*mut Stride>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let log = WalkLog::from_bytes(unsafe { read_array(log, bytes, "log") }?)?;
        give_array(strides, "strides", count, || Ok(log.strides().collect()))
    })
}
