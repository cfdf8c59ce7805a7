//! Places, points and rectangles in metres.

use isoterra_core::{self as exact, InputError};

/// Metres east and south.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

impl Position {
    pub(crate) const NOWHERE: Self = Self { x: f64::NAN, y: f64::NAN };

    pub(crate) fn of(world: &exact::World, position: exact::Position) -> Self {
        let (x, y) = world.position_metres(position);
        Self { x, y }
    }

    pub(crate) fn within(self, world: &exact::World) -> Result<exact::Position, InputError> {
        world.position(self.x, self.y)
    }

    pub fn numbers(self) -> [f64; 2] {
        [self.x, self.y]
    }
}

impl From<[f64; 2]> for Position {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

/// Metres east, south and up. A normal has the same axes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Point {
    /// cbindgen:ignore
    pub const NOWHERE: Self = Self { x: f64::NAN, y: f64::NAN, z: f64::NAN };

    pub(crate) fn of(world: &exact::World, point: exact::Point) -> Self {
        world.point_metres(point).into()
    }

    pub(crate) fn above(world: &exact::World, position: exact::Position, height: exact::Height) -> Self {
        Self::of(world, exact::Point { position, height })
    }

    pub(crate) fn of_normal(normal: exact::Normal) -> Self {
        let [x, z, y] = normal.to_f32().map(f64::from);
        Self { x, y, z }
    }

    pub(crate) fn within(self, world: &exact::World) -> Result<exact::Point, InputError> {
        world.point(self.x, self.y, self.z)
    }

    pub fn numbers(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }
}

impl From<[f64; 3]> for Point {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

/// A rectangle, from its north-west corner.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Region {
    pub(crate) fn within(self, world: &exact::World) -> Result<exact::Region, InputError> {
        world.region(self.x, self.y, self.width, self.height)
    }
}

impl From<[f64; 4]> for Region {
    fn from([x, y, width, height]: [f64; 4]) -> Self {
        Self { x, y, width, height }
    }
}
