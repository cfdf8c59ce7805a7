//! How a world gets its edits, and what names it once it has some.

use std::sync::Arc;

use super::{
    World, definition::Definition, edit::Edit, file::WorldFile, raster::Raster, source::Source, stages::Stages,
};
use crate::{
    input::{code::Code, error::InputError},
    math::digest::Digest,
    recipe::error::RecipeError,
    water::watershed::settings::WaterSettings,
};

impl World {
    /// This world with more edits after its own. It shares this one's erosion, and finds its
    /// rivers and lakes again at its first use.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::{Biome, Edit, World};
    ///
    /// let world = World::default();
    /// let (at, height) = (world.position(-1400.0, -4900.0)?, world.height_from_metres(30.0)?);
    /// let village = world.with_edits([Edit::Flatten { at, radius: world.length(80.0)?, height }])?;
    /// assert_eq!(village.height(world.position(-1350.0, -4860.0)?), height);
    /// assert_eq!(village.biome(at), Biome::Earth);
    ///
    /// // A world file names it anywhere.
    /// assert_eq!(World::from_file(&village.to_file().to_string())?, village);
    /// # Ok::<(), isoterra::InputError>(())
    /// ```
    pub fn with_edits(&self, edits: impl IntoIterator<Item = Edit>) -> Result<Self, InputError> {
        Ok(self.with_only(self.definition.with_edits(edits)?.edits))
    }

    /// [`World::with_edits`], for a JSON array of edits in metres, as a world file has them.
    pub fn with_json_edits(&self, json: &str) -> Result<Self, InputError> {
        self.with_edits(WorldFile::read_edits(self.params(), json)?)
    }

    /// This world with other edits in place of its own. They have passed [`Edit::check_all`].
    #[doc(hidden)]
    pub fn with_only(&self, edits: Arc<[Edit]>) -> Self {
        let origin = self.without_edits();
        if edits.is_empty() {
            return origin;
        }
        let stages = Stages::edited(&origin.stages, edits.clone()).into();
        Self { definition: self.definition.with_only(edits), stages }
    }

    pub(super) fn origin_stages(&self) -> &Arc<Stages> {
        self.stages.edited.as_ref().map_or(&self.stages, |edited| &edited.origin)
    }

    /// The same world before its edits.
    pub fn without_edits(&self) -> Self {
        Self { definition: self.definition.without_edits(), stages: self.origin_stages().clone() }
    }

    /// Its edits, in the order in which they apply.
    pub fn edits(&self) -> &[Edit] {
        self.definition.edits()
    }

    /// [`World::code`], if that is a share code that opens this very world.
    pub fn checked_code(&self) -> Result<Code, InputError> {
        if self.params().own_recipe().is_some() {
            return Err(RecipeError::NotInCode.into());
        }
        if self.edits().is_empty() { Ok(self.code()) } else { Err(InputError::CodeLacksEdits) }
    }

    /// Its digest, from its samples on [`World::digest_grid`] and its edits.
    #[doc(hidden)]
    pub fn digest_from(&self, samples: &Raster) -> Digest {
        Digest::of_samples(bytemuck::cast_slice(samples.bytes())).then_edits(self.edits())
    }

    /// The world that the text of a world file, or of an export's metadata, names.
    pub fn from_file(text: &str) -> Result<Self, InputError> {
        Ok(Self::from(&text.parse::<WorldFile>()?))
    }

    /// The world of a `.isoworld`, or of the bytes of a world file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Ok(Self::from(&WorldFile::from_bytes(bytes)?))
    }

    /// Its definition, which prints as a world file.
    pub fn to_file(&self) -> WorldFile {
        self.definition.clone().into()
    }

    /// This world's ground with the rivers and lakes of an earlier one of the same code, which is prepared.
    /// A viewer shows it until its own have been found.
    #[doc(hidden)]
    pub fn with_water_of(&self, earlier: &Self) -> Self {
        // The edit table is made first, so that both share it.
        self.stages.edit_table();
        let stages = Stages { watershed: earlier.stages.watershed.clone(), ..Stages::clone(&self.stages) };
        Self { definition: self.definition.clone(), stages: stages.into() }
    }
}

impl From<&Definition> for World {
    fn from(definition: &Definition) -> Self {
        let stages =
            Stages::new(Source::new(definition), WaterSettings::new(definition.seed().0, &definition.params()));
        Self { definition: definition.without_edits(), stages: stages.into() }.with_only(definition.edits.clone())
    }
}

impl From<&WorldFile> for World {
    fn from(file: &WorldFile) -> Self {
        file.definition().into()
    }
}
