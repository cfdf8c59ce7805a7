//! One value of the generator on a whole grid: the coast field, or the height.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    ground::{BATCH, Walk, batches},
    rows::Rows,
    vector::{Vector, padded},
    width::{Sixteen, Width, takes_two_registers},
};
use crate::{math::lane::Lane, terrain::config::TerrainConfig};

/// What is worked out at each position.
#[derive(Clone, Copy, Debug)]
pub(super) enum Measure {
    /// The coast field, which costs a fraction of a height, and is negative at sea.
    Coast,
    Height,
}

/// Writes a measure at some columns and rows, given in position steps, row after row.
#[inline(always)]
pub(super) fn measure<S: Simd>(simd: S, config: &TerrainConfig, what: Measure, lines: [&[i32]; 2], out: &mut [i32]) {
    if const { takes_two_registers::<S>() } {
        measure_strips(Sixteen(simd), config, what, lines, out);
    } else {
        measure_strips(simd, config, what, lines, out);
    }
}

#[inline(always)]
fn measure_strips<W: Width>(
    width: W,
    config: &TerrainConfig,
    what: Measure,
    [columns, rows]: [&[i32]; 2],
    out: &mut [i32],
) {
    let lanes = Vector::<W>::LANES;
    let (height, rows, xs) =
        (rows.len(), Rows::new(config, rows.iter().copied()), padded(columns.iter().copied(), lanes));
    let mut walk = Walk::new(width, config, &rows);
    for column in (0..columns.len()).step_by(lanes) {
        walk.move_to(Vector::load(width, &xs[column..]));
        for (batch, out) in batches(height).zip(out.chunks_mut(BATCH * columns.len())) {
            match what {
                Measure::Coast => walk.find_coasts(batch),
                Measure::Height => walk.find_grounds(batch),
            }
            for (index, row) in out.chunks_exact_mut(columns.len()).enumerate() {
                let found = match what {
                    Measure::Coast => &walk.coasts[index].inland,
                    Measure::Height => &walk.grounds[index].height,
                };
                row[column..].iter_mut().zip(found.samples()).for_each(|(value, found)| *value = *found);
            }
        }
    }
}

/// The coast field on a square grid, with the best instruction set that the machine has.
pub(crate) fn coast_levels(config: &TerrainConfig, lines: &[i32]) -> Vec<i32> {
    let mut levels = vec![0; lines.len().pow(2)];
    dispatch!(Level::new(), simd => measure(simd, config, Measure::Coast, [lines; 2], &mut levels));
    levels
}

#[test]
fn the_survey_makes_the_recipe_that_single_points_make() {
    use crate::{
        input::params::Preset,
        terrain::{coast::coast_at, site::ScalarSite},
    };

    let by_points = |config: &TerrainConfig, lines: &[i32]| {
        let points = lines.iter().flat_map(|&y| lines.iter().map(move |&x| ScalarSite { config, x, y }));
        points.map(|mut point| coast_at(config, &mut point).inland).collect()
    };
    for (seed, preset) in (u32::MAX - 9..).zip(Preset::all()) {
        assert_eq!(
            TerrainConfig::new(seed, &preset.params(), coast_levels),
            TerrainConfig::new(seed, &preset.params(), by_points)
        );
    }
}
