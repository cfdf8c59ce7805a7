//! Folds whole grids. Each part of a grid that one isometry takes into the sector is a grid there too.

use fearless_simd::Level;

use super::{
    recipe::{self, Layout},
    width::MOST_LANES,
};
use crate::{
    fold::{
        blend::{SIDES, share_of},
        isometry::Isometry,
        sector::{Fold, OPEN},
    },
    math::sorting::sort_by_rank,
    recipe::program::{OUTPUTS, bound::Bound, tape::Tape},
    terrain::config::TerrainConfig,
};

/// Some columns and rows of a grid, and the grid of their images.
pub struct Part {
    /// The images' columns, which fill whole vectors, and their rows. Both ascend, as every fill needs.
    xs: Vec<i32>,
    ys: Vec<i32>,
    /// Each of those columns and rows by its index in the whole grid, and what it adds to the index of its image.
    offsets: [Vec<[usize; 2]>; 2],
}

/// Some lines of one axis, each as its index and its position.
type Lines = Vec<(usize, i32)>;

impl Part {
    fn new(isometry: Isometry, lines: [&Lines; 2]) -> Self {
        let (mut images, mut offsets): ([Vec<i32>; 2], [Vec<[usize; 2]>; 2]) = Default::default();
        let swap = usize::from(isometry.orientation.swaps());
        for (to, from) in [(0, swap), (1, 1 - swap)] {
            let pitch = if to == 0 { 1 } else { images[0].len() + MOST_LANES };
            let mut moved: Lines =
                lines[from].iter().map(|&(index, at)| (index, isometry.apply([at; 2])[to])).collect();
            sort_by_rank(&mut moved, |(_, at)| [(*at).into(), 0]);
            for (index, at) in moved {
                if images[to].last() != Some(&at) {
                    images[to].push(at);
                }
                offsets[from].push([index, (images[to].len() - 1) * pitch]);
            }
            let (count, last) = (images[to].len(), images[to][images[to].len() - 1]);
            images[to].resize(if to == 0 { count.next_multiple_of(MOST_LANES) } else { count }, last);
        }
        let [xs, ys] = images;
        Self { xs, ys, offsets }
    }

    /// The parts of a grid, each with the copy of the sector that it is in and the way to the sector.
    pub fn all(fold: &Fold, [xs, ys]: [&[i32]; 2]) -> Vec<(Self, u32, Isometry)> {
        // A line on a seam may fold otherwise than those on either side of it.
        let [columns, rows] = [(0, xs), (1, ys)].map(|(axis, lines)| {
            let mut runs: [Lines; 4] = Default::default();
            for (index, at) in lines.iter().map(|at| fold.wrapped(axis, (*at).max(-OPEN))).enumerate() {
                let run = if at == fold.high[axis] { 3 } else { (at.signum() + 1) as usize };
                runs[if fold.is_symmetric() { run } else { 0 }].push((index, at));
            }
            runs
        });
        let mut parts = Vec::new();
        for rows in rows.iter().filter(|run| !run.is_empty()) {
            for columns in columns.iter().filter(|run| !run.is_empty()) {
                let folded = fold.fold([columns[0].1, rows[0].1]);
                parts.push((Self::new(folded.isometry, [columns, rows]), folded.copy, folded.isometry));
            }
        }
        parts
    }

    pub fn layout(&self) -> Layout<'_> {
        Layout::spaced(&self.xs, &self.ys)
    }

    /// Calls `visit` with the index of each sample in a plane of the whole grid, and that of its image.
    #[inline(always)]
    pub fn for_each(&self, stride: usize, mut visit: impl FnMut(usize, usize)) {
        for [row, down] in &self.offsets[1] {
            for [column, across] in &self.offsets[0] {
                visit(row * stride + column, down + across);
            }
        }
    }

    /// Copies a plane of the images to one of the whole grid.
    #[inline(never)]
    pub fn unfold(&self, images: &[i32], whole: &mut [i32], stride: usize) {
        self.for_each(stride, |own, image| whole[own] = images[image]);
    }
}

/// The part of a grid in the sector that has a share of what lies across one of its edges.
pub struct Neighbour {
    /// Its index in [`SIDES`].
    pub side: usize,
    pub part: Part,
    /// The outputs of a tape at the images.
    pub planes: Vec<Vec<i32>>,
}

/// [`recipe::fill`] for a grid in the sector, with the blend at its seams. The carried words are left as they are.
pub fn fill_blended(
    level: Level,
    config: &TerrainConfig,
    tape: (&Bound, &Tape),
    layout @ Layout { xs, ys, stride }: Layout<'_>,
    planes: &mut [&mut [i32]],
) -> Vec<Neighbour> {
    recipe::fill(level, config, tape, layout, planes);
    let (fold, mut neighbours) = (&config.fold, Vec::new());
    for (side, way) in SIDES.into_iter().enumerate().filter(|_| !fold.is_none()) {
        let [columns, rows]: [Lines; 2] = [(0, xs), (1, ys)].map(|(axis, lines)| {
            lines.iter().copied().enumerate().filter(|(_, at)| fold.reaches(axis, way[axis], *at)).collect()
        });
        if !columns.is_empty() && !rows.is_empty() {
            let part = Part::new(fold.across(way), [&columns, &rows]);
            let mut found = vec![vec![0; part.layout().size()]; planes.len()];
            let mut outputs: Vec<&mut [i32]> = found.iter_mut().map(|plane| &mut plane[..]).collect();
            recipe::fill(level, config, tape, part.layout(), &mut outputs);
            neighbours.push(Neighbour { side, part, planes: found });
        }
    }
    // Where two seams meet, each neighbour's share is of its difference from the sector's own value.
    let copied = if neighbours.len() > 1 { planes.len().min(OUTPUTS) } else { 0 };
    let unblended: Vec<Vec<i32>> = planes[..copied].iter().map(|plane| plane.to_vec()).collect();
    for Neighbour { side, part, planes: others } in &neighbours {
        let lines_of = |axis: usize, lines: &[i32]| -> Vec<_> {
            part.offsets[axis].iter().map(|[index, _]| fold.line(axis, lines[*index])).collect()
        };
        let across = lines_of(0, xs);
        for ([row, below], down) in part.offsets[1].iter().zip(lines_of(1, ys)) {
            for ([column, beside], across) in part.offsets[0].iter().zip(&across) {
                let (at, image) = (row * stride + column, below + beside);
                let own = |index: usize| unblended.get(index).map_or(planes[index][at], |plane| plane[at]);
                if planes.len() < OUTPUTS {
                    planes[0][at] += share_of(others[0][image] - own(0), fold.shares(SIDES[*side], [across, &down])[0]);
                    continue;
                }
                let pair = [std::array::from_fn(own), std::array::from_fn(|index| others[index][image])];
                let mut sums = std::array::from_fn(|index| planes[index][at]);
                fold.blend_outputs(&mut sums, pair, fold.shares(SIDES[*side], [across, &down]));
                planes.iter_mut().zip(sums).for_each(|(plane, sum)| plane[at] = sum);
            }
        }
    }
    neighbours
}
