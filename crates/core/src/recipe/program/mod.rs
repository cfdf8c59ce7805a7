//! A compiled recipe, and what is made from it once it has a seed and values.

pub mod bound;
mod guards;
mod optimise;
pub mod planes;
mod range;
pub mod starts;
pub mod surface;
pub mod tape;
mod warnings;

use self::{planes::Planes, starts::StartRule, surface::SurfaceRules};
use super::{
    error::Fault,
    formula::{
        fractal::{Fractal, MOST_OCTAVES, Style},
        op::MOST_OUTPUTS,
    },
    graph::{Action, Graph, ON_SEED, POSITION_WORDS, SEED, Step, Word},
    images::Images,
    lower::Limit,
    settings::{Parameter, Values},
    syntax::literal::Kind,
};
use crate::{input::param::Param, recipe::error::Span};

/// The inputs of `island`.
pub const ISLAND_PARAMS: [Param; 9] = [
    Param::Land,
    Param::Mountains,
    Param::Hills,
    Param::Erosion,
    Param::Roughness,
    Param::Cliffs,
    Param::Breakup,
    Param::Octaves,
    Param::Shape,
];

/// The height in steps, its Q24 slope east and south, and the Q24 moisture and temperature before the ground's own effects.
pub const OUTPUTS: usize = 5;

/// About how many vector instructions an octave with its slope takes.
const OCTAVE_COST: u32 = 200;
/// The same for an image.
const IMAGE_COST: u32 = 300;

/// A limit on a word that is the same everywhere.
#[derive(Debug)]
pub(super) struct Check {
    pub word: Word,
    pub limit: Limit,
    pub fault: Fault,
}

/// A Q24 word that is meant to run from 0 to the whole number `most`, and where it is given.
#[derive(Debug)]
pub(super) struct Scale {
    pub word: Word,
    pub most: i32,
    pub span: Span,
}

/// A named value that can be shown as a grey map.
#[derive(Debug)]
pub struct Shown {
    pub name: String,
    pub kind: Kind,
    pub word: Word,
}

/// An `image` statement.
#[derive(Clone, Debug)]
pub struct ImageInput {
    pub name: String,
    pub kind: Kind,
    /// The slots of the parameters that are the ends of its range.
    pub range_slots: Vec<usize>,
    /// What its lowest and its highest sample stand for.
    pub extremes: [Word; 2],
}

#[derive(Debug)]
pub struct Program {
    pub graph: Graph,
    pub outputs: [Word; OUTPUTS],
    /// The Q24 words of `rain` and `hardness`, if it gives them.
    pub rain: Option<Word>,
    pub hardness: Option<Word>,
    pub surface: SurfaceRules,
    pub starts: Vec<StartRule>,
    /// See [`SurfaceRules::carried`].
    pub carried: Vec<Word>,
    pub shown: Vec<Shown>,
    /// The words of [`ISLAND_PARAMS`], if it calls `island`.
    pub(super) island: Option<Vec<Word>>,
    pub images: Vec<ImageInput>,
    /// The settings that the text gives.
    pub(super) set_in_text: Vec<&'static str>,
    pub(super) checks: Vec<Check>,
    /// The words of `height`, `moisture` and `temperature`, as the recipe gives them.
    pub(super) results: [Word; 3],
    /// Where `height` is given.
    pub(super) height_span: Span,
    pub(super) scales: Vec<Scale>,
    /// The warnings that hold for any values.
    pub(super) notes: Vec<Fault>,
    /// Those that hold while there are neither rivers nor an age.
    pub(super) idle_without_water: Vec<Fault>,
    /// The words that the recipe's own operators give, and where those stand.
    pub(super) operators: Vec<(Word, Span)>,
    pub(super) parameters: Vec<Parameter>,
    pub(super) defaults: Values,
}

impl Step {
    /// A fractal's layout, from the words that are the same everywhere.
    fn fractal(&self, word: impl Fn(Word) -> i32) -> Option<Fractal> {
        let Action::Fractal { is_folded } = self.action else { return None };
        Some(Fractal::new(is_folded, std::array::from_fn(|index| word(self.inputs[POSITION_WORDS + index]))))
    }

    /// The reference: works out its outputs from its inputs. A fractal's layout must be given, and an image's plane.
    fn run(&self, words: &mut [i32], (values, images): (&Values, &Images), fractal: Option<&Fractal>, planes: &Planes) {
        let outputs = self.outputs.start as usize..self.outputs.end as usize;
        match self.action {
            Action::Constant(value) => words[outputs.start] = value,
            Action::Slot(slot) => words[outputs.start] = values.0[slot],
            Action::Fact(image, fact) => words[outputs.start] = images.fact(image, fact, values.width()),
            Action::Given => {}
            Action::Image(..) => {
                let plane = planes.of(self, |word| words[word as usize]).expect("it has a plane");
                let results = plane.at([0, 1].map(|axis| words[self.inputs[axis] as usize]));
                words[outputs].copy_from_slice(&results);
            }
            Action::Formula(op) => {
                let outputs: [Word; MOST_OUTPUTS] = std::array::from_fn(|index| self.outputs.start + index as Word);
                op.run(words, &self.inputs, &outputs);
            }
            Action::Fractal { is_folded } => {
                let position = std::array::from_fn(|index| words[self.inputs[index] as usize]);
                let results = fractal.expect("it has a layout").at(Style { is_folded, has_slope: true }, position);
                words[outputs].copy_from_slice(&results);
            }
        }
    }

    /// About how many vector instructions it takes. `octaves` gives the Q24 count of a fractal from its word.
    fn cost(&self, octaves: impl Fn(Word) -> Option<i32>) -> u32 {
        match self.action {
            Action::Constant(_) | Action::Slot(_) | Action::Fact(..) | Action::Given => 0,
            Action::Image(..) => IMAGE_COST,
            Action::Formula(op) => op.cost(),
            Action::Fractal { .. } => {
                let count = octaves(self.inputs[POSITION_WORDS + 2]).map_or(i32::MAX, |count| count >> 24);
                OCTAVE_COST * count.clamp(1, MOST_OCTAVES as i32) as u32
            }
        }
    }
}

impl Program {
    pub fn has_island(&self) -> bool {
        self.island.is_some()
    }

    /// Every word that is the same everywhere in a world. The others are 0.
    pub(super) fn uniform_words(&self, values: &Values, images: &Images, seed: u32) -> Vec<i32> {
        let mut words = vec![0; self.graph.words()];
        words[SEED as usize] = seed as i32;
        for step in self.graph.steps.iter().filter(|step| !step.varies()) {
            let fractal = step.fractal(|word| words[word as usize]);
            step.run(&mut words, (values, images), fractal.as_ref(), &Planes::default());
        }
        words
    }

    /// The value of each word that depends on neither the position nor the seed.
    fn settled(&self, values: &Values) -> impl Fn(Word) -> Option<i32> {
        let words = self.uniform_words(values, &Images::default(), 0);
        move |word| {
            let step = self.graph.maker(word);
            (!step.varies() && step.dependence & ON_SEED == 0).then(|| words[word as usize])
        }
    }

    /// The first check that some values fail. What the seed decides cannot be refused, and is clamped where it is used.
    pub(super) fn check(&self, values: &Values) -> Result<(), Fault> {
        let settled = self.settled(values);
        let failed =
            self.checks.iter().find(|check| settled(check.word).is_some_and(|value| !check.limit.allows(value)));
        failed.map_or(Ok(()), |check| Err(check.fault.clone()))
    }

    /// Every word that a world can be asked for.
    pub(super) fn all_outputs(&self) -> Vec<Word> {
        self.outputs.into_iter().chain(self.rain).chain(self.hardness).chain(self.surface.outputs()).collect()
    }

    /// How many steps are worked out at each position.
    pub(super) fn length(&self) -> usize {
        self.graph.varying(&self.graph.needed(&self.all_outputs())).count()
    }

    /// About how many vector instructions some outputs take at each position.
    pub(super) fn instructions(&self, outputs: &[Word], values: &Values) -> u32 {
        let settled = self.settled(values);
        self.graph.varying(&self.graph.needed(outputs)).map(|(_, step)| step.cost(&settled)).sum()
    }

    /// Whether a parameter, by its slot, must be a whole number.
    pub(super) fn is_whole(&self, slot: usize) -> bool {
        self.checks
            .iter()
            .any(|check| check.limit.is_whole && self.graph.maker(check.word).action == Action::Slot(slot))
    }
}
