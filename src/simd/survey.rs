//! One value of the generator on a whole grid: the coast field, or the height.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    strip::{Line, Strip},
    vector::{Vector, padded},
};
use crate::generator::{coast::coast, recipe::Recipe, terrain::ground};

/// What is worked out at each position.
#[derive(Clone, Copy, Debug)]
pub(super) enum Measure {
    /// The coast field, which costs a fraction of a height, and is negative at sea.
    Coast,
    Height,
}

/// Writes a measure at some columns and rows, given in position steps, row after row.
#[inline(always)]
pub(super) fn measure<S: Simd>(simd: S, recipe: &Recipe, what: Measure, [columns, rows]: [&[i32]; 2], out: &mut [i32]) {
    let lanes = Vector::<S>::LANES;
    let lines: Vec<Line> = rows.iter().map(|y| Line::new(recipe, *y)).collect();
    let (xs, mut found) = (padded(columns.iter().copied(), lanes), vec![0; lanes]);
    for column in (0..columns.len()).step_by(lanes) {
        let mut strip = Strip::new(recipe, Vector::load(simd, &xs[column..]), &lines[0]);
        for (line, row) in lines.iter().zip(out.chunks_exact_mut(columns.len())) {
            strip.line = line;
            let values = match what {
                Measure::Coast => coast(recipe, &mut strip).inland,
                Measure::Height => ground(recipe, &mut strip).height,
            };
            values.store(&mut found);
            row[column..].iter_mut().zip(&found).for_each(|(value, found)| *value = *found);
        }
    }
}

/// The coast field on a square grid, with the best instruction set that the machine has.
pub(crate) fn coast_levels(recipe: &Recipe, lines: &[i32]) -> Vec<i32> {
    let mut levels = vec![0; lines.len().pow(2)];
    dispatch!(Level::new(), simd => measure(simd, recipe, Measure::Coast, [lines; 2], &mut levels));
    levels
}

#[test]
fn the_survey_makes_the_recipe_that_single_points_make() {
    use crate::{generator::site::Point, input::params::Preset};

    let by_points = |recipe: &Recipe, lines: &[i32]| {
        let points = lines.iter().flat_map(|&y| lines.iter().map(move |&x| Point { recipe, x, y }));
        points.map(|mut point| coast(recipe, &mut point).inland).collect()
    };
    for (seed, preset) in (u32::MAX - 9..).zip(Preset::all()) {
        assert_eq!(Recipe::new(seed, &preset.params(), coast_levels), Recipe::new(seed, &preset.params(), by_points));
    }
}
