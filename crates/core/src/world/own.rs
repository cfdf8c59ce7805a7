//! A world's layers and biomes, with those of its recipe's own.

use std::sync::LazyLock;

use super::{
    World,
    layer::Layer,
    units::{Position, Sample},
};
use crate::{
    input::{error::InputError, excerpt::excerpt, names::by_name},
    recipe::{Recipe, program::surface::BiomeRule},
    surface::biome::Biome,
};

static BUILT_IN: LazyLock<Vec<BiomeRule>> = LazyLock::new(|| Biome::all().map(BiomeRule::of).collect());

impl World {
    /// Every layer that it has: those of any world, and then its recipe's own.
    pub fn layers(&self) -> impl Iterator<Item = Layer> + Clone + use<> {
        Layer::all().chain((0..self.recipe().map_or(0, |recipe| recipe.layers().len() as u8)).map(Layer::Mask))
    }

    /// The name of one of its layers.
    pub fn layer_name(&self, layer: Layer) -> &str {
        let Layer::Mask(index) = layer else { return layer.name() };
        self.recipe().and_then(|recipe| recipe.layers().get(usize::from(index))).map_or(layer.name(), |name| name)
    }

    /// The layer of a name, in any case.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::{Seed, World};
    ///
    /// let recipe = "height = 0.1 * x; layer ore = altitude > 50 m".parse()?;
    /// let world = World::from_recipe(Seed(7), &recipe)?;
    /// assert_eq!(world.layer("ore")?, isoterra::Layer::Mask(0));
    /// assert_eq!(world.mask("ore", world.position(600.0, 0.0)?)?, 255);
    /// # Ok::<(), isoterra::InputError>(())
    /// ```
    pub fn layer(&self, name: &str) -> Result<Layer, InputError> {
        by_name("layer", name, self.layers(), |layer| self.layer_name(layer))
    }

    /// The value at a position of one of its recipe's own layers, with 0 to 1 as 0 to 255.
    pub fn mask(&self, name: &str, at: Position) -> Result<u8, InputError> {
        let own = self.layers().skip(Layer::all().len());
        if own.clone().next().is_none() {
            let known = "those of a recipe's `layer` statements, of which this world has none".into();
            return Err(InputError::UnknownName { what: "layer", given: excerpt(name), known });
        }
        let layer = by_name("layer", name, own, |layer| self.layer_name(layer))?;
        let value = self.stages.source.value_of(layer).expect("it is a mask");
        Ok(self.stages.value_at(at, value).colours[0] as u8)
    }

    /// Every biome that it can have: the built-in ones, and then its recipe's own.
    pub fn biomes(&self) -> impl Iterator<Item = &BiomeRule> {
        BUILT_IN.iter().chain(self.recipe().map_or(&[][..], Recipe::biomes))
    }

    /// The name, the id and the colour of a sample's biome, which may be one of its recipe's own.
    pub fn biome_of(&self, sample: Sample) -> &BiomeRule {
        let id = usize::from(sample.biome_id());
        let own = || self.recipe()?.biomes().get(id.checked_sub(Biome::Own as usize)?);
        BUILT_IN.get(id).or_else(own).unwrap_or(&BUILT_IN[0])
    }
}
