//! Finds the work that a block of samples can skip: the side of a `mix`, `if`, `min`, `max` or product that it does not need.
//!
//! A guard holds where one word lies within a range, and then a step's result is a copy of some word. The steps that
//! only that step's other inputs need are the guard's branch. Branches nest, so they make a tree.

use std::collections::HashMap;

use super::{optimise::Specialised, range::Range};
use crate::{
    math::fixed::ONE,
    recipe::{
        formula::op::Op,
        graph::{Action, Graph, Step, Word, ZERO},
    },
};

/// The branch of the steps that are never skipped.
pub const TRUNK: usize = 0;
/// A test takes a few instructions itself, so a branch of fewer than this is not worth one.
const LEAST_COST: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Guard {
    pub word: Word,
    pub within: [i32; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub parent: usize,
    pub guard: Guard,
    depth: usize,
    /// That of its steps, and of the branches within it.
    cost: u32,
}

pub struct Branches {
    list: Vec<Branch>,
    /// The branch of each step that is needed.
    of_step: Vec<Option<usize>>,
    /// For each step, the branches whose guards spare its work, each with the word that is then its result.
    shortcuts: Vec<Vec<(usize, Word)>>,
}

/// Each guard of a step, with the result where it holds, and the place of the input that is then not needed.
fn guards(step: &Step, graph: &Graph, ranges: &[Range]) -> Vec<(Guard, Word, usize)> {
    let Action::Formula(op) = step.action else { return Vec::new() };
    let range = |word: Word| ranges[word as usize].map(|end| end as i32);
    let guard = |word: Word, least: i32, most: i32| Guard { word, within: [least, most] };
    let (from, up_to) = (|word, least| guard(word, least, i32::MAX), |word, most| guard(word, i32::MIN, most));
    // Of two inputs that could each spare the other, only one can come first.
    let either = |a: Word, b: Word, spares: &dyn Fn(Word, Word) -> Option<Guard>| {
        let possible = |(word, other, place): (Word, Word, usize)| {
            let can_hold = |guard: &Guard| range(word)[1] >= guard.within[0] && range(word)[0] <= guard.within[1];
            let guard = spares(word, other)
                .filter(|guard| can_hold(guard) && graph.maker(word).varies() && graph.maker(other).varies());
            guard.map(|guard| (guard, word, place))
        };
        possible((a, b, 1)).or_else(|| possible((b, a, 0))).into_iter().collect()
    };
    match (op, &step.inputs[..]) {
        (Op::Mix, &[a, b, share]) => vec![(from(share, ONE), b, 0), (up_to(share, 0), a, 1)],
        (Op::MixSlope(_), &[_, _, share, _]) => vec![(from(share, ONE), ZERO, 0), (up_to(share, 0), ZERO, 1)],
        (Op::IfLess, &[ZERO, holds, then, otherwise]) => {
            vec![(up_to(holds, 0), otherwise, 2), (from(holds, 1), then, 3)]
        }
        (Op::Least, &[a, b]) => either(a, b, &|word, other| Some(up_to(word, range(other)[0]))),
        (Op::Greatest, &[a, b]) => either(a, b, &|word, other| Some(from(word, range(other)[1]))),
        (Op::Product(_) | Op::FittingProduct(_) | Op::UpperProduct, &[a, b]) => {
            either(a, b, &|word, _| is_mask(graph, ranges, word, 4).then(|| guard(word, 0, 0)))
        }
        _ => Vec::new(),
    }
}

/// Whether a word is likely to be 0 over whole regions, as what is clamped at 0 is, and any product with that.
fn is_mask(graph: &Graph, ranges: &[Range], word: Word, depth: usize) -> bool {
    let step = graph.maker(word);
    match step.action {
        Action::Formula(Op::Least | Op::Greatest | Op::IfLess | Op::Mix) => ranges[word as usize].contains(&0),
        Action::Formula(Op::Product(_) | Op::FittingProduct(_) | Op::UpperProduct) if depth > 0 => {
            step.inputs.iter().any(|input| is_mask(graph, ranges, *input, depth - 1))
        }
        _ => false,
    }
}

impl Branches {
    pub fn new(Specialised { graph, outputs, ranges, .. }: &Specialised) -> Self {
        let trunk = Branch { parent: TRUNK, guard: Guard { word: ZERO, within: [1, 0] }, depth: 0, cost: u32::MAX };
        let count = graph.steps.len();
        let mut branches = Self { list: vec![trunk], of_step: vec![None; count], shortcuts: vec![Vec::new(); count] };
        outputs.iter().for_each(|word| branches.need(graph.maker_index(*word), TRUNK));
        let mut known = HashMap::new();
        for (index, step) in graph.steps.iter().enumerate().rev() {
            let Some(parent) = branches.of_step[index] else { continue };
            let mut needed_in = vec![parent; step.inputs.len()];
            for (guard, result, spared) in ranges.as_ref().map_or_else(Vec::new, |ranges| guards(step, graph, ranges)) {
                let branch = *known.entry((parent, guard)).or_insert_with(|| {
                    branches.list.push(Branch { parent, guard, depth: branches.list[parent].depth + 1, cost: 0 });
                    branches.list.len() - 1
                });
                branches.shortcuts[index].push((branch, result));
                needed_in[spared] = branch;
            }
            step.inputs
                .iter()
                .zip(needed_in)
                .for_each(|(word, branch)| branches.need(graph.maker_index(*word), branch));
            branches.list[parent].cost =
                branches.list[parent].cost.saturating_add(step.cost(|word| graph.constant(word)));
        }
        for index in (1..branches.list.len()).rev() {
            let Branch { parent, cost, .. } = branches.list[index];
            branches.list[parent].cost = branches.list[parent].cost.saturating_add(cost);
        }
        branches
    }

    /// Moves a step to the innermost branch that holds all of its uses so far, and one more.
    fn need(&mut self, step: usize, mut branch: usize) {
        let mut other = self.of_step[step].unwrap_or(branch);
        while branch != other {
            let deeper = if self.list[branch].depth > self.list[other].depth { &mut branch } else { &mut other };
            *deeper = self.list[*deeper].parent;
        }
        self.of_step[step] = Some(branch);
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn get(&self, branch: usize) -> Branch {
        self.list[branch]
    }

    /// The innermost branch around a step that is worth a test.
    pub fn of_step(&self, step: usize) -> usize {
        let mut branch = self.of_step[step].unwrap_or(TRUNK);
        while self.list[branch].cost < LEAST_COST {
            branch = self.list[branch].parent;
        }
        branch
    }

    /// A step's shortcuts whose branches are worth a test.
    pub fn shortcuts(&self, step: usize) -> impl Iterator<Item = (usize, Word)> {
        self.shortcuts[step].iter().copied().filter(|(branch, _)| self.list[*branch].cost >= LEAST_COST)
    }
}
