//! Fills the voids of an elevation grid from their surroundings.

use super::plane::Plane;

/// A sample that has no value.
pub const VOID: i32 = i32::MIN;

/// How often the voids of each level are averaged with their neighbours.
const SWEEPS: usize = 6;

/// Half as many samples a side. Each is the mean of those of its four that are known.
fn halved(plane: &Plane) -> Plane {
    let (columns, rows) = (plane.columns.div_ceil(2), plane.rows.div_ceil(2));
    let mut samples = Vec::with_capacity(columns * rows);
    for pair in plane.samples.chunks(2 * plane.columns) {
        let (north, south) = (&pair[..plane.columns], &pair[pair.len() - plane.columns..]);
        samples.extend(north.chunks(2).zip(south.chunks(2)).map(|(north, south)| {
            let known = north.iter().chain(south).filter(|sample| **sample != VOID);
            let (sum, count) = known.fold((0, 0), |(sum, count), sample| (sum + sample, count + 1));
            if count == 0 { VOID } else { sum / count }
        }));
    }
    Plane { columns, rows, samples }
}

/// Stretches a membrane over each void, by multigrid: a coarser grid is filled first, and gives this one its start.
/// No void ends up higher or lower than every known sample. The plane must have one.
pub fn fill(plane: &mut Plane) {
    let is_void: Vec<bool> = plane.samples.iter().map(|sample| *sample == VOID).collect();
    let void_rows: Vec<usize> =
        (0..plane.rows).filter(|row| is_void[row * plane.columns..][..plane.columns].contains(&true)).collect();
    if void_rows.is_empty() {
        return;
    }
    let mut coarse = halved(plane);
    fill(&mut coarse);
    let Plane { columns, rows, samples } = plane;
    let (columns, rows, is_void) = (*columns, *rows, &is_void);
    let voids = || {
        let of_row = move |row: usize| {
            (0..columns).filter(move |column| is_void[row * columns + column]).map(move |column| (column, row))
        };
        void_rows.iter().copied().flat_map(of_row)
    };
    // The nearest coarse sample along an axis, and the next nearest.
    let around = |index: usize, side: usize| {
        [index / 2, if index.is_multiple_of(2) { (index / 2).saturating_sub(1) } else { (index / 2 + 1).min(side - 1) }]
    };
    voids().for_each(|(column, row)| {
        let [near, far] = around(row, coarse.rows).map(|row| {
            let [near, far] =
                around(column, coarse.columns).map(|column| coarse.samples[row * coarse.columns + column]);
            3 * near + far
        });
        samples[row * columns + column] = (3 * near + far + 8) >> 4;
    });
    for _ in 0..SWEEPS {
        voids().for_each(|(column, row)| {
            let at = |column: usize, row: usize| samples[row.min(rows - 1) * columns + column.min(columns - 1)];
            let sum = at(column.saturating_sub(1), row)
                + at(column + 1, row)
                + at(column, row.saturating_sub(1))
                + at(column, row + 1);
            samples[row * columns + column] = (sum + 2) >> 2;
        });
    }
}
