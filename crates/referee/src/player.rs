//! Players: their names, and the tokens that prove who they are.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::{random::Id, refusal::Refusal};

/// The most characters in a name.
pub const LONGEST_NAME: usize = 24;

#[derive(Clone, Debug)]
pub struct Player {
    pub id: Id,
    pub name: String,
}

/// Whether a character would break a line, or change the direction of the text that follows a name.
fn is_disruptive(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a character draws nothing by itself. Some of these join letters or emoji, so a name may hold them.
fn is_blank(character: char) -> bool {
    // The space, the empty Braille cell, and Unicode's default ignorable code points.
    matches!(u32::from(character), 0x20 | 0x2800 | 0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5
        | 0x180b..=0x180f | 0x200b..=0x200f | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0
        | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

/// A name as it is stored and shown: composed, and with single spaces between its words.
pub fn clean_name(typed: &str) -> Result<String, Refusal> {
    let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let is_good = name.chars().count() <= LONGEST_NAME && !name.chars().all(is_blank) && !name.contains(is_disruptive);
    is_good.then_some(name).ok_or(Refusal::BadName(LONGEST_NAME))
}

/// What is stored in place of a secret, or of something long that is only compared. A token has 256 random
/// bits, so it needs no salt.
pub fn hash(bytes: &[u8]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_however_it_was_typed() {
        for typed in ["Zoé Kim", "  Zoé \t Kim\r\n", "Zoe\u{301}\u{a0}Kim"] {
            assert_eq!(clean_name(typed).as_deref(), Ok("Zoé Kim"));
        }
        for kept in ["<b>\"x\"</b>", "👩‍👩‍👧", "하늘", &"x".repeat(LONGEST_NAME)] {
            assert_eq!(clean_name(kept).as_deref(), Ok(kept));
        }
    }

    #[test]
    fn a_name_is_visible_short_and_leaves_other_text_alone() {
        for typed in
            ["", " \n", "\u{200b} \u{3164}\u{fe0f}\u{34f}\u{180e}", "a\0b", "a\u{202e}b", &"x".repeat(LONGEST_NAME + 1)]
        {
            assert_eq!(clean_name(typed), Err(Refusal::BadName(LONGEST_NAME)), "{typed:?}");
        }
    }
}
