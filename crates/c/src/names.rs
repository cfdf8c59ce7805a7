//! Names as C text that lasts as long as the process.

use std::{
    ffi::{CString, c_char},
    sync::LazyLock,
};

use isoterra_bindings::names;

type Names = LazyLock<Vec<CString>>;

static BIOMES: Names = LazyLock::new(|| c_texts(names::biomes()));
static KINDS: Names = LazyLock::new(|| c_texts(names::kinds()));
pub(crate) static PARAMS: Names = LazyLock::new(|| c_texts(names::params()));
pub(crate) static FACTS: Names = LazyLock::new(|| c_texts(names::facts()));

/// A parameter or a fact.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NamedValue {
    /// It lasts as long as the process, and is not yours to free.
    pub name: *const c_char,
    pub value: u32,
}

pub(crate) fn named(names: &'static [CString], values: Vec<u32>) -> Vec<NamedValue> {
    names.iter().zip(values).map(|(name, value)| NamedValue { name: name.as_ptr(), value }).collect()
}

fn c_texts(names: Vec<&str>) -> Vec<CString> {
    names.into_iter().flat_map(CString::new).collect()
}

fn name_in(names: &[CString], id: u32) -> *const c_char {
    names.get(id as usize).map_or(std::ptr::null(), |name| name.as_ptr())
}

/// The name of a built-in biome, or NULL past the last. It is not yours to free.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_biome_name(biome: u32) -> *const c_char {
    name_in(&BIOMES, biome)
}

/// The name of a kind of object, such as "oak", or NULL past the last. It is not yours to free.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_kind_name(kind: u32) -> *const c_char {
    name_in(&KINDS, kind)
}

/// The SIMD instructions that fill grids on this machine, such as "AVX2". It is not yours to free.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_instructions() -> *const c_char {
    static NAME: Names = LazyLock::new(|| c_texts(vec![names::instructions()]));
    name_in(&NAME, 0)
}
