//! The outline that an impostor is drawn within. A tree fills about a third of its rectangle, and the blank pixels of a
//! wood would cost more than the leaves.

use super::{
    foliage::Texel,
    impostors::{HEIGHT, WIDTH},
};

/// An outline has a corner at each end of this many rows.
pub const OUTLINE_ROWS: usize = 4;
/// The texels to spare on every side, for filtering.
const MARGIN: usize = 2;
/// The rows that an outline starts with are this many texels apart.
const FIRST_STEP: usize = 8;

/// The right-hand corners from the top down: how far right (x) and down (y) of the impostor's middle, where its edges are
/// at 1, and then the same of the next corner. The left-hand ones mirror them.
pub(super) type Outline = [[f32; 4]; OUTLINE_ROWS];

/// A row, and how far from the middle the outline reaches there, in texels.
type Corner = (usize, f32);

/// How far from the middle the impostors reach at each row's upper edge.
fn reaches(impostors: &[Vec<Texel>]) -> Vec<f32> {
    let mut reaches = vec![0.0_f32; HEIGHT + 1];
    for (row, texels) in impostors.iter().flat_map(|impostor| impostor.chunks(WIDTH).enumerate()) {
        let used = (0..WIDTH).filter(|column| texels[*column][3] > 0);
        if let Some(reach) = used.map(|column| (column.abs_diff(WIDTH / 2) + MARGIN).min(WIDTH / 2)).max() {
            for held in &mut reaches[row.saturating_sub(MARGIN)..=(row + MARGIN).min(HEIGHT)] {
                *held = held.max(reach as f32);
            }
        }
    }
    reaches
}

/// The corners with one left out, and its neighbours moved out until the side between them clears every row.
fn without(corners: &[Corner], index: usize, reaches: &[f32]) -> Vec<Corner> {
    let ((top, upper), (foot, lower)) = (corners[index - 1], corners[index + 1]);
    let side = |row: usize| upper + (lower - upper) * (row - top) as f32 / (foot - top) as f32;
    let lacking = (top..=foot).map(|row| reaches[row] - side(row)).fold(0.0, f32::max);
    [&corners[..index - 1], &[(top, upper + lacking), (foot, lower + lacking)], &corners[index + 2..]].concat()
}

fn area(corners: &[Corner]) -> f32 {
    corners.windows(2).map(|pair| (pair[0].1 + pair[1].1) * (pair[1].0 - pair[0].0) as f32).sum()
}

/// An outline that holds all of `impostors`. It starts with many corners, and loses whichever adds the least area.
pub(super) fn outline(impostors: &[Vec<Texel>]) -> Outline {
    let reaches = reaches(impostors);
    let used: Vec<usize> = (0..=HEIGHT).filter(|row| reaches[*row] > 0.0).collect();
    let (top, foot) = (used[0], used[used.len() - 1]);
    let widest_near = |row: usize| {
        reaches[row.saturating_sub(FIRST_STEP)..=(row + FIRST_STEP).min(HEIGHT)].iter().copied().fold(0.0, f32::max)
    };
    let mut corners: Vec<Corner> =
        (top..foot).step_by(FIRST_STEP).chain([foot]).map(|row| (row, widest_near(row))).collect();
    while corners.len() > OUTLINE_ROWS {
        let choices = (1..corners.len() - 1).map(|index| without(&corners, index, &reaches));
        corners = choices.min_by_key(|choice| area(choice) as u32).expect("there are inner corners");
    }
    let place = |(row, reach): Corner| [2.0 * reach / WIDTH as f32, 2.0 * row as f32 / HEIGHT as f32 - 1.0];
    std::array::from_fn(|index| {
        let ([x, y], next) = (place(corners[index]), corners.get(index + 1).copied().map(place));
        let [next_x, next_y] = next.unwrap_or([x, 2.0]);
        [x, y, next_x, next_y]
    })
}
