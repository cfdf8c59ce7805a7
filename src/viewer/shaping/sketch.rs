//! Drawing on a sketch. My worlds stores lines and draws them again, so all of this is in integers, and is frozen.

use std::sync::LazyLock;

use glam::DVec2;
use isoterra_core::image::{Unit, plane::Plane};
use serde::{Deserialize, Serialize};

use crate::{Code, Definition, Image, Recipe};

/// The image that is drawn on.
const DRAWING: &str = "drawing";
const BLANK_SIDE: u32 = 257;
/// Places and radii are in this many parts of a sample.
const FINE: i64 = 16;
/// No place or radius is greater.
const FARTHEST: i32 = 1 << 20;
/// The greys of plain land, and of a valley's floor.
const LAND: i64 = Image::WHITE as i64 * 38 / 100;
const FLOOR: i64 = Image::WHITE as i64 * 15 / 100;
const WHITE: i64 = Image::WHITE as i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pen {
    Land,
    Sea,
    Mountain,
    Valley,
}

impl Pen {
    /// What a grey becomes at some distance from the middle of a line. It only ever rises or only falls, so the order of a
    /// line's parts does not matter.
    fn apply(self, grey: i64, distance: i64, radius: i64) -> i64 {
        // The edge fades over two samples, and a coast runs where that has come to a tenth of white.
        let cover = (radius + FINE / 2 - distance).clamp(0, 2 * FINE);
        let out = (256 * distance / radius).min(256);
        let next = match self {
            Self::Land => grey.max(LAND * cover / (2 * FINE)),
            Self::Mountain => grey.max((WHITE - (WHITE - LAND) * out / 256) * cover / (2 * FINE)),
            Self::Sea => grey.min((WHITE * (distance - radius + FINE / 4) / (2 * FINE)).max(0)),
            Self::Valley => grey.min(FLOOR + (WHITE - FLOOR) * out.pow(4) / (1 << 32)),
        };
        // 16 bits are enough, and pack well.
        if next == grey { grey } else { next & !255 }
    }
}

/// One stroke of a pen, in sixteenths of the drawing's samples from its north-west corner.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Line {
    pen: Pen,
    radius: i32,
    points: Vec<[i32; 2]>,
}

/// The recipe of a new sketch, which is all sea.
pub(crate) fn blank() -> Recipe {
    static BLANK: LazyLock<Recipe> = LazyLock::new(|| {
        let sea = Image::from_greys(BLANK_SIDE, BLANK_SIDE, std::iter::repeat_n(0.0, BLANK_SIDE.pow(2) as usize));
        Recipe::sketch().with_image(DRAWING, &sea.expect("it is an image")).expect("a sketch has a drawing")
    });
    BLANK.clone()
}

/// The picture of a recipe that can be drawn on.
pub(crate) fn drawing_of(recipe: &Recipe) -> Option<&Image> {
    recipe.images().find(|(name, _)| *name == DRAWING)?.1.filter(|image| image.header().unit == Unit::Grey)
}

impl Line {
    /// The line through some places of a recipe's world, with a radius. Both are in metres.
    pub fn through(recipe: &Recipe, pen: Pen, radius: f64, places: &[DVec2]) -> Option<Self> {
        let (image, span) = (drawing_of(recipe)?, DVec2::from(recipe.image_span()));
        let scale = DVec2::new((image.columns() - 1).into(), (image.rows() - 1).into()) * FINE as f64 / span;
        let fine = |value: f64| (value.round() as i32).clamp(-FARTHEST, FARTHEST);
        let points = places.iter().map(|place| ((*place + span / 2.0) * scale).to_array().map(fine)).collect();
        Some(Self { pen, radius: fine(radius * scale.max_element()).max(FINE as i32), points })
    }

    pub fn is_sound(&self) -> bool {
        (1..=FARTHEST).contains(&self.radius)
            && self.points.as_flattened().iter().all(|part| part.unsigned_abs() <= FARTHEST as u32)
    }

    fn draw_on(&self, plane: &mut Plane) {
        let (radius, ends) = (i64::from(self.radius), self.points.iter().map(|point| point.map(i64::from)));
        for (from, to) in ends.clone().take(1).chain(ends.clone()).zip(ends) {
            let way = [to[0] - from[0], to[1] - from[1]];
            let square = (way[0] * way[0] + way[1] * way[1]).max(1);
            let near = |axis: usize, side: usize| {
                let reach = radius + 2 * FINE;
                (from[axis].min(to[axis]) - reach).max(0) / FINE
                    ..((from[axis].max(to[axis]) + reach) / FINE + 1).min(side as i64)
            };
            for row in near(1, plane.rows) {
                for column in near(0, plane.columns) {
                    let offset = [column * FINE - from[0], row * FINE - from[1]];
                    let along = ((offset[0] * way[0] + offset[1] * way[1]).clamp(0, square) << 16) / square;
                    let [east, south] = [0, 1].map(|axis| offset[axis] - ((way[axis] * along) >> 16));
                    let sample = &mut plane.samples[row as usize * plane.columns + column as usize];
                    *sample = self.pen.apply((*sample).into(), (east * east + south * south).isqrt(), radius) as i32;
                }
            }
        }
    }
}

/// A world with some lines drawn on its sketch. One that has no sketch stays as it is.
pub(crate) fn drawn(world: &Definition, lines: &[&Line]) -> Definition {
    let redrawn = || {
        let (recipe, image) =
            world.recipe().filter(|_| !lines.is_empty()).and_then(|it| Some((it, drawing_of(it)?)))?;
        let (mut plane, header) = (Plane::clone(image.plane()), image.header());
        lines.iter().for_each(|line| line.draw_on(&mut plane));
        let image = Image::of_plane(plane, Unit::Grey, header.span_mm, header.georeference.clone()).ok()?;
        let recipe = recipe.with_only_images(&[(DRAWING.into(), image)]).ok()?;
        Some(Definition::among(Code::new(world.seed(), recipe.params()), [&recipe]).with_only(world.edits.clone()))
    };
    redrawn().unwrap_or_else(|| world.clone())
}
