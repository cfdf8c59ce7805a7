//! Finds the operators of a recipe whose results can saturate, and reach the land so.

use std::collections::HashMap;

use super::{
    Program,
    range::{self, Range},
};
use crate::recipe::{
    error::Fault,
    formula::op::Op,
    graph::{Action, X, Y},
    settings::{Setting, Values},
};

/// The inputs whose being saturated spoils an operation's result. Clamps, comparisons and shares are for such values.
fn spoiling_inputs(action: Action) -> std::ops::Range<usize> {
    match action {
        Action::Formula(Op::Least | Op::Greatest | Op::Reciprocal) => 0..0,
        Action::Formula(Op::Mix) => 0..2,
        Action::Formula(Op::IfLess) => 2..4,
        Action::Constant(_) | Action::Slot(_) | Action::Given | Action::Formula(_) | Action::Fractal { .. } => {
            0..usize::MAX
        }
    }
}

impl Program {
    /// A warning for each output that a saturated value can reach, within the world's size.
    pub(in crate::recipe) fn warnings(&self, values: &Values) -> Vec<Fault> {
        let (settled, operators) =
            (self.settled(values), self.operators.iter().rev().cloned().collect::<HashMap<_, _>>());
        // Half of the size, in position steps.
        let reach = i64::from(values.get(Setting::Size) >> 6);
        let (mut ranges, mut causes): (Vec<Range>, Vec<_>) = (Vec::new(), Vec::new());
        for step in &self.graph.steps {
            let saturates =
                matches!(step.action, Action::Formula(op) if range::can_saturate(op, &range::of_inputs(step, &ranges)));
            let spoiling = spoiling_inputs(step.action);
            let earlier =
                step.inputs.iter().take(spoiling.end).skip(spoiling.start).find_map(|word| causes[*word as usize]);
            causes.resize(
                step.outputs.end as usize,
                earlier.or(operators.get(&step.outputs.start).filter(|_| saturates)),
            );
            range::extend(&mut ranges, step);
            for word in step.outputs.clone() {
                if let Some(value) = settled(word) {
                    ranges[word as usize] = range::exactly(value);
                } else if reach > 0 && [X, Y].contains(&word) {
                    ranges[word as usize] = [-reach, reach];
                }
            }
        }
        let mut spans: Vec<_> = self.results.iter().filter_map(|word| causes[*word as usize]).collect();
        spans.dedup();
        let problem = "this can go beyond what a value holds, which is ±128 for a number and ±524 km for a length, and would stay at that limit";
        spans.into_iter().map(|span| Fault::new(span, problem)).collect()
    }
}
