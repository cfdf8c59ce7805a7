//! Paints the view from a spot, all the way round, on the CPU.
//!
//! Each column of the picture marches outwards over a grid whose colours are already lit: a fine one that is
//! made for the spot, and then the island's, which is made once a day. Trees are drawn over that, and the water
//! then mirrors what stands behind it. The pixels use floats, and are not promised.

mod canvas;
mod land;
mod light;
mod ranges;
mod relief;
mod tree;
mod trees;
mod water;

use glam::Vec2;
use isoterra::World;

use self::canvas::Canvas;
pub use self::relief::Relief;
use crate::{duel::Spot, place::Place};

/// The eye is this many metres above the spot, which clears the woods.
const EYE_HEIGHT: f32 = 30.0;

/// The view as a PNG, with north at its left edge.
pub fn paint(world: &World, island: &Relief, spot: &Spot) -> Result<Vec<u8>, png::EncodingError> {
    let [x, y] = spot.to_centimetres().map(|centimetres| centimetres as f64 / 100.0);
    let (place, ground) = (Vec2::new(x as f32, y as f32), world.metres(world.height(Place { x, y }.position(world))));
    let mut trees = trees::near(world, place);
    let near = Relief::around(world, island, place, &trees);
    trees.extend(trees::in_middle_distance(island, place));
    // With the nearest first, few pixels are painted twice.
    trees.sort_by_cached_key(|tree| tree.distance(place) as u32);

    let mut canvas = Canvas::new(place.extend(ground as f32 + EYE_HEIGHT));
    land::paint(&mut canvas, &near, island);
    for tree in trees {
        tree.paint(&mut canvas, island);
    }
    water::reflect(&mut canvas);
    canvas.to_png()
}
