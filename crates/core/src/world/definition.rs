//! `Definition`: the one value from which a world is made.

use super::{
    edit::{
        Edit,
        list::{Edits, Rules},
    },
    id::WorldId,
};
use crate::{
    image::Image,
    input::{code::Code, error::InputError, params::Params, seed::Seed},
    math::digest::Digest,
    recipe::Recipe,
};

/// All that makes a world what it is: a seed, parameters or a recipe, and edits. Unlike a [`World`](crate::World), it is no work to make.
///
/// A [`WorldFile`](crate::WorldFile) is a definition written down, and a [`Code`] is the short form of one without edits.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Definition, Edit, Height, Position, Preset, Seed, World};
///
/// let plain = Definition::new(Seed(7), Preset::Wild);
/// let hill = Edit::Raise { at: Position { x: 0, y: 0 }, radius: 20_000, by: Height(100_000) };
/// let edited = plain.with_edits([hill])?;
/// assert_ne!(edited.id(), plain.id());
/// assert_eq!(World::from(&edited).id(), edited.id());
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Definition {
    /// The code of the world before its edits.
    #[doc(hidden)]
    pub origin: Code,
    /// The recipe that the parameters of `origin` stand for.
    recipe: Option<Recipe>,
    /// They have passed [`Edits::check`].
    #[doc(hidden)]
    pub edits: Edits,
}

impl Definition {
    /// A seed in a preset or with parameters, and no edits.
    pub fn new(seed: Seed, params: impl Into<Params>) -> Self {
        Code::new(seed, params).into()
    }

    /// A seed in a recipe, and no edits, unless the recipe would pass the [`cost_limit`](crate::cost_limit).
    pub fn from_recipe(seed: Seed, recipe: &Recipe) -> Result<Self, InputError> {
        Self::among(Code::new(seed, recipe.params()), [recipe]).within_cost_limit()
    }

    /// The world of a code without edits. If its recipe is not built in, it is looked for among some others.
    #[doc(hidden)]
    pub fn among<'a>(Code { seed, params, .. }: Code, known: impl IntoIterator<Item = &'a Recipe>) -> Self {
        let recipe = params.recipe_among(known);
        let params = if recipe.is_some() == params.has_recipe() { params } else { Params::default() };
        Self { origin: Code::new(seed, params), recipe, edits: Edits::default() }
    }

    /// The same with other edits in place of its own. They have passed [`Edits::check`]. A recipe's world has today's
    /// rules, since no file can give it others.
    #[doc(hidden)]
    pub fn with_only(&self, edits: Edits) -> Self {
        let edits = if self.recipe.is_some() && edits.rules() == Rules::V1 { edits.under(Rules::V2) } else { edits };
        Self { origin: self.origin, recipe: self.recipe.clone(), edits }
    }

    /// The same with another seed.
    pub fn with_seed(&self, seed: Seed) -> Self {
        Self { origin: Code::new(seed, self.params()), ..self.clone() }
    }

    /// Its recipe with its values, unless it is a preset's world.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// Whether its recipe has images, which only a `.isoworld` can hold.
    pub fn has_images(&self) -> bool {
        self.recipe.as_ref().is_some_and(Recipe::has_images)
    }

    /// Those images.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.recipe.iter().flat_map(Recipe::given_images)
    }

    /// Its seed.
    pub fn seed(&self) -> Seed {
        self.origin.seed
    }

    /// Its parameters.
    pub fn params(&self) -> Params {
        self.origin.params
    }

    /// Its edits but for the digs, in their order.
    pub fn edits(&self) -> &[Edit] {
        self.edits.list()
    }

    /// The version of the rules that its edits follow: 1 if they come from a file of that version, and otherwise 2.
    pub fn edit_rules(&self) -> u32 {
        self.edits.rules() as u32
    }

    /// Whether it has a recipe, or edits under today's rules, which the first version of each format cannot hold.
    #[doc(hidden)]
    pub fn needs_version_2(&self) -> bool {
        self.recipe.is_some() || (!self.edits.is_empty() && self.edits.rules() == Rules::V2)
    }

    /// The same edits under the rules of version 2, in which roads cross rivers.
    pub fn upgraded(&self) -> Self {
        self.with_only(self.edits.under(Rules::V2))
    }

    /// The same with more edits after its own, unless that would pass the [`cost_limit`](crate::cost_limit).
    pub fn with_edits(&self, edits: impl IntoIterator<Item = Edit>) -> Result<Self, InputError> {
        let edited = self.with_only(self.edits.then(edits, &self.params())?);
        // Digs cost nothing, and adding one must not take longer in a world that has many edits.
        if edited.edits().len() == self.edits().len() && !self.edits.is_empty() {
            Ok(edited)
        } else {
            edited.within_cost_limit()
        }
    }

    /// The same with no edits.
    pub fn without_edits(&self) -> Self {
        self.with_only(Edits::default())
    }

    /// The hash of all of it. Equal ids mean the same world in every respect.
    pub fn id(&self) -> WorldId {
        WorldId::of(self)
    }

    /// Its short name. No share code can hold edits, or a recipe that is not built in. With those it prints as a
    /// code, `+` and their digest, and is refused when it is opened.
    pub fn code(&self) -> Code {
        self.origin.with_edits_digest(self.edits_digest())
    }

    /// The digest of its edits, if it has any.
    #[doc(hidden)]
    pub fn edits_digest(&self) -> Option<Digest> {
        (!self.edits.is_empty()).then(|| self.edits.digest_after(Digest::EMPTY))
    }
}

/// The seed and the parameters of a code, without edits.
impl From<Code> for Definition {
    fn from(code: Code) -> Self {
        Self::among(code, [])
    }
}
