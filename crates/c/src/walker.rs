//! A person on foot, and the log of the walk.

use std::mem::MaybeUninit;

use isoterra::{Barrier, LoggedWalker, Stride, WalkLog};

use crate::{
    error::{IsoterraStatus, guard, needed},
    ground::IsoterraGround,
    memory::{check_buffer, give, give_array},
    queries::IsoterraPoint,
};

/// A person on foot, who moves the same on every machine. A second has 20 steps.
pub struct IsoterraWalker(LoggedWalker);

/// What lay straight ahead of a walker that had to turn aside or stop.
#[repr(C)]
pub enum IsoterraBarrier {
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

fn handle(walker: LoggedWalker) -> *mut IsoterraWalker {
    Box::into_raw(Box::new(IsoterraWalker(walker)))
}

/// A walker on a ground from `isoterra_ground_for_walkers`. It stands at the place if it can, and otherwise within 8 m.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_new(
    ground: Option<&IsoterraGround>,
    x: f64,
    y: f64,
    walker: Option<&mut MaybeUninit<*mut IsoterraWalker>>,
) -> IsoterraStatus {
    guard(|| {
        let ground = &needed(ground, "ground")?.0;
        let start = ground.world().position(x, y)?;
        give(walker, "walker", || Ok(handle(LoggedWalker::new(ground, start)?)))
    })
}

/// The walker at the end of a log of `bytes`, from any of isoterra's languages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_walker_replay(
    ground: Option<&IsoterraGround>,
    log: *const u8,
    bytes: usize,
    walker: Option<&mut MaybeUninit<*mut IsoterraWalker>>,
) -> IsoterraStatus {
    guard(|| {
        let ground = &needed(ground, "ground")?.0;
        check_buffer(log.cast(), bytes, "log")?;
        let log = WalkLog::from_bytes(unsafe { std::slice::from_raw_parts(log, bytes) })?;
        give(walker, "walker", || Ok(handle(LoggedWalker::replay(ground, log)?)))
    })
}

/// A walker that goes on by itself from here, to predict with or to rewind to.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_clone(
    walker: Option<&IsoterraWalker>,
    copy: Option<&mut MaybeUninit<*mut IsoterraWalker>>,
) -> IsoterraStatus {
    guard(|| give(copy, "copy", || Ok(handle(needed(walker, "walker")?.0.clone()))))
}

/// Frees a walker. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_free(walker: Option<Box<IsoterraWalker>>) {
    drop(walker);
}

/// Takes one step, or as much of it as the ground allows, and adds it to the log.
///
/// `heading` is degrees clockwise from north. `pace` is from 0, standing, to 100, a run of 5 m a second.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_step(
    walker: Option<&mut IsoterraWalker>,
    heading: i32,
    pace: u32,
    barrier: Option<&mut MaybeUninit<IsoterraBarrier>>,
) -> IsoterraStatus {
    guard(|| {
        let (IsoterraWalker(walker), stride) = (needed(walker, "walker")?, Stride::new(heading, pace)?);
        give(barrier, "barrier", || {
            Ok(match walker.step(stride) {
                None => IsoterraBarrier::None,
                Some(Barrier::Cliff) => IsoterraBarrier::Cliff,
                Some(Barrier::Water) => IsoterraBarrier::Water,
                Some(Barrier::Object) => IsoterraBarrier::Object,
                Some(_) => IsoterraBarrier::Edge,
            })
        })
    })
}

/// Where its feet are.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_feet(
    walker: Option<&IsoterraWalker>,
    feet: Option<&mut MaybeUninit<IsoterraPoint>>,
) -> IsoterraStatus {
    guard(|| {
        let walker = needed(walker, "walker")?.0.walker();
        give(feet, "feet", || Ok(IsoterraPoint::of(walker.ground().world(), walker.feet())))
    })
}

/// The point 1.7 m above its feet.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_eye(
    walker: Option<&IsoterraWalker>,
    eye: Option<&mut MaybeUninit<IsoterraPoint>>,
) -> IsoterraStatus {
    guard(|| {
        let walker = needed(walker, "walker")?.0.walker();
        give(eye, "eye", || Ok(IsoterraPoint::of(walker.ground().world(), walker.eye())))
    })
}

/// Its world, its start and every step so far, of at most 24 hours.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_walker_log(
    walker: Option<&IsoterraWalker>,
    log: Option<&mut MaybeUninit<*mut u8>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> IsoterraStatus {
    guard(|| give_array(log, "log", count, || Ok(needed(walker, "walker")?.0.log()?.to_bytes())))
}
