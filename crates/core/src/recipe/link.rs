//! A recipe's text as the fragment of a link: deflated, and in base64 for URLs.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};

use super::{Recipe, error::RecipeError};

impl Recipe {
    /// The key under which a link's fragment holds a recipe.
    #[doc(hidden)]
    pub const LINK_KEY: &'static str = "iso";

    /// Its text, comments included, in letters, digits, `-` and `_`. It ends in a letter, which no chat takes for punctuation.
    #[doc(hidden)]
    pub fn packed(&self) -> &str {
        self.compiled
            .packed
            .get_or_init(|| URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(self.text().as_bytes(), 6)) + "z")
    }

    /// The text that [`Recipe::packed`] was given. Its checksum tells a link that has been cut short.
    #[doc(hidden)]
    pub fn unpack(packed: &str) -> Result<String, RecipeError> {
        let deflated = packed.trim().strip_suffix('z').and_then(|rest| URL_SAFE_NO_PAD.decode(rest).ok());
        let bytes = deflated.and_then(|bytes| decompress_to_vec_zlib_with_limit(&bytes, Self::MAX_BYTES).ok());
        bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(RecipeError::DamagedLink)
    }
}
