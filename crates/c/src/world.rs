//! Making, naming and freeing worlds.

use std::{ffi::c_char, mem::MaybeUninit, time::UNIX_EPOCH};

use isoterra_bindings::{Landmarks, World, WorldInfo};

use crate::{
    error::{Failure, Status, guard, needed},
    images::isoterra_world_from_images,
    memory::{give, give_array, handle, new_text, read_text},
    names::{FACTS, NamedValue, PARAMS, named},
};

/// The world of a seed: a number, any text, a share code or a link to the page.
///
/// `options` may be NULL. It gives a preset and parameters as a link does: "preset=wild&extent=4096".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_new(
    seed: *const c_char,
    options: *const c_char,
    world: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    guard(|| {
        let seed = unsafe { read_text(seed, "seed") }?;
        let options = if options.is_null() { "" } else { unsafe { read_text(options, "options") }? };
        let pairs = options.split('&').filter(|pair| !pair.trim().is_empty());
        let pairs: Vec<_> = pairs.map(|pair| pair.split_once('=')).collect::<Option<_>>().ok_or_else(|| {
            Failure(Status::BadInput, "each option is a name and a value, as in \"preset=wild&extent=4096\"".into())
        })?;
        let now = UNIX_EPOCH.elapsed().ok().map(|time| time.as_secs() as i64);
        give(world, "world", || Ok(handle(World::new(seed, pairs, now)?)))
    })
}

/// `recipe` is a built-in recipe's name, or a recipe's text. `set` may be NULL. It has values for the recipe, with
/// semicolons between them: "size = 2 km; depth = 300 m".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_from_recipe(
    seed: *const c_char,
    recipe: *const c_char,
    set: *const c_char,
    world: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    unsafe { isoterra_world_from_images(seed, recipe, set, std::ptr::null(), 0, world) }
}

/// The world in the text of a world file, or of the JSON beside an export.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_from_file(
    text: *const c_char,
    world: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    guard(|| give(world, "world", || Ok(handle(World::from_file(unsafe { read_text(text, "text") }?.as_bytes())?))))
}

/// A new world with more edits after this one's own. `edits` is a JSON array, as in a world file:
/// [{"kind": "flatten", "at": [-1400, -4900], "radius": 80, "height": 30}]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_with_edits(
    world: Option<&World>,
    edits: *const c_char,
    edited: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    guard(|| {
        give(edited, "edited", || {
            Ok(handle(needed(world, "world")?.with_edits(unsafe { read_text(edits, "edits") }?)?))
        })
    })
}

/// Frees a world. Its grounds, walkers and ecosystems go on working. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_free(world: Option<Box<World>>) {
    drop(world);
}

/// The hash of its whole definition, as 64 hex digits. Equal ids mean the same world in every respect.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_id(world: Option<&World>, id: Option<&mut MaybeUninit<*mut c_char>>) -> Status {
    guard(|| give(id, "id", || new_text(needed(world, "world")?.id())))
}

/// How much work its recipe and its edits take. An edit that covers the whole island costs 1.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_cost(world: Option<&World>, cost: Option<&mut MaybeUninit<u32>>) -> Status {
    guard(|| give(cost, "cost", || Ok(needed(world, "world")?.cost())))
}

/// Sets the greatest cost that this process takes on. Dearer files, saves and edits are refused. It starts at 500.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_set_cost_limit(limit: u32) {
    isoterra_bindings::set_cost_limit(limit);
}

/// Its share code. With edits, or a recipe that is not built in, it is a name that is refused when it is opened.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_code(world: Option<&World>, code: Option<&mut MaybeUninit<*mut c_char>>) -> Status {
    guard(|| give(code, "code", || new_text(needed(world, "world")?.code())))
}

/// The text of its world file, which has its edits. A world with images needs `isoterra_world_to_bytes`.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_to_file(world: Option<&World>, text: Option<&mut MaybeUninit<*mut c_char>>) -> Status {
    guard(|| give(text, "text", || new_text(needed(world, "world")?.to_file()?)))
}

/// What to tell a player whose seed, such as "1,234", was read as text, or who asked an endless world for
/// rivers. Otherwise it is "".
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_note(world: Option<&World>, note: Option<&mut MaybeUninit<*mut c_char>>) -> Status {
    guard(|| give(note, "note", || new_text(needed(world, "world")?.note().unwrap_or_default())))
}

/// Its seed and its scale.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_info(world: Option<&World>, info: Option<&mut MaybeUninit<WorldInfo>>) -> Status {
    guard(|| give(info, "info", || Ok(needed(world, "world")?.info())))
}

/// The value of 0 m in its 16-bit layers. It is 8192 unless a recipe sets `heights`.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_sea_level_u16(world: Option<&World>, value: Option<&mut MaybeUninit<i32>>) -> Status {
    guard(|| give(value, "value", || Ok(needed(world, "world")?.sea_level_u16())))
}

/// Every parameter, by its name.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_params(
    world: Option<&World>,
    params: Option<&mut MaybeUninit<*mut NamedValue>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(params, "params", count, || Ok(named(&PARAMS, needed(world, "world")?.params()))))
}

/// The facts of its ground before rivers, age and edits, such as "peak_m", as `isoterra info` has them.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_facts(
    world: Option<&World>,
    facts: Option<&mut MaybeUninit<*mut NamedValue>>,
    count: Option<&mut MaybeUninit<usize>>,
    landmarks: Option<&mut MaybeUninit<Landmarks>>,
) -> Status {
    guard(|| {
        let (landmarks, found) = (needed(landmarks, "landmarks")?, needed(world, "world")?.facts());
        give_array(facts, "facts", count, || Ok(named(&FACTS, found.values)))?;
        landmarks.write(found.landmarks);
        Ok(())
    })
}

/// Its digest, which `isoterra info` prints as sixteen hex digits.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_digest(world: Option<&World>, digest: Option<&mut MaybeUninit<u64>>) -> Status {
    guard(|| give(digest, "digest", || Ok(needed(world, "world")?.digest().0)))
}

/// Makes its rivers and erosion now, which takes some tenths of a second. Otherwise its first use does.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_prepare(world: Option<&World>) -> Status {
    guard(|| {
        needed(world, "world")?.prepare();
        Ok(())
    })
}
