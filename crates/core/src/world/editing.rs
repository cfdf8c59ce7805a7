//! How a world gets its edits, and what names it once it has some.

use std::sync::Arc;

use super::{
    World,
    definition::Definition,
    edit::{Edit, list::Edits},
    file::WorldFile,
    raster::Raster,
    source::Source,
    stages::Stages,
    units::{Height, Point},
};
use crate::{
    input::{
        code::Code,
        error::{EditError, InputError},
    },
    math::digest::Digest,
    recipe::error::RecipeError,
    road::Line,
    water::watershed::settings::WaterSettings,
};

impl World {
    /// This world with more edits after its own. It shares this one's erosion, roads and digs. If an edit is large
    /// enough to move water, the rivers and lakes are found again at its first use. A road finds its way now.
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
        let edited = self.with_only(self.definition.with_edits(edits)?.edits);
        if edited.edits().len() == self.edits().len() { Ok(edited) } else { edited.checked() }
    }

    /// Passes it on, unless one of its roads finds no way. It lays them to see.
    ///
    /// Every function that can fail does this. `World::from` cannot, and leaves such a road out.
    pub fn checked(self) -> Result<Self, InputError> {
        let roads = (1..).zip(self.edits()).filter_map(|(number, edit)| match edit.plain() {
            Edit::Road { grade, .. } => Some(EditError::NoWay { number, grade: *grade }),
            _ => None,
        });
        let failed = roads.zip(self.road_lines()).find(|(_, line)| line.is_empty()).map(|(error, _)| error);
        failed.map_or(Ok(self), |error| Err(error.into()))
    }

    /// The middle line of each [`Edit::Road`], in their order.
    pub fn roads(&self) -> Vec<Vec<Point>> {
        let point = |&(position, height)| Point { position, height: Height(height) };
        self.road_lines().map(|road| road.iter().map(point).collect()).collect()
    }

    fn road_lines(&self) -> impl Iterator<Item = &Line> {
        self.stages.edited.iter().flat_map(|edited| edited.roads(&self.stages))
    }

    /// The same edits under the rules of version 2. See [`Definition::edit_rules`].
    pub fn upgraded(&self) -> Self {
        self.with_only(self.definition.upgraded().edits)
    }

    /// [`World::with_edits`], for a JSON array of edits in metres, as a world file has them.
    pub fn with_json_edits(&self, json: &str) -> Result<Self, InputError> {
        self.with_edits(WorldFile::read_edits(self.params(), json)?)
    }

    /// This world with other edits in place of its own. They have passed [`Edits::check`].
    #[doc(hidden)]
    pub fn with_only(&self, edits: Edits) -> Self {
        if edits.is_empty() && self.stages.pads(None).is_empty() {
            return self.bare();
        }
        let stages = self.stages.succeeded(self.origin_stages(), &self.definition.edits, &edits).into();
        Self { definition: self.definition.with_only(edits), stages }
    }

    pub(super) fn origin_stages(&self) -> &Arc<Stages> {
        self.stages.edited.as_ref().map_or(&self.stages, |edited| &edited.origin)
    }

    /// The same world before its edits.
    pub fn without_edits(&self) -> Self {
        self.with_only(Edits::default())
    }

    /// The same before the pads of its recipe's starts too, which are laid as edits are.
    #[doc(hidden)]
    pub fn bare(&self) -> Self {
        Self { definition: self.definition.without_edits(), stages: self.origin_stages().clone() }
    }

    /// Its edits but for the digs, in their order.
    pub fn edits(&self) -> &[Edit] {
        self.definition.edits()
    }

    /// Each [`Edit::Dig`], in the order in which they were made.
    pub fn digs(&self) -> impl Iterator<Item = &Edit> {
        self.definition.edits.digs_after(0)
    }

    /// Whether its `road` layer has anything.
    #[doc(hidden)]
    pub fn has_tracks(&self) -> bool {
        let is_track = |edit: &Edit| matches!(edit.plain(), Edit::Path { .. } | Edit::Road { .. });
        self.definition.needs_version_2() && self.edits().iter().any(is_track)
    }

    /// Whether it has any edit or dig.
    pub fn is_edited(&self) -> bool {
        !self.definition.edits.is_empty()
    }

    /// [`World::code`], if that is a share code that opens this very world.
    pub fn checked_code(&self) -> Result<Code, InputError> {
        if self.params().own_recipe().is_some() {
            return Err(RecipeError::NotInCode.into());
        }
        if self.is_edited() { Err(InputError::CodeLacksEdits) } else { Ok(self.code()) }
    }

    /// Its digest, from its samples on [`World::digest_grid`] and its edits.
    #[doc(hidden)]
    pub fn digest_from(&self, samples: &Raster) -> Digest {
        self.definition.edits.digest_after(Digest::of_samples(bytemuck::cast_slice(samples.bytes())))
    }

    /// The world that the text of a world file, or of an export's metadata, names.
    pub fn from_file(text: &str) -> Result<Self, InputError> {
        Self::from(&text.parse::<WorldFile>()?).checked()
    }

    /// The world of a `.isoworld`, or of the bytes of a world file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Self::from(&WorldFile::from_bytes(bytes)?).checked()
    }

    /// Its definition, which prints as a world file.
    pub fn to_file(&self) -> WorldFile {
        self.definition.clone().into()
    }

    /// This world's ground with the rivers and lakes of an earlier one of the same code, which is prepared.
    /// It has only the roads that are laid already. A viewer shows it until its own water has been found.
    #[doc(hidden)]
    pub fn with_water_of(&self, earlier: &Self) -> Self {
        Self { definition: self.definition.clone(), stages: self.stages.sketched_over(&earlier.stages).into() }
    }

    /// The same ground with other settings for its water, which is still to be worked out.
    #[doc(hidden)]
    pub fn with_water_settings(&self, settings: Option<WaterSettings>) -> Self {
        let stages = Stages::new(self.stages.source.clone(), settings).into();
        Self { definition: self.definition.without_edits(), stages }.with_only(self.definition.edits.clone())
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
