//! Seeds, and how typed text becomes one.

use std::{fmt, str::FromStr};

use super::{error::InputError, pasted::Pasted};
use crate::math::hash::{Stream, hash_text, hash2};

/// The number that a world grows from. It prints with at least four digits.
///
/// Text is read after Unicode NFKC, trimming and lower-casing. A whole number is itself, a
/// negative one is its two's complement, and other text is hashed. A share code or a link to the
/// page is refused, since it names more than a seed: see [`Code::from_seed_or_code`](crate::Code::from_seed_or_code).
///
/// ```
/// # use isoterra_core as isoterra;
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

impl FromStr for Seed {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match Pasted::read(text)? {
            Pasted::Number(digits) => {
                let number = digits.parse().or(digits.parse().map(i32::cast_unsigned));
                number.map(Self).map_err(|_| InputError::SeedOutOfRange)
            }
            Pasted::Text(text) => Ok(Self(hash_text(&text))),
            Pasted::Code(_) | Pasted::Link(_) => Err(InputError::SeedIsCode),
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.0)
    }
}
