//! Passability, routes, flow fields, sites, starts and roads.

use std::{ffi::c_char, mem::MaybeUninit, ptr::null_mut};

use isoterra_bindings::{
    Flow, FlowField, Follower, Ground, Mover, Passability, PassabilityInfo, Point, Position, Region, Route, RouteInfo,
    Stride, World,
};

use crate::{
    error::{Status, guard, needed},
    memory::{give, give_array, handle, read_text},
};

/// A point on a road's middle line.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RoadPoint {
    pub at: Point,
    /// Its road's number among the world's `road` edits, from 0.
    pub road: u32,
}

/// The mover that a walker is.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_mover_default() -> Mover {
    Mover::default()
}

/// Where a mover can go. `region` may be NULL for the whole world, and `mover` for a walker. `spacing` is the side of a
/// cell: the ground's own, doubled up to six times, or 0 for the finest that fits in 17 million cells.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_passability_new(
    ground: Option<&Ground>,
    region: Option<&Region>,
    mover: Option<&Mover>,
    spacing: f64,
    grid: Option<&mut MaybeUninit<*mut Passability>>,
) -> Status {
    guard(|| {
        let (mover, spacing) = (mover.copied().unwrap_or_default(), (spacing != 0.0).then_some(spacing));
        give(grid, "grid", || Ok(handle(needed(ground, "ground")?.passability(region.copied(), mover, spacing)?)))
    })
}

/// Frees a grid. Its routes and flow fields go on working. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_passability_free(grid: Option<Box<Passability>>) {
    drop(grid);
}

/// Where its cells lie.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_passability_info(
    grid: Option<&Passability>,
    info: Option<&mut MaybeUninit<PassabilityInfo>>,
) -> Status {
    guard(|| give(info, "info", || Ok(needed(grid, "grid")?.info())))
}

/// The connected part of each cell, north row first. Parts count from 1, and 0 is a cell that is not passable.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_passability_parts(
    grid: Option<&Passability>,
    parts: Option<&mut MaybeUninit<*mut u32>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(parts, "parts", count, || Ok(needed(grid, "grid")?.parts().to_vec())))
}

/// The part of the cell at a place. It is 0 outside the grid.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_passability_part(
    grid: Option<&Passability>,
    x: f64,
    y: f64,
    part: Option<&mut MaybeUninit<u32>>,
) -> Status {
    guard(|| give(part, "part", || Ok(needed(grid, "grid")?.part(x, y)?)))
}

/// Whether there is a route between two places in the grid. It takes no search.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_passability_connects(
    grid: Option<&Passability>,
    from: Option<&Position>,
    to: Option<&Position>,
    connects: Option<&mut MaybeUninit<bool>>,
) -> Status {
    guard(|| {
        give(connects, "connects", || Ok(needed(grid, "grid")?.connects(*needed(from, "from")?, *needed(to, "to")?)?))
    })
}

/// Makes long routes several times as quick to find, and changes none. It takes 32 bytes for each cell.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_passability_prepare(grid: Option<&Passability>) -> Status {
    guard(|| {
        needed(grid, "grid")?.prepare();
        Ok(())
    })
}

/// The cheapest route between two places in the grid, or NULL if there is no way. An end that is not passable is moved
/// to the nearest cell that is, within 8 m.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_passability_route(
    grid: Option<&Passability>,
    from: Option<&Position>,
    to: Option<&Position>,
    route: Option<&mut MaybeUninit<*mut Route>>,
) -> Status {
    guard(|| {
        give(route, "route", || {
            Ok(needed(grid, "grid")?.route(*needed(from, "from")?, *needed(to, "to")?)?.map_or(null_mut(), handle))
        })
    })
}

/// Up to `wanted` level, dry places of a radius, which are far apart and can reach each other. `water` is "coast" or
/// "river" for places within 60 m of one, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_passability_sites(
    grid: Option<&Passability>,
    wanted: u32,
    radius: f64,
    water: *const c_char,
    sites: Option<&mut MaybeUninit<*mut Point>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let near = (!water.is_null()).then(|| unsafe { read_text(water, "water") }).transpose()?;
        give_array(sites, "sites", count, || Ok(needed(grid, "grid")?.sites(wanted, radius, near)?))
    })
}

/// One route, over a grid that is made for it, or NULL if there is no way. `mover` may be NULL for a walker.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_route(
    ground: Option<&Ground>,
    from: Option<&Position>,
    to: Option<&Position>,
    mover: Option<&Mover>,
    route: Option<&mut MaybeUninit<*mut Route>>,
) -> Status {
    guard(|| {
        give(route, "route", || {
            let (from, to) = (*needed(from, "from")?, *needed(to, "to")?);
            let found = needed(ground, "ground")?.route(from, to, mover.copied().unwrap_or_default())?;
            Ok(found.map_or(null_mut(), handle))
        })
    })
}

/// Frees a route. Its followers go on working. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_route_free(route: Option<Box<Route>>) {
    drop(route);
}

/// Its length, its time and its cost.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_route_info(route: Option<&Route>, info: Option<&mut MaybeUninit<RouteInfo>>) -> Status {
    guard(|| give(info, "info", || Ok(needed(route, "route")?.info())))
}

/// Its points on the ground, from the start to the end. The straight line between two stays on passable cells.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_route_points(
    route: Option<&Route>,
    points: Option<&mut MaybeUninit<*mut Point>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(points, "points", count, || Ok(needed(route, "route")?.points())))
}

/// What steers one walker along a route.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_follower_new(
    route: Option<&Route>,
    follower: Option<&mut MaybeUninit<*mut Follower>>,
) -> Status {
    guard(|| give(follower, "follower", || Ok(handle(needed(route, "route")?.follower()))))
}

/// Frees a follower. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_follower_free(follower: Option<Box<Follower>>) {
    drop(follower);
}

/// The next stride for a walker at a place. Its pace is 0 once the walker has arrived.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_follower_stride(
    follower: Option<&mut Follower>,
    x: f64,
    y: f64,
    stride: Option<&mut MaybeUninit<Stride>>,
) -> Status {
    guard(|| give(stride, "stride", || Ok(needed(follower, "follower")?.stride(x, y)?.unwrap_or(Stride::STANDING))))
}

/// The way to a goal in the grid from each of its cells.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_flow_field_new(
    grid: Option<&Passability>,
    x: f64,
    y: f64,
    field: Option<&mut MaybeUninit<*mut FlowField>>,
) -> Status {
    guard(|| give(field, "field", || Ok(handle(needed(grid, "grid")?.flow_field(x, y)?))))
}

/// Frees a flow field. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_flow_field_free(field: Option<Box<FlowField>>) {
    drop(field);
}

/// The way from a place. If there is none, `has_way` is false, the next place is NaN and the cost is UINT32_MAX.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_flow_field_at(
    field: Option<&FlowField>,
    x: f64,
    y: f64,
    has_way: Option<&mut MaybeUninit<bool>>,
    flow: Option<&mut MaybeUninit<Flow>>,
) -> Status {
    guard(|| {
        let (has_way, flow) = (needed(has_way, "has_way")?, needed(flow, "flow")?);
        let found = needed(field, "field")?.at(x, y)?;
        has_way.write(found.is_some());
        flow.write(found.unwrap_or(Flow::NO_WAY));
        Ok(())
    })
}

/// Where the world's recipe has its players start. Each start is followed by its images under the symmetry.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_starts(
    world: Option<&World>,
    points: Option<&mut MaybeUninit<*mut Point>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(points, "points", count, || Ok(needed(world, "world")?.starts())))
}

/// The middle line of each `road` edit in turn.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_roads(
    world: Option<&World>,
    points: Option<&mut MaybeUninit<*mut RoadPoint>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let roads = (0..).zip(needed(world, "world")?.roads());
        let all = roads.flat_map(|(road, line)| line.into_iter().map(move |at| RoadPoint { at, road }));
        give_array(points, "points", count, || Ok(all.collect()))
    })
}
