//! `WorldFile`: a share code and its edits, as JSON that a person can write. `docs/edits.md` lays it out.

mod read;
mod write;

use std::{fmt, str::FromStr, sync::Arc};

use super::{digest::Digest, edit::Edit};
use crate::input::{code::Code, error::InputError, json::place_after};

/// All that it takes to name an edited world. It prints as a world file, and parses from one or
/// from an export's metadata. Unlike a [`World`](crate::World), it is no work to make.
///
/// ```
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
pub struct WorldFile {
    #[doc(hidden)]
    pub code: Code,
    /// They have passed [`Edit::check_all`].
    #[doc(hidden)]
    pub edits: Arc<[Edit]>,
}

/// [`WorldFile::name`], from the digest of the edits.
pub fn world_name(code: Code, edits: Option<Digest>) -> String {
    edits.map_or_else(|| code.to_string(), |digest| format!("{code}+{digest}"))
}

impl WorldFile {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Reads the bytes of a file, which are UTF-8.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        match str::from_utf8(bytes) {
            _ if bytes.len() > Self::MAX_BYTES => Err(InputError::WorldFileTooLarge),
            Ok(text) => text.parse(),
            Err(error) => {
                let (line, column) = place_after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
                Err(InputError::WorldFile {
                    line,
                    column,
                    problem: "this is not UTF-8 text, which a world file must be".into(),
                })
            }
        }
    }

    /// The code of the world before its edits.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The edits, in order.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The digest of its edits, if it has any.
    #[doc(hidden)]
    pub fn edits_digest(&self) -> Option<Digest> {
        (!self.edits.is_empty()).then(|| Digest::EMPTY.then_edits(&self.edits))
    }

    /// A short name that no other world has: its code, and if it has edits, `+` and their digest.
    pub fn name(&self) -> String {
        world_name(self.code, self.edits_digest())
    }

    /// Its edits as a JSON array in metres, one to a line.
    pub(crate) fn edits_json(&self) -> String {
        write::edits(&self.edits, self.code.params.metres_per_step())
    }

    /// Its code and any edits, as the keys of a larger JSON object.
    #[doc(hidden)]
    pub fn to_json(&self) -> serde_json::Value {
        let mut json = serde_json::json!({ "code": self.code.to_string() });
        if !self.edits.is_empty() {
            json["edits"] = serde_json::from_str(&self.edits_json()).expect("the edits are written as JSON");
        }
        json
    }

    /// Reads a JSON array of edits, in the metres of a world with this code.
    pub(crate) fn read_edits(code: Code, text: &str) -> Result<Vec<Edit>, InputError> {
        if text.len() > Self::MAX_BYTES {
            return Err(InputError::WorldFileTooLarge);
        }
        read::edits(crate::input::json::Json::of(text)?, code)
    }
}

impl From<Code> for WorldFile {
    fn from(code: Code) -> Self {
        Self { code, edits: Arc::default() }
    }
}

impl FromStr for WorldFile {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.len() > Self::MAX_BYTES {
            return Err(InputError::WorldFileTooLarge);
        }
        let (code, edits) = read::file(text)?;
        Ok(Self { code, edits: edits.into() })
    }
}

impl fmt::Display for WorldFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (version, code, edits) = (read::VERSION, self.code, self.edits_json());
        writeln!(f, "{{\n  \"format_version\": {version},\n  \"code\": \"{code}\",\n  \"edits\": {edits}\n}}")
    }
}

pub use read::METADATA_VERSION;
