//! A program with the seed and the values of one world, and the reference's evaluator of it.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use super::{ISLAND_PARAMS, OUTPUTS, Program, optimise::specialise, tape::Tape};
use crate::{
    input::{param::Param, params::Params},
    recipe::{
        formula::fractal::Fractal,
        graph::{ISLAND, SEED, Word, X, Y},
        settings::Values,
    },
};

/// What an evaluator is given at a position: x and y, and the height and the slope of `island` if the recipe has one.
pub type Given = [i32; 5];
/// The words of a [`Given`].
pub(super) const GIVEN: [Word; 5] = [X, Y, ISLAND, ISLAND + 1, ISLAND + 2];

#[derive(Debug)]
pub struct Bound {
    pub program: Arc<Program>,
    pub(super) values: Values,
    /// Every word that is the same everywhere.
    pub words: Vec<i32>,
    /// The steps that are worked out at each position, and the layout of each that is a fractal.
    varying: Vec<usize>,
    pub fractals: BTreeMap<usize, Fractal>,
    is_optimised: bool,
    /// For the height alone, and for every output.
    tapes: [OnceLock<Tape>; 2],
}

impl Bound {
    pub(in crate::recipe) fn new(program: Arc<Program>, values: Values, seed: u32) -> Self {
        let (words, graph) = (program.uniform_words(&values, seed), &program.graph);
        let varying: Vec<usize> = graph.varying(&graph.needed(&program.outputs)).map(|(index, _)| index).collect();
        let layout = |index: &usize| Some((*index, graph.steps[*index].fractal(|word| words[word as usize])?));
        let fractals = varying.iter().filter_map(layout).collect();
        Self { program, values, words, varying, fractals, is_optimised: true, tapes: Default::default() }
    }

    /// The same with no optimiser, which must change no result.
    pub fn unoptimised(&self) -> Self {
        let seed = self.words[SEED as usize] as u32;
        Self { is_optimised: false, ..Self::new(self.program.clone(), self.values.clone(), seed) }
    }

    /// The parameters of its `island`, if it has one.
    pub fn island(&self) -> Option<Params> {
        let with = |params: Params, (param, word): (&Param, &Word)| {
            let value = (self.words[*word as usize] >> 24).max(0) as u32;
            params.with(*param, value.clamp(*param.range().start(), *param.range().end())).expect("it is in range")
        };
        Some(ISLAND_PARAMS.iter().zip(self.program.island.as_ref()?).fold(Params::default(), with))
    }

    /// The reference: every step in turn, at one position.
    pub fn reference(&self, given: Given) -> [i32; OUTPUTS] {
        let words = self.words_at(given);
        self.program.outputs.map(|word| words[word as usize])
    }

    pub(super) fn words_at(&self, given: Given) -> Vec<i32> {
        let mut words = self.words.clone();
        GIVEN.into_iter().zip(given).for_each(|(word, value)| words[word as usize] = value);
        for index in &self.varying {
            self.program.graph.steps[*index].run(&mut words, &self.values, self.fractals.get(index));
        }
        words
    }

    /// The instructions that give the height, or with `is_whole` every output.
    pub fn tape(&self, is_whole: bool) -> &Tape {
        self.tapes[usize::from(is_whole)].get_or_init(|| {
            let outputs = &self.program.outputs[..if is_whole { OUTPUTS } else { 1 }];
            Tape::new(&specialise(&self.program.graph, outputs, &self.words, self.is_optimised))
        })
    }
}
