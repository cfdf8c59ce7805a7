//! Paints trees, shrubs and boulders, each as a shaded outline that faces the eye.

use glam::{Vec2, Vec3};
use isoterra::{Kind, World};

use super::{
    canvas::{Canvas, Pixel, SCALE, WIDTH, column_of_direction, row_of_rise},
    light::{SUN, chances, lit, mottle, through_haze},
    ranges::{MIDDLE, NEAR},
    relief::Relief,
    tree::{Shape, Tree, shape_of},
};

/// Trees nearer than this many metres are left out, since they would fill the view.
const CLEARING: f32 = 16.0;
/// Leaves are mottled on a crown that is wider than this many pixels.
const LEAFY_WIDTH: f32 = 6.0;
/// As a share of the tree's height.
const TRUNK_RADIUS: f32 = 0.016;
const BARK: Vec3 = Vec3::new(84.0, 70.0, 56.0);

/// The world's own objects around a place.
pub fn near(world: &World, place: Vec2) -> Vec<Tree> {
    let (corner, side) = ((place - NEAR).as_dvec2(), f64::from(2.0 * NEAR));
    let region = world.region(corner.x, corner.y, side, side).expect("it is a small region on the island");
    let trees = world.objects(region).map(|object| {
        let (x, y) = world.position_metres(object.position);
        let foot = Vec3::new(x as f32, y as f32, world.metres(object.height) as f32);
        Tree { kind: object.kind, foot, height: world.size_metres(&object) as f32, luck: f32::from(object.yaw) / 360.0 }
    });
    trees.filter(|tree| (CLEARING..NEAR).contains(&tree.distance(place))).collect()
}

/// One tree for each wooded cell of the island's grid. Finding the world's own would take seconds.
pub fn in_middle_distance(island: &Relief, place: Vec2) -> impl Iterator<Item = Tree> {
    island.cells_around(place, MIDDLE).filter_map(move |(at, cell)| {
        let kind = cell.tree.filter(|_| (NEAR..MIDDLE).contains(&at.distance(place)))?;
        let [east, south, size, luck] = chances(at.as_ivec2());
        let (at, full_height) =
            (at + 7.0 * Vec2::new(east - 0.5, south - 0.5), if kind == Kind::Acacia { 10.0 } else { 21.0 });
        Some(Tree { kind, foot: at.extend(island.height(at, 0.0)), height: full_height * (0.6 + 0.4 * size), luck })
    })
}

impl Tree {
    pub fn paint(&self, canvas: &mut Canvas, island: &Relief) {
        let (shape, way) = (shape_of(self.kind), (self.foot - canvas.eye).truncate());
        let (distance, middle) = (way.length(), column_of_direction(way));
        let row_at = |share: f32| row_of_rise((self.foot.z + share * self.height - canvas.eye.z) / distance);
        let (top, crown_bottom, bottom) = (row_at(1.0), row_at(shape.trunk), row_at(0.0));
        let half_width = shape.half_width * self.height * SCALE / distance;
        let (sun, leaves) = (self.sun_seen_along(way / distance, island), self.tint(shape.colour));
        // Its near side hides the ground on which it stands.
        let front = distance - shape.half_width * self.height;

        let colour_at = |offset: f32, row: f32| {
            // From −1 to 1 across the crown, and from its bottom to its top.
            let within = Vec2::new(offset / half_width, 2.0 * (crown_bottom - row) / (crown_bottom - top) - 1.0);
            let leafiness = if 2.0 * half_width > LEAFY_WIDTH { self.leafiness(within, &shape) } else { 0.0 };
            let Some(normal) = crown_normal(within, leafiness, shape.is_cone) else {
                let is_trunk = within.y < 0.0 && offset.abs() < TRUNK_RADIUS * (bottom - top);
                return is_trunk.then(|| lit(BARK, 0.2 * sun.z));
            };
            let openness = 0.86 + 0.14 * within.y + 0.13 * leafiness;
            Some(lit(leaves * openness, (0.75 * normal.dot(sun) + 0.2 * sun.z).max(0.0)))
        };
        // A turn is added, so that the columns are positive.
        let [first, last] = [0.5 - half_width, half_width].map(|offset| (WIDTH as f32 + middle + offset) as usize);
        for column in first..=last {
            let offset = column as f32 + 0.5 - WIDTH as f32 - middle;
            let pixels = canvas.columns[column % WIDTH].iter_mut().enumerate();
            for (row, pixel) in pixels.take((bottom + 0.5) as usize).skip((top + 0.5) as usize) {
                if pixel.distance > front
                    && let Some(colour) = colour_at(offset, row as f32 + 0.5)
                {
                    *pixel = Pixel::new(through_haze(colour, distance), front);
                }
            }
        }
    }

    /// The sunlight that reaches it, as a direction to the right of the eye, towards the eye and up.
    fn sun_seen_along(&self, ahead: Vec2, island: &Relief) -> Vec3 {
        let level = SUN.truncate();
        Vec3::new(level.dot(ahead.perp()), -level.dot(ahead), SUN.z) * island.sun(self.foot.truncate())
    }

    /// Its own shade of its kind's colour: lighter or darker, and more or less yellow.
    fn tint(&self, colour: Vec3) -> Vec3 {
        let redness = if self.kind == Kind::Boulder { 1.0 } else { 0.9 + 0.25 * (7.0 * self.luck).fract() };
        colour * (0.85 + 0.3 * self.luck) * Vec3::new(redness, 1.0, 1.0)
    }

    /// From about −1 in the gaps between its boughs to 1 on their tips.
    fn leafiness(&self, within: Vec2, shape: &Shape) -> f32 {
        let metres = within * self.height * Vec2::new(shape.half_width, 0.5 * (1.0 - shape.trunk)) + 100.0 * self.luck;
        let stretch = if shape.is_cone { Vec2::new(0.5, 1.3) } else { Vec2::ONE };
        0.7 * mottle(metres * stretch * 0.6) + 0.5 * mottle(metres * stretch * 1.9)
    }
}

/// The normal of a crown at a point of its square, to the right, towards the eye and up. `None` is outside it.
fn crown_normal(within: Vec2, leafiness: f32, is_cone: bool) -> Option<Vec3> {
    let reach = 0.9 + 0.14 * leafiness;
    if is_cone {
        let across = within.x / (reach * (0.58 - 0.5 * within.y + 0.08 * leafiness)).max(0.01);
        (across.abs() < 1.0 && within.y > -1.0)
            .then(|| Vec3::new(0.9 * across, 0.9 * (1.0 - across * across).sqrt(), 0.44))
    } else {
        let out = within / reach;
        (out.length_squared() < 1.0).then(|| Vec3::new(out.x, (1.0 - out.length_squared()).sqrt(), out.y))
    }
}
