//! What a world says of one place, and of a grid.

use std::{
    ffi::{CString, c_char, c_void},
    mem::MaybeUninit,
    sync::LazyLock,
};

use isoterra::{Biome, Cover, Cpu, Grid, InputError, Kind, Layer, Normal, Point, Region, World};

use crate::{
    error::{IsoterraStatus, guard, needed},
    memory::{check_buffer, give, read_text},
    world::IsoterraWorld,
};

/// Metres east, south and up. A normal has the same axes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct IsoterraPoint {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl IsoterraPoint {
    pub(crate) const NOWHERE: Self = Self { x: f64::NAN, y: f64::NAN, z: f64::NAN };

    pub(crate) fn of(world: &World, point: Point) -> Self {
        let [x, y, z] = world.point_metres(point);
        Self { x, y, z }
    }

    pub(crate) fn of_normal(normal: Normal) -> Self {
        let [x, z, y] = normal.to_f32().map(f64::from);
        Self { x, y, z }
    }
}

/// A rectangle, from its north-west corner.
#[repr(C)]
pub struct IsoterraRegion {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl IsoterraRegion {
    pub(crate) fn within(&self, world: &World) -> Result<Region, InputError> {
        world.region(self.x, self.y, self.width, self.height)
    }
}

/// The ground at one place.
#[repr(C)]
pub struct IsoterraSample {
    /// The height of the ground, or of the bed under water.
    pub height: f64,
    /// The surface of the sea, a lake or a river, or NaN where the ground is dry.
    pub water: f64,
    /// See `isoterra_biome_name`.
    pub biome: u8,
    /// From 0, arid, to 255.
    pub moisture: u8,
    /// From 0, frozen, to 255.
    pub temperature: u8,
}

/// Four weights that add up to 255, and the density of trees from 0 to 255.
#[repr(C)]
pub struct IsoterraCover {
    pub grass: u8,
    pub rock: u8,
    pub sand: u8,
    pub snow: u8,
    pub forest: u8,
}

fn c_texts(names: impl Iterator<Item = &'static str>) -> Vec<CString> {
    names.flat_map(CString::new).collect()
}

fn name_in(names: &[CString], id: u32) -> *const c_char {
    names.get(id as usize).map_or(std::ptr::null(), |name| name.as_ptr())
}

/// The name of a biome, or NULL past the last. It is not yours to free.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_biome_name(biome: u32) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| c_texts(Biome::all().map(Biome::name)));
    name_in(&NAMES, biome)
}

/// The name of a kind of object, such as "oak", or NULL past the last. It is not yours to free.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_kind_name(kind: u32) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| c_texts(Kind::all().map(Kind::name)));
    name_in(&NAMES, kind)
}

/// The height of the ground, or of the bed under water.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_height(
    world: Option<&IsoterraWorld>,
    x: f64,
    y: f64,
    height: Option<&mut MaybeUninit<f64>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        give(height, "height", || Ok(world.metres(world.height(world.position(x, y)?))))
    })
}

/// The height, the water and the climate together.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_sample(
    world: Option<&IsoterraWorld>,
    x: f64,
    y: f64,
    sample: Option<&mut MaybeUninit<IsoterraSample>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        let at = world.position(x, y)?;
        give(sample, "sample", || {
            let sample = world.sample(at);
            Ok(IsoterraSample {
                height: world.metres(sample.height()),
                water: world.water(at).map_or(f64::NAN, |level| world.metres(level)),
                biome: sample.biome().id(),
                moisture: sample.moisture(),
                temperature: sample.temperature(),
            })
        })
    })
}

/// The ground's unit normal, measured over a metre.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_normal(
    world: Option<&IsoterraWorld>,
    x: f64,
    y: f64,
    normal: Option<&mut MaybeUninit<IsoterraPoint>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        give(normal, "normal", || Ok(IsoterraPoint::of_normal(world.normal(world.position(x, y)?))))
    })
}

/// The values of the `paint` and `forest` layers.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_cover(
    world: Option<&IsoterraWorld>,
    x: f64,
    y: f64,
    cover: Option<&mut MaybeUninit<IsoterraCover>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        let Cover { grass, rock, sand, snow, forest, .. } = world.cover(world.position(x, y)?);
        give(cover, "cover", || Ok(IsoterraCover { grass, rock, sand, snow, forest }))
    })
}

/// A dry, gentle place to start, the same for everyone. Its parts are NaN if the world has none.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_spawn(
    world: Option<&IsoterraWorld>,
    spawn: Option<&mut MaybeUninit<IsoterraPoint>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        let on_ground = |position| IsoterraPoint::of(world, Point { position, height: world.height(position) });
        give(spawn, "spawn", || Ok(world.spawn().map_or(IsoterraPoint::NOWHERE, on_ground)))
    })
}

/// The bytes that a grid of a layer takes. A grid has 2 to 131,073 samples a side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_fill_size(
    layer: *const c_char,
    width: u32,
    height: u32,
    bytes: Option<&mut MaybeUninit<u64>>,
) -> IsoterraStatus {
    guard(|| {
        let layer: Layer = unsafe { read_text(layer, "layer") }?.parse()?;
        let anywhere = Grid::new(Region::ISLAND, width, height)?;
        give(bytes, "bytes", || Ok(layer.bytes_for(&anywhere)))
    })
}

/// Fills your buffer of `bytes` with a grid, north row first, on all of the processor's threads.
///
/// The samples reach all four edges of `region`, which may be NULL for the whole island. A sample is:
/// - a uint16_t in "height", "water" and "fbm"
/// - a uint8_t in "biome", "moisture", "temperature", "slope", "forest" and "flow"
/// - four uint8_t in "map", "normal", "paint" and "splat"
/// - two int32_t in "samples", of which the first is the height in 256ths of a 16-bit step above the sea
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_fill(
    world: Option<&IsoterraWorld>,
    layer: *const c_char,
    region: Option<&IsoterraRegion>,
    width: u32,
    height: u32,
    buffer: *mut c_void,
    bytes: usize,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        let layer = unsafe { read_text(layer, "layer") }?.parse()?;
        let grid = match region {
            Some(region) => Grid::new(region.within(world)?, width, height)?,
            None => Grid::island(width, height)?,
        };
        check_buffer(buffer, bytes, "buffer")?;
        let buffer = unsafe { std::slice::from_raw_parts_mut(buffer.cast(), bytes) };
        Ok(Cpu::new().fill_buffer(world, &grid, layer, buffer)?)
    })
}
