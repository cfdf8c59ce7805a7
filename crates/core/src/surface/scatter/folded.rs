//! The places of a scatter in a world that has a symmetry or wraps. They are the sector's own, and their images.

use super::lattice::{Candidate, Lattice};
use crate::{
    fold::{isometry::Isometry, sector::Fold},
    world::units::Position,
};

/// The north-west and south-east corners of a rectangle, in position steps.
pub type Corners = [[i32; 2]; 2];

pub fn holds([low, high]: Corners, at: [i32; 2]) -> bool {
    (0..2).all(|axis| (low[axis]..=high[axis]).contains(&at[axis]))
}

/// Some corners that are `margin` farther out, and within others.
fn grown([low, high]: Corners, margin: i32, [least, most]: Corners) -> Corners {
    let first = [0, 1].map(|axis| low[axis].saturating_add(-margin).max(least[axis]));
    [first, [0, 1].map(|axis| high[axis].saturating_add(margin).min(most[axis]))]
}

const WORLD: Corners = [[-Position::LIMIT; 2], [Position::LIMIT; 2]];

impl Lattice {
    /// The places in a rectangle. One gives way to an image across a seam as it does to any rival, and so does its own image.
    pub fn folded_places(&self, fold: &Fold, corners: Corners) -> Vec<[i32; 2]> {
        if self.spacing / 2 >= fold.high[0] {
            return Vec::new();
        }
        let (around, sector) = (grown(corners, self.spacing, WORLD), grown([fold.low, fold.high], -1, WORLD));
        let (inner, mut places, mut by_seams) = (grown(sector, -self.spacing, WORLD), Vec::new(), Vec::new());
        for isometry in fold.orientations().flat_map(|orientation| fold.shifts(orientation, around)) {
            let part = grown(isometry.rectangle(around), 0, sector);
            for own in
                self.standing(part.map(|corner| self.cell_at(corner))).into_iter().filter(|it| holds(part, it.at))
            {
                let image = Candidate { at: isometry.inverse().apply(own.at), ..own };
                if holds(inner, own.at) { places.push(image.at) } else { by_seams.push(image) }
            }
        }
        let stands = |own: &&Candidate| by_seams.iter().filter(|rival| self.crowds(rival, own)).count() == 1;
        places.extend(by_seams.iter().filter(stands).map(|own| own.at));
        places.retain(|at| holds(corners, *at));
        places
    }

    /// The images in a rectangle of some places that a recipe has chosen. One that comes too near an earlier one, or its
    /// own image, is left out with all of its images.
    pub fn listed_places(&self, fold: &Fold, chosen: &[[i32; 2]], corners: Corners) -> Vec<[i32; 2]> {
        let is_near = |a: [i32; 2], b: [i32; 2]| {
            let [east, south] = [0, 1].map(|axis| i64::from(fold.wrapped(axis, a[axis] - b[axis])));
            east * east + south * south < i64::from(self.spacing).pow(2)
        };
        let mut kept: Vec<[i32; 2]> = Vec::new();
        for at in chosen.iter().filter(|_| self.spacing / 2 < fold.high[0]) {
            let mut images = fold.images(fold.fold(*at).at);
            images.retain(|image| (0..2).all(|axis| fold.wrapped(axis, image[axis]) == image[axis]));
            if images[1..].iter().chain(&kept).all(|other| !is_near(images[0], *other)) {
                kept.extend(images);
            }
        }
        let shifts = fold.shifts(Default::default(), grown(corners, 0, WORLD)).into_iter().map(Isometry::inverse);
        shifts.flat_map(|shift| kept.iter().map(move |at| shift.apply(*at))).filter(|at| holds(corners, *at)).collect()
    }
}
