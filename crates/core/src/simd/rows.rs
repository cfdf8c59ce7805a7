//! Every octave's y axis at each row of a grid. All of the grid's strips share it.

use std::cell::OnceCell;

use super::{
    gully::GullyDown,
    landform::{PackedWeights, pack_weights},
    lattice::Axis,
    noise::{Down, down},
    vector::{Vector, padded},
    width::{MOST_LANES, Width},
};
use crate::{
    math::lane::outlined,
    terrain::{
        config::{FBM, GULLIES, SHORELINE, TerrainConfig},
        landform::wide_axis,
        lattice::{Octave, locate},
    },
};

/// How many octaves of the terrain are wide, and how many narrow ones follow them.
pub(super) const WIDE: usize = SHORELINE.start;
pub(super) const NARROW: usize = FBM.start - WIDE;

/// A wide octave's y weights at one row, and their rates of change.
#[derive(Clone, Copy, Debug)]
pub(super) struct WideDown {
    pub weights: PackedWeights<i32>,
    pub rates: PackedWeights<i32>,
}

/// An octave's axis is worked out when it is first read, so a block of open sea pays for few of them.
pub(crate) struct Rows<'a> {
    config: &'a TerrainConfig,
    /// The rows in position steps, with the last repeated to fill whole vectors.
    pub(super) ys: Vec<i32>,
    wide: [OnceCell<Axis<WideDown>>; WIDE],
    narrow: [OnceCell<Axis<Down>>; NARROW],
    gullies: [OnceCell<Axis<GullyDown>>; GULLIES.end - GULLIES.start],
}

impl<'a> Rows<'a> {
    pub fn new(config: &'a TerrainConfig, ys: impl Iterator<Item = i32>) -> Self {
        let (wide, narrow, gullies) = Default::default();
        Self { config, ys: padded(ys, MOST_LANES), wide, narrow, gullies }
    }

    #[inline(always)]
    pub(super) fn wide<W: Width>(&self, width: W, rank: usize) -> &Axis<WideDown> {
        self.wide[rank].get_or_init(|| outlined!(width, wide_axis_at(width, &self.config.octaves[rank], &self.ys)))
    }

    #[inline(always)]
    pub(super) fn narrow<W: Width>(&self, width: W, rank: usize) -> &Axis<Down> {
        self.narrow[rank]
            .get_or_init(|| outlined!(width, narrow_axis_at(width, &self.config.octaves[WIDE + rank], &self.ys)))
    }

    pub(super) fn gullies(&self, rank: usize) -> &Axis<GullyDown> {
        self.gullies[rank].get_or_init(|| {
            let (octave, mut axis) = (&self.config.octaves[GULLIES.start + rank], Axis::with_capacity(self.ys.len()));
            for y in &self.ys {
                let cell = locate(*y, octave, octave.offset_y);
                axis.push::<1>(cell.index, GullyDown::new(cell));
            }
            axis
        })
    }
}

#[inline(always)]
fn wide_axis_at<W: Width>(width: W, octave: &Octave, ys: &[i32]) -> Axis<WideDown> {
    let mut axis = Axis::with_capacity(ys.len());
    for ys in ys.chunks_exact(Vector::<W>::LANES) {
        let cell = locate(Vector::load(width, ys), octave, octave.offset_y);
        let y = wide_axis(cell.fraction);
        let (weights, rates) = (pack_weights(&y.weights), pack_weights(&y.rates));
        for lane in 0..Vector::<W>::LANES {
            let of_lane = |packed: &PackedWeights<Vector<W>>| std::array::from_fn(|index| packed[index].lane(lane));
            axis.push::<1>(cell.index.lane(lane), WideDown { weights: of_lane(&weights), rates: of_lane(&rates) });
        }
    }
    axis
}

#[inline(always)]
fn narrow_axis_at<W: Width>(width: W, octave: &Octave, ys: &[i32]) -> Axis<Down> {
    let mut axis = Axis::with_capacity(ys.len());
    for ys in ys.chunks_exact(Vector::<W>::LANES) {
        let (north, [near, far]) = down(octave, Vector::load(width, ys));
        for lane in 0..Vector::<W>::LANES {
            axis.push::<2>(north.lane(lane), [near.lane(lane), far.lane(lane)]);
        }
    }
    axis
}
