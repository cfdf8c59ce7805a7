//! `Fold`: a world's sector, and the way to it from any position.

use super::isometry::{Isometry, Orientation};
use crate::math::fixed::ONE;

/// The values of the setting `symmetry`, by their numbers in share codes. Beside each is the orientation of each of its
/// copies, in four bits from the lowest. They go round the centre.
pub const SYMMETRIES: [(&str, u32); 5] =
    [("none", 0), ("mirror", 0x10), ("mirror4", 0x2310), ("turn2", 0x30), ("turn4", 0x5360)];
/// Those of `wrap`. The number of each is how many axes it wraps.
pub const WRAPS: [&str; 3] = ["none", "x", "xy"];
pub const TURN2: u32 = SYMMETRIES[3].1;
pub const TURN4: u32 = SYMMETRIES[4].1;

/// In place of an edge that the sector does not have.
pub const OPEN: i32 = i32::MAX;
/// A blend reaches 1 / this of the world's width to each side of a seam. All of that ground is worked out twice.
const BLENDS_ACROSS: i32 = 18;

/// Lengths are position steps.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Fold {
    /// The sector's west and north edges, or −[`OPEN`]. They are at 0 wherever the symmetry cuts that axis.
    pub low: [i32; 2],
    /// Its east and south edges, which are half a period out, or [`OPEN`].
    pub high: [i32; 2],
    /// 2³² over the period, rounded down.
    pub per_period: i32,
    /// Those of a row of [`SYMMETRIES`], and how many they are.
    pub orientations: u32,
    pub copies: u32,
    /// How far a blend reaches from a seam, or 0 in a world that has no seam. And 2³⁰ over that, rounded up.
    pub reach: i32,
    pub per_reach: i32,
    /// 1 if some seam joins ground that is not its own mirror image. Noise would be torn there, unless it were blended.
    pub is_torn: u32,
    /// Q24: the steepest slope by which the sun and the wind change the climate. They have no side in a world that turns.
    pub aspect: i32,
    /// The seed of the noise by which a seam's blend wanders.
    pub salt: u32,
}

/// A position in the sector, and the way there from the one that it stands for.
#[derive(Clone, Copy, Debug)]
pub struct Folded {
    pub at: [i32; 2],
    /// Which of the symmetry's copies that one is in.
    pub copy: u32,
    pub isometry: Isometry,
}

impl Fold {
    pub const NONE: Self = Self::new(0, 0, 4096);

    /// `symmetry` and `wrap` are the numbers of those settings, and `width` is the world's.
    pub const fn new(symmetry: usize, wrap: usize, width: i32) -> Self {
        let orientations = SYMMETRIES[symmetry].1;
        let copies = if orientations > 0xff {
            4
        } else if orientations > 0 {
            2
        } else {
            1
        };
        let high = [if wrap > 0 { width / 2 } else { OPEN }, if wrap > 1 { width / 2 } else { OPEN }];
        let (turns, per_reach) = (orientations == TURN2 || orientations == TURN4, (1 << 30) / (width / BLENDS_ACROSS));
        Self {
            low: [if copies > 1 { 0 } else { -high[0] }, if copies > 2 { 0 } else { -high[1] }],
            high,
            per_period: ((1_i64 << 32) / width as i64) as i32,
            orientations,
            copies,
            reach: if symmetry + wrap > 0 { ((1 << 30) + per_reach - 1) / per_reach } else { 0 },
            per_reach,
            is_torn: (turns || wrap > 0) as u32,
            aspect: if turns { 0 } else { ONE },
            salt: 0,
        }
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        self.reach == 0
    }

    pub fn is_symmetric(&self) -> bool {
        self.copies > 1
    }

    pub fn turns(&self) -> bool {
        self.aspect == 0
    }

    pub fn wraps(&self) -> bool {
        self.high[0] != OPEN
    }

    /// The orientation of each copy. The first changes nothing.
    pub fn orientations(&self) -> impl Iterator<Item = Orientation> + Clone + use<> {
        let packed = self.orientations;
        (0..self.copies).map(move |copy| Orientation(packed >> (4 * copy) & 15))
    }

    /// A position and its images under the symmetry, each of them once.
    pub fn images(&self, at: [i32; 2]) -> Vec<[i32; 2]> {
        let mut images = Vec::new();
        for image in self.orientations().map(|orientation| orientation.apply(at)) {
            if !images.contains(&image) {
                images.push(image);
            }
        }
        images
    }

    /// A coordinate within half a period of the centre. The east and south edges stand for the opposite ones.
    pub fn wrapped(&self, axis: usize, steps: i32) -> i32 {
        let half = i64::from(self.high[axis]);
        if self.high[axis] == OPEN { steps } else { (half - (half - i64::from(steps)).rem_euclid(2 * half)) as i32 }
    }

    /// Of a position's images it takes the most eastern and then the most southern, or for `turn4` the one that is
    /// farthest into the south-east quarter. So all the images of a position on a seam agree too.
    pub fn fold(&self, at: [i32; 2]) -> Folded {
        let at = at.map(|steps| steps.max(-OPEN));
        let rank = |[x, y]: [i32; 2]| if self.orientations == TURN4 { (x.min(y), x) } else { (x, y) };
        let mut best = Folded { at: [i32::MIN; 2], copy: 0, isometry: Isometry::default() };
        for (copy, orientation) in (0..).zip(self.orientations()) {
            let [x, y] = orientation.apply(at);
            let at = [self.wrapped(0, x), self.wrapped(1, y)];
            if rank(at) > rank(best.at) {
                best = Folded {
                    at,
                    copy,
                    isometry: Isometry { orientation, shift: [at[0].wrapping_sub(x), at[1].wrapping_sub(y)] },
                };
            }
        }
        best
    }

    /// Each copy that a rectangle meets, with a rectangle of the sector that holds all of that part once it is folded.
    pub fn covering(&self, corners: [[i32; 2]; 2]) -> impl Iterator<Item = (u32, [[i32; 2]; 2])> {
        let corners = corners.map(|corner| corner.map(|steps| steps.max(-OPEN)));
        (0..).zip(self.orientations()).filter_map(move |(copy, orientation)| {
            let [mut low, mut high] = Isometry { orientation, shift: [0; 2] }.rectangle(corners);
            for axis in 0..2 {
                let (first, last) = (self.wrapped(axis, low[axis]), self.wrapped(axis, high[axis]));
                let is_whole = first <= last && first.abs_diff(last) == low[axis].abs_diff(high[axis]);
                let (first, last) = if is_whole { (first, last) } else { (self.low[axis], self.high[axis]) };
                (low[axis], high[axis]) = (first.max(self.low[axis]), last);
            }
            (low[0] <= high[0] && low[1] <= high[1]).then_some((copy, [low, high]))
        })
    }

    /// Each way to give a rectangle an orientation, and to shift it by whole periods so that it meets the world's square.
    pub fn shifts(&self, orientation: Orientation, corners: [[i32; 2]; 2]) -> Vec<Isometry> {
        let [low, high] = Isometry { orientation, shift: [0; 2] }.rectangle(corners);
        let [across, down] = [0, 1].map(|axis| {
            let (first, period) = (self.wrapped(axis, high[axis]) - high[axis], self.high[axis].checked_mul(2));
            let next = |shift: &i32| shift.checked_add(period?).filter(|it| low[axis] + it <= self.high[axis]);
            std::iter::successors(Some(first), next).collect::<Vec<_>>()
        });
        down.iter().flat_map(|y| across.iter().map(|x| Isometry { orientation, shift: [*x, *y] })).collect()
    }
}
