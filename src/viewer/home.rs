//! The Home view: from the south, and far enough back to hold all of an island's land.

use std::f64::consts::FRAC_PI_4;

use glam::{DVec2, DVec3, Mat4};
use isoterra_render::{
    scene::metres_per_view_metre,
    tiles::{STEPS_PER_METRE, island_reach, units::position},
};

use super::rig::{Rig, WIDEST_LANDSCAPE, base_level, square_side};
use crate::{Cpu, Grid, Height, Layer, Position, World};

/// The land is looked for at places this many metres apart.
const SPACING: f64 = 256.0;
/// The view steps back by this factor at a time.
const STEP_BACK: f64 = 1.03;

/// What a view is drawn as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Framing {
    Map,
    /// The 3D view, of this width over height.
    Landscape(f64),
}

/// The places that must be in view: an island's coast, or a circle within a recipe's square.
fn outline(world: &World) -> Vec<DVec2> {
    match island_reach(&world.params()) {
        // The coast may lie up to a step beyond the last land that was found.
        Some(reach) => coast(world, reach).into_iter().map(|land| land + land.normalize_or_zero() * SPACING).collect(),
        None if world.size().is_none() => Vec::new(),
        None => {
            (0..8).map(|eighth| DVec2::from_angle(f64::from(eighth) * FRAC_PI_4) * 0.44 * square_side(world)).collect()
        }
    }
}

/// The westmost and eastmost land of each row of a coarse grid.
fn coast(world: &World, reach: f64) -> Vec<DVec2> {
    let (corner, side) = ((-reach * STEPS_PER_METRE) as i32, (2.0 * reach / SPACING) as u32 + 1);
    let grid = Grid::spaced(Position { x: corner, y: corner }, (SPACING * STEPS_PER_METRE) as u32, side);
    let heights = Cpu::new().fill(world, &grid, Layer::Height);
    let is_land = |height: &u16| *height >= Height::SEA_LEVEL_U16;
    let rows = heights.as_u16().unwrap_or_default().chunks_exact(side as usize).enumerate();
    let ends = rows.flat_map(|(row, heights)| {
        let columns = [heights.iter().position(is_land), heights.iter().rposition(is_land)];
        columns.into_iter().flatten().map(move |column| DVec2::new(column as f64, row as f64) * SPACING - reach)
    });
    ends.collect()
}

/// The mean place of the land in a world's square.
fn middle_of_land(world: &World) -> DVec2 {
    let line = (-8..=8).map(|index| f64::from(index) / 16.0 * square_side(world));
    let places = line.clone().flat_map(|x| line.clone().map(move |y| DVec2::new(x, y)));
    let land: Vec<DVec2> = places.filter(|place| world.height(position(*place)).is_land()).collect();
    land.iter().sum::<DVec2>() / land.len().max(1) as f64
}

/// Whether a rig shows all of some places at the world's base level.
fn shows(rig: &Rig, world: &World, framing: Framing, places: &[DVec2]) -> bool {
    let Framing::Landscape(aspect) = framing else {
        return places.iter().all(|place| place.abs().max_element() <= rig.span / 2.0);
    };
    let (camera, scale, base) = (rig.camera(world, aspect), metres_per_view_metre(world), base_level(world));
    let matrix = Mat4::from_cols_array_2d(&camera.view_projection).as_dmat4();
    places.iter().all(|place| {
        let clip = matrix * (DVec3::new(place.x, base, place.y) * scale - DVec3::from(camera.eye)).extend(1.0);
        clip.x.abs().max(clip.y.abs()) <= clip.w
    })
}

/// The view that holds a world's own square, and steps back if a world has land that it would crop.
pub(crate) fn home<'a>(worlds: impl IntoIterator<Item = &'a World>, framing: Framing) -> Rig {
    let mut rig = Rig { span: 0.0, ..Rig::default() };
    let mut widest: Option<&World> = None;
    for world in worlds {
        widest = widest.filter(|wider| square_side(wider) >= square_side(world)).or(Some(world));
        rig.span = rig.span.max(square_side(world));
        let coast = outline(world);
        while rig.span * STEP_BACK < WIDEST_LANDSCAPE && !shows(&rig, world, framing, &coast) {
            rig.span *= STEP_BACK;
        }
    }
    if framing != Framing::Map {
        rig.limit_for_landscape();
        // A world that is too wide to be seen whole may have only sea in its middle.
        if let Some(world) = widest.filter(|world| square_side(world) > rig.span) {
            rig.focus = middle_of_land(world);
        }
    }
    rig
}
