//! The Home view: from the south, and far enough back to hold all of an island's land.

use glam::{DVec2, DVec3, Mat4};
use isoterra_render::{
    scene::metres_per_view_metre,
    tiles::{STEPS_PER_METRE, island_reach},
};

use super::rig::{Rig, WIDEST_LANDSCAPE};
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

/// The westmost and eastmost land of each row of a coarse grid. An endless world has no outline.
fn outline(world: &World) -> Vec<DVec2> {
    let Some(reach) = island_reach(&world.params()) else { return Vec::new() };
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

/// Whether a rig shows all of some places at sea level.
fn shows(rig: &Rig, world: &World, framing: Framing, places: &[DVec2]) -> bool {
    let Framing::Landscape(aspect) = framing else {
        return places.iter().all(|place| place.abs().max_element() <= rig.span / 2.0);
    };
    let (camera, scale) = (rig.camera(world, aspect), metres_per_view_metre(world));
    let matrix = Mat4::from_cols_array_2d(&camera.view_projection).as_dmat4();
    places.iter().all(|place| {
        let clip = matrix * (DVec3::new(place.x, 0.0, place.y) * scale - DVec3::from(camera.eye)).extend(1.0);
        clip.x.abs().max(clip.y.abs()) <= clip.w
    })
}

/// The view that holds an island's own square, and steps back if a world has land that it would crop.
pub(crate) fn home<'a>(worlds: impl IntoIterator<Item = &'a World>, framing: Framing) -> Rig {
    let mut rig = Rig::default();
    for world in worlds {
        // The coast may lie up to a step beyond the last land that was found.
        let coast: Vec<DVec2> =
            outline(world).into_iter().map(|land| land + land.normalize_or_zero() * SPACING).collect();
        while rig.span * STEP_BACK < WIDEST_LANDSCAPE && !shows(&rig, world, framing, &coast) {
            rig.span *= STEP_BACK;
        }
    }
    rig
}
