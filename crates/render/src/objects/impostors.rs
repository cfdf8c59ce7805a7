//! Impostors of the models, which stand in for them at a distance and cast their shadows.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat3, Vec2, Vec3, vec2, vec3};

use super::{
    foliage::{SIDE, Texel, texel},
    models::{Corner, FIRST_SHEET, Model, VIEWS},
};

/// Impostors reach this far above and below the middle of a model, as in objects.wgsl.
pub const HALF_HEIGHT: f32 = 0.56;

/// An impostor in the making, with the depth of each texel.
struct Impostor<'a> {
    texels: Vec<Texel>,
    depths: Vec<f32>,
    /// From the model's axes to right, up and towards the eye.
    view: Mat3,
    half_size: Vec2,
    sheets: &'a [Vec<Texel>],
}

impl Impostor<'_> {
    fn draw(&mut self, corners: [&Corner; 3]) {
        let [a, b, c] = corners.map(|corner| {
            let seen = self.view * (corner.position - Vec3::Y * 0.5);
            ((seen.truncate() / self.half_size * vec2(0.5, -0.5) + 0.5) * SIDE as f32).extend(seen.z)
        });
        let to_weights = Mat3::from_cols(a.with_z(1.0), b.with_z(1.0), c.with_z(1.0)).inverse();
        let each =
            |field: &dyn Fn(&Corner) -> Vec3| Mat3::from_cols(field(corners[0]), field(corners[1]), field(corners[2]));
        let looks = each(&|corner| vec3(corner.uv[0], corner.uv[1], corner.shade));
        let normals = each(&|corner| self.view * corner.normal);
        let sheet = &self.sheets[corners[0].layer as usize - FIRST_SHEET];
        // The border stays empty, so that nothing wraps round from the other side.
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let range = |low: f32, high: f32| (low as usize).max(1)..(high as usize + 1).min(SIDE - 1);
        for row in range(low.y, high.y) {
            for column in range(low.x, high.x) {
                let weights = to_weights * vec3(column as f32 + 0.5, row as f32 + 0.5, 1.0);
                let (index, depth) = (row * SIDE + column, weights.dot(vec3(a.z, b.z, c.z)));
                if !(weights.cmpge(Vec3::ZERO).all() && depth > self.depths[index]) {
                    continue;
                }
                let look = looks * weights;
                let [u, v] = [look.x, look.y].map(|part| (part * SIDE as f32) as i32 as usize % SIDE);
                let [tone, right, up, alpha] = sheet[v * SIDE + u].map(|byte| f32::from(byte) / 127.5 - 1.0);
                if alpha > 0.0 {
                    let normal = (normals * weights + vec3(right, up, 0.0) * 0.6).normalize();
                    (self.texels[index], self.depths[index]) = (texel(tone * look.z, normal.truncate()), depth);
                }
            }
        }
    }
}

/// A model as it is seen from one of the heights of [`VIEWS`].
pub(super) fn impostor(model: &Model, view: usize, sheets: &[Vec<Texel>]) -> Vec<Texel> {
    let elevation = view as f32 / (VIEWS - 1) as f32 * FRAC_PI_2;
    let half_width = model.half_width();
    let mut impostor = Impostor {
        texels: vec![[0; 4]; SIDE * SIDE],
        depths: vec![f32::MIN; SIDE * SIDE],
        view: Mat3::from_rotation_x(elevation),
        half_size: vec2(half_width, HALF_HEIGHT * elevation.cos() + half_width * elevation.sin()),
        sheets,
    };
    for [first, second, third, fourth] in &model.quads {
        impostor.draw([first, second, third]);
        impostor.draw([third, second, fourth]);
    }
    impostor.texels
}
