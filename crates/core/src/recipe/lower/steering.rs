//! The slope that gullies run down.
//!
//! The ground's own slope will not do. It jumps at a crease, which would tear the gullies, and its finest octaves turn it
//! as much as its widest, which would scramble them. So the slope is measured across half a cell of smoothed ground.

use std::collections::{BTreeSet, HashMap};

use super::value::Slope;
use crate::{
    math::fixed::milli,
    recipe::{
        formula::op::Op,
        graph::{Action, Builder, ISLAND, Word, X, Y, ZERO},
    },
};

/// The finest octave of the smoothed ground has this share of the gullies' frequency.
const FINEST: i32 = milli(700);

impl Builder {
    /// The steps that vary with the position and that a word is made from, in their order.
    pub(super) fn cone(&self, word: Word) -> BTreeSet<usize> {
        let (mut steps, mut open) = (BTreeSet::new(), vec![word]);
        while let Some(word) = open.pop() {
            let step = self.graph.maker(word);
            if step.varies() && step.action != Action::Given && steps.insert(self.graph.maker_index(word)) {
                open.extend(&step.inputs);
            }
        }
        steps
    }

    /// A word as it is some length away along an axis, with no octave of a frequency over `finest`.
    fn moved(&mut self, word: Word, cone: &BTreeSet<usize>, (axis, length): (usize, Word), finest: Word) -> Word {
        let ([steps, _], position) = (self.apply(Op::ToCoordinate, &[length]), [X, Y][axis]);
        let [there, _] = self.apply(Op::CoordinateSum, &[position, ZERO, steps, ZERO]);
        // The island is given at one position only, and its slope is smooth enough to stand for the rest.
        let rise = self.product(ISLAND + 1 + axis as Word, length, 24);
        let mut renamed = HashMap::from([(position, there), (ISLAND, self.one(Op::Sum, &[ISLAND, rise]))]);
        for index in cone {
            let step = self.graph.steps[*index].clone();
            let mut inputs: Vec<Word> = step.inputs.iter().map(|word| *renamed.get(word).unwrap_or(word)).collect();
            if let (Action::Fractal { .. }, Some(own)) = (step.action, inputs.last_mut()) {
                *own = self.one(Op::Least, &[*own, finest]);
            }
            renamed.extend(step.outputs.clone().zip(self.step(step.action, &inputs, step.outputs.len())..));
        }
        *renamed.get(&word).unwrap_or(&word)
    }

    /// `cone` is that of `ground`, and `frequency` that of the gullies' first octave.
    pub(super) fn steering(&mut self, ground: Word, cone: &BTreeSet<usize>, frequency: Word) -> Slope {
        let (share, quarter) = (self.constant(FINEST), self.constant(1 << 11));
        let finest = self.product(frequency, share, 24);
        // A quarter of a cell, in whole position steps.
        let reach = self.quotient(quarter, frequency, 24);
        let [steps, _] = self.apply(Op::ToCoordinate, &[reach]);
        let reach = self.one(Op::ToLength, &[steps, ZERO]);
        let ends = [self.one(Op::Difference, &[ZERO, reach]), reach];
        [0, 1].map(|axis| {
            let [before, after] = ends.map(|length| self.moved(ground, cone, (axis, length), finest));
            let rise = self.one(Op::Difference, &[after, before]);
            self.quotient(rise, reach, 23)
        })
    }
}
