//! `WorldFile`: a definition as JSON that a person can write. `docs/edits.md` lays it out. With images it is a
//! `.isoworld`, which holds that JSON and their samples.

mod archive;
mod read;
mod read_edits;
mod write;

use std::{fmt, str::FromStr};

use super::{definition::Definition, edit::Edit};
use crate::image::{Header, Image, ImageError};
use crate::input::{
    code::Code,
    error::InputError,
    json::{Json, place_after},
    params::Params,
};

/// Gives the image of a name and a header.
pub type FindImage<'a> = &'a dyn Fn(&str, Header) -> Result<Image, InputError>;

/// A [`Definition`] as a file. It prints as a world file, and parses from one or from an export's metadata.
///
/// Text only names a world's images, and is refused when it is read. [`WorldFile::to_bytes`] suits every world.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{World, WorldFile};
///
/// let file: WorldFile = r#"{ "format_version": 1, "code": "iso-1-2kx667pw", "edits": [
///     { "kind": "raise", "at": [500, 200], "radius": 400, "by": -25.5 } ] }"#
///     .parse()?;
/// let (world, plain) = (World::from(&file), World::from(file.code()));
/// let at = world.position(500.0, 200.0)?;
/// assert_eq!(world.metres(world.height(at)), plain.metres(plain.height(at)) - 25.5);
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct WorldFile(Definition);

impl WorldFile {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The longest `.isoworld`.
    pub const MAX_ARCHIVE_BYTES: usize = 384 << 20;

    /// Reads the bytes of a `.isoworld`, or of a world file in UTF-8.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Self::read_bytes_at_any_cost(bytes, None)?.0.within_cost_limit().map(Self)
    }

    /// The same whatever the [`cost_limit`](crate::cost_limit) is. An image that a `known` world has is not unpacked again.
    #[doc(hidden)]
    pub fn read_bytes_at_any_cost(bytes: &[u8], known: Option<&Definition>) -> Result<Self, InputError> {
        if Self::is_archive(bytes) {
            return archive::read(bytes, known.and_then(Definition::recipe)).map(Self);
        }
        match str::from_utf8(bytes) {
            _ if bytes.len() > Self::MAX_BYTES => Err(InputError::WorldFileTooLarge),
            Ok(text) => Self::read_at_any_cost(text),
            Err(error) => {
                let (line, column) = place_after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
                Err(InputError::WorldFile {
                    line,
                    column,
                    problem:
                        "this is not UTF-8 text, which a world file must be. An elevation file opens with --heightmap"
                            .into(),
                })
            }
        }
    }

    /// Reads a file that this program has written itself, whatever the [`cost_limit`](crate::cost_limit) is.
    #[doc(hidden)]
    pub fn read_at_any_cost(text: &str) -> Result<Self, InputError> {
        Self::read_with_images(text, &|_, _| Err(ImageError::NotInText.into()))
    }

    /// The same for a text whose images are kept elsewhere.
    #[doc(hidden)]
    pub fn read_with_images(text: &str, find: FindImage<'_>) -> Result<Self, InputError> {
        if text.len() > Self::MAX_BYTES {
            return Err(InputError::WorldFileTooLarge);
        }
        read::file(text, find).map(Self)
    }

    /// Whether some bytes begin as a `.isoworld` does.
    #[doc(hidden)]
    pub fn is_archive(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04")
    }

    /// Its `.isoworld` if it has images, and otherwise its text.
    pub fn to_bytes(&self) -> Vec<u8> {
        if self.0.has_images() { self.to_archive() } else { self.to_string().into() }
    }

    /// Its `.isoworld`, whether or not it has images.
    pub fn to_archive(&self) -> Vec<u8> {
        archive::write(&self.to_string(), self.0.recipe())
    }

    /// The extension of a file that holds [`WorldFile::to_bytes`].
    pub fn extension(&self) -> &'static str {
        if self.0.has_images() { "isoworld" } else { "json" }
    }

    /// The name of the world file beside it, if these bytes are the metadata of a tile whose edits are there.
    #[doc(hidden)]
    pub fn named_in(bytes: &[u8]) -> Option<String> {
        read::name_of_world_file(str::from_utf8(bytes).ok()?)
    }

    /// The world that it defines.
    pub fn definition(&self) -> &Definition {
        &self.0
    }

    /// The code of the world before its edits.
    pub fn code(&self) -> Code {
        self.0.origin
    }

    /// The edits but for the digs, in order.
    pub fn edits(&self) -> &[Edit] {
        self.0.edits()
    }

    /// A short name that no other world has: its code, and `+` and a digest for what no code can hold.
    pub fn name(&self) -> String {
        self.0.code().to_string()
    }

    /// Reads a JSON array of edits, in the metres of a world with these parameters.
    #[doc(hidden)]
    pub fn read_edits(params: Params, text: &str) -> Result<Vec<Edit>, InputError> {
        if text.len() > Self::MAX_BYTES {
            return Err(InputError::WorldFileTooLarge);
        }
        Ok(read_edits::edits(Json::of(text)?, params)?.into_iter().map(|(edit, _)| edit).collect())
    }
}

impl From<Code> for WorldFile {
    fn from(code: Code) -> Self {
        Self(code.into())
    }
}

impl From<Definition> for WorldFile {
    fn from(definition: Definition) -> Self {
        Self(definition)
    }
}

impl From<WorldFile> for Definition {
    fn from(file: WorldFile) -> Self {
        file.0
    }
}

impl FromStr for WorldFile {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::read_at_any_cost(text)?.0.within_cost_limit().map(Self)
    }
}

impl fmt::Display for WorldFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", write::file(&self.0))
    }
}

pub use read::METADATA_VERSION;
pub use read_edits::USUAL_GRADE;
pub use write::{EditInMetres, RecipeKeys, edits_in_metres};
