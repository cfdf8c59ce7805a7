//! What a recipe says of the finished ground: its look, and the layers, biomes and objects of a game's own.

use super::{OUTPUTS, starts::Ring};
use crate::{
    math::sorting::sort_by_rank,
    recipe::graph::{Action, Graph, ISLAND, Word},
    surface::{biome::Biome, scatter::kind::Kind},
};

/// A biome that a world can have: a built-in one, or one of its recipe's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BiomeRule {
    /// Its name.
    pub name: String,
    /// Its value in the `biome` layer. A recipe's own count from 32, in the order of their lines.
    pub id: u8,
    /// Its sRGB colour.
    pub colour: [u8; 3],
    /// A walker's speed on it, in hundredths of that on grass.
    pub speed: u8,
    /// The colour that the recipe gives the ground there, if it does.
    pub(in crate::recipe) ground_colour: Option<[u8; 3]>,
}

impl BiomeRule {
    pub(crate) fn of(biome: Biome) -> Self {
        let (name, speed) = (biome.name().into(), biome.walking_speed() as u8);
        Self { name, id: biome.id(), colour: biome.colour(), speed, ground_colour: None }
    }
}

/// A recipe's `scatter`: objects of a game's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScatterRule {
    /// What they are called.
    pub name: String,
    /// The model that stands in for them, and says whether they are solid.
    pub model: Kind,
    /// That model's sRGB colour, unless it is the usual one.
    pub colour: Option<[u8; 3]>,
    /// No two are nearer to each other than this many position steps.
    pub spacing: i32,
    /// The size of the largest, in centimetres.
    pub largest: u16,
    /// Whether they are a `resource`, which a map's fairness counts.
    pub is_resource: bool,
    /// Where they stand, if they are `around` a point.
    pub(crate) ring: Option<Ring>,
}

#[derive(Debug, Default)]
pub struct SurfaceRules {
    /// The words of a spot's `surface`, its `cover` and its three `colours`, unless all are the usual ones.
    pub look: Option<[Word; 5]>,
    pub layers: Vec<String>,
    pub biomes: Vec<BiomeRule>,
    pub scatters: Vec<ScatterRule>,
    /// Each layer's byte, and then each scatter's form.
    pub values: Vec<Word>,
}

impl SurfaceRules {
    pub fn outputs(&self) -> Vec<Word> {
        self.look.iter().flatten().chain(&self.values).copied().collect()
    }

    /// The words that the ground's steps give and these rules read. They are kept while the water is worked out, so that no
    /// step runs twice. Those of `island` are always among them.
    pub(in crate::recipe) fn carried(&self, graph: &Graph, ground: &[Word; OUTPUTS], has_island: bool) -> Vec<Word> {
        let (outputs, is_for_ground) = (self.outputs(), graph.needed(ground));
        let is_of_ground = |word: &Word| {
            let step = graph.maker(*word);
            step.varies() && step.action != Action::Given && step.outputs.clone().any(|it| is_for_ground[it as usize])
        };
        let is_needed = graph.needed(&outputs);
        let later = graph.varying(&is_needed).filter(|(_, step)| !is_of_ground(&step.outputs.start));
        let read = later.flat_map(|(_, step)| &step.inputs).chain(&outputs).copied().filter(is_of_ground);
        let mut carried: Vec<Word> = read.chain((ISLAND..ISLAND + 3).filter(|_| has_island)).collect();
        sort_by_rank(&mut carried, |word| [(*word).into(), 0]);
        carried.dedup();
        carried
    }
}
