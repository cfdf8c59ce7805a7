//! Grids whose drainage is easy to get wrong. Each has a flat, ties, a long way out, or nothing to drain.

use isoterra_core::{
    Height,
    water::drainage::{routes::Relief, shape::Shape},
};

/// Heights to drain.
#[derive(Clone, Debug)]
pub struct AwkwardGrid {
    /// What it is, for messages.
    pub name: &'static str,
    /// The cells in a row.
    pub width: usize,
    /// In height steps, row after row.
    pub heights: Vec<i32>,
}

impl AwkwardGrid {
    /// A grid with the height that `at` gives for each column and row.
    pub fn new(name: &'static str, [width, height]: [i32; 2], mut at: impl FnMut(i32, i32) -> i32) -> Self {
        let heights = (0..width * height).map(|cell| at(cell % width, cell / width)).collect();
        Self { name, width: width as usize, heights }
    }

    /// A valley one cell wide that winds from the border to the middle, with a floor that changes by `rise`
    /// each cell. It is longer than the path that one thread of a GPU walks in one pass.
    pub fn spiral(rise: i32) -> Self {
        const SIDE: i32 = 101;
        let mut grid = Self::new("a spiral valley", [SIDE; 2], |_, _| Height::MAX.0);
        let (mut at, mut heading, mut floor) = ([0, 2], [1, 0], 1_000_000);
        let later_legs = (1..SIDE - 4).rev().step_by(2).flat_map(|length| [length, length]);
        for length in [SIDE - 3].into_iter().chain(later_legs) {
            for _ in 0..length {
                grid.heights[(at[1] * SIDE + at[0]) as usize] = floor;
                (at, floor) = ([at[0] + heading[0], at[1] + heading[1]], floor + rise);
            }
            heading = [-heading[1], heading[0]];
        }
        grid
    }

    /// Those that `verify` drains.
    pub fn all() -> Vec<Self> {
        let bowl = |x: i32, y: i32| (x - 40).pow(2) + (y - 25).pow(2);
        vec![
            Self::new("one flat with no sea", [65, 33], |_, _| 500),
            Self::new("a sea with no land", [33, 17], |x, y| -1 - x * y),
            Self::new("one huge pit with a flat floor below the sea", [81, 51], |x, y| bowl(x, y).max(200) - 400),
            Self::new("pits whose passes all tie", [64, 63], |x, y| 10 + 7 * ((x | y) & 1)),
            Self::spiral(-3),
        ]
    }

    pub(super) fn relief(&self) -> Relief<'_> {
        let shape = Shape { width: self.width, height: self.heights.len() / self.width };
        Relief { shape, heights: &self.heights, rain: None, salt: 0 }
    }
}
