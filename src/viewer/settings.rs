//! What the viewer keeps between runs, as versioned JSON.
//!
//! Several windows share one copy, so each change is a [`SettingsChange`] to whatever is stored just then.

use isoterra_core::input::{
    names::by_name,
    request::{Name, NamedWorld},
};
use isoterra_render::Quality;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Code, Day, InputError, Seed, Zone};

/// The name under which a shell stores them.
pub(crate) const SETTINGS: &str = "settings";
/// A key that an older release can do without may be added under the same version.
const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    /// The world that opens when none is named.
    pub pinned: Option<NamedWorld>,
    /// `None` is automatic.
    pub quality: Option<Quality>,
    /// The zone in which today's map was last asked for.
    pub zone: Zone,
}

/// One change to the stored settings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SettingsChange {
    Pin(NamedWorld),
    /// Clears the pin, unless another window has pinned some other world since.
    Unpin(Code),
    Quality(Option<Quality>),
    Zone(Zone),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SettingsError {
    #[error("the stored settings are from a newer version of isoterra, so they are left as they are and not used")]
    Newer,
    #[error("the stored settings are damaged, so they were ignored")]
    Damaged,
}

/// Reads `auto` or a quality's name.
pub(crate) fn parse_quality(text: &str) -> Result<Option<Quality>, InputError> {
    let choices = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];
    by_name("quality", text, choices.into_iter(), quality_name)
}

pub(crate) fn quality_name(quality: Option<Quality>) -> &'static str {
    quality.map_or("auto", Quality::name)
}

/// The key that is read first, since newer settings may differ in any other.
#[derive(Deserialize)]
struct Version {
    version: u64,
}

#[derive(Deserialize, Serialize)]
struct Stored {
    version: u64,
    pinned: Option<String>,
    /// A [`StoredName`]. This and the zone are passed over if they cannot be read.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pinned_name: Value,
    quality: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    zone: Value,
    /// The keys that this release does not know.
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// What a person calls a seed, beside its digits.
#[derive(Deserialize, Serialize)]
#[serde(untagged)]
pub(super) enum StoredName {
    Text { text: String },
    Day { day: String, zone: String },
}

impl StoredName {
    pub fn of(name: &Name) -> Option<Self> {
        match name {
            Name::Number => None,
            Name::Text(text) => Some(Self::Text { text: text.clone() }),
            Name::Day(day, zone) => Some(Self::Day { day: day.to_string(), zone: zone.name().into() }),
        }
    }

    /// The name, if it is still that of a seed.
    pub fn naming(self, seed: Seed) -> Option<Name> {
        match self {
            Self::Text { text } => (text.parse() == Ok(seed)).then_some(Name::Text(text)),
            Self::Day { day, zone } => {
                let day = day.parse::<Day>().ok().filter(|day| day.seed() == seed)?;
                Some(Name::Day(day, zone.parse().ok()?))
            }
        }
    }
}

impl Default for Stored {
    fn default() -> Self {
        let (quality, others) = (quality_name(None).into(), Map::new());
        Self { version: VERSION, pinned: None, pinned_name: Value::Null, quality, zone: Value::Null, others }
    }
}

impl Stored {
    /// What is stored, and the settings that it holds. `None` is nothing stored yet.
    fn read(text: Option<&str>) -> Result<(Self, Settings), SettingsError> {
        use SettingsError::{Damaged, Newer};
        let Some(text) = text else { return Ok(Default::default()) };
        let stored: Self = match serde_json::from_str(text).map_err(|_| Damaged)? {
            Version { version: VERSION } => serde_json::from_str(text).map_err(|_| Damaged)?,
            Version { version } => return Err(if version > VERSION { Newer } else { Damaged }),
        };
        let code = stored.pinned.as_deref().map(str::parse::<Code>).transpose();
        let code = code.map_err(|error| if error == InputError::NewerCode { Newer } else { Damaged })?;
        let name_of = |seed| StoredName::deserialize(&stored.pinned_name).ok()?.naming(seed);
        let settings = Settings {
            pinned: code.map(|code| NamedWorld { code, name: name_of(code.seed).unwrap_or_default() }),
            quality: parse_quality(&stored.quality).map_err(|_| Damaged)?,
            zone: stored.zone.as_str().and_then(|name| name.parse().ok()).unwrap_or_default(),
        };
        Ok((stored, settings))
    }
}

impl Settings {
    /// Reads what is stored. `None` is nothing stored yet.
    pub fn read(stored: Option<&str>) -> Result<Self, SettingsError> {
        Ok(Stored::read(stored)?.1)
    }
}

impl SettingsChange {
    /// The text to store in place of `stored`. Keys that this release does not know are kept, and
    /// damaged settings are replaced.
    pub fn apply_to(&self, stored: Option<&str>) -> Result<String, SettingsError> {
        let (mut stored, current) = match Stored::read(stored) {
            Ok(read) => read,
            Err(SettingsError::Damaged) => Default::default(),
            Err(SettingsError::Newer) => return Err(SettingsError::Newer),
        };
        match self {
            Self::Pin(NamedWorld { code, name }) => {
                stored.pinned = Some(code.to_string());
                stored.pinned_name = serde_json::to_value(StoredName::of(name)).unwrap_or_default();
            }
            Self::Unpin(code) => {
                if current.pinned.is_some_and(|pinned| pinned.code == *code) {
                    (stored.pinned, stored.pinned_name) = (None, Value::Null);
                }
            }
            Self::Quality(quality) => stored.quality = quality_name(*quality).into(),
            Self::Zone(zone) => stored.zone = zone.name().into(),
        }
        Ok(serde_json::to_string(&stored).expect("memory takes any JSON"))
    }
}
