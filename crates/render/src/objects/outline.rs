//! The six corners that an impostor is drawn within. A tree fills about a quarter of its square, and
//! the blank pixels of a wood would cost more than the leaves.

use super::{
    foliage::Texel,
    impostors::{HEIGHT, WIDTH},
};

/// The texels to spare on every side, for filtering.
const MARGIN: usize = 2;

/// The right-hand corners at the top, the waist and the foot: how far right (x) and down (y) of the
/// impostor's middle, where its edges are at 1, and then the same of the next corner down. The left-hand ones mirror them.
pub(super) type Outline = [[f32; 4]; 3];

/// The smallest outline that holds all of `impostors` and has its full width at the waist.
pub(super) fn outline(impostors: &[Vec<Texel>]) -> Outline {
    // How far from the middle each row reaches, in texels.
    let mut reaches = [0.0_f32; HEIGHT + 1];
    for (index, texel) in impostors.iter().flat_map(|impostor| impostor.iter().enumerate()) {
        let (row, reach) = (index / WIDTH, ((index % WIDTH).abs_diff(WIDTH / 2) + MARGIN).min(WIDTH / 2));
        if texel[3] > 0 {
            for held in &mut reaches[row.saturating_sub(MARGIN)..=(row + MARGIN).min(HEIGHT)] {
                *held = held.max(reach as f32);
            }
        }
    }
    let used: Vec<usize> = (0..=HEIGHT).filter(|row| reaches[*row] > 0.0).collect();
    let (top, foot, widest) = (used[0], used[used.len() - 1], reaches.into_iter().fold(0.0, f32::max));
    // The reach that an end needs for the side from the waist to clear every row between them.
    let reach_at = |end: usize, waist: usize| {
        let between = (end.min(waist)..=end.max(waist)).filter(|row| *row != waist);
        let needs =
            |row: usize| widest - (widest - reaches[row]) * end.abs_diff(waist) as f32 / row.abs_diff(waist) as f32;
        between.map(needs).fold(0.0, f32::max)
    };
    let area = |waist: usize| [top, foot].map(|end| (widest + reach_at(end, waist)) * end.abs_diff(waist) as f32);
    let waist = (top + 1..foot).min_by_key(|waist| area(*waist).iter().sum::<f32>() as u32).unwrap_or(top);
    let [top, waist, foot] = [(reach_at(top, waist), top), (widest, waist), (reach_at(foot, waist), foot)]
        .map(|(reach, row)| [2.0 * reach / WIDTH as f32, 2.0 * row as f32 / HEIGHT as f32 - 1.0]);
    [(top, waist), (waist, foot), (foot, [foot[0], 2.0])].map(|(own, next)| [own[0], own[1], next[0], next[1]])
}
