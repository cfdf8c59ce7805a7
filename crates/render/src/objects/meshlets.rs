//! Meshes in meshlets: runs of a few quads with one texture, which are culled one by one and all drawn by one call.

use glam::{Vec2, Vec3};

use super::foliage::Sheet;

pub const MESHLET_QUADS: usize = 8;
/// A tuft has fewer, and a list of its own.
pub const TUFT_QUADS: usize = 3;
/// A meshlet is a row of a texture. Four texels for each corner come first, and then these two.
pub const MESHLET_BOUNDS: usize = 16 * MESHLET_QUADS;
pub const MESHLET_TRAITS: usize = MESHLET_BOUNDS + 1;
/// The texels hold whole numbers, of which this many make 1, or make the second figure for a texture coordinate.
pub const MESHLET_UNIT: f32 = 8192.0;
pub const MESHLET_UV_RANGE: f32 = 16.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    /// A card of leaves, whose texture has no grain, has the way that it faces here.
    pub tangent: Vec3,
    pub uv: Vec2,
    /// The point that it shrinks to as its mesh fades.
    pub anchor: Vec3,
    /// How much light reaches it within the model.
    pub shade: f32,
    /// How far it flutters, which is 1 only for a card.
    pub flutter: f32,
}

impl Corner {
    /// `across` is the way that its texture's u runs.
    pub fn new(position: Vec3, anchor: Vec3, normal: Vec3, across: Vec3, uv: [f32; 2], shade: f32) -> Self {
        let normal = normal.normalize();
        let tangent = across.reject_from_normalized(normal).normalize_or(Vec3::X);
        Self { position, normal, tangent, uv: uv.into(), anchor, shade, flutter: 0.0 }
    }

    pub fn fluttering(self, flutter: f32) -> Self {
        Self { flutter, ..self }
    }
}

/// What all the quads of a meshlet share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    pub sheet: Sheet,
    /// Whether it is too fine to be drawn far into the meshes' range.
    pub is_detail: bool,
    /// Whether it is left out on the far side of its crown.
    pub hides_behind_crown: bool,
}

impl From<Sheet> for Part {
    fn from(sheet: Sheet) -> Self {
        Self { sheet, is_detail: false, hides_behind_crown: false }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Meshlet {
    pub part: Part,
    /// Each has its corners top left, top right, bottom left and bottom right. A solid's are seen from outside.
    pub quads: Vec<[Corner; 4]>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mesh(pub Vec<Meshlet>);

impl Mesh {
    /// `corner` is given 0 or 1 to the right, and 0 or 1 up.
    pub fn quad(&mut self, part: impl Into<Part>, corner: impl Fn(f32, f32) -> Corner) {
        let (part, quad) = (part.into(), [corner(0.0, 1.0), corner(1.0, 1.0), corner(0.0, 0.0), corner(1.0, 0.0)]);
        match self.0.iter_mut().rfind(|meshlet| meshlet.part == part).filter(|last| last.quads.len() < MESHLET_QUADS) {
            Some(last) => last.quads.push(quad),
            None => self.0.push(Meshlet { part, quads: vec![quad] }),
        }
    }

    pub fn corners(&self) -> impl Iterator<Item = &Corner> {
        self.0.iter().flat_map(|meshlet| meshlet.quads.as_flattened())
    }

    /// How far it reaches from its axis.
    pub fn half_width(&self) -> f32 {
        self.corners().map(|corner| corner.position.x.abs().max(corner.position.z.abs())).fold(0.0, f32::max)
    }
}

impl Meshlet {
    /// Its row of the texture. Quads that it lacks have no area.
    pub fn texels(&self) -> Vec<[i16; 4]> {
        let corners = self.quads.as_flattened();
        let padded = corners.iter().copied().chain(std::iter::repeat(Corner::default())).take(4 * MESHLET_QUADS);
        let of_corner = |Corner { position, normal, tangent, uv, anchor, shade, flutter }| {
            let uv = uv / MESHLET_UV_RANGE;
            [position.extend(flutter), normal.extend(shade), tangent.extend(uv.x), anchor.extend(uv.y)]
        };
        let positions = || corners.iter().map(|corner| corner.position);
        let centre = 0.5 * (positions().fold(Vec3::MAX, Vec3::min) + positions().fold(Vec3::MIN, Vec3::max));
        let radius = positions().map(|position| position.distance(centre)).fold(0.0, f32::max);
        let Part { sheet, is_detail, hides_behind_crown } = self.part;
        let reach = if is_detail { 0.55 } else { 3.0 };
        let traits = [
            f32::from(sheet as u8) / MESHLET_UNIT,
            u8::from(sheet.is_solid()).into(),
            reach,
            u8::from(hides_behind_crown).into(),
        ];
        let texels = padded.flat_map(of_corner).chain([centre.extend(radius), traits.into()]);
        texels.map(|texel| texel.to_array().map(|part| (part * MESHLET_UNIT).round() as i16)).collect()
    }
}
