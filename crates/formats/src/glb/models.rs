//! A plain model of each kind of object, of size 1, for a user to keep or to swap for a better one.

use std::f32::consts::TAU;

use isoterra_core::{Kind, hash2};

const SIDES: usize = 7;
/// A model reaches this far below its foot, so that it meets sloping ground.
const ROOT: f32 = -0.04;

/// Linear red, green and blue.
type Colour = [f32; 3];
/// A radius and a height.
type Ring = (f32, f32);

const BARK: Colour = [0.09, 0.06, 0.04];
const PALE_BARK: Colour = [0.5, 0.48, 0.42];

/// Three vertices to a triangle.
#[derive(Default)]
pub(super) struct Model {
    pub positions: Vec<[f32; 3]>,
    pub colours: Vec<Colour>,
}

impl Model {
    /// Adds the solid that an outline sweeps about the y axis, from its bottom up. `jitter` makes it lumpy.
    fn turn(mut self, outline: &[Ring], colour: Colour, jitter: f32) -> Self {
        let vertex = |ring: usize, side: usize| {
            let ((radius, height), side) = (outline[ring], side % SIDES);
            let noise = |salt| jitter * ((hash2(ring as i32, side as i32, salt) >> 16) as f32 / 32768.0 - 1.0);
            let (sin, cos) = (TAU * (side as f32 + ring as f32 / 2.0) / SIDES as f32).sin_cos();
            [radius * (1.0 + noise(0)) * sin, height + radius * noise(1) / 2.0, radius * (1.0 + noise(0)) * cos]
        };
        for (ring, side) in (1..outline.len()).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
            if outline[ring - 1].0 > 0.0 {
                self.positions.extend([vertex(ring - 1, side), vertex(ring - 1, side + 1), vertex(ring, side)]);
            }
            if outline[ring].0 > 0.0 {
                self.positions.extend([vertex(ring - 1, side + 1), vertex(ring, side + 1), vertex(ring, side)]);
            }
        }
        self.colours.resize(self.positions.len(), colour);
        self
    }

    /// Adds a round crown between two heights.
    fn crown(self, radius: f32, [bottom, top]: [f32; 2], colour: Colour) -> Self {
        let outline = [(0.0, 0.0), (0.75, 0.12), (1.0, 0.42), (0.7, 0.8), (0.0, 1.0)];
        self.turn(&outline.map(|(out, up)| (out * radius, bottom + up * (top - bottom))), colour, 0.2)
    }

    /// The same with an sRGB colour for its last part, which is the crown of one that has a trunk.
    pub fn tinted(mut self, srgb: Option<[u8; 3]>) -> Self {
        if let Some((srgb, last)) = srgb.zip(self.colours.last().copied()) {
            let linear = srgb.map(|channel| (f32::from(channel) / 255.0).powi(2));
            self.colours.iter_mut().filter(|colour| **colour == last).for_each(|colour| *colour = linear);
        }
        self
    }

    pub fn of(kind: Kind) -> Self {
        let radius = kind.solid_thousandths().unwrap_or(0) as f32 / 1000.0;
        let trunk = |colour| Self::default().turn(&[(radius, ROOT), (radius * 0.6, 0.85)], colour, 0.0);
        match kind {
            Kind::Oak => trunk(BARK).crown(0.34, [0.3, 1.0], [0.06, 0.12, 0.025]),
            Kind::Birch => trunk(PALE_BARK).crown(0.18, [0.32, 1.0], [0.13, 0.2, 0.04]),
            Kind::Spruce => {
                let tiers =
                    [(0.0, 0.16), (0.19, 0.12), (0.08, 0.42), (0.14, 0.4), (0.04, 0.7), (0.08, 0.68), (0.0, 1.0)];
                trunk(BARK).turn(&tiers, [0.022, 0.06, 0.03], 0.12)
            }
            Kind::Pine => trunk(BARK).crown(0.17, [0.55, 1.0], [0.04, 0.085, 0.035]),
            Kind::Acacia => trunk(BARK).crown(0.55, [0.72, 1.0], [0.11, 0.14, 0.035]),
            Kind::Palm => {
                trunk(BARK).turn(&[(0.0, 0.85), (0.26, 0.8), (0.14, 0.97), (0.0, 1.0)], [0.08, 0.17, 0.03], 0.5)
            }
            Kind::Kapok => trunk(BARK).crown(0.36, [0.62, 1.0], [0.04, 0.12, 0.025]),
            Kind::Bush => Self::default().crown(0.65, [ROOT, 1.0], [0.06, 0.12, 0.03]),
            Kind::Sagebrush => Self::default().crown(0.7, [ROOT, 1.0], [0.17, 0.19, 0.12]),
            Kind::Boulder => Self::default().crown(0.5, [-0.2, 0.5], [0.2, 0.19, 0.17]),
            Kind::Cactus => {
                Self::default().turn(&[(radius, ROOT), (radius, 0.93), (0.0, 1.0)], [0.08, 0.15, 0.06], 0.0)
            }
            Kind::Snag => Self::default().turn(&[(radius, ROOT), (radius * 0.6, 0.6), (0.0, 1.0)], PALE_BARK, 0.3),
            Kind::Reeds => Self::default().turn(&[(0.6, ROOT), (0.8, 0.9), (0.0, 1.0)], [0.2, 0.2, 0.06], 0.3),
            Kind::Crystal => {
                Self::default().turn(&[(radius, ROOT), (radius * 0.7, 0.75), (0.0, 1.0)], [0.35, 0.22, 0.7], 0.1)
            }
            _ => unreachable!("the kind {kind} has no model"),
        }
    }
}
