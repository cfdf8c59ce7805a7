//! How a world gets its edits, and what names it once it has some.

use std::sync::Arc;

use super::{World, digest::Digest, edit::Edit, file::WorldFile, raster::Raster, stages::Stages};
use crate::input::{code::Code, error::InputError};

impl World {
    /// This world with more edits after its own. It shares this one's erosion, and finds its
    /// rivers and lakes again at its first use.
    ///
    /// ```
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
        let edits: Arc<[Edit]> = self.edits().iter().cloned().chain(edits).take(Edit::MAX_COUNT + 1).collect();
        Edit::check_all(&edits)?;
        Ok(self.with_only(edits))
    }

    /// [`World::with_edits`], for a JSON array of edits in metres, as a world file has them.
    pub fn with_json_edits(&self, json: &str) -> Result<Self, InputError> {
        self.with_edits(WorldFile::read_edits(self.code, json)?)
    }

    /// This world with other edits in place of its own. They have passed [`Edit::check_all`].
    #[doc(hidden)]
    pub fn with_only(&self, edits: Arc<[Edit]>) -> Self {
        let origin = self.without_edits();
        if edits.is_empty() {
            return origin;
        }
        Self { stages: Stages::edited(&origin.stages, edits).into(), ..origin }
    }

    /// The world that its share code names.
    pub fn without_edits(&self) -> Self {
        let stages = self.stages.edited.as_ref().map_or(&self.stages, |edited| &edited.origin);
        Self { code: self.code, stages: stages.clone() }
    }

    /// Its edits, in the order in which they apply.
    pub fn edits(&self) -> &[Edit] {
        self.stages.edits()
    }

    /// [`World::code`], if that names this very world.
    pub fn checked_code(&self) -> Result<Code, InputError> {
        if self.edits().is_empty() { Ok(self.code) } else { Err(InputError::CodeLacksEdits) }
    }

    /// Its digest, from its samples on [`Grid::for_digest`](crate::Grid::for_digest) and its edits.
    #[doc(hidden)]
    pub fn digest_from(&self, samples: &Raster) -> Digest {
        Digest::of_samples(bytemuck::cast_slice(samples.bytes())).then_edits(self.edits())
    }

    /// The world that the text of a world file, or of an export's metadata, names.
    pub fn from_file(text: &str) -> Result<Self, InputError> {
        Ok(Self::from(&text.parse::<WorldFile>()?))
    }

    /// Its code and its edits, which print as a world file.
    pub fn to_file(&self) -> WorldFile {
        let edits = self.stages.edited.as_ref().map(|edited| edited.edits.clone());
        WorldFile { code: self.code, edits: edits.unwrap_or_default() }
    }

    /// This world's ground with the rivers and lakes of an earlier one of the same code, which is prepared.
    /// A viewer shows it until its own have been found.
    #[doc(hidden)]
    pub fn with_water_of(&self, earlier: &Self) -> Self {
        // The edit table is made first, so that both share it.
        self.stages.edit_table();
        let stages = Stages { watershed: earlier.stages.watershed.clone(), ..Stages::clone(&self.stages) };
        Self { code: self.code, stages: stages.into() }
    }
}

impl From<&WorldFile> for World {
    fn from(file: &WorldFile) -> Self {
        Self::from(file.code).with_only(file.edits.clone())
    }
}
