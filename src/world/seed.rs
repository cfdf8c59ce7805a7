//! Seeds, and how typed text becomes one.

use std::{fmt, str::FromStr};

use super::{
    code::PREFIX,
    error::InputError,
    hash::{Stream, hash_text, hash2},
    locale::nfkc,
};

const MAX_CHARACTERS: usize = 1024;

/// The number that a world grows from. It prints with at least four digits.
///
/// Text is read after Unicode NFKC, trimming and lower-casing. A whole number is itself, a
/// negative one is its two's complement, and other text is hashed.
///
/// ```
/// use isoterra::{Seed, hash_text};
///
/// assert_eq!(" 0042 ".parse(), Ok(Seed(42)));
/// assert_eq!("Treasure Island".parse(), Ok(Seed(hash_text("treasure island"))));
/// assert_eq!(Seed(42).to_string(), "0042");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(pub u32);

impl Seed {
    /// A random stream for one purpose of your choosing. Drawing from one never shifts another.
    pub fn stream(self, purpose: u32) -> Stream {
        Stream::from_state(hash2(self.0 as i32, purpose as i32, 0))
    }
}

impl From<u32> for Seed {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self(1234)
    }
}

/// Typed text in the form that is read as a seed or a code.
pub(crate) fn tidy(text: &str) -> Result<String, InputError> {
    if text.trim().chars().nth(MAX_CHARACTERS).is_some() {
        return Err(InputError::SeedTooLong);
    }
    Ok(nfkc(text).trim().to_lowercase())
}

impl FromStr for Seed {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = tidy(text)?;
        let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
        if text.is_empty() {
            Err(InputError::EmptySeed)
        } else if text.starts_with(PREFIX) {
            Err(InputError::SeedIsCode)
        } else if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let number = text.parse().or(text.parse().map(i32::cast_unsigned));
            number.map(Self).map_err(|_| InputError::SeedOutOfRange)
        } else {
            Ok(Self(hash_text(&text)))
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.0)
    }
}
