//! Days and time zones, for a world that changes at midnight.

use std::{fmt, str::FromStr};

use jiff::civil::Date;

use super::{
    error::InputError,
    excerpt::excerpt,
    locale::{Rules, nfkc},
    seed::Seed,
};
use crate::math::hash::hash_text;

/// A day on the calendar. It prints as `YYYY-MM-DD`, and parses from any year-first spelling.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Day, hash_text};
///
/// let day: Day = "2026/10/2".parse()?;
/// assert_eq!(day.seed().0, hash_text("2026-10-02"));
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(Date);

impl Day {
    /// The day with a year from 0 to 9999, and a month and a day of the month from 1.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::Day;
    ///
    /// assert_eq!(Day::new(2028, 2, 29)?.year_month_day(), (2028, 2, 29));
    /// assert!(Day::new(2026, 2, 29).is_err());
    /// # Ok::<(), isoterra::InputError>(())
    /// ```
    pub fn new(year: u16, month: u8, day: u8) -> Result<Self, InputError> {
        let date = || Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok();
        date().map(Self).ok_or_else(|| InputError::Date { given: format!("{year:04}-{month:02}-{day:02}") })
    }

    /// The parts that [`Day::new`] takes.
    pub fn year_month_day(self) -> (u16, u8, u8) {
        (self.0.year().cast_unsigned(), self.0.month().cast_unsigned(), self.0.day().cast_unsigned())
    }

    /// The seed of this day's world.
    pub fn seed(self) -> Seed {
        Seed(hash_text(&self.to_string()))
    }
}

impl FromStr for Day {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let given = || excerpt(text);
        let plain = nfkc(text);
        let parts: Vec<&str> = plain
            .split(|c: char| c.is_whitespace() || "-/.년월일".contains(c))
            .filter(|part| !part.is_empty())
            .collect();
        if !parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit())) {
            return Err(InputError::Date { given: given() });
        }
        let (year, month, day) = match parts[..] {
            [digits] if digits.len() == 8 => (&digits[..4], &digits[4..6], &digits[6..]),
            [year, month, day] if year.len() == 4 => (year, month, day),
            [_, _, _] => return Err(InputError::AmbiguousDate { given: given() }),
            _ => return Err(InputError::Date { given: given() }),
        };
        let date = || Self::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok();
        date().ok_or_else(|| InputError::Date { given: given() })
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.0.year(), self.0.month(), self.0.day())
    }
}

/// An IANA time zone, which says when a day begins. The default is UTC, never the machine's own.
///
/// Instants are whole seconds since 1970.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::Zone;
///
/// let seoul: Zone = "Asia/Seoul".parse()?;
/// let midnight = 1_790_953_200; // 2026-10-02 15:00 UTC
/// assert_eq!(seoul.day_at(midnight - 1)?.to_string(), "2026-10-02");
/// assert_eq!(seoul.day_at(midnight)?.to_string(), "2026-10-03");
/// assert_eq!(seoul.next_rollover(midnight - 60)?, midnight);
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Zone {
    rules: Rules,
    name: String,
}

impl Zone {
    /// Its IANA name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The day in this zone at an instant.
    pub fn day_at(&self, seconds: i64) -> Result<Day, InputError> {
        // From 1583, when every calendar in use agrees, to the start of 9999.
        let instant = jiff::Timestamp::from_second(seconds)
            .ok()
            .filter(|_| (-12_212_467_200..253_370_764_800).contains(&seconds));
        instant.and_then(|instant| self.rules.date_at(instant)).map(Day).ok_or(InputError::Instant)
    }

    /// The first instant of the next day, even where the clocks skip midnight.
    pub fn next_rollover(&self, seconds: i64) -> Result<i64, InputError> {
        let today = self.day_at(seconds)?;
        let (mut before, mut after) = (seconds, seconds + 50 * 3600);
        while after - before > 1 {
            let middle = before.midpoint(after);
            if self.day_at(middle)? > today { after = middle } else { before = middle }
        }
        Ok(after)
    }
}

/// Zones are equal when their names are.
impl PartialEq for Zone {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Zone {}

impl Default for Zone {
    fn default() -> Self {
        "UTC".parse().expect("every zone database has UTC")
    }
}

impl FromStr for Zone {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (rules, name) =
            Rules::named(&text.trim().replace(' ', "_")).ok_or_else(|| InputError::Zone { given: excerpt(text) })?;
        Ok(Self { rules, name })
    }
}
