//! Making, naming and freeing worlds.

use std::{ffi::c_char, mem::MaybeUninit, time::UNIX_EPOCH};

use isoterra::{Code, Cpu, Param, World};

use crate::{
    error::{Failure, IsoterraStatus, guard, needed},
    memory::{give, new_text, read_text},
};

/// A pure function from position to integers.
pub struct IsoterraWorld(pub(crate) World);

/// The numbers that give a world its scale.
#[repr(C)]
pub struct IsoterraWorldInfo {
    /// The number that its seed stands for.
    pub seed: u32,
    /// The width of its island in metres.
    pub extent: u32,
    /// The metres in one step of a 16-bit height. The sea is at 8192.
    pub metres_per_u16: f64,
}

fn handle(world: World) -> *mut IsoterraWorld {
    Box::into_raw(Box::new(IsoterraWorld(world)))
}

/// The world of a seed: a number, any text, a share code or a link to the page.
///
/// `options` may be NULL. It gives a preset and parameters as a link does: "preset=wild&extent=4096".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_new(
    seed: *const c_char,
    options: *const c_char,
    world: Option<&mut MaybeUninit<*mut IsoterraWorld>>,
) -> IsoterraStatus {
    guard(|| {
        let seed = unsafe { read_text(seed, "seed") }?;
        let options = if options.is_null() { "" } else { unsafe { read_text(options, "options") }? };
        let pairs = options.split('&').filter(|pair| !pair.trim().is_empty());
        let pairs: Vec<_> = pairs.map(|pair| pair.split_once('=')).collect::<Option<_>>().ok_or_else(|| {
            Failure(
                IsoterraStatus::BadInput,
                "each option is a name and a value, as in \"preset=wild&extent=4096\"".into(),
            )
        })?;
        let now = UNIX_EPOCH.elapsed().ok().map(|time| time.as_secs() as i64);
        give(world, "world", || Ok(handle(Code::from_options(seed, pairs, now)?.0.into())))
    })
}

/// The world in the text of a world file, or of the JSON beside an export.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_from_file(
    text: *const c_char,
    world: Option<&mut MaybeUninit<*mut IsoterraWorld>>,
) -> IsoterraStatus {
    guard(|| give(world, "world", || Ok(handle(World::from_file(unsafe { read_text(text, "text") }?)?))))
}

/// A new world with more edits after this one's own. `edits` is a JSON array, as in a world file:
/// [{"kind": "flatten", "at": [-1400, -4900], "radius": 80, "height": 30}]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_with_edits(
    world: Option<&IsoterraWorld>,
    edits: *const c_char,
    edited: Option<&mut MaybeUninit<*mut IsoterraWorld>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        give(edited, "edited", || Ok(handle(world.with_json_edits(unsafe { read_text(edits, "edits") }?)?)))
    })
}

/// Frees a world. Its grounds and walkers go on working. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_free(world: Option<Box<IsoterraWorld>>) {
    drop(world);
}

/// Its share code, which leaves out any edits.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_code(
    world: Option<&IsoterraWorld>,
    code: Option<&mut MaybeUninit<*mut c_char>>,
) -> IsoterraStatus {
    guard(|| give(code, "code", || new_text(needed(world, "world")?.0.code())))
}

/// The text of its world file, which has its edits.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_to_file(
    world: Option<&IsoterraWorld>,
    text: Option<&mut MaybeUninit<*mut c_char>>,
) -> IsoterraStatus {
    guard(|| give(text, "text", || new_text(needed(world, "world")?.0.to_file())))
}

/// Its seed and its scale.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_info(
    world: Option<&IsoterraWorld>,
    info: Option<&mut MaybeUninit<IsoterraWorldInfo>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        let (seed, extent) = (world.seed().0, world.params().get(Param::Extent));
        give(info, "info", || Ok(IsoterraWorldInfo { seed, extent, metres_per_u16: world.metres_per_u16() }))
    })
}

/// Its digest, which `isoterra info` prints as sixteen hex digits.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_digest(
    world: Option<&IsoterraWorld>,
    digest: Option<&mut MaybeUninit<u64>>,
) -> IsoterraStatus {
    guard(|| give(digest, "digest", || Ok(Cpu::new().digest(&needed(world, "world")?.0).0)))
}

/// Makes its rivers and erosion now, which takes some tenths of a second. Otherwise its first use does.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_prepare(world: Option<&IsoterraWorld>) -> IsoterraStatus {
    guard(|| {
        Cpu::new().prepare(&needed(world, "world")?.0);
        Ok(())
    })
}
