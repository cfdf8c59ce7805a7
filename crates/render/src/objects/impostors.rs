//! Impostors of the models, which stand in for them at a distance and cast their shadows.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Mat3, Vec2, Vec3, vec2, vec3};

use super::{
    foliage::{SIDE, Texel, mean, texel},
    meshlets::{Corner, Mesh},
};

/// A model has impostors from this many heights, from the side to straight above.
pub const VIEWS: usize = 4;
/// An impostor's texels across and down.
pub(super) const WIDTH: usize = 128;
pub(super) const HEIGHT: usize = 256;
const SIZE: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);
/// It is drawn twice as wide and then halved, so that trunks have smooth sides.
const DRAWN_WIDTH: usize = 2 * WIDTH;
/// The box by which an impostor is culled reaches this far above and below the middle of its model.
pub const HALF_HEIGHT: f32 = 0.56;

/// An impostor in the making, with the depth of each texel.
struct Impostor {
    texels: Vec<Texel>,
    depths: Vec<f32>,
    /// From the model's axes to right, up and towards the eye.
    view: Mat3,
    /// The middle of its rectangle, on those axes, and half its size.
    centre: Vec2,
    half_size: Vec2,
}

impl Impostor {
    fn draw(&mut self, corners: [&Corner; 3], sheet: &[Texel], is_solid: bool) {
        let [a, b, c] = corners.map(|corner| {
            let seen = self.view * (corner.position - Vec3::Y * 0.5);
            (((seen.truncate() - self.centre) / self.half_size * vec2(0.5, -0.5) + 0.5) * SIZE * vec2(2.0, 1.0))
                .extend(seen.z)
        });
        let to_weights = Mat3::from_cols(a.with_z(1.0), b.with_z(1.0), c.with_z(1.0)).inverse();
        let each =
            |field: &dyn Fn(&Corner) -> Vec3| Mat3::from_cols(field(corners[0]), field(corners[1]), field(corners[2]));
        let looks = each(&|corner| corner.uv.extend(corner.shade));
        let normals = each(&|corner| self.view * corner.normal);
        // The border stays empty, so that nothing wraps round from the other side.
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let range = |low: f32, high: f32, size: usize| (low as usize).max(2)..(high as usize + 1).min(size - 2);
        for row in range(low.y, high.y, HEIGHT) {
            for column in range(low.x, high.x, DRAWN_WIDTH) {
                let weights = to_weights * vec3(column as f32 + 0.5, row as f32 + 0.5, 1.0);
                let (index, depth) = (row * DRAWN_WIDTH + column, weights.dot(vec3(a.z, b.z, c.z)));
                if !(weights.cmpge(Vec3::ZERO).all() && depth > self.depths[index]) {
                    continue;
                }
                let look = looks * weights;
                // Bark's grain is finer than a texel here, so it is stretched, or it would be speckle.
                let uv = look.truncate() * if is_solid { 0.2 } else { 1.0 };
                let [u, v] = uv.to_array().map(|part| (part * SIDE as f32) as i32 as usize % SIDE);
                let [tone, right, up, alpha] = sheet[v * SIDE + u].map(|byte| f32::from(byte) / 127.5 - 1.0);
                if alpha > 0.0 {
                    let normal = (normals * weights + vec3(right, up, 0.0) * 0.6).normalize();
                    (self.texels[index], self.depths[index]) = (texel(tone * look.z, normal.truncate()), depth);
                }
            }
        }
    }
}

fn rotation(view: usize) -> Mat3 {
    Mat3::from_rotation_x(view as f32 / (VIEWS - 1) as f32 * FRAC_PI_2)
}

/// How far a view's middle is above the model's, and half its height. Each view just holds the model, so that a
/// tree's tip and foot are in the same rows of two views that are mixed.
pub(super) fn span(model: &Mesh, view: usize) -> [f32; 2] {
    let heights = || model.corners().map(|corner| (rotation(view) * (corner.position - Vec3::Y * 0.5)).y);
    let (low, high) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
    [0.5 * (high + low), 0.51 * (high - low)]
}

/// A model as it is seen from one of the heights of [`VIEWS`].
pub(super) fn impostor(model: &Mesh, view: usize, sheets: &[Vec<Texel>]) -> Vec<Texel> {
    let [middle, half_height] = span(model, view);
    let mut impostor = Impostor {
        texels: vec![[0; 4]; DRAWN_WIDTH * HEIGHT],
        depths: vec![f32::MIN; DRAWN_WIDTH * HEIGHT],
        view: rotation(view),
        centre: vec2(0.0, middle),
        half_size: vec2(model.half_width(), half_height),
    };
    for meshlet in &model.0 {
        let sheet = &sheets[meshlet.part.sheet as usize];
        for [first, second, third, fourth] in &meshlet.quads {
            impostor.draw([first, second, third], sheet, meshlet.part.sheet.is_solid());
            impostor.draw([third, second, fourth], sheet, meshlet.part.sheet.is_solid());
        }
    }
    impostor.texels.as_chunks::<2>().0.iter().map(|pair| mean(pair, 1.0)).collect()
}

/// The core of a crown, from its impostor from the side: the height of its middle, its radius across and up, and the
/// optical depth within that. It is all 0 for a model without leaves.
pub(super) fn crown_core(model: &Mesh, side: &[Texel]) -> [f32; 4] {
    /// The core reaches this many standard deviations of the leaves to each side.
    const REACH: f32 = 1.75;
    /// Meshes are a little more open than their impostors, and other sides than this one.
    const MOST_COVER: f32 = 0.9;
    let place = |index: usize| (vec2((index % WIDTH) as f32, (index / WIDTH) as f32) + 0.5) / SIZE * 2.0 - 1.0;
    let leaves: Vec<Vec2> =
        (0..side.len()).filter(|index| side[*index][3] > 128 && side[*index][0] > 128).map(place).collect();
    if leaves.is_empty() {
        return [0.0; 4];
    }
    let middle = leaves.iter().sum::<Vec2>().with_x(0.0) / leaves.len() as f32;
    let radii = REACH
        * (leaves.iter().map(|leaf| (leaf - middle) * (leaf - middle)).sum::<Vec2>() / leaves.len() as f32).powf(0.5);
    let inside = leaves.iter().filter(|leaf| ((*leaf - middle) / radii).length_squared() < 1.0).count();
    let cover = inside as f32 / (FRAC_PI_4 * (radii * SIZE).element_product());
    let [above_middle, half_height] = span(model, 0);
    [
        0.5 + above_middle - middle.y * half_height,
        radii.x * model.half_width(),
        radii.y * half_height,
        -(1.0 - MOST_COVER * cover.min(1.0)).ln(),
    ]
}
