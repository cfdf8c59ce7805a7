//! The water of a symmetric world.
//!
//! The slow work, erosion, is done on one sector and a margin around it. That is blended across the seams as the ground is,
//! and copied. The whole grid is then drained, so a river crosses a seam as it crosses any ground. Each lake and each river
//! is settled once, and laid with its images.

use super::{
    land::NodeTerrain,
    node_grid::{Coordinates, MARGIN, NodeGrid},
    settings::WaterSettings,
};
use crate::{
    fold::{
        blend::{SIDES, share_of},
        sector::{Fold, OPEN},
    },
    math::fixed::mul,
    water::drainage::shape::Shape,
};

impl WaterSettings {
    /// The symmetry of its grid, which a part of a world's grid does not have.
    pub(super) fn symmetry(&self) -> &Fold {
        if self.grid.position(self.grid.shape.cells() / 2) == [0; 2] { &self.fold } else { &Fold::NONE }
    }

    /// The settings of the part that is eroded: all that the blend reads, and a margin.
    pub(super) fn eroded_part(&self) -> Self {
        let (fold, NodeGrid { shape, corner, cell }) = (self.symmetry(), self.grid);
        let margin = (fold.reach / cell.steps() + 1 + MARGIN) * cell.steps();
        let first = [0, 1].map(|axis| if fold.low[axis] == -OPEN { corner[axis] } else { corner[axis].max(-margin) });
        let [width, height] = [0, 1].map(|axis| shape.width - ((first[axis] - corner[axis]) >> cell.0) as usize);
        Self { grid: NodeGrid { shape: Shape { width, height }, corner: first, cell }, ..*self }
    }

    /// The cells of a cell's other images. One on a seam is among its own.
    pub(super) fn images(&self, cell: usize) -> impl Iterator<Item = usize> {
        let at = self.grid.position(cell);
        self.symmetry().orientations().skip(1).map(move |orientation| self.grid.node_at(orientation.apply(at)))
    }

    /// A node's position in the sector.
    pub(super) fn folded(&self, cell: usize) -> Coordinates {
        let (fold, at) = (self.symmetry(), self.grid.position(cell));
        if fold.is_none() { at } else { fold.fold(at).at }
    }
}

/// The way from the nodes of the part that was eroded to those of the whole grid.
pub(super) struct Unfolding {
    /// For each node of the whole, its image in the sector.
    images: Vec<u32>,
    /// For each node of the sector that is near a seam: itself, a neighbour across the seam, and that one's Q24 share.
    blends: Vec<(usize, usize, i32)>,
}

impl Unfolding {
    pub fn new(whole: &WaterSettings, part: &NodeGrid) -> Self {
        let (fold, mut blends) = (whole.symmetry(), Vec::new());
        for side in SIDES {
            let [columns, rows] = [0, 1].map(|axis| {
                let near = part
                    .lines(axis)
                    .into_iter()
                    .filter(|at| *at >= fold.low[axis] && fold.reaches(axis, side[axis], *at));
                near.map(|at| (at, fold.weights(axis, at)[(side[axis] + 1) as usize])).collect::<Vec<_>>()
            });
            for (y, down) in rows.into_iter().filter(|_| !columns.is_empty()) {
                let across = fold.across(side);
                let blend = |&(x, share): &(i32, i32)| {
                    (part.node_at([x, y]), part.node_at(across.apply([x, y])), mul(share, down))
                };
                blends.extend(columns.iter().map(blend));
            }
        }
        let (columns, mut images) = (whole.grid.lines(0), Vec::new());
        for y in whole.grid.lines(1) {
            for run in columns.chunk_by(|a, b| a.signum() == b.signum()) {
                let isometry = fold.fold([run[0], y]).isometry;
                images.extend(run.iter().map(|x| part.node_at(isometry.apply([*x, y])) as u32));
            }
        }
        Self { images, blends }
    }

    pub fn copied<T: Copy>(&self, plane: &[T]) -> Vec<T> {
        self.images.iter().map(|image| plane[*image as usize]).collect()
    }

    pub fn land(&self, land: NodeTerrain) -> NodeTerrain {
        let NodeTerrain { mut heights, mut burial, mut wetness, .. } = land.clone();
        for &(own, other, share) in &self.blends {
            heights[own] += share_of(land.heights[other] - land.heights[own], share);
            for (bytes, before) in [(&mut burial, &land.burial), (&mut wetness, &land.wetness)] {
                bytes[own] =
                    (i32::from(bytes[own]) + share_of(i32::from(before[other]) - i32::from(before[own]), share)) as u8;
            }
        }
        let [original, heights] = [&land.original, &heights].map(|plane| self.copied(plane));
        NodeTerrain { original, heights, burial: self.copied(&burial), wetness: self.copied(&wetness), dug: Vec::new() }
    }
}
