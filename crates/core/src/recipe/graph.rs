//! A recipe as a flat list of steps over 32-bit words, in which equal work is shared and constants are folded.

use std::{collections::HashMap, ops::Range};

use super::{formula::op::Op, images::Fact};
use crate::image::plane::Filter;

/// The index of one of the integers that a graph's steps give.
pub type Word = u32;

/// What a word depends on, as bits.
pub type Dependence = u8;
pub const ON_X: Dependence = 1;
pub const ON_Y: Dependence = 2;
pub const ON_PLACE: Dependence = ON_X | ON_Y;
/// On the seed, or on an image: on what is not known until a world is made.
pub const ON_SEED: Dependence = 4;
/// On the ground after its water and its edits.
pub const ON_FINISHED: Dependence = 8;

/// Every graph begins with these words.
pub const ZERO: Word = 0;
pub const X: Word = 1;
pub const Y: Word = 2;
pub const SEED: Word = 3;
/// The first of the three words of `island`: its height, and its slope east and south.
pub const ISLAND: Word = 4;
/// The words of [`Finished`], in the order of its fields.
pub const FINISHED: Range<Word> = 7..14;

/// The ground after its erosion, its edits and its water, as a recipe's surface rules are given it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finished<L> {
    /// These four are those of a [`Spot`](crate::world::stages::Spot).
    pub height: L,
    pub surface: L,
    pub flow: L,
    pub depth: L,
    /// The packed cover by the usual rules, before any pad or path has cleared it.
    pub cover: L,
    /// In 256ths: how far one has.
    pub cleared: L,
    /// In Q24.
    pub steepness: L,
}

impl<L> Finished<L> {
    pub fn into_array(self) -> [L; 7] {
        [self.height, self.surface, self.flow, self.depth, self.cover, self.cleared, self.steepness]
    }
}

impl Finished<Word> {
    pub const WORDS: Self = {
        let first = FINISHED.start;
        Self {
            height: first,
            surface: first + 1,
            flow: first + 2,
            depth: first + 3,
            cover: first + 4,
            cleared: first + 5,
            steepness: first + 6,
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Constant(i32),
    /// The value of a setting or a parameter, by its slot.
    Slot(usize),
    /// A word that the evaluator is given, as those from [`X`] to the last of [`FINISHED`] are.
    Given,
    Formula(Op),
    /// It takes two coordinates and the six words of [`Fractal::new`](super::formula::fractal::Fractal::new),
    /// and gives a value and its slope.
    Fractal {
        is_folded: bool,
    },
    /// A fact about the image of some index.
    Fact(usize, Fact),
    /// It takes the way along each axis of an image and the filter's setting, and gives a value and its rise per sample.
    Image(usize, Filter),
}

/// How many of a fractal's inputs are its position.
pub const POSITION_WORDS: usize = 4;

#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    pub inputs: Vec<Word>,
    pub outputs: Range<Word>,
    pub dependence: Dependence,
}

impl Step {
    /// Whether it must be worked out at each position, and not once for a world.
    pub fn varies(&self) -> bool {
        self.dependence & ON_PLACE != 0
    }
}

/// A step reads only the words of earlier steps.
#[derive(Clone, Debug)]
pub struct Graph {
    pub steps: Vec<Step>,
    /// The index of the step that gives each word.
    makers: Vec<u32>,
}

impl Graph {
    pub fn words(&self) -> usize {
        self.makers.len()
    }

    pub fn maker_index(&self, word: Word) -> usize {
        self.makers[word as usize] as usize
    }

    pub fn maker(&self, word: Word) -> &Step {
        &self.steps[self.maker_index(word)]
    }

    pub fn constant(&self, word: Word) -> Option<i32> {
        if let Action::Constant(value) = self.maker(word).action { Some(value) } else { None }
    }

    /// For each word, whether some outputs are made from it.
    pub fn needed(&self, outputs: &[Word]) -> Vec<bool> {
        self.needed_beside(outputs, &[])
    }

    /// The same where some words are at hand, and so need no step.
    pub fn needed_beside(&self, outputs: &[Word], at_hand: &[Word]) -> Vec<bool> {
        let (mut is_needed, mut is_at_hand) = (vec![false; self.words()], vec![false; self.words()]);
        at_hand.iter().for_each(|word| is_at_hand[*word as usize] = true);
        outputs.iter().for_each(|word| is_needed[*word as usize] = !is_at_hand[*word as usize]);
        for step in self.steps.iter().rev() {
            if step.outputs.clone().any(|word| is_needed[word as usize]) {
                step.inputs.iter().for_each(|word| is_needed[*word as usize] = !is_at_hand[*word as usize]);
            }
        }
        is_needed
    }

    /// The steps, with their indices, that give any [`needed`](Self::needed) word and vary with the position.
    pub fn varying<'a>(&'a self, is_needed: &[bool]) -> impl Iterator<Item = (usize, &'a Step)> {
        let is_live = |step: &Step| step.outputs.clone().any(|word| is_needed[word as usize]);
        self.steps
            .iter()
            .enumerate()
            .filter(move |(_, step)| step.varies() && step.action != Action::Given && is_live(step))
    }

    fn push(&mut self, action: Action, inputs: Vec<Word>, count: usize, dependence: Dependence) -> Word {
        let first = self.words() as Word;
        self.makers.extend(std::iter::repeat_n(self.steps.len() as u32, count));
        self.steps.push(Step { action, inputs, outputs: first..first + count as Word, dependence });
        first
    }
}

pub(super) struct Builder {
    pub graph: Graph,
    /// The first output of each step, by what it does and reads.
    known: HashMap<(Action, Vec<Word>), Word>,
}

impl Builder {
    pub fn new() -> Self {
        let mut builder = Self { graph: Graph { steps: Vec::new(), makers: Vec::new() }, known: HashMap::new() };
        builder.constant(0);
        for dependence in [ON_X, ON_Y, ON_SEED, ON_PLACE, ON_PLACE, ON_PLACE] {
            builder.given(dependence);
        }
        for _ in FINISHED {
            builder.given(ON_PLACE | ON_FINISHED);
        }
        builder
    }

    pub fn given(&mut self, dependence: Dependence) -> Word {
        self.graph.push(Action::Given, Vec::new(), 1, dependence)
    }

    /// The first of the `count` outputs of a step, which is added unless there is one like it.
    pub fn step(&mut self, action: Action, inputs: &[Word], count: usize) -> Word {
        let graph = &mut self.graph;
        *self.known.entry((action, inputs.into())).or_insert_with(|| {
            let own = match action {
                Action::Fact(..) => ON_SEED,
                // Its plane is made from the words that are the same everywhere, so it cannot be one of them.
                Action::Image(..) => ON_X,
                Action::Constant(_) | Action::Slot(_) | Action::Given | Action::Formula(_) | Action::Fractal { .. } => {
                    0
                }
            };
            let dependence = inputs.iter().fold(own, |all, word| all | graph.maker(*word).dependence);
            graph.push(action, inputs.into(), count, dependence)
        })
    }

    pub fn constant(&mut self, value: i32) -> Word {
        self.step(Action::Constant(value), &[], 1)
    }

    pub fn slot(&mut self, slot: usize) -> Word {
        self.step(Action::Slot(slot), &[], 1)
    }

    /// The word that an operation gives with no work, by an identity that is exact. Most slopes end here, as 0.
    pub fn identity(&self, op: Op, inputs: &[Word]) -> Option<Word> {
        let is_one = |word: Word, shift: u32| self.graph.constant(word).map(i64::from) == Some(1 << shift);
        match (op, inputs) {
            (Op::Sum, &[ZERO, other]) | (Op::Sum | Op::Difference, &[other, ZERO]) => Some(other),
            (Op::Difference, [a, b]) if a == b => Some(ZERO),
            (Op::Product(_), [ZERO, _] | [_, ZERO]) | (Op::Quotient(_), [ZERO, ..]) | (Op::MixSlope(_), [.., ZERO]) => {
                Some(ZERO)
            }
            (Op::Product(shift), &[one, other] | &[other, one]) if is_one(one, shift) => Some(other),
            (Op::IfLess, &[_, _, a, b]) | (Op::Mix, &[a, b, _]) if a == b => Some(a),
            _ => None,
        }
    }

    pub fn apply<const COUNT: usize>(&mut self, op: Op, inputs: &[Word]) -> [Word; COUNT] {
        debug_assert_eq!(COUNT, op.outputs());
        if let Some(word) = self.identity(op, inputs) {
            return [word; COUNT];
        }
        if let Some(values) = inputs.iter().map(|word| self.graph.constant(*word)).collect::<Option<Vec<i32>>>() {
            let (mut values, places) =
                ([&[0; COUNT], &values[..]].concat(), Vec::from_iter(0..(COUNT + values.len()) as u32));
            op.run(&mut values, &places[COUNT..], &places);
            return std::array::from_fn(|index| self.constant(values[index]));
        }
        let first = self.step(Action::Formula(op), inputs, COUNT);
        std::array::from_fn(|index| first + index as Word)
    }

    /// [`Builder::apply`], for an operation with one output.
    pub fn one(&mut self, op: Op, inputs: &[Word]) -> Word {
        let [word] = self.apply(op, inputs);
        word
    }

    pub fn product(&mut self, a: Word, b: Word, shift: u32) -> Word {
        self.one(Op::Product(shift), &[a, b])
    }

    /// a × 2^`scale` / b.
    pub fn quotient(&mut self, a: Word, b: Word, scale: u32) -> Word {
        let [inverse, top] = self.apply(Op::Reciprocal, &[b]);
        self.one(Op::Quotient(scale), &[a, inverse, top])
    }

    pub fn clamped(&mut self, word: Word, least: i32, most: i32) -> Word {
        let (least, most) = (self.constant(least), self.constant(most));
        let raised = self.one(Op::Greatest, &[word, least]);
        self.one(Op::Least, &[raised, most])
    }
}
