//! A recipe's starts and its rings of objects, as words that are the same everywhere.

use crate::{
    math::fixed::ONE,
    recipe::{formula::scalar::sine, graph::Word},
    water::watershed::node_grid::{length, resized, share},
};

/// The most objects in a ring.
pub const MOST_AROUND: u32 = 64;
/// Q24 turns between neighbours that are as far apart as they are from the centre. It is 6% more than a radian, so that the
/// chord is no shorter than the spacing.
const TURN_PER_SPACING: i32 = 2_830_000;

/// A `start`. Its lengths are height steps.
#[derive(Debug)]
pub struct StartRule {
    pub at: [Word; 2],
    pub radius: Word,
    pub edge: Word,
    pub height: Option<Word>,
    pub when: Word,
}

/// The arc of a scatter that is `around` a point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ring {
    pub centre: [Word; 2],
    pub count: Word,
    pub distance: Word,
    pub turn: Word,
}

impl Ring {
    /// Its places in position steps, some `spacing` apart. Their middle faces away from the world's centre, but for its turn.
    pub fn places(&self, words: &[i32], spacing: i32) -> Vec<[i32; 2]> {
        let [x, y, distance] = [self.centre[0], self.centre[1], self.distance].map(|word| words[word as usize] / 32);
        let count = (words[self.count as usize] / ONE).clamp(0, MOST_AROUND as i32);
        let [east, south] = if length([x, y]) == 0 { [0, -distance] } else { resized([x, y], distance) };
        let step = share(TURN_PER_SPACING, spacing, distance.max(spacing));
        let place = |index: i32| {
            let angle = words[self.turn as usize] % ONE + (2 * index + 1 - count) * step / 2;
            let [cosine, sine] = [angle + ONE / 4, angle].map(sine);
            [
                x + share(east, cosine, ONE) - share(south, sine, ONE),
                y + share(south, cosine, ONE) + share(east, sine, ONE),
            ]
        };
        (0..count).map(place).collect()
    }
}
