//! Specialises a graph to one world. What is the same everywhere becomes constant, and range analysis drops
//! the saturation, the clamps and the choices that cannot matter. No result changes.

use super::range::{self, Range};
use crate::{
    math::fixed::ONE,
    recipe::{
        formula::op::{Op, UPPER_SHIFT},
        graph::{Action, Builder, Graph, ON_PLACE, Word},
    },
};

pub struct Specialised {
    pub graph: Graph,
    /// The words that its evaluator is given.
    pub given: Vec<Word>,
    pub outputs: Vec<Word>,
    /// The range of each word, unless the optimiser is off.
    pub ranges: Option<Vec<Range>>,
}

struct Optimiser {
    builder: Builder,
    ranges: Vec<Range>,
}

impl Optimiser {
    fn catch_up(&mut self) {
        let graph = &self.builder.graph;
        while self.ranges.len() < graph.words() {
            let step = graph.maker(self.ranges.len() as Word);
            range::extend(&mut self.ranges, step);
        }
    }

    /// The inputs that give the same product at [`UPPER_SHIFT`], if one of them is a constant with room to spare.
    fn with_raised_factor(&mut self, shift: u32, inputs: &[Word]) -> Option<[Word; 2]> {
        let (factor, other) = [[0, 1], [1, 0]].into_iter().find_map(|[own, other]| {
            let factor = i64::from(self.builder.graph.constant(inputs[own])?) << UPPER_SHIFT.checked_sub(shift)?;
            Some((i32::try_from(factor).ok().filter(|factor| *factor != i32::MIN)?, inputs[other]))
        })?;
        Some([other, self.builder.constant(factor)])
    }

    /// The word that stands for an operation with one output.
    fn simplest(&mut self, op: Op, inputs: &[Word]) -> Word {
        self.catch_up();
        let ranges: Vec<Range> = inputs.iter().map(|word| self.ranges[*word as usize]).collect();
        let fits = !range::can_saturate(op, &ranges);
        let op = match (op, &ranges[..]) {
            _ if self.builder.identity(op, inputs).is_some() => op,
            (Op::Quotient(scale), [_, _, top]) if top[0] == top[1] => {
                return self.simplest(Op::Product(30 + top[0] as u32 - scale), &inputs[..2]);
            }
            (Op::Sum, _) if fits => Op::FittingSum,
            (Op::Difference, _) if fits => Op::FittingDifference,
            (Op::Product(shift), _) if fits => match self.with_raised_factor(shift, inputs) {
                Some(inputs) => return self.builder.one(Op::UpperProduct, &inputs),
                None => Op::FittingProduct(shift),
            },
            (Op::Least, [a, b]) | (Op::Greatest, [b, a]) if a[1] <= b[0] => return inputs[0],
            (Op::Least, [a, b]) | (Op::Greatest, [b, a]) if b[1] <= a[0] => return inputs[1],
            (Op::IfLess, [a, b, ..]) if a[1] < b[0] => return inputs[2],
            (Op::IfLess, [a, b, ..]) if a[0] >= b[1] => return inputs[3],
            (Op::Mix, [_, _, share]) if share[1] <= 0 => return inputs[0],
            (Op::Mix, [_, _, share]) if share[0] >= ONE.into() => return inputs[1],
            _ => op,
        };
        self.builder.one(op, inputs)
    }
}

/// The part of a graph that leads from some `given` words to some outputs. `words` are those that are the same everywhere.
pub fn specialise(graph: &Graph, given: &[Word], outputs: &[Word], words: &[i32], is_optimised: bool) -> Specialised {
    let mut optimiser = Optimiser { builder: Builder::new(), ranges: Vec::new() };
    // The words that every graph begins with keep their numbers.
    let (mut renamed, mut is_given): (Vec<Word>, _) =
        ((0..graph.words() as Word).collect(), vec![false; graph.words()]);
    for word in given.iter().filter(|word| graph.maker(**word).action != Action::Given) {
        (renamed[*word as usize], is_given[*word as usize]) = (optimiser.builder.given(ON_PLACE), true);
    }
    let rename = |builder: &mut Builder, renamed: &[Word], word: &Word| {
        if graph.maker(*word).varies() { renamed[*word as usize] } else { builder.constant(words[*word as usize]) }
    };
    for (_, step) in graph.varying(&graph.needed_beside(outputs, given)) {
        let inputs: Vec<Word> = step.inputs.iter().map(|word| rename(&mut optimiser.builder, &renamed, word)).collect();
        let first = match step.action {
            Action::Formula(op) if is_optimised && op.outputs() == 1 => optimiser.simplest(op, &inputs),
            action => optimiser.builder.step(action, &inputs, step.outputs.len()),
        };
        for (old, new) in step.outputs.clone().zip(first..).filter(|(old, _)| !is_given[*old as usize]) {
            renamed[old as usize] = new;
        }
    }
    let outputs = outputs.iter().map(|word| rename(&mut optimiser.builder, &renamed, word)).collect();
    optimiser.catch_up();
    let given = given.iter().map(|word| renamed[*word as usize]).collect();
    Specialised { graph: optimiser.builder.graph, given, outputs, ranges: is_optimised.then_some(optimiser.ranges) }
}
