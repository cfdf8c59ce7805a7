//! A program with the seed and the values of one world, and the reference's evaluator of it.

use std::sync::{Arc, OnceLock};

use super::{ISLAND_PARAMS, OUTPUTS, Program, optimise::specialise, planes::Planes, tape::Tape};
use crate::{
    input::{param::Param, params::Params},
    recipe::{
        formula::fractal::Fractal,
        graph::{FINISHED, Finished, ISLAND, SEED, Word, X, Y},
        images::Images,
        settings::Values,
    },
};

/// What an evaluator is given at a position: x and y, and the height and the slope of `island` if the recipe has one.
pub type Given = [i32; 5];
/// The words of a [`Given`].
const GIVEN: [Word; 5] = [X, Y, ISLAND, ISLAND + 1, ISLAND + 2];

#[derive(Debug)]
pub struct Bound {
    pub program: Arc<Program>,
    pub(super) values: Values,
    pub images: Images,
    pub planes: Planes,
    /// Every word that is the same everywhere.
    pub words: Vec<i32>,
    /// The steps that are worked out at each position: for the ground, and for all that a world can be asked for.
    varying: [Vec<usize>; 2],
    /// The layout of each of those that is a fractal, in the order of their steps.
    fractals: Vec<(usize, Fractal)>,
    is_optimised: bool,
    /// For the height alone, and for every output with the carried words.
    tapes: [OnceLock<Tape>; 2],
    /// For the look of the surface, and then for each of its values.
    surface_tapes: Vec<OnceLock<Tape>>,
}

impl Bound {
    pub(in crate::recipe) fn new(program: Arc<Program>, values: Values, images: Images, seed: u32) -> Self {
        let (words, graph) = (program.uniform_words(&values, &images, seed), &program.graph);
        let varying: [Vec<usize>; 2] = [program.outputs.into(), program.all_outputs()]
            .map(|outputs| graph.varying(&graph.needed(&outputs)).map(|(index, _)| index).collect());
        let layout = |index: &usize| Some((*index, graph.steps[*index].fractal(|word| words[word as usize])?));
        let fractals = varying[1].iter().filter_map(layout).collect();
        let surface_tapes = (0..=program.surface.values.len()).map(|_| OnceLock::new()).collect();
        let planes = Planes::new(&program, &images, &words, values.width());
        Self {
            program,
            values,
            images,
            planes,
            words,
            varying,
            fractals,
            is_optimised: true,
            tapes: Default::default(),
            surface_tapes,
        }
    }

    /// The layout of a step, if it is a fractal that is worked out at each position.
    pub fn fractal(&self, step: usize) -> Option<&Fractal> {
        let found = self.fractals.binary_search_by_key(&step, |(index, _)| *index).ok()?;
        Some(&self.fractals[found].1)
    }

    /// The same with no optimiser, which must change no result.
    pub fn unoptimised(&self) -> Self {
        let seed = self.words[SEED as usize] as u32;
        Self { is_optimised: false, ..Self::new(self.program.clone(), self.values.clone(), self.images.clone(), seed) }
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
        let words = self.words_at(given, None);
        self.program.outputs.map(|word| words[word as usize])
    }

    /// The reference for the ground's words, or for all of them if the ground is `finished`. It carries nothing over.
    pub fn words_at(&self, given: Given, finished: Option<Finished<i32>>) -> Vec<i32> {
        let mut words = self.words.clone();
        let later = FINISHED.zip(finished.into_iter().flat_map(Finished::into_array));
        GIVEN.into_iter().zip(given).chain(later).for_each(|(word, value)| words[word as usize] = value);
        for index in &self.varying[usize::from(finished.is_some())] {
            self.program.graph.steps[*index].run(
                &mut words,
                (&self.values, &self.images),
                self.fractal(*index),
                &self.planes,
            );
        }
        words
    }

    fn tape_between(&self, given: &[Word], outputs: &[Word]) -> Tape {
        Tape::new(&specialise(&self.program.graph, given, outputs, &self.words, self.is_optimised), &self.planes)
    }

    /// The instructions that lead from a [`Given`] to some words that come before the water.
    pub fn early_tape(&self, outputs: &[Word]) -> Tape {
        self.tape_between(&GIVEN, outputs)
    }

    /// Those that lead to any words from x, y, a [`Finished`] and the carried words.
    pub fn late_tape(&self, outputs: &[Word]) -> Tape {
        let given: Vec<Word> = [X, Y].into_iter().chain(FINISHED).chain(self.program.carried.clone()).collect();
        self.tape_between(&given, outputs)
    }

    /// The words of the surface's look, if it has one, or else of one of its values.
    pub fn surface_words(&self, value: Option<usize>) -> &[Word] {
        let rules = &self.program.surface;
        match value {
            Some(index) => rules.values.get(index..=index).unwrap_or_default(),
            None => rules.look.as_ref().map_or(&[], |look| look),
        }
    }

    /// The [`late_tape`](Self::late_tape) of those words, unless there are none.
    pub fn surface_tape(&self, value: Option<usize>) -> Option<&Tape> {
        let words = Some(self.surface_words(value)).filter(|words| !words.is_empty())?;
        Some(self.surface_tapes[value.map_or(0, |index| index + 1)].get_or_init(|| self.late_tape(words)))
    }

    /// The instructions that give the height, or with `is_whole` every output and then the carried words.
    pub fn tape(&self, is_whole: bool) -> &Tape {
        self.tapes[usize::from(is_whole)].get_or_init(|| {
            let Program { outputs, carried, .. } = &*self.program;
            self.early_tape(&if is_whole { [outputs, &carried[..]].concat() } else { vec![outputs[0]] })
        })
    }
}
