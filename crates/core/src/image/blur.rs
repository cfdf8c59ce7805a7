//! Blurs by running sums, in time that does not depend on the radius.

use super::plane::Plane;

/// A radius is in 256ths of a sample, so that a slider moves it smoothly.
const FINE: i64 = 256;

/// The weights of a box: 1 within `reach` of its middle, and `fringe` 256ths for the next sample on each side.
#[derive(Clone, Copy)]
struct Window {
    reach: usize,
    fringe: i64,
    /// 2³² over the sum of the weights.
    inverse: i64,
}

impl Window {
    fn new(radius: u32) -> Self {
        let radius = i64::from(radius);
        Self { reach: (radius / FINE) as usize, fringe: radius % FINE, inverse: (1 << 40) / (FINE + 2 * radius) }
    }

    /// It is taken about the middle sample, so that level ground stays exactly as it is.
    #[inline(always)]
    fn mean(self, middle: i32, sum: i64, fringes: [i32; 2]) -> i32 {
        let own = i64::from(middle);
        let inner = sum - own * (2 * self.reach as i64 + 1);
        let outer = i64::from(fringes[0]) + i64::from(fringes[1]) - 2 * own;
        middle + (((inner + ((outer * self.fringe) >> 8)) * self.inverse + (1 << 31)) >> 32) as i32
    }
}

/// One box blur along each axis, with radii in 256ths of a sample. Beyond an edge, that edge's samples go on.
pub fn box_blur(plane: &mut Plane, radii: [u32; 2]) {
    let (Plane { columns, rows, samples }, [across, down]) = (plane, radii.map(Window::new));
    let (columns, rows) = (*columns, *rows);
    // Each row is read from a copy, and written to `wide`, from which the columns are summed back into `samples`.
    let mut wide = vec![0; samples.len()];
    for (row, out) in samples.chunks(columns).zip(wide.chunks_mut(columns)) {
        let at = |column: usize| row[column.min(columns - 1)];
        let mut sum =
            i64::from(row[0]) * across.reach as i64 + (0..=across.reach).map(|it| i64::from(at(it))).sum::<i64>();
        for (column, out) in out.iter_mut().enumerate() {
            let next = at(column + across.reach + 1);
            *out = across.mean(row[column], sum, [at(column.saturating_sub(across.reach + 1)), next]);
            sum += i64::from(next - at(column.saturating_sub(across.reach)));
        }
    }
    let line = |row: usize| &wide[row.min(rows - 1) * columns..][..columns];
    let mut sums: Vec<i64> = line(0).iter().map(|first| i64::from(*first) * down.reach as i64).collect();
    for row in 0..=down.reach {
        sums.iter_mut().zip(line(row)).for_each(|(sum, sample)| *sum += i64::from(*sample));
    }
    for (row, out) in samples.chunks_mut(columns).enumerate() {
        let [before, first, own, next] =
            [row.saturating_sub(down.reach + 1), row.saturating_sub(down.reach), row, row + down.reach + 1].map(line);
        for column in 0..columns {
            out[column] = down.mean(own[column], sums[column], [before[column], next[column]]);
            sums[column] += i64::from(next[column] - first[column]);
        }
    }
}

/// Three box blurs, which come near to a Gaussian that fades out at `radius`. It and `cell` are in height steps.
pub(super) fn blurred(mut plane: Plane, radius: i32, cell: [i32; 2]) -> Plane {
    let widest = FINE * plane.columns.max(plane.rows) as i64;
    let radii = cell.map(|cell| (i64::from(radius) * FINE / (3 * i64::from(cell))).clamp(0, widest) as u32);
    for _ in 0..3 {
        box_blur(&mut plane, radii);
    }
    plane
}
