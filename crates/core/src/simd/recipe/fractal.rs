//! A recipe's fractal noise down a block, with the lattice's work shared between samples.
//!
//! On a grid, the rows between two lines of the lattice share all that depends on x. Under a warp nothing is
//! shared so, but a few rows touch few cells: those are hashed once, and each sample picks its own by a permute.

use std::ops::Range;

use super::{
    batch::Batch,
    block::{Column, ROWS},
    table::Table,
};
use crate::{
    math::{
        both::Both,
        lane::{Arithmetic, Lane, outlined},
    },
    recipe::formula::{
        coordinate::locate,
        fractal::{Fractal, Octave, Style, Sums, add_noise, finish, noise_at, sides, weakened},
        noise::{Noise, Short, Side, Wide},
    },
    simd::{vector::Vector, width::Width},
};

/// The rows of a warped block that share one table of cells.
const CHUNK: usize = 8;
/// The Q31 gain that is a plain shift.
const HALF: i32 = 1 << 30;

/// An octave's y axis in each row of a band.
pub struct Down {
    /// Each row of cells that the band meets, and the row of samples before which it ends.
    runs: Vec<(i32, usize)>,
    /// The weights, and their rates.
    weights: [[[i32; ROWS]; 3]; 2],
}

type Extremes = [[[i32; 2]; 2]; ROWS / CHUNK];

pub struct Job<'a, W: Width> {
    pub fractal: &'a Fractal,
    pub position: [Column<'a, W>; 4],
    /// Only the first is used if there is no slope.
    pub sums: [Column<'a, W>; 3],
    pub rows: usize,
}

/// The first cell that some steps can lie in on an axis of an octave, and how many they can. `None` if they wrap.
#[inline(always)]
fn cells_between([least, most]: [i32; 2], frequency: i32, offset: i32) -> Option<[i32; 2]> {
    most.checked_add(offset)?;
    let first = locate([least, 0], frequency, offset).index;
    Some([first, locate([most, 31], frequency, offset).index - first + 1])
}

impl<W: Width> Job<'_, W> {
    /// `downs` is given on a grid, and is empty in a new band.
    #[inline(always)]
    pub fn run(&self, style: Style, downs: Option<&mut Vec<Down>>) {
        match (style.is_folded, style.has_slope) {
            (false, false) => self.run_as::<false, false>(downs),
            (false, true) => self.run_as::<false, true>(downs),
            (true, false) => self.run_as::<true, false>(downs),
            (true, true) => self.run_as::<true, true>(downs),
        }
    }

    #[inline(always)]
    fn run_as<const FOLDED: bool, const SLOPED: bool>(&self, downs: Option<&mut Vec<Down>>) {
        let (lane, [short, wide]) = (self.position[0].get(0), &self.fractal.octaves);
        let style = || Style { is_folded: FOLDED, has_slope: SLOPED };
        outlined!(lane, self.begin(style()));
        if let Some(downs) = downs {
            if downs.is_empty() {
                outlined!(lane, self.lay_out::<Short>(SLOPED, short, downs));
                outlined!(lane, self.lay_out::<Wide>(SLOPED, wide, downs));
            }
            outlined!(lane, self.on_grid::<Short>(style(), short, downs));
            outlined!(lane, self.on_grid::<Wide>(style(), wide, &downs[short.len()..]));
        } else {
            let extremes = outlined!(lane, self.extremes());
            outlined!(lane, self.warped::<Short>(style(), short, &extremes));
            outlined!(lane, self.warped::<Wide>(style(), wide, &extremes));
        }
        outlined!(lane, self.end(style()));
    }

    #[inline(always)]
    fn get(&self, style: Style, row: usize) -> Sums<Vector<W>> {
        let value = self.sums[0].get_wide(row);
        if style.has_slope { [value, self.sums[1].get_wide(row), self.sums[2].get_wide(row)] } else { [value; 3] }
    }

    #[inline(always)]
    fn set(&self, style: Style, row: usize, [value, dx, dy]: Sums<Vector<W>>) {
        self.sums[0].set(row, value);
        if style.has_slope {
            self.sums[1].set(row, dx);
            self.sums[2].set(row, dy);
        }
    }

    #[inline(always)]
    fn begin(&self, style: Style) {
        let zero = self.position[0].get(0).splat(0);
        for row in 0..self.rows.min(ROWS) {
            self.set(style, row, [zero; 3]);
        }
    }

    /// Makes some rows' sums ready for an octave, which will halve them.
    #[inline(always)]
    fn weaken(&self, rows: Range<usize>) {
        let gain = self.fractal.factors[0];
        for row in if gain == HALF { 0..0 } else { rows } {
            let sum = self.sums[0].get_wide(row);
            self.sums[0].set(row, weakened(sum, sum.splat(gain)) << 1);
        }
    }

    #[inline(always)]
    fn halved(&self, style: Style, row: usize) -> Sums<Vector<W>> {
        let [value, dx, dy] = self.get(style, row);
        [value >> 1, dx, dy]
    }

    #[inline(always)]
    fn end(&self, style: Style) {
        let (lane, [gain, scale, slope]) = (self.position[0].load::<Both<_>>([0; 2]), self.fractal.factors);
        let (factors, columns) = ([lane.splat(gain), lane.splat(scale), lane.splat(slope)], self.sums);
        for span in Both::<Vector<W>>::spans(self.rows.min(ROWS)) {
            let results = finish(style, [columns[0].load(span), columns[1].load(span), columns[2].load(span)], factors);
            for index in 0..if style.has_slope { 3 } else { 1 } {
                columns[index].store(span, results[index]);
            }
        }
    }

    #[inline(always)]
    fn lay_out<N: Noise>(&self, has_slope: bool, octaves: &[Octave<i32>], downs: &mut Vec<Down>) {
        let (lane, mut ys) = (self.position[0].get(0), [[0; ROWS]; 2]);
        for (words, column) in ys.iter_mut().zip(&self.position[2..]) {
            for (row, word) in words.iter_mut().enumerate().take(self.rows) {
                *word = column.get(row).lane(0);
            }
        }
        for &[frequency, _, offset, ..] in octaves {
            let (mut indices, mut down) = ([0; ROWS], Down { runs: Vec::new(), weights: [[[0; ROWS]; 3]; 2] });
            for first in (0..self.rows).step_by(Vector::<W>::LANES) {
                let y = [lane.read(&ys[0][first..]), lane.read(&ys[1][first..])];
                let y = locate(y, lane.splat(frequency), lane.splat(offset));
                y.index.store(&mut indices[first..]);
                let [_, axis] = N::axes(Both(y.centred, y.centred));
                for word in 0..if has_slope { 6 } else { 3 } {
                    axis[word / 3][word % 3].store(&mut down.weights[word / 3][word % 3][first..]);
                }
            }
            for run in indices[..self.rows].chunk_by(|a, b| a == b) {
                down.runs.push((run[0], down.runs.last().map_or(0, |(_, end)| *end) + run.len()));
            }
            downs.push(down);
        }
    }

    #[inline(always)]
    fn on_grid<N: Noise>(&self, style: Style, octaves: &[Octave<i32>], downs: &[Down]) {
        let x = [self.position[0].get(0), self.position[1].get(0)];
        let lane = x[0];
        for (&[frequency, offset, _, seed, share], down) in octaves.iter().zip(downs) {
            self.weaken(0..self.rows);
            let (x, share) = (locate(x, lane.splat(frequency), lane.splat(offset)), lane.splat(share));
            let [along, _] = N::axes(Both(x.centred, x.centred));
            let (mut start, mut reached, mut south) = (0, None, [lane; 4]);
            for &(index, end) in &down.runs {
                let north = if reached == Some(index) {
                    south
                } else {
                    N::row(N::side(x.index, lane.splat(index), lane.splat(seed)), along)
                };
                south = N::row(N::side(x.index, lane.splat(index + 1), lane.splat(seed)), along);
                for row in start..end.min(ROWS) {
                    let axis = [splat(lane, &down.weights[0], row), splat(lane, &down.weights[1], row)];
                    self.set(
                        style,
                        row,
                        add_noise(style, self.halved(style, row), N::between(north, south, axis), share),
                    );
                }
                (start, reached) = (end, Some(index + 1));
            }
        }
    }

    /// The least and the greatest x and y of each chunk.
    #[inline(always)]
    fn extremes(&self) -> Extremes {
        let mut found = Extremes::default();
        for (first, found) in (0..self.rows).step_by(CHUNK).zip(&mut found) {
            let rows = first..self.rows.min(first + CHUNK);
            *found = [self.position[0].extremes(rows.clone()), self.position[2].extremes(rows)];
        }
        found
    }

    #[inline(always)]
    fn warped<N: Noise>(&self, style: Style, octaves: &[Octave<i32>], extremes: &Extremes) {
        let (lane, room) = (self.position[0].get(0), Vector::<W::Simd>::LANES as i64);
        for &octave in octaves {
            let ([frequency, offset_x, offset_y, seed, _], mut table) = (octave, None::<Table<W::Simd>>);
            self.weaken(0..self.rows);
            for (first, [xs, ys]) in (0..self.rows).step_by(CHUNK).zip(extremes) {
                let rows = first..self.rows.min(first + CHUNK);
                // A narrower register holds too few cells to be worth a permute.
                if room >= 8
                    && let Some(columns) = cells_between(*xs, frequency, offset_x)
                    && let Some(lines) = cells_between(*ys, frequency, offset_y)
                    && i64::from(columns[1]) * i64::from(lines[1]) <= room
                {
                    let table = match &table {
                        Some(table) if table.holds(columns, lines) => table,
                        _ => table.insert(Table::new::<N>(lane.width().instructions(), columns, lines[0], seed)),
                    };
                    self.add_rows::<N>(
                        style,
                        octave,
                        rows,
                        #[inline(always)]
                        |column, row| table.sides(column, row),
                    );
                } else {
                    self.add_rows::<N>(
                        style,
                        octave,
                        rows,
                        #[inline(always)]
                        |column, row| sides::<N, _>(column, row, lane.splat(seed)),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn add_rows<N: Noise>(
        &self,
        style: Style,
        [frequency, offset_x, offset_y, _, share]: Octave<i32>,
        rows: Range<usize>,
        sides: impl Fn(Vector<W>, Vector<W>) -> [Side<Vector<W>>; 2] + Copy,
    ) {
        let (lane, [x, fine_x, y, fine_y]) = (self.position[0].get(0), self.position);
        let octave = [lane.splat(frequency), lane.splat(offset_x), lane.splat(offset_y), lane, lane];
        for row in rows.start..rows.end.min(ROWS) {
            let noise = noise_at::<N, _>([x.get(row), fine_x.get(row), y.get(row), fine_y.get(row)], octave, sides);
            self.set(style, row, add_noise(style, self.halved(style, row), noise, lane.splat(share)));
        }
    }
}

#[inline(always)]
fn splat<W: Width>(lane: Vector<W>, weights: &[[i32; ROWS]; 3], row: usize) -> [Vector<W>; 3] {
    [lane.splat(weights[0][row]), lane.splat(weights[1][row]), lane.splat(weights[2][row])]
}
